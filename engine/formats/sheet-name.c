#include "engine/formats/sheet-name.h"

#include <glib/gi18n.h>

/* In UTF-16, as a spreadsheet counts. */
#define MAX_UNITS 31

/* Excel keeps this name for a shared workbook's changes. */
#define RESERVED_NAME "History"

static gboolean
is_allowed (gunichar c)
{
  return !g_unichar_iscntrl (c) && c != 0xFFFE && c != 0xFFFF &&
         (c > G_MAXINT8 || strchr (":\\/?*[]", (int) c) == NULL);
}

gsize
plait_sheet_count_characters (PlaitSpan text)
{
  gsize count = 0;

  for (gsize i = 0; i < text.len; i++)
    count += ((text.data[i] & 0xC0) != 0x80) + ((guchar) text.data[i] >= 0xF0);
  return count;
}

static gssize
count_units (const char *text)
{
  return (gssize) plait_sheet_count_characters (plait_span_of_text (text));
}

const char *
plait_sheet_name_find_fault (const char *name)
{
  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    if (!is_allowed (g_utf8_get_char (at)))
      return _ ("A sheet’s name cannot hold : \\ / ? * [ ] or a control character.");

  if (count_units (name) > MAX_UNITS)
    return _ ("A sheet’s name can have at most 31 characters.");
  if (name[0] == '\'' || g_str_has_suffix (name, "'"))
    return _ ("A sheet’s name cannot start or end with an apostrophe.");
  if (g_ascii_strcasecmp (name, RESERVED_NAME) == 0)
    return _ ("Excel keeps the name History for a sheet of its own.");
  return NULL;
}

char *
plait_sheet_name_make (const char *before, PlaitSpan value, const char *after)
{
  GString *name = g_string_new (before);
  gssize room = MAX_UNITS - count_units (before) - count_units (after);

  for (const char *at = value.data; at < plait_span_end (value) && room > 0;
       at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      room -= c > G_MAXUINT16 ? 2 : 1;
      g_string_append_unichar (name, room >= 0 && is_allowed (c) ? c : '_');
    }
  g_string_append (name, after);

  if (name->str[0] == '\'')
    name->str[0] = '_';
  if (g_str_has_suffix (name->str, "'"))
    name->str[name->len - 1] = '_';
  if (g_ascii_strcasecmp (name->str, RESERVED_NAME) == 0)
    g_string_append_c (name, '_');
  return g_string_free (name, FALSE);
}
