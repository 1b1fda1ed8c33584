/* A stage is a node at work in one run. This is all that a node type needs in order to run.
 *
 * The scheduler calls a behaviour's step again and again, always on one thread, and only while the
 * stage's outputs have room. A step does about a batch's worth of work and never blocks. Heavy work
 * goes into jobs, which run on any thread. Errors need not name the node: the run adds that.
 *
 * Work on one record that may take long watches g_cancellable_get_current(), and gives up with any
 * result once that is cancelled. Nothing is delivered from then on.
 *
 * A function that changes the stage is for the node's start and step, and for its jobs' collect and
 * in-turn work: never for other work, another thread or clear. Where it says "call from", the rule
 * is narrower. Breaking one of these is a critical warning. */
#pragma once

#include <gio/gio.h>

#include "engine/io/target.h"
#include "engine/pipeline/common-settings.h"
#include "engine/pipeline/pipeline.h"
#include "engine/record/columns.h"
#include "engine/run/cite.h"
#include "engine/run/report.h"
#include "engine/store/spool.h"
#include "engine/store/workspace.h"

typedef struct _PlaitStage PlaitStage;

typedef enum
{
  PLAIT_STEP_AGAIN,  /* It got somewhere, and may have more to do. */
  PLAIT_STEP_WAIT,   /* It needs an input that it asked for, its jobs, a descriptor or a time. */
  PLAIT_STEP_DONE,   /* Its outputs end once its jobs have been collected. */
  PLAIT_STEP_FAILED, /* A node error, which it has set. */
} PlaitStep;

/* What a node's output columns are worked out from, and where they go. NULL means unknown. */
typedef struct
{
  const PlaitConfig *config;
  guint n_inputs;
  PlaitColumns *const *inputs;

  guint n_outputs;           /* Fail ports are not counted. */
  PlaitColumns **outputs;    /* They start as NULL, and take new references. */
  gboolean fails_input_rows; /* Set it if the records that fail are those of input 0, unchanged. */

  gconstpointer state; /* The node's, for what its start has made of its settings. */
} PlaitColumnFlow;

struct _PlaitBehaviour
{
  gsize state_size; /* The state starts as zeros. */

  /* Reads the settings, which have no problems. All stages start before any steps. May be NULL. */
  gboolean (*start) (PlaitStage *stage, gpointer state, GError **error);

  /* May be called again before what it waits for has come. */
  PlaitStep (*step) (PlaitStage *stage, gpointer state, GError **error);

  /* Called after its jobs are freed, even if it failed to start. May be NULL. */
  void (*clear) (gpointer state);

  /* A pure function, called before the first step and again when an input's columns change. NULL
   * where a type that keeps records gives its outputs its input's columns, and in a node that
   * learns its columns from data, which calls plait_stage_set_columns(). */
  void (*derive_columns) (PlaitColumnFlow *flow);
};

/* A derive_columns that gives every output the columns of input 0. */
void plait_column_flow_keep (PlaitColumnFlow *flow);

/* Its surroundings. The run owns all that these return. */

const PlaitNode *plait_stage_get_node (PlaitStage *stage);
const PlaitConfig *plait_stage_get_config (PlaitStage *stage);
PlaitBudget *plait_stage_get_budget (PlaitStage *stage);
PlaitNodeReport *plait_stage_get_report (PlaitStage *stage);

/* The whole pipeline, with the nodes of its sub-pipelines among its own: see flat.h. */
const PlaitPipeline *plait_stage_get_pipeline (PlaitStage *stage);

/* The pipeline that has the node in its file. Paths, parameters and schemas go by this one. */
const PlaitPipeline *plait_stage_get_home (PlaitStage *stage);

/* The day number (date.h) that is today for the whole run. */
guint32 plait_stage_get_today (PlaitStage *stage);

/* A node that may spill first calls this from start. Its sizes are final from the first step on,
 * when it has been shared out among all such nodes. */
const PlaitWorkspace *plait_stage_request_workspace (PlaitStage *stage);

/* The data of the PlaitStandIn that runs in the node's place, or NULL. */
gpointer plait_stage_get_stand_in_data (PlaitStage *stage);

/* FALSE in a preview, which writes nothing and starts no program. A node that cannot do without
 * fails with PLAIT_ERROR_NEEDS_RUN, as does, before it starts, one whose resource refuses a
 * preview. */
gboolean plait_stage_may_act (PlaitStage *stage);

/* Whether the words of a picture that it writes follow the user's language. */
gboolean plait_stage_translates_pictures (PlaitStage *stage);

/* Taking input. */

guint plait_stage_get_n_inputs (PlaitStage *stage);
const char *plait_stage_get_input_name (PlaitStage *stage, guint input);

/* Call from start, for a @path that is read in the records of @input and lasts as long as the
 * state. Before their first batch is taken, it is fitted to their columns. NULL is passed over. */
void plait_stage_use_path (PlaitStage *stage, guint input, PlaitPath *path);

/* Both read the setting @name of @config, and do that. The caller frees the result. A NULL @name
 * gives no paths. */
PlaitPath *
plait_stage_dup_path (PlaitStage *stage, guint input, const PlaitConfig *config, const char *name);
GPtrArray *
plait_stage_dup_paths (PlaitStage *stage, guint input, const PlaitConfig *config, const char *name);

/* Call from step. Returns the next records, which the caller unrefs, or NULL if there are none now.
 */
PlaitBatch *plait_stage_take (PlaitStage *stage, guint input);
gboolean plait_stage_input_ended (PlaitStage *stage, guint input);

/* The number on @input, from 0, of the first record of @batch, which was the last to be taken. */
guint64 plait_stage_number_batch (PlaitStage *stage, guint input, const PlaitBatch *batch);

