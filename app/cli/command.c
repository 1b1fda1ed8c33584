#include "app/cli/command.h"

#include <glib/gi18n.h>

#include "app/cli/console.h"

const char *
plait_command_get_operands (const PlaitCommand *command)
{
  return command->operands != NULL ? _ (command->operands) : "";
}

GOptionContext *
plait_command_new_context (const PlaitCommand *command)
{
  g_autofree char *program = g_strconcat ("plait-cli ", command->name, NULL);
  GOptionContext *context = g_option_context_new (plait_command_get_operands (command));

  g_set_prgname (program);
  g_option_context_set_summary (context, _ (command->summary));
  return context;
}

GStrv
plait_command_parse (const PlaitCommand *command, GOptionContext *context, GStrv arguments)
{
  g_auto (GStrv) words = g_strdupv (arguments);
  g_auto (GStrv) operands = NULL;
  g_autoptr (GError) error = NULL;
  const GOptionEntry entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) wanted = g_strsplit (command->operands != NULL ? command->operands : "", " ", -1);

  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse_strv (context, &words, &error))
    {
      plait_console_error (_ ("%s. “plait-cli %s --help” lists the flags."), error->message,
                           command->name);
      return NULL;
    }

  guint count = operands != NULL ? g_strv_length (operands) : 0;
  gboolean has_too_many = count > g_strv_length (wanted);

  if (has_too_many || (wanted[count] != NULL && wanted[count][0] != '['))
    {
      plait_console_error (has_too_many ? _ ("There are too many arguments. Usage: plait-cli %s %s")
                                        : _ ("An argument is missing. Usage: plait-cli %s %s"),
                           command->name, plait_command_get_operands (command));
      return NULL;
    }

  return operands != NULL ? g_steal_pointer (&operands) : g_new0 (char *, 1);
}

gboolean
plait_command_check_text (const char *argument)
{
  if (argument == NULL || g_utf8_validate (argument, -1, NULL))
    return TRUE;

  plait_console_error (_ ("“%s” is not UTF-8, which is all that a pipeline can hold. Retype it, or "
                          "rename the file."),
                       argument);
  return FALSE;
}

gboolean
plait_command_check_once (const char *flag, GStrv values)
{
  if (values == NULL || values[1] == NULL)
    return TRUE;

  plait_console_error (_ ("%s takes one value here, but is given more than once. Keep one."), flag);
  return FALSE;
}

gboolean
plait_command_read_count (const char *flag,
                          const char *text,
                          guint64 least,
                          guint64 most,
                          guint64 *count)
{
  if (text == NULL || g_ascii_string_to_unsigned (text, 10, least, most, count, NULL))
    return TRUE;

  if (most == G_MAXUINT64)
    plait_console_error (_ ("%s takes a whole number from %lu up, not “%s”."), flag, (gulong) least,
                         text);
  else
    plait_console_error (_ ("%s takes a whole number from %lu to %lu, not “%s”."), flag,
                         (gulong) least, (gulong) most, text);
  return FALSE;
}
