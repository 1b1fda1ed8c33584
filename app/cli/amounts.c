#include "app/cli/amounts.h"

#include <glib/gi18n.h>

#include "app/cli/console.h"

#define UNITS "KMGT"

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

/* Returns 0 for what is no size. */
static double
parse_size (const char *text)
{
  g_autoptr (GRegex) form = g_regex_new ("^([0-9]+(?:\\.[0-9]+)?) ?(?:([" UNITS "])i?)?B?$",
                                         G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *number = NULL;
  g_autofree char *unit = NULL;
  gssize power = 0;

  if (!g_regex_match (form, text, 0, &match))
    return 0;

  number = g_match_info_fetch (match, 1);
  unit = g_match_info_fetch (match, 2);
  if (unit != NULL && *unit != '\0')
    power = (gssize) strcspn (UNITS, (char[]){ g_ascii_toupper (*unit), '\0' }) + 1;
  return g_ascii_strtod (number, NULL) * (double) (G_GUINT64_CONSTANT (1) << (10 * power));
}

gboolean
plait_amount_read_size (const char *flag, const char *text, guint64 *bytes)
{
  double size;

  if (text == NULL)
    return TRUE;

  size = parse_size (text);
  if (size < 1 || size >= (double) G_MAXINT64)
    {
      plait_console_error (_ ("%s takes a size such as 512M or 20G, not “%s”."), flag, text);
      return FALSE;
    }

  *bytes = (guint64) size;
  return TRUE;
}
