/* The inside of a stage, shared by the files of this folder. */
#pragma once

#include "engine/run/output-private.h"
#include "engine/run/pool.h"
#include "engine/run/queue.h"
#include "engine/run/scheduler.h"

/* What the stages of one run share. */
struct _PlaitScheduler
{
  GThread *thread;   /* The one that it runs on; NULL until then. */
  GPtrArray *stages; /* Each after those that feed it. */
  GHashTable *by_id;
  PlaitPipeline *pipeline;
  PlaitRunOptions options; /* With its defaults filled in. */
  PlaitPool *pool;
  PlaitWorkspace workspace; /* Its cancellable is the run's own, which stops long jobs. */
  GPtrArray *targets;
  GData *shared;
  gsize share;         /* The memory for the batches on one wire, or in the jobs of one stage. */
  gboolean had_enough; /* A watcher has ended the run. */
};

/* One input port. */
typedef struct
{
  GPtrArray *queues;         /* In the order listed. The stage owns them. */
  GPtrArray *unfitted_paths; /* Until the first batch. They belong to the stage. */
  guint64 n_taken;
  guint turn;              /* The queue to take from next. */
  const PlaitQueue *model; /* The first to give a record, and the kind that the rest must match. */
  PlaitKind kind;
  PlaitColumns *united; /* NULL, or the columns of all its wires, until one of them changes. */
} PlaitInlet;

/* One output port. */
typedef struct
{
  GPtrArray *queues; /* They belong to their consumers. */
  PlaitColumns *columns;
  gboolean has_wire; /* In the pipeline, whether or not it is in this run. */
  gboolean is_read;  /* By a node of the pipeline that is no conduit, or by the user. */
  PlaitWatchFunc watch;
  gpointer watch_data;
} PlaitOutlet;

typedef enum
{
  PLAIT_STAGE_RUNNING,
  PLAIT_STAGE_DRAINING, /* Its last step is done, and its jobs are being collected. */
  PLAIT_STAGE_ENDED,    /* It may still have an error, as under on_error "collect". */
  PLAIT_STAGE_FAILED,
  PLAIT_STAGE_BLOCKED, /* A stage upstream failed. */
} PlaitStagePhase;

/* Which of its node's functions a stage is in. */
typedef enum
{
  PLAIT_IN_NOTHING = 0, /* That includes clear, and a job's work that is not in turn. */
  PLAIT_IN_START = 1 << 0,
  PLAIT_IN_STEP = 1 << 1,
  PLAIT_IN_COLLECT = 1 << 2,
  PLAIT_IN_ANY = PLAIT_IN_START | PLAIT_IN_STEP | PLAIT_IN_COLLECT,
} PlaitStageCall;

struct _PlaitStage
{
  PlaitScheduler *scheduler;
  PlaitNode *node;
  const PlaitBehaviour *behaviour;
  void (*derive_columns) (PlaitColumnFlow *flow); /* May be NULL. */
  gpointer stand_in_data;                         /* For a stand-in behaviour's own use. */
  gpointer state;                                 /* NULL before it starts and after it ends. */
  PlaitStagePhase phase;
  PlaitStageCall call;
  GError *error;
  PlaitPolicy policy;
  PlaitNodeReport *report;
  PlaitNames *warnings; /* Those in the report. */
  gboolean is_live;
  gboolean is_typed;              /* It or a stage upstream learns types by reading. */
  gboolean may_spill;             /* It has asked for the workspace. */
  PlaitLineageRecorder *recorder; /* NULL unless a trace passes through it. */

  guint n_inlets;
  PlaitInlet *inlets;
  GPtrArray *queues;        /* Those of all its inlets. */
  gboolean has_new_columns; /* An input's have changed since it last derived its own. */
  gboolean has_taken;       /* In the present step. */
  guint capacity;
  GThread *input_maker; /* That of the batch that it took last. */

  guint n_outlets;
  guint n_main_outlets; /* The rest are fail ports. */
  PlaitOutlet *outlets;
  GPtrArray *out_queues;       /* Those of all its outlets. */
  GHashTable *failure_columns; /* An input's number to its columns, which may be NULL. */
  PlaitReason reason_to_stop;  /* Such a failure is not routed to a port that nothing reads. */
  guint64 n_unread_failures;   /* Routed to a port that nothing reads. */

  GQueue jobs;
  guint n_submitted;        /* Those of @jobs that are not a step's own output. */
  PlaitOutput *step_output; /* That of the last of @jobs, while the step may add to it. */
  gsize last_output_bytes;
  gsize largest_batch; /* Of those that it has taken. */

  GArray *awaited_fds; /* Of GPollFD. */
  gint64 awaited_time; /* 0 for none. */
  gboolean must_move;  /* Scratch for the scheduler. */
};

/* For the preconditions that stage.h states. Only the scheduler's thread may read @call. */
static inline gboolean
plait_stage_is_in (const PlaitStage *stage, PlaitStageCall calls)
{
  return g_thread_self () == stage->scheduler->thread && (stage->call & calls) != 0;
}

/* stage.c */

/* With a @stand_in, the stage does that in place of what its node does, under no policy. */
PlaitStage *
plait_stage_new (PlaitScheduler *scheduler, PlaitNode *node, const PlaitStandIn *stand_in);
void plait_stage_free (PlaitStage *stage);
void plait_stage_connect (PlaitStage *producer, const PlaitWire *wire, PlaitStage *consumer);

/* Gives it one turn, the first of which starts it. Returns whether anything happened. */
gboolean plait_stage_advance (PlaitStage *stage);

/* Whether its node works in English, because the messages of its failed records become data. */
gboolean plait_stage_is_in_english (const PlaitStage *stage);

/* Held: one of its outputs is full. Starved: it is not held, and waits for an input. */
gboolean plait_stage_is_held (const PlaitStage *stage);
gboolean plait_stage_is_starved (const PlaitStage *stage);

/* stage-outputs.c */

gboolean plait_stage_send (PlaitStage *stage, guint port, PlaitBatch *batch, GError **error);

/* stage-columns.c */

/* Derives its outputs' columns, if it can and they are out of date. */
void plait_stage_update_columns (PlaitStage *stage);

/* stage-jobs.c */

/* Delivers what has been worked, in order, while there is room. Returns whether there was any. */
gboolean plait_stage_collect (PlaitStage *stage, GError **error);
gboolean plait_stage_has_room_for_job (const PlaitStage *stage);
void plait_stage_free_jobs (PlaitStage *stage);

/* failures.c */

/* Deals with failed records as on_error says: as they come, and then once all have. */
gboolean plait_stage_deliver_failures (PlaitStage *stage, PlaitBatch *failures, GError **error);
void plait_stage_sum_up_failures (PlaitStage *stage);

/* The port by which the failed records of @input leave, in a node that has one. */
guint plait_stage_find_fail_port (const PlaitStage *stage, guint input);
