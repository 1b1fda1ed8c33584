/* Runs a pipeline once. It blocks, so the editor calls it on a worker thread. */
#pragma once

#include <gio/gio.h>

#include "engine/pipeline/pipeline.h"
#include "engine/run/progress.h"
#include "engine/run/report.h"
#include "engine/store/budget.h"

typedef enum
{
  PLAIT_WATCH_MORE,
  PLAIT_WATCH_ENOUGH, /* End the run here, as a success. Only for a preview. */
  PLAIT_WATCH_FAILED,
} PlaitWatchAnswer;

typedef PlaitWatchAnswer (*PlaitWatchFunc) (PlaitBatch *batch, gpointer data, GError **error);

/* Takes a node's place to examine what comes into it, under none of its common settings. The run
 * ends when it does. */
typedef struct
{
  const PlaitBehaviour *behaviour;
  gpointer data; /* For plait_stage_get_stand_in_data(). */
} PlaitStandIn;

/* Leave what is not needed as 0 or NULL. The functions are called on the thread that runs it. */
typedef struct
{
  guint jobs;       /* How many threads work; by default one for each processor that it may use. */
  guint batch_size; /* The most records that a node is handed at once, below its capacity. */
  PlaitBudget *budget; /* By default one of its own. */
  PlaitMeter *meter;   /* Where it counts its progress. */
  guint32 today;       /* A day number (date.h) for today(); by default the day that it starts. */

  /* Run only this node and what is upstream of it. */
  const char *up_to;
  PlaitStandIn stand_in; /* For that node. */

  /* Write nothing and start no program: see plait_stage_may_act(). */
  gboolean preview;
  gboolean
      translates_pictures; /* Their words are in the user's language, as they were on screen. */
  gboolean keeps_messages; /* Every failed record's message will be shown. */

  /* An output port whose records also go to @watch. */
  const char *watched_node;
  const char *watched_port;
  PlaitWatchFunc watch;

  void (*log) (const char *node, const char *line, gpointer user_data);

  /* A warning that cannot wait for the report. */
  void (*alert) (const char *node, const char *warning, gpointer user_data);

  /* Takes the place of plait_target_commit_all() once all else has succeeded, for a caller whose
   * own files must change with the outputs or not at all. It may add to @targets. */
  gboolean (*commit) (GPtrArray *targets,
                      const PlaitReport *report,
                      gpointer user_data,
                      GError **error);

  gpointer user_data;
} PlaitRunOptions;

/* The nodes that take part must have no problems. Returns the report, whatever the outcome, for
 * the caller to free. The process must ignore SIGPIPE. */
PlaitReport *
plait_run (PlaitPipeline *pipeline, const PlaitRunOptions *options, GCancellable *cancellable);
