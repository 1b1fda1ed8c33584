#include "engine/base/suggest.h"

/* Names are compared by their start alone, so that a huge one costs no more than a usual one. */
#define MAX_CHARACTERS 64

#define SHORT_NAME 3
#define LONG_NAME 8

typedef struct
{
  gunichar letters[MAX_CHARACTERS];
  guint len;
} Word;

typedef struct
{
  const char *name;
  guint distance;
} Candidate;

static Word
word_of (const char *text)
{
  Word word = { .len = 0 };

  for (; *text != '\0' && word.len < MAX_CHARACTERS; text = g_utf8_next_char (text))
    word.letters[word.len++] = g_unichar_tolower (g_utf8_get_char (text));
  return word;
}

/* How many letters must be added, removed, changed or swapped with their neighbour. */
static guint
edit_distance (const Word *a, const Word *b)
{
  guint cost[MAX_CHARACTERS + 1][MAX_CHARACTERS + 1];

  for (guint i = 0; i <= a->len; i++)
    for (guint j = 0; j <= b->len; j++)
      {
        if (i == 0 || j == 0)
          {
            cost[i][j] = i + j;
            continue;
          }

        gboolean differs = a->letters[i - 1] != b->letters[j - 1];
        gboolean swapped = i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                           a->letters[i - 2] == b->letters[j - 1];
        guint best = MIN (cost[i - 1][j], cost[i][j - 1]) + 1;

        best = MIN (best, cost[i - 1][j - 1] + differs);
        cost[i][j] = swapped ? MIN (best, cost[i - 2][j - 2] + 1) : best;
      }

  return cost[a->len][b->len];
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  return (int) ((const Candidate *) a)->distance - (int) ((const Candidate *) b)->distance;
}

static GArray *
rank (const char *typed, const char *const *names)
{
  GArray *ranked = g_array_new (FALSE, FALSE, sizeof (Candidate));
  Word wanted = word_of (typed);

  for (guint i = 0; names[i] != NULL; i++)
    {
      Word word = word_of (names[i]);
      Candidate candidate = { names[i], edit_distance (&wanted, &word) };

      g_array_append_val (ranked, candidate);
    }

  g_array_sort (ranked, compare_candidates);
  return ranked;
}

/* A shared extension or last word makes any two names look alike, as "_join" does. */
static void
drop_shared_ending (Word *a, Word *b)
{
  guint ending = 0;

  for (guint n = 1; n < MIN (a->len, b->len) && a->letters[a->len - n] == b->letters[b->len - n];
       n++)
    if (a->letters[a->len - n] == '.' || a->letters[a->len - n] == '_')
      ending = n;

  a->len -= ending;
  b->len -= ending;
}

/* One typo in a short name and two in a long one. In one or two letters, a typo is another name. */
static gboolean
is_typo (const char *typed, const Candidate *candidate)
{
  Word a = word_of (typed);
  Word b = word_of (candidate->name);
  guint length;

  drop_shared_ending (&a, &b);
  length = MAX (a.len, b.len);
  return candidate->distance <= (guint) (length >= SHORT_NAME) + (guint) (length >= LONG_NAME);
}

/* Whether @typed is the first word or words of @name, or at least its first third. */
static gboolean
abbreviates (const char *typed, const char *name)
{
  gsize length = strlen (typed);

  return length >= SHORT_NAME && g_str_has_prefix (name, typed) &&
         (g_ascii_ispunct (name[length]) || length * 3 >= strlen (name));
}

const char *
plait_suggest_name (const char *typed, const char *const *names)
{
  g_autofree char *valid = g_utf8_make_valid (typed, -1);
  g_autoptr (GArray) ranked = rank (valid, names);

  for (guint i = 0; i < ranked->len; i++)
    {
      const Candidate *candidate = &g_array_index (ranked, Candidate, i);

      if (is_typo (valid, candidate) || abbreviates (valid, candidate->name))
        return candidate->name;
    }

  return NULL;
}

GStrv
plait_suggest_nearest (const char *typed, const char *const *names, guint count)
{
  g_autofree char *valid = g_utf8_make_valid (typed, -1);
  g_autoptr (GArray) ranked = rank (valid, names);
  g_autoptr (GStrvBuilder) nearest = g_strv_builder_new ();

  for (guint i = 0; i < MIN (count, ranked->len); i++)
    g_strv_builder_add (nearest, g_array_index (ranked, Candidate, i).name);
  return g_strv_builder_end (nearest);
}
