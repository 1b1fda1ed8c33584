#include "engine/base/message.h"

#include <glib/gi18n.h>

#define OPEN "‘"
#define CLOSE "’"
#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_DIGITS "_."

/* A word joiner, which has no width. After an opening quote, it keeps a name from starting. */
#define GUARD "\u2060"

/* These mark the two sides of a part. They are control characters, so escaped text has none. */
#define EITHER "\x0e"
#define OR "\x1f"
#define END "\x0f"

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

/* Frees @text. */
static char *
replace_names (char *text, PlaitRenameFunc rename, gpointer data)
{
  if (strstr (text, OPEN) == NULL)
    return text;

  GString *out = g_string_new (NULL);
  const char *rest = text;

  for (const char *at = strstr (text, OPEN); at != NULL; at = strstr (at + 1, OPEN))
    {
      const char *start = at + strlen (OPEN);
      const char *end = start + strspn (start, NAME_CHARACTERS);
      g_autofree char *name = plait_span_dup (plait_span_between (start, end));
      g_autofree char *renamed = NULL;

      if (end > start && g_str_has_prefix (end, CLOSE))
        renamed = rename (name, data);
      if (renamed == NULL)
        continue;

      g_string_append (g_string_append_len (out, rest, at - rest), renamed);
      rest = end + strlen (CLOSE);
    }

  g_string_append (out, rest);
  g_free (text);
  return g_string_free (out, FALSE);
}

static char *
guard_name (const char *name, gpointer data)
{
  return g_strconcat (OPEN GUARD, name, CLOSE, NULL);
}

char *
plait_message_escape (PlaitSpan text)
{
  return replace_names (plait_message_shorten (text, G_MAXSIZE), guard_name, NULL);
}

char *
plait_message_excerpt (PlaitSpan text)
{
  return replace_names (plait_message_shorten (text, PLAIT_EXCERPT_CHARACTERS), guard_name, NULL);
}

char *
plait_message_either (const char *in_file, const char *in_editor)
{
  return g_strconcat (EITHER, in_file, OR, in_editor, END, NULL);
}

static char *
take_sides (const char *message, gboolean for_editor)
{
  GString *out = g_string_new (NULL);
  const char *start;

  while ((start = strstr (message, EITHER)) != NULL)
    {
      const char *middle = strstr (start, OR);
      const char *end = middle != NULL ? strstr (middle, END) : NULL;

      if (end == NULL)
        break;

      plait_append (out, plait_span_between (message, start));
      plait_append (out, for_editor ? plait_span_between (middle + 1, end)
                                    : plait_span_between (start + 1, middle));
      message = end + 1;
    }

  return g_string_free (g_string_append (out, message), FALSE);
}

char *
plait_message_for_editor (const char *message)
{
  return message != NULL ? take_sides (message, TRUE) : NULL;
}

char *
plait_message_to_text (const char *message)
{
  if (message == NULL)
    return NULL;

  g_autofree char *one_sided = take_sides (message, FALSE);
  GString *text = g_string_new (one_sided);

  g_string_replace (text, OPEN GUARD, OPEN, 0);
  return g_string_free (text, FALSE);
}

char *
plait_message_rename (const char *message, PlaitRenameFunc rename, gpointer data)
{
  if (message == NULL)
    return NULL;

  g_autofree char *renamed = replace_names (take_sides (message, FALSE), rename, data);

  return plait_message_to_text (renamed);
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