/* For a step that took nothing: done if @input has ended, else waiting. */
PlaitStep plait_stage_wait_or_finish (PlaitStage *stage, guint input);

/* The same, but done only once every job has been collected too, so that it can finish up. */
PlaitStep plait_stage_wait_or_settle (PlaitStage *stage, guint input);

/* Call from step. Whether each wire of @input has begun or ended, so that its complete columns are
 * known if it has any. In a live input, one wire with records is enough if the rest can bring no
 * types. If not, the stage now waits for it. */
gboolean plait_stage_await_input (PlaitStage *stage, guint input);

/* Returns a new reference, or NULL. Columns that are not complete may grow until the input ends. */
PlaitColumns *plait_stage_dup_input_columns (PlaitStage *stage, guint input);

/* Whether a pipe or a program is upstream of @input, so that records may be slow to come. */
gboolean plait_stage_input_is_live (PlaitStage *stage, guint input);

/* Call from start: all of the inputs become one fan-in, which is input 0. */
void plait_stage_unite_inputs (PlaitStage *stage);

/* Making output. */

/* Call from start or step, and use it only there. What goes in follows the jobs submitted before.
 */
PlaitOutput *plait_stage_get_output (PlaitStage *stage);

/* Whether any stage of this run reads @port. */
gboolean plait_stage_output_has_consumer (PlaitStage *stage, guint port);

/* Takes its own reference. Complete columns must be set before the port's first record. */
void plait_stage_set_columns (PlaitStage *stage, guint port, PlaitColumns *columns);

/* The same for the records of @input that fail; the fail ports' columns follow from these. */
void plait_stage_set_failure_columns (PlaitStage *stage, guint input, PlaitColumns *columns);

/* Call from start: a record that fails for @reason stops the run if its Fail port has no wire. */
void plait_stage_require_fail_wire (PlaitStage *stage, PlaitReason reason);

/* Adds a sentence to the report. One that the node has given already is not repeated. */
void plait_stage_warn (PlaitStage *stage, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The same for a @warning that has answers or a clue. It takes that over, and fills in its node. */
void plait_stage_add_warning (PlaitStage *stage, PlaitProblem *warning);

/* Warns whoever is waiting for the run, who may want to stop it. The report does not keep it. */
void plait_stage_alert (PlaitStage *stage, const char *warning);

/* Sends a line to the run log at once. */
void plait_stage_log (PlaitStage *stage, const char *line);

/* Tracing: see cite.h. */

gboolean plait_stage_is_traced (PlaitStage *stage);

/* Says that the rows of @input are inside its records, before any of these is cited. Call it once
 * for each batch, in order: @ends has a guint for each record, the batch's rows so far. */
void plait_stage_note_rows (PlaitStage *stage, guint input, const GArray *ends);

/* Names the next file, or sheet of one, that a source reads. Both are copied. @path is NULL for its
 * own text, and @sheet where there is no need to name one. */
void plait_stage_note_file (PlaitStage *stage, const char *path, const char *sheet);

/* Jobs. */

typedef struct
{
  /* Runs on any thread, so it only reads the node's state. If it returns TRUE it has more to make:
   * it is collected, and runs again before any later job is collected. */
  gboolean (*work) (gpointer job, PlaitOutput *output);

  /* Runs on the scheduler's thread after each piece of work, in the order of submission, and may
   * change the state and add to @output. May be NULL. */
  gboolean (*collect) (gpointer job, PlaitOutput *output, GError **error);

  GDestroyNotify free;

  /* Its work waits for its turn and runs on the scheduler's thread, so it may change the state. */
  gboolean in_turn;
} PlaitJobType;

/* Not from start. Takes over @job. @bytes is how much it reads, which says whether another thread
 * is worth it. */
void plait_stage_submit (PlaitStage *stage, const PlaitJobType *type, gpointer job, gsize bytes);
gboolean plait_stage_has_jobs (PlaitStage *stage);

/* The most that a source should read at once. It is less where many nodes share the memory. */
gsize plait_stage_get_read_size (PlaitStage *stage);

/* For a step with nothing more to submit: done once every job has been collected, else waiting. */
PlaitStep plait_stage_settle (PlaitStage *stage);

/* The outside world. */

/* Call from start, in a node that reads a pipe or a program. */
void plait_stage_set_live (PlaitStage *stage);

/* Call from start, in a node whose columns' types are known only once it has begun to read. */
void plait_stage_set_typed (PlaitStage *stage);

/* Call from step, before returning PLAIT_STEP_WAIT; they hold until the next step. A closed pipe's
 * @fd of -1 is passed over. @time is monotonic. */
void plait_stage_wait_for_fd (PlaitStage *stage, int fd, GIOCondition condition);
void plait_stage_wait_until (PlaitStage *stage, gint64 time);

/* Not in a preview. The run takes over @target, and commits it if every node succeeds. It
 * outlives the state. */
void plait_stage_keep_target (PlaitStage *stage, PlaitTarget *target);

/* Frees a kept target now, so that its destination stays as it was even if the run succeeds. */
void plait_stage_abandon_target (PlaitStage *stage, PlaitTarget *target);

/* What stages keep in common, under a @key, which is copied. The run takes over @data, which
 * outlives every state. Finding gives NULL if there is nothing. */
void
plait_stage_share (PlaitStage *stage, const char *key, gpointer data, GDestroyNotify free_data);
gpointer plait_stage_find_shared (PlaitStage *stage, const char *key);

/* A source's share of the run's progress: bytes to read, and bytes read. Both add up. */
void plait_stage_add_progress (PlaitStage *stage, guint64 expected, guint64 done);
