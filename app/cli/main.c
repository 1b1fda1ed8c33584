/* plait-cli: runs pipelines without the editor. */

#include <glib/gi18n.h>

#include "app/cli/abandon.h"
#include "app/cli/console.h"
#include "app/cli/interrupt.h"
#include "app/common/folders.h"
#include "app/common/resources.h"
#include "config.h"
#include "engine/pipeline/unknown-name.h"

#define COLUMN_GAP 2

static const PlaitCommand *const commands[] = {
  &plait_run_command,   &plait_preview_command, &plait_merge_command, &plait_explain_command,
  &plait_check_command, &plait_trace_command,   &plait_nodes_command, &plait_schema_command,
};

static int
measure_usage (const PlaitCommand *command)
{
  return (int) strlen (command->name) +
         plait_console_measure (plait_command_get_operands (command));
}

static char *
describe_commands (void)
{
  GString *help =
      g_string_new (_ ("Usage: plait-cli COMMAND [FLAGS]\n\n"
                       "Merges data, and runs the pipelines that Plait’s editor makes.\n\n"
                       "Commands:\n"));
  int widest = 0;

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    widest = MAX (widest, measure_usage (commands[i]));

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (
        help, "  %s %s%*s%s\n", commands[i]->name, plait_command_get_operands (commands[i]),
        widest - measure_usage (commands[i]) + COLUMN_GAP, "", _ (commands[i]->summary));

  g_string_append (
      help, _ ("\nFor example:\n"
               "  plait-cli merge orders.csv customers.json --on customer_id -o joined.csv\n\n"
               "“plait-cli COMMAND --help” lists a command’s flags, and --version gives the "
               "version.\n"
               "Exit status: 0 done, 1 the run failed, 2 bad usage or problems, 130 "
               "interrupted.\n"));
  return g_string_free (help, FALSE);
}

static PlaitExit
run_command (GStrv arguments)
{
  const char *names[G_N_ELEMENTS (commands) + 1] = { NULL };
  g_autofree char *message = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      if (g_str_equal (commands[i]->name, arguments[0]))
        return commands[i]->main (arguments);
      names[i] = commands[i]->name;
    }

  message = plait_describe_unknown_name (PLAIT_NAME_OF_COMMAND, arguments[0], (GStrv) names);
  plait_console_error ("%s", message);
  return PLAIT_EXIT_USAGE;
}

static PlaitExit
dispatch (GStrv arguments)
{
  static const char *const help_words[] = { "--help", "-h", "help", NULL };
  g_autofree char *help = describe_commands ();

  if (arguments[0] == NULL)
    {
      plait_console_say ("%s", g_strchomp (help));
      return PLAIT_EXIT_USAGE;
    }

  if (g_strv_contains (help_words, arguments[0]))
    return plait_console_print (help);
  if (g_str_equal (arguments[0], "--version"))
    return plait_console_print ("plait-cli " PLAIT_VERSION "\n");
  return run_command (arguments);
}

int
main (int argc, char **argv)
{
  plait_tune_allocator ();
  plait_console_init ();
  plait_settle_signals ();
  plait_interrupt_init ();
  plait_abandon_init ();
  plait_init_translations ();

  return (int) dispatch (argv + MIN (argc, 1));
}
