#include "engine/explain/suggest/key-ranking.h"

#include "engine/explain/suggest/key-names.h"

#define NO_ROW G_MAXUINT

/* Names so alike are taken to be of the same thing. */
#define LEAST_LIKENESS 0.75

/* Two keys agree if they pair this share of the rows alike, and clash if they pair it otherwise. */
#define MOST 0.75

/* Among n rows drawn from d values, none repeats about one time in twenty if n * n is 6 * d. */
#define BEYOND_LUCK 6

/* A key that is moved above or below another scores only this much more or less. */
#define MARGIN 0.001

typedef struct
{
  PlaitKeyCandidate candidate;
  guint *partners[PLAIT_N_SIDES]; /* Each row's first match on the other side, or NO_ROW. */
  guint n_matched[PLAIT_N_SIDES];
  gboolean is_unique[PLAIT_N_SIDES];
  gboolean is_by_position; /* Each row's partner is in the same place. */
  gboolean is_refuted;
} Entry;

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_free (entry->partners[PLAIT_A]);
  g_free (entry->partners[PLAIT_B]);
  g_free (entry);
}

GPtrArray *
plait_key_ranking_new (void)
{
  return g_ptr_array_new_with_free_func (entry_free);
}

static void
find_partners (Entry *entry, const PlaitSampleKeys *keys, guint side)
{
  const PlaitSampleColumns *const *sides = entry->candidate.sides;
  g_autofree guint *firsts = g_new (guint, keys->n_keys);
  guint other = !side;

  for (guint key = 0; key < keys->n_keys; key++)
    firsts[key] = NO_ROW;

  entry->is_unique[other] = TRUE;
  for (guint row = 0; row < sides[other]->n_rows; row++)
    {
      guint key = keys->keys[other][row];

      if (key != PLAIT_NO_NAME && firsts[key] == NO_ROW)
        firsts[key] = row;
      else if (key != PLAIT_NO_NAME)
        entry->is_unique[other] = FALSE;
    }

  entry->partners[side] = g_new (guint, sides[side]->n_rows);
  for (guint row = 0; row < sides[side]->n_rows; row++)
    {
      guint key = keys->keys[side][row];
      guint partner = key != PLAIT_NO_NAME ? firsts[key] : NO_ROW;

      entry->partners[side][row] = partner;
      entry->n_matched[side] += partner != NO_ROW;
      entry->is_by_position &= partner == NO_ROW || partner == row;
    }
}

void
plait_key_ranking_add (GPtrArray *ranking,
                       const PlaitKeyCandidate *candidate,
                       const PlaitSampleKeys *keys)
{
  Entry *entry = g_new0 (Entry, 1);

  entry->candidate = *candidate;
  entry->is_by_position = TRUE;
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    find_partners (entry, keys, side);
  g_ptr_array_add (ranking, entry);
}

/* Of a key of one field. */
static const PlaitSampleColumn *
get_column (const Entry *entry, guint side)
{
  return entry->candidate.parts[0][side];
}

static gboolean
is_mostly (const PlaitSampleColumn *column, guint n_cells)
{
  return 2 * n_cells > column->cells->len;
}

/* Whether its values are those that unrelated fields have too: a run of numbers, dates, amounts. */
static gboolean
has_generic_values (const Entry *entry)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      const PlaitSampleColumn *column = get_column (entry, side);
      const PlaitValueLooks *looks = &column->looks;
      guint n_in_run = looks->is_serial ? looks->n_wholes : 0;

      if (is_mostly (column, n_in_run + looks->n_figures + looks->n_amounts))
        return TRUE;
    }

  return FALSE;
}

static gboolean
is_serial (const Entry *entry)
{
  return get_column (entry, PLAIT_A)->looks.is_serial ||
         get_column (entry, PLAIT_B)->looks.is_serial;
}

/* A few rows of one side may all differ in a field, such as a country, that is no key. */
static gboolean
is_unique_field (const Entry *entry)
{
  guint list = entry->is_unique[PLAIT_B] ? PLAIT_B : PLAIT_A;

  if (entry->candidate.n_parts > 1 || !entry->is_unique[list])
    return FALSE;

  const PlaitSampleColumn *other = get_column (entry, !list);
  guint64 n_listed = get_column (entry, list)->n_distinct;

  return entry->is_unique[!list] || entry->n_matched[!list] == other->cells->len ||
         n_listed * n_listed >= (guint64) BEYOND_LUCK * other->n_distinct;
}

static gboolean
is_named_alike (const Entry *entry)
{
  return is_unique_field (entry) && entry->candidate.likeness >= LEAST_LIKENESS;
}

