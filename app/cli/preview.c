/* plait-cli preview FILE NODE[.PORT] */

#include <glib/gi18n.h>

#include "app/cli/launch.h"

static PlaitExit
preview_main (GStrv arguments)
{
  g_auto (PlaitLaunch) launch = { .preview = TRUE };
  g_autofree char *limit = NULL;
  g_auto (GStrv) operands = NULL;
  g_autoptr (PlaitPipeline) pipeline = NULL;
  const GOptionEntry entries[] = {
    { "limit", 0, 0, G_OPTION_ARG_FILENAME, &limit, N_ ("Stop after this many records"), "N" },
    G_OPTION_ENTRY_NULL,
  };

  operands = plait_launch_parse (&launch, &plait_preview_command, entries, arguments);
  if (operands != NULL &&
      plait_command_read_count ("--limit", limit, 0, G_MAXUINT64, &launch.limit))
    pipeline = plait_overrides_load (&launch.overrides, operands[0]);
  if (pipeline == NULL)
    return PLAIT_EXIT_USAGE;

  launch.has_limit = limit != NULL;
  launch.printed = plait_wire_parse (NULL, operands[1]);
  return plait_launch_run (&launch, pipeline, NULL);
}

const PlaitCommand plait_preview_command = {
  .name = "preview",
  .operands = N_ ("FILE NODE[.PORT]"),
  .summary = N_ ("Print a port’s records as JSON Lines, writing no file."),
  .main = preview_main,
};
