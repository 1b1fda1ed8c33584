#include "engine/record/syntax-hint.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *words[5];
  const char *after; /* The bytes that it may follow, white space aside; NULL for any. */
  const char *phrase;
} Hint;

static const Hint hints[] = {
  { { "]", "}" }, ",", N_ ("a trailing comma before the closing bracket is not allowed") },
  { { "//", "/*", "#" }, NULL, N_ ("comments are not allowed") },
  { { "'" }, "[{,:", N_ ("text needs double quotes, not single quotes") },
  { { "“", "”", "„", "‘" }, "[{,:", N_ ("text needs straight double quotes, not curly ones") },
  { { "NaN", "nan", "Inf", "inf" },
    "[,:-",
    N_ ("NaN and Infinity are not JSON numbers, and need quotes or null in their place") },
  { { "None", "True", "False", "undefined" },
    "[,:",
    N_ ("the only words without quotes are true, false and null, in lower case") },
};

static gboolean
stands_at_word (const PlaitScan *scan, const Hint *hint)
{
  for (const char *const *word = hint->words; *word != NULL; word++)
    if ((gsize) (scan->end - scan->at) >= strlen (*word) &&
        memcmp (scan->at, *word, strlen (*word)) == 0)
      return TRUE;

  return FALSE;
}

const char *
plait_scan_describe_fault (const PlaitScan *scan, const char *start)
{
  const char *at = scan->at;
  char before;

  while (at > start && g_ascii_isspace (at[-1]))
    at--;

  /* At the start a value is due, as it is after a bracket. */
  before = *(at > start ? at - 1 : "[");

  for (guint i = 0; i < G_N_ELEMENTS (hints); i++)
    if (stands_at_word (scan, &hints[i]) &&
        (hints[i].after == NULL || strchr (hints[i].after, before) != NULL))
      return _ (hints[i].phrase);

  return scan->fault;
}
