/* plait-cli check FILE */

#include <glib/gi18n.h>

#include "app/cli/console.h"
#include "app/cli/readiness.h"
#include "engine/pipeline/idle-settings.h"

static PlaitExit
list_problems (const PlaitPipeline *pipeline, const PlaitOverrides *overrides)
{
  g_autoptr (GPtrArray) lines = plait_readiness_list_obstacles (pipeline, overrides);
  g_autoptr (GPtrArray) idle = plait_pipeline_describe_idle_settings (pipeline);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < idle->len; i++)
    plait_console_warn ("%s", (const char *) g_ptr_array_index (idle, i));

  if (lines->len == 0)
    {
      plait_console_say (_ ("The pipeline has no problems."));
      return PLAIT_EXIT_DONE;
    }

  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (text, "%s\n", (const char *) g_ptr_array_index (lines, i));
  plait_console_print (text->str);
  plait_console_say (
      ngettext ("The pipeline has %u problem.", "The pipeline has %u problems.", lines->len),
      lines->len);
  return PLAIT_EXIT_USAGE;
}

static PlaitExit
check_main (GStrv arguments)
{
  g_autoptr (GOptionContext) context = plait_command_new_context (&plait_check_command);
  g_auto (PlaitOverrides) overrides = { 0 };
  g_auto (GStrv) operands = NULL;
  g_autoptr (PlaitPipeline) pipeline = NULL;

  plait_overrides_add_flags (&overrides, context);
  operands = plait_command_parse (&plait_check_command, context, arguments);
  if (operands != NULL)
    pipeline = plait_overrides_load (&overrides, operands[0]);
  return pipeline != NULL ? list_problems (pipeline, &overrides) : PLAIT_EXIT_USAGE;
}

const PlaitCommand plait_check_command = {
  .name = "check",
  .operands = N_ ("FILE"),
  .summary = N_ ("List the problems that keep a pipeline from running."),
  .main = check_main,
};
