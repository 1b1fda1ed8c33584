#include "engine/explain/suggest/key-names.h"

#include <string.h>

#define MAX_WORDS 12

/* A word of this many bytes stands for any that starts with it, as "cust" does for "customers". */
#define MIN_STEM 3

/* Nearly every table has an "id", so that two have says less than another shared name would. */
#define BARE_KEY_LIKENESS 0.8

/* The most that two names which are not the same can come to. */
#define NEAR_LIKENESS 0.95

static gboolean
starts_word (gunichar before, gunichar c)
{
  return (g_unichar_islower (before) && g_unichar_isupper (c)) ||
         g_unichar_isdigit (before) != g_unichar_isdigit (c);
}

GStrv
plait_key_name_split (const char *name)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autoptr (GString) word = g_string_new (NULL);
  gunichar before = 0;
  guint n_words = 0;

  for (const char *at = name; n_words < MAX_WORDS; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (word->len > 0 && (!g_unichar_isalnum (c) || starts_word (before, c)))
        {
          g_strv_builder_add (words, word->str);
          g_string_truncate (word, 0);
          n_words++;
        }
      if (c == 0)
        break;

      if (g_unichar_isalnum (c))
        g_string_append_unichar (word, g_unichar_tolower (c));
      before = c;
    }

  return g_strv_builder_end (words);
}

gboolean
plait_key_name_has_key_word (GStrv words)
{
  static const char *const key_words[] = {
    "id",  "key", "code", "no",   "nr",   "num", "number", "ref",
    "sku", "iso", "uuid", "guid", "isbn", "ean", "email",  NULL,
  };

  for (; *words != NULL; words++)
    if (g_strv_contains (key_words, *words))
      return TRUE;
  return FALSE;
}

static gboolean
has_word (GStrv words, const char *word)
{
  for (; *words != NULL; words++)
    {
      gsize shorter = MIN (strlen (*words), strlen (word));

      if (shorter >= MIN_STEM ? strncmp (*words, word, shorter) == 0 : g_str_equal (*words, word))
        return TRUE;
    }

  return FALSE;
}

static guint
count_found (GStrv words, GStrv other_field, GStrv other_rows)
{
  guint count = 0;

  for (; *words != NULL; words++)
    count += has_word (other_field, *words) || has_word (other_rows, *words);
  return count;
}

double
plait_key_name_compare (GStrv field_a, GStrv rows_a, GStrv field_b, GStrv rows_b)
{
  g_autofree char *joined_a = g_strjoinv ("", field_a);
  g_autofree char *joined_b = g_strjoinv ("", field_b);
  guint n_words = g_strv_length (field_a) + g_strv_length (field_b);

  if (g_str_equal (joined_a, joined_b))
    return n_words == 2 && plait_key_name_has_key_word (field_a) ? BARE_KEY_LIKENESS : 1;

  guint n_found = count_found (field_a, field_b, rows_b) + count_found (field_b, field_a, rows_a);

  return NEAR_LIKENESS * n_found / n_words;
}
