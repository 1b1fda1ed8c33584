#include "app/cli/amounts.h"

#include <glib/gi18n.h>

#include "app/cli/console.h"

gboolean
plait_amount_read_count (const char *flag,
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
