/* One run of a pipeline from the command line, with the flags that all such commands share. */
#pragma once

#include "app/cli/command.h"
#include "app/cli/overrides.h"
#include "engine/run/run.h"

typedef struct
{
  /* From the flags. */
  PlaitOverrides overrides;
  char *memory;
  char *temp_space;
  char *jobs;
  char *report;
  gboolean quiet;

  /* From the command. */
  PlaitWire *printed; /* Owned: the port whose records go to standard output, or NULL. */
  gboolean preview;   /* Run only what that port needs, and do not act. */
  const char *saved;  /* Where the pipeline is saved along with the outputs, or NULL. */
  gboolean has_limit;
  guint64 limit; /* End the preview after this many records. */

  /* For a preview that prints no port: a join, and what takes its place. */
  const char *explained;
  PlaitStandIn stand_in;
} PlaitLaunch;

void plait_launch_add_flags (PlaitLaunch *launch, GOptionContext *context);
void plait_launch_clear (PlaitLaunch *launch);

/* For a command that runs the pipeline in its own way: the flags but for --report and --quiet, and
 * the threads, batch size and budget that they ask for. The caller unrefs the budget. */
void plait_launch_add_resource_flags (PlaitLaunch *launch, GOptionContext *context);
gboolean plait_launch_read_resources (const PlaitLaunch *launch, PlaitRunOptions *options);

/* Runs @pipeline, if nothing stands in its way, and tells how it went. @file is one more
 * file that the report must not replace, or NULL. */
PlaitExit plait_launch_run (const PlaitLaunch *launch, PlaitPipeline *pipeline, const char *file);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitLaunch, plait_launch_clear)