static gboolean
is_named_as_key (const Entry *entry)
{
  return is_named_alike (entry) &&
         (plait_key_name_has_key_word (get_column (entry, PLAIT_A)->words) ||
          plait_key_name_has_key_word (get_column (entry, PLAIT_B)->words));
}

/* The share of @rival's matches that the unique @field makes too. */
static double
measure_agreement (const Entry *field, const Entry *rival)
{
  guint side = field->is_unique[PLAIT_B] &&
                       (rival->is_unique[PLAIT_B] || !field->is_unique[PLAIT_A])
                   ? PLAIT_A
                   : PLAIT_B;
  guint n_alike = 0;

  for (guint row = 0; row < field->candidate.sides[side]->n_rows; row++)
    n_alike += rival->partners[side][row] != NO_ROW &&
               rival->partners[side][row] == field->partners[side][row];
  return (double) n_alike / MAX (rival->n_matched[side], 1);
}

static gboolean
numbers_the_rows (const Entry *entry)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    if (!entry->is_unique[side] || !get_column (entry, side)->looks.is_serial)
      return FALSE;
  return entry->candidate.n_parts == 1;
}

/* Whether @rival shows that the row @numbers of the two sides are unrelated. */
static gboolean
refutes (const Entry *rival, const Entry *numbers)
{
  if (!is_named_alike (rival) ||
      rival->candidate.score < PLAIT_LEAST_KEY_SHARE * numbers->candidate.score)
    return FALSE;

  /* Where both may be chance, only the names can tell. */
  if (has_generic_values (rival) || is_serial (rival))
    if (!is_named_as_key (rival) || rival->candidate.trust <= numbers->candidate.trust)
      return FALSE;

  return measure_agreement (numbers, rival) < 1 - MOST;
}

static void
lower_row_numbers (Entry *numbers, const GPtrArray *entries)
{
  double best = 0;

  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *rival = entries->pdata[i];

      if (rival->candidate.score > best && refutes (rival, numbers))
        best = rival->candidate.score;
    }

  numbers->is_refuted = best > 0;
  if (numbers->is_refuted)
    numbers->candidate.score = MIN (numbers->candidate.score, best * (1 - MARGIN));
}

/* Whether the unique @field, which matches more rows than @rival, is to be believed. */
static gboolean
outranks (const Entry *field, const Entry *rival)
{
  const PlaitSampleColumn *column = get_column (field, PLAIT_A);
  gboolean is_amount = is_mostly (column, column->looks.n_amounts);

  /* Serials that share a prefix seldom match by chance, so only a single field casts doubt. */
  if (!has_generic_values (field) && (!is_serial (field) || rival->candidate.n_parts > 1))
    return TRUE;

  /* Amounts are unique by luck, and row numbers agree with any key while the order is the same. */
  if (is_named_as_key (rival) &&
      (is_amount || (has_generic_values (field) && field->is_by_position)))
    return FALSE;

  return measure_agreement (field, rival) >= MOST;
}

/* Those that match fewest come first. At a tie, the longer key counts as matching fewer. */
static int
compare_matches (gconstpointer a, gconstpointer b)
{
  const Entry *entry_a = *(Entry *const *) a;
  const Entry *entry_b = *(Entry *const *) b;

  if (entry_a->n_matched[PLAIT_A] != entry_b->n_matched[PLAIT_A])
    return entry_a->n_matched[PLAIT_A] < entry_b->n_matched[PLAIT_A] ? -1 : 1;
  return (entry_b->candidate.n_parts > 1) - (entry_a->candidate.n_parts > 1);
}

static void
raise_field (Entry *field, const GPtrArray *sorted)
{
  double own = field->candidate.score;

  for (guint i = 0; compare_matches (&sorted->pdata[i], &field) < 0; i++)
    {
      const Entry *rival = sorted->pdata[i];

      if (rival->candidate.score >= field->candidate.score && outranks (field, rival))
        field->candidate.score = rival->candidate.score + MARGIN * own;
    }
}

void
plait_key_ranking_finish (GPtrArray *ranking, GArray *found)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();

  g_ptr_array_extend (sorted, ranking, NULL, NULL);
  g_ptr_array_sort (sorted, compare_matches);

  for (guint i = 0; i < sorted->len; i++)
    if (numbers_the_rows (sorted->pdata[i]))
      lower_row_numbers (sorted->pdata[i], sorted);

  /* In this order, each is compared with scores that are already final. */
  for (guint i = 0; i < sorted->len; i++)
    {
      Entry *entry = sorted->pdata[i];

      if (is_unique_field (entry) && !entry->is_refuted)
        raise_field (entry, sorted);
    }

  for (guint i = 0; i < ranking->len; i++)
    g_array_append_val (found, ((Entry *) ranking->pdata[i])->candidate);
}
