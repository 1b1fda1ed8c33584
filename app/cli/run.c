/* plait-cli run FILE */

#include <glib/gi18n.h>

#include "app/cli/launch.h"

static PlaitExit
run_main (GStrv arguments)
{
  g_auto (PlaitLaunch) launch = { 0 };
  g_auto (GStrv) printed = NULL;
  g_auto (GStrv) operands = NULL;
  g_autoptr (PlaitPipeline) pipeline = NULL;
  const GOptionEntry entries[] = {
    { "print", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &printed,
      N_ ("Also write this port to standard output, as JSON Lines"), N_ ("NODE[.PORT]") },
    G_OPTION_ENTRY_NULL,
  };

  operands = plait_launch_parse (&launch, &plait_run_command, entries, arguments);
  if (operands != NULL && plait_command_check_once ("--print", printed))
    pipeline = plait_overrides_load (&launch.overrides, operands[0]);
  if (pipeline == NULL)
    return PLAIT_EXIT_USAGE;

  if (printed != NULL)
    launch.printed = plait_wire_parse (NULL, printed[0]);
  return plait_launch_run (&launch, pipeline, NULL);
}

const PlaitCommand plait_run_command = {
  .name = "run",
  .operands = N_ ("FILE"),
  .summary = N_ ("Run a pipeline."),
  .main = run_main,
};
