#include "engine/explain/alignment.h"

#include "engine/base/span.h"

/* What lies between the common ends of two texts is marked whole if it is longer than this. */
#define MAX_ALIGNED 64

/* Pairing words takes the square of their number. */
#define MAX_WORDS 256

/* A slip changes at most so many letters, and leaves at least so many for each that it changes. */
#define MAX_SLIP 2
#define KEPT_PER_SLIP 3

/* A text, or one of its words. */
typedef struct
{
  PlaitLetter *letters;
  guint length;
  gboolean is_paired;
} Run;

typedef gboolean (*PairFunc) (Run one, Run other);

/* Marks the letters of @own that are not in a longest subsequence that it shares with @other. */
static void
align (PlaitLetter *own, guint n_own, const PlaitLetter *other, guint n_other)
{
  guint8 shared[MAX_ALIGNED + 1][MAX_ALIGNED + 1] = { 0 };

  for (guint i = 0; i < n_own; i++)
    own[i].differs = TRUE;
  if (MAX (n_own, n_other) > MAX_ALIGNED)
    return;

  for (guint i = n_own; i-- > 0;)
    for (guint j = n_other; j-- > 0;)
      shared[i][j] = own[i].c == other[j].c ? shared[i + 1][j + 1] + 1
                                            : MAX (shared[i + 1][j], shared[i][j + 1]);

  /* A tie goes by the letters, so that both keys come to the same alignment. */
  for (guint i = 0, j = 0; i < n_own && j < n_other;)
    if (own[i].c == other[j].c)
      {
        own[i++].differs = FALSE;
        j++;
      }
    else if (shared[i + 1][j] + (own[i].c < other[j].c) > shared[i][j + 1])
      i++;
    else
      j++;
}

static void
mark_all (Run run, gboolean differs)
{
  for (guint i = 0; i < run.length; i++)
    run.letters[i].differs = differs;
}

static guint
count_marks (Run run)
{
  guint count = 0;

  for (guint i = 0; i < run.length; i++)
    count += run.letters[i].differs ? 1 : 0;
  return count;
}

/* Returns the number of marks in the one that has more. */
static guint
mark_letters (Run one, Run other)
{
  mark_all (one, FALSE);
  mark_all (other, FALSE);

  for (; one.length > 0 && other.length > 0 &&
         one.letters[one.length - 1].c == other.letters[other.length - 1].c;
       one.length--)
    other.length--;
  for (; one.length > 0 && other.length > 0 && one.letters->c == other.letters->c;
       one.letters++, one.length--)
    {
      other.letters++;
      other.length--;
    }

  align (one.letters, one.length, other.letters, other.length);
  align (other.letters, other.length, one.letters, one.length);
  return MAX (count_marks (one), count_marks (other));
}

gboolean
plait_letters_have_space (const GArray *letters)
{
  for (guint i = 0; i < letters->len; i++)
    if (g_array_index (letters, PlaitLetter, i).c == ' ')
      return TRUE;
  return FALSE;
}

/* The result has no marks, and the caller frees its letters. */
static Run
fold_case (Run text)
{
  Run folded = { g_new0 (PlaitLetter, text.length + 1), text.length, FALSE };

  for (guint i = 0; i < text.length; i++)
    folded.letters[i].c = g_unichar_tolower (text.letters[i].c);
  return folded;
}

static gboolean
is_in_word (gunichar c)
{
  return g_unichar_isalnum (c) || g_unichar_ismark (c);
}

/* Returns an array of Runs that point into @text. */
static GArray *
list_words (Run text)
{
  GArray *words = g_array_new (FALSE, FALSE, sizeof (Run));

  for (guint i = 0; i < text.length; i++)
    {
      Run word = { .letters = text.letters + i };

      for (; i < text.length && is_in_word (text.letters[i].c); i++)
        word.length++;
      if (word.length > 0)
        g_array_append_val (words, word);
    }

  return words;
}

static int
compare_runs (Run one, Run other)
{
  for (guint i = 0; i < MIN (one.length, other.length); i++)
    if (one.letters[i].c != other.letters[i].c)
      return PLAIT_COMPARE (one.letters[i].c, other.letters[i].c);
  return PLAIT_COMPARE (one.length, other.length);
}

static gboolean
are_equal (Run one, Run other)
{
  return compare_runs (one, other) == 0;
}

static gboolean
are_a_slip_apart (Run one, Run other)
{
  guint longest = MAX (one.length, other.length);

  if (longest - MIN (one.length, other.length) > MAX_SLIP)
    return FALSE;

  guint n_changed = mark_letters (one, other);

  return n_changed <= MAX_SLIP && longest - n_changed >= KEPT_PER_SLIP * n_changed;
}

static gboolean
are_same_words (const GArray *words, const GArray *others)
{
  gboolean same = words->len == others->len;

  for (guint i = 0; same && i < words->len; i++)
    same = are_equal (g_array_index (words, Run, i), g_array_index (others, Run, i));
  return same;
}

static void
pair_words (GArray *words, GArray *others, PairFunc go_together)
{
  for (guint i = 0; i < words->len; i++)
    for (guint j = 0; j < others->len; j++)
      {
        Run *word = &g_array_index (words, Run, i);
        Run *other = &g_array_index (others, Run, j);

        if (!word->is_paired && !other->is_paired && go_together (*word, *other))
          word->is_paired = other->is_paired = TRUE;
      }
}

/* Neighbours that are a space apart share one mark. */
static void
mark_unpaired (const GArray *words)
{
  for (guint i = 0; i < words->len; i++)
    {
      const Run *word = &g_array_index (words, Run, i);

      if (word->is_paired)
        continue;

      mark_all (*word, TRUE);
      if (i > 0 && !word[-1].is_paired && word->letters[-1].c == ' ' &&
          word[-1].letters + word[-1].length + 1 == word->letters)
        word->letters[-1].differs = word->letters[-1].joins_words = TRUE;
    }
}

/* It leaves the marks as they are if the words do not tell the two apart. */
static void
mark_words (Run one, Run other)
{
  Run texts[] = { one, other };
  Run folded[] = { fold_case (one), fold_case (other) };
  g_autoptr (GArray) words = list_words (folded[0]);
  g_autoptr (GArray) others = list_words (folded[1]);
  gboolean tell_apart = MAX (words->len, others->len) <= MAX_WORDS &&
                        !are_same_words (words, others);

  if (tell_apart)
    {
      pair_words (words, others, are_equal);
      pair_words (words, others, are_a_slip_apart);
      mark_unpaired (words);
      mark_unpaired (others);
    }

  for (guint side = 0; side < G_N_ELEMENTS (texts); side++)
    {
      for (guint i = 0; tell_apart && i < texts[side].length; i++)
        {
          texts[side].letters[i].differs = folded[side].letters[i].differs;
          texts[side].letters[i].joins_words = folded[side].letters[i].joins_words;
        }
      g_free (folded[side].letters);
    }
}

gboolean
plait_letters_align (GArray *one, GArray *other)
{
  Run first = { (PlaitLetter *) (gpointer) one->data, one->len, FALSE };
  Run second = { (PlaitLetter *) (gpointer) other->data, other->len, FALSE };
  int order = compare_runs (first, second);

  /* Words are paired in the order of the first text, so that must not be the caller's choice. */
  if (order > 0)
    return plait_letters_align (other, one);

  if (mark_letters (first, second) > MAX_SLIP &&
      (plait_letters_have_space (one) || plait_letters_have_space (other)))
    mark_words (first, second);
  return order != 0;
}
