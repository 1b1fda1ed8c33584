/* One run of a pipeline from the command line, with the flags that all such commands share. */
#pragma once

#include "app/cli/command.h"
#include "app/cli/readiness.h"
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
  PlaitWire *printed;     /* Owned: the port whose records go to standard output, or NULL. */
  gboolean preview;       /* Run only what that port needs, and change nothing. */
  const char *saved;      /* Where the pipeline is saved along with the outputs, or NULL. */
  gboolean has_no_report; /* The command takes neither --report nor --quiet. */
  gboolean has_limit;
  guint64 limit; /* End the preview after this many records. */

  /* For a preview that prints no port: the id of a join, and the behaviour that replaces it. */
  const char *explained;
  PlaitExcuseFunc excuse; /* For that node's problems, or NULL. */
  PlaitStandIn stand_in;
} PlaitLaunch;

/* Like plait_command_parse(), for @command's @own_flags and then the shared ones. */
GStrv plait_launch_parse (PlaitLaunch *launch,
                          const PlaitCommand *command,
                          const GOptionEntry *own_flags,
                          GStrv arguments);
void plait_launch_clear (PlaitLaunch *launch);

/* For a command that runs the pipeline itself: sets the threads, batch size, day and budget that
 * the flags ask for, or prints an error and returns FALSE. The caller unrefs the budget. */
gboolean plait_launch_read_resources (const PlaitLaunch *launch, PlaitRunOptions *options);

/* Checks @pipeline, runs it if it has no problems, and prints a summary. @file is one more
 * file that the report must not replace, or NULL. */
PlaitExit plait_launch_run (const PlaitLaunch *launch, PlaitPipeline *pipeline, const char *file);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitLaunch, plait_launch_clear)
