#include "engine/base/message.h"

#include <glib/gi18n.h>

#define EXCERPT_CHARACTERS 120

static gboolean
changes_direction (gunichar c)
{
  return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

static void
append_character (GString *out, gunichar c)
{
  if (c == '\n')
    g_string_append (out, "\\n");
  else if (c == '\r')
    g_string_append (out, "\\r");
  else if (c == '\t')
    g_string_append (out, "\\t");
  else if (g_unichar_iscntrl (c) || changes_direction (c))
    g_string_append_printf (out, "\\u%04x", c);
  else
    g_string_append_unichar (out, c);
}

char *
plait_message_shorten (PlaitSpan text, gsize max_characters)
{
  GString *out = g_string_new (NULL);
  gsize at = 0;

  for (gsize count = 0; at < text.len && count < max_characters; count++)
    {
      const char *next = text.data + at;
      gunichar c = *next != '\0' ? g_utf8_get_char_validated (next, (gssize) (text.len - at)) : 0;

      if (g_unichar_validate (c))
        {
          append_character (out, c);
          at += (gsize) g_unichar_to_utf8 (c, NULL);
        }
      else
        {
          g_string_append_printf (out, "\\x%02x", (guchar) *next);
          at++;
        }
    }

  if (at < text.len)
    g_string_append (out, "…");
  return g_string_free (out, FALSE);
}

char *
plait_message_escape (PlaitSpan text)
{
  return plait_message_shorten (text, G_MAXSIZE);
}

char *
plait_message_excerpt (PlaitSpan text)
{
  return plait_message_shorten (text, EXCERPT_CHARACTERS);
}

char *
plait_message_list (const char *const *names)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *name = plait_message_excerpt (plait_span_of_text (names[i]));

      if (i > 0)
        g_string_append (out, ", ");
      /* Translators: a name in a list; use your language's quotation marks. */
      g_string_append_printf (out, _ ("“%s”"), name);
    }

  return g_string_free (out, FALSE);
}

char *
plait_count_to_text (guint64 count)
{
  return g_strdup_printf ("%'" G_GUINT64_FORMAT, count);
}

char *
plait_count_format (const char *format, guint64 count)
{
  g_autofree char *text = plait_count_to_text (count);

  return g_strdup_printf (format, text);
}
