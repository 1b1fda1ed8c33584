#include "engine/expr/bare-names.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/expr/token.h"

#define MAX_NAME_BYTES 100
#define MAX_DEPTH 4

/* The names that need backticks, in small letters. */
typedef struct
{
  GHashTable *set;
  gboolean has_length[MAX_NAME_BYTES + 1];
} Names;

/* A name that reads as one number, keyword or plain field is taken for that. */
static gboolean
needs_backticks (const char *name)
{
  PlaitToken first = plait_token_read (name);

  return first.text.data == name && first.text.len < strlen (name);
}

static void
add_names (Names *names, PlaitSpan value, guint depth)
{
  for (PlaitJsonIter iter = plait_json_iter (value);
       depth <= MAX_DEPTH && plait_json_iter_next (&iter);)
    {
      g_autofree char *name = plait_json_dup_text (iter.name);

      if (name != NULL && strlen (name) <= MAX_NAME_BYTES && needs_backticks (name))
        {
          names->has_length[strlen (name)] = TRUE;
          g_hash_table_add (names->set, g_ascii_strdown (name, -1));
        }
      add_names (names, iter.value, depth + 1);
    }
}

static gboolean
is_in_word (const char *at)
{
  return *at == '_' || g_unichar_isalnum (g_utf8_get_char (at));
}

/* The length of the longest name that starts at @at and does not end within a word, or 0. */
static gsize
measure_name (const Names *names, const char *at)
{
  for (gsize length = strnlen (at, MAX_NAME_BYTES); length > 0; length--)
    {
      g_autofree char *folded = names->has_length[length] ? g_ascii_strdown (at, (gssize) length)
                                                          : NULL;

      if (folded != NULL && g_hash_table_contains (names->set, folded) &&
          !(is_in_word (at + length) && is_in_word (g_utf8_prev_char (at + length))))
        return length;
    }

  return 0;
}

/* A name may start with @token, or with a later step of its path. */
static PlaitSpan
find_name (const Names *names, PlaitToken token)
{
  for (const char *at = token.text.data; at < plait_span_end (token.text);
       at = plait_token_skip_step (at) + 1)
    {
      gsize length = measure_name (names, at);

      if (length > 0)
        return (PlaitSpan){ at, length };
      if (token.kind != PLAIT_TOKEN_FIELD)
        break;
    }

  return PLAIT_ABSENT;
}

/* Returns the PlaitSpans of the names in @text. */
static GArray *
find_names (const char *text, PlaitSpan records)
{
  g_autoptr (GHashTable) set = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *found = g_array_new (FALSE, FALSE, sizeof (PlaitSpan));
  Names names = { .set = set };

  add_names (&names, records, 0);
  for (PlaitToken token = plait_token_read (text); token.kind != PLAIT_TOKEN_END;)
    {
      PlaitSpan name = find_name (&names, token);

      if (!plait_span_is_absent (name))
        g_array_append_val (found, name);
      token = plait_token_read (plait_span_end (plait_span_is_absent (name) ? token.text : name));
    }

  return found;
}

GStrv
plait_bare_names_list (const char *text, PlaitSpan records)
{
  g_autoptr (GArray) found = find_names (text, records);
  GStrv names = g_new0 (char *, found->len + 1);

  for (guint i = 0; i < found->len; i++)
    names[i] = plait_span_dup (g_array_index (found, PlaitSpan, i));
  return names;
}

static char *
quote (PlaitSpan name)
{
  GString *quoted = g_string_new_len (name.data, (gssize) name.len);

  g_string_replace (quoted, "`", "``", 0);
  return g_string_free (g_string_append_c (g_string_prepend_c (quoted, '`'), '`'), FALSE);
}

char *
plait_bare_names_quote (const char *text, PlaitSpan records)
{
  g_autoptr (GArray) found = find_names (text, records);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < found->len; i++)
    {
      PlaitSpan name = g_array_index (found, PlaitSpan, i);
      g_autofree char *quoted = quote (name);

      plait_append (out, plait_span_between (text, name.data));
      g_string_append (out, quoted);
      text = plait_span_end (name);
    }

  return g_string_free (g_string_append (out, text), FALSE);
}

const char *
plait_bare_names_find (const char *const *names, const char *field)
{
  const char *dot = strrchr (field, '.');
  const char *step = dot != NULL ? dot + 1 : field;

  for (; names != NULL && *names != NULL; names++)
    for (PlaitToken token = plait_token_read (*names); token.kind != PLAIT_TOKEN_END;
         token = plait_token_read_next (token))
      if (plait_token_is_word (token, step))
        return *names;
  return NULL;
}

char *
plait_bare_name_advise (const char *name)
{
  g_autofree char *quoted = quote (plait_span_of_text (name));
  g_autofree char *shown = plait_message_escape (plait_span_of_text (name));
  g_autofree char *mended = plait_message_escape (plait_span_of_text (quoted));

  return g_strdup_printf (
      _ ("“%s” is not a plain word, so it was not read as that field. Put it in backticks: %s"),
      shown, mended);
}
