/* Further rules only ever bring keys together or make them blank. So if two sets of rules, one
 * within the other, leave a family with as many classes of equal keys and as many blanks, every set
 * between them does just the same, and need not be tried. */
#include "engine/explain/fixes.h"

#include "engine/base/hash.h"
#include "engine/explain/digit-marks.h"

#define N_SETS (PLAIT_LOOSENING_RULES + 1)

typedef struct
{
  const PlaitKeyCount *count;
  guint64 own_hash; /* Of its key under the join's rules. */
  guint64 hash;     /* Under those being tried. */
  guint first_mark; /* Where its parts start in the finder's marks. */
} Member;

/* What one set of rules makes of the family at hand. */
typedef struct
{
  PlaitMatchCounts matches;
  guint64 signature; /* Equal where the same rows of A match. */
  guint n_classes;
  guint n_blank;
  gboolean invents; /* It matches keys that stand for different values. */
  const PlaitKeyCount *example[PLAIT_N_SIDES]; /* NULL if no class gains. */
} Outcome;

/* How one set of rules changes all the families so far. The sums may wrap round below zero. */
typedef struct
{
  PlaitMatchCounts change;
  guint64 signature;
  gboolean invents;
  char *example[PLAIT_N_SIDES];
  guint64 example_row;
} Total;

struct _PlaitFixFinder
{
  const PlaitJoinPlan *plan;
  GCancellable *cancellable;
  PlaitKeyEncoder *encoders[N_SETS]; /* Each is made when it is first needed. */
  Total totals[N_SETS];

  /* Most families are mended alike, so those of a table are summed before they go to all the sets
   * that mend them. From the rules that they need and those that they may have, to a Total. */
  GHashTable *subtotals;

  /* The family at hand. */
  const PlaitKeyTable *table;
  GArray *members;
  GArray *marks; /* Of PlaitDigitMarks: for each member, those of each part. Listed on demand. */
  GString *scratch;
  PlaitKeyRules idle;         /* Further rules that make no difference to it. */
  guint64 tried[N_SETS / 64]; /* A bit for each of @outcomes that is known. */
  Outcome outcomes[N_SETS];
};

static void
total_clear (Total *total)
{
  g_free (total->example[PLAIT_A]);
  g_free (total->example[PLAIT_B]);
}

static void
total_free (gpointer total)
{
  total_clear (total);
  g_free (total);
}

PlaitFixFinder *
plait_fix_finder_new (const PlaitJoinPlan *plan, GCancellable *cancellable)
{
  PlaitFixFinder *finder = g_new0 (PlaitFixFinder, 1);

  finder->plan = plan;
  finder->cancellable = cancellable;
  finder->subtotals = g_hash_table_new_full (NULL, NULL, NULL, total_free);
  finder->members = g_array_new (FALSE, FALSE, sizeof (Member));
  finder->marks = g_array_new (FALSE, FALSE, sizeof (PlaitDigitMarks));
  finder->scratch = g_string_new (NULL);
  return finder;
}

void
plait_fix_finder_free (PlaitFixFinder *finder)
{
  for (guint set = 0; set < N_SETS; set++)
    {
      plait_key_encoder_free (finder->encoders[set]);
      total_clear (&finder->totals[set]);
    }

  g_hash_table_unref (finder->subtotals);
  g_array_unref (finder->members);
  g_array_unref (finder->marks);
  g_string_free (finder->scratch, TRUE);
  g_free (finder);
}

/* Whether @count is a better example for @side than @best, which may be NULL: it has rows there,
 * which come earlier. Where it matters, the join's own rules leave some of them over. */
static gboolean
is_better_example (const PlaitJoinPlan *plan,
                   const PlaitKeyCount *count,
                   const PlaitKeyCount *best,
                   guint side)
{
  gboolean must_be_spare = side == PLAIT_A || plan->partners == PLAIT_PARTNERS_ONCE;
  guint64 taken = must_be_spare ? plait_join_match (plan, count->rows).matched[side] : 0;

  return count->rows[side] > taken &&
         (best == NULL || count->first_row[side] < best->first_row[side]);
}

static void
add_class (const PlaitJoinPlan *plan, const Member *members, guint n_members, Outcome *outcome)
{
  const PlaitKeyCount *example[PLAIT_N_SIDES] = { NULL, NULL };
  guint64 rows[PLAIT_N_SIDES] = { 0, 0 };
  guint64 hash_of_keys = 0;
  guint64 hash_of_rows = 0;

  for (const Member *member = members; member < members + n_members; member++)
    {
      hash_of_keys += member->count->rows[PLAIT_A] > 0 ? member->own_hash : 0;
      hash_of_rows += member->count->rows[PLAIT_A] * member->own_hash;
      for (guint side = 0; side < PLAIT_N_SIDES; side++)
        {
          rows[side] += member->count->rows[side];
          if (is_better_example (plan, member->count, example[side], side))
            example[side] = member->count;
        }
    }

  PlaitMatchCounts matches = plait_join_match (plan, rows);
  guint64 matched = matches.matched[PLAIT_A];

  outcome->n_classes++;
  plait_match_counts_add (&outcome->matches, matches);

  /* Where rows pair off, it is the first so many of the class that match. */
  if (matched == rows[PLAIT_A])
    outcome->signature += hash_of_rows;
  else
    outcome->signature +=
        matched * plait_key_hash ((PlaitSpan){ (char *) &hash_of_keys, sizeof hash_of_keys });

  if (example[PLAIT_A] != NULL && example[PLAIT_B] != NULL &&
      is_better_example (plan, example[PLAIT_A], outcome->example[PLAIT_A], PLAIT_A))
    memcpy (outcome->example, example, sizeof example);
}

static void
list_marks (PlaitFixFinder *finder)
{
  for (guint i = 0; i < finder->members->len; i++)
    {
      Member *member = &g_array_index (finder->members, Member, i);
      const char *key = plait_key_table_spell_either (finder->table, member->count);

      member->first_mark = finder->marks->len;
      for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (key));
           plait_json_iter_next (&iter);)
        {
          PlaitDigitMarks marks = plait_digit_marks_find (iter.value, finder->plan->key_rules,
                                                          finder->scratch);

          g_array_append_val (finder->marks, marks);
        }
    }
}

static gboolean
would_match (const PlaitKeyCount *one, const PlaitKeyCount *other)
{
  return (one->rows[PLAIT_A] > 0 && other->rows[PLAIT_B] > 0) ||
         (one->rows[PLAIT_B] > 0 && other->rows[PLAIT_A] > 0);
}

/* Whether the @members of a class include a key of A and one of B whose punctuation matters. */
static gboolean
invents_match (PlaitFixFinder *finder, const Member *members, guint n_members)
{
  if (finder->marks->len == 0)
    list_marks (finder);

  const PlaitDigitMarks *marks = &g_array_index (finder->marks, PlaitDigitMarks, 0);
  const Member *end = members + n_members;

  for (guint part = 0; part < finder->marks->len / finder->members->len; part++)
    for (const Member *one = members; one < end; one++)
      {
        PlaitDigitMarks own = marks[one->first_mark + part];

        for (const Member *other = members; other < end && plait_digit_marks_exist (own); other++)
          if (would_match (one->count, other->count) &&
              plait_digit_marks_conflict (own, marks[other->first_mark + part]))
            return TRUE;
      }

  return FALSE;
}

static int
compare_members (const void *a, const void *b)
{
  return PLAIT_COMPARE (((const Member *) a)->hash, ((const Member *) b)->hash);
}

/* Hashes the members under the further rules @set, moves those that it leaves filled to the front,
 * and returns how many they are. */
static guint
hash_members (PlaitFixFinder *finder, guint set)
{
  Member *members = &g_array_index (finder->members, Member, 0);
  guint n_filled = 0;

  if (finder->encoders[set] == NULL)
    finder->encoders[set] = plait_key_encoder_new (finder->plan->key_rules | set);

  for (guint i = 0; i < finder->members->len; i++)
    {
      Member member = members[i];

      member.hash = member.own_hash;
      if (set != 0)
        {
          if (!plait_key_table_encode (finder->table, member.count, finder->encoders[set],
                                       g_string_truncate (finder->scratch, 0)))
            continue;
          member.hash = plait_key_hash (plait_span_of_string (finder->scratch));
        }

      members[i] = members[n_filled];
      members[n_filled++] = member;
    }

  return n_filled;
}

static const Outcome *
try_set (PlaitFixFinder *finder, guint set)
{
  Outcome *outcome = &finder->outcomes[set];
  guint64 bit = (guint64) 1 << set % 64;

  if ((finder->tried[set / 64] & bit) != 0)
    return outcome;

  Member *members = &g_array_index (finder->members, Member, 0);
  guint n_filled = hash_members (finder, set);

  finder->tried[set / 64] |= bit;
  *outcome = (Outcome){ .n_blank = finder->members->len - n_filled };
  qsort (members, n_filled, sizeof (Member), compare_members);

  for (guint start = 0, end = 1; start < n_filled; end++)
    if (end == n_filled || members[end].hash != members[start].hash)
      {
        add_class (finder->plan, members + start, end - start, outcome);
        if ((set & PLAIT_KEY_IGNORE_PUNCTUATION) != 0 && end - start > 1 && !outcome->invents)
          outcome->invents = invents_match (finder, members + start, end - start);
        start = end;
      }

  return outcome;
}

static gboolean
do_the_same (PlaitFixFinder *finder, guint fewer, guint more)
{
  const Outcome *a = try_set (finder, fewer);
  const Outcome *b = try_set (finder, more);

  return a->n_classes == b->n_classes && a->n_blank == b->n_blank;
}

static gboolean
has_earlier_example (const Total *total, guint64 row)
{
  return total->example[PLAIT_A] != NULL && total->example_row < row;
}

/* Counts the outcome of @fewer for it together with each set of the rules @optional. */
static void
add_to_totals (PlaitFixFinder *finder, guint fewer, guint optional)
{
  if (do_the_same (finder, 0, fewer))
    return;

  const Outcome *present = &finder->outcomes[0];
  const Outcome *outcome = &finder->outcomes[fewer];
  const PlaitKeyCount *in_a = outcome->example[PLAIT_A];
  gpointer sets = GUINT_TO_POINTER (fewer * N_SETS + optional);
  Total *total = g_hash_table_lookup (finder->subtotals, sets);

  if (total == NULL)
    g_hash_table_insert (finder->subtotals, sets, total = g_new0 (Total, 1));

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    total->change.matched[side] += outcome->matches.matched[side] - present->matches.matched[side];
  total->change.pairs += outcome->matches.pairs - present->matches.pairs;
  total->signature += outcome->signature - present->signature;
  total->invents |= outcome->invents;

  if (in_a == NULL || has_earlier_example (total, in_a->first_row[PLAIT_A]))
    return;

  total->example_row = in_a->first_row[PLAIT_A];
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      g_free (total->example[side]);
      total->example[side] =
          g_strdup (plait_key_table_spell (finder->table, outcome->example[side], side));
    }
}

static void
add_total (Total *total, const Total *more)
{
  plait_match_counts_add (&total->change, more->change);
  total->signature += more->signature;
  total->invents |= more->invents;
  if (more->example[PLAIT_A] == NULL || has_earlier_example (total, more->example_row))
    return;

  total->example_row = more->example_row;
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      g_free (total->example[side]);
      total->example[side] = g_strdup (more->example[side]);
    }
}

/* Adds a subtotal to the total of each set that it stands for, and lets it go. */
static gboolean
spread_subtotal (gpointer sets, gpointer subtotal, gpointer data)
{
  PlaitFixFinder *finder = data;
  guint fewer = GPOINTER_TO_UINT (sets) / N_SETS;
  guint optional = GPOINTER_TO_UINT (sets) % N_SETS;

  for (guint some = optional;; some = (some - 1) & optional)
    {
      add_total (&finder->totals[fewer | some], subtotal);
      if (some == 0)
        return TRUE;
    }
}

/* The best of @rules to tell sets apart by is one that @more cannot do without. */
static guint
choose_rule (PlaitFixFinder *finder, guint rules, guint more)
{
  guint chosen = 0;

  for (guint rule = 1; rule <= rules; rule <<= 1)
    if ((rules & rule) != 0)
      {
        chosen = rule;
        if (!do_the_same (finder, more & ~rule, more))
          break;
      }

  return chosen;
}

/* Settles every set that has the rules @fewer, and none beyond @more. */
static void
settle_sets (PlaitFixFinder *finder, guint fewer, guint more)
{
  if (do_the_same (finder, fewer, more))
    {
      add_to_totals (finder, fewer, (more & ~fewer) | finder->idle);
      return;
    }

  guint rule = choose_rule (finder, more & ~fewer, more);

  settle_sets (finder, fewer, more & ~rule);
  settle_sets (finder, fewer | rule, more);
}

/* Returns whether both sides have some. */
static gboolean
list_members (PlaitFixFinder *finder, const PlaitFamily *family)
{
  const PlaitKeyTable *table = finder->table;
  guint64 rows[PLAIT_N_SIDES] = { 0, 0 };

  g_array_set_size (finder->members, 0);
  g_array_set_size (finder->marks, 0);
  for (guint key = family->first; key != PLAIT_NO_NAME;)
    {
      Member member = { .count = plait_key_table_get (table, key),
                        .own_hash = plait_key_hash (plait_names_get (table->keys, key)) };

      g_array_append_val (finder->members, member);
      rows[PLAIT_A] += member.count->rows[PLAIT_A];
      rows[PLAIT_B] += member.count->rows[PLAIT_B];
      key = member.count->next;
    }

  return rows[PLAIT_A] > 0 && rows[PLAIT_B] > 0;
}

void
plait_fix_finder_add_table (PlaitFixFinder *finder, const PlaitKeyTable *table)
{
  PlaitKeyRules further = PLAIT_MERGING_RULES & ~finder->plan->key_rules;

  finder->table = table;
  for (guint i = 0; i < table->families->len; i++)
    {
      const PlaitFamily *family = &g_array_index (table->families, PlaitFamily, i);
      gboolean is_alone = plait_key_table_get (table, family->first)->next == PLAIT_NO_NAME;

      if ((is_alone && !family->is_blank) || !list_members (finder, family))
        continue;
      if (g_cancellable_is_cancelled (finder->cancellable))
        return;

      memset (finder->tried, 0, sizeof finder->tried);
      finder->idle = further & ~family->changed_by;
      settle_sets (finder, 0, further & family->changed_by);
    }

  g_hash_table_foreach_remove (finder->subtotals, spread_subtotal, finder);
}

void
plait_fix_finder_adopt (PlaitFixFinder *finder,
                        const PlaitFixFinder *dated,
                        PlaitMatchCounts change,
                        char *const *example)
{
  for (guint set = 0; set < N_SETS; set++)
    {
      const Total *found = &dated->totals[set];
      Total *total = &finder->totals[set | PLAIT_KEY_DATES];

      if ((set & dated->plan->key_rules) != 0)
        continue;

      /* Its keys are other ones, so its signatures can be compared only with each other. */
      total->signature = ~found->signature;
      total->invents = found->invents;
      total->change = change;
      plait_match_counts_add (&total->change, found->change);
      for (guint side = 0; side < PLAIT_N_SIDES; side++)
        total->example[side] = g_strdup (found->example[side] != NULL ? found->example[side]
                                                                      : example[side]);
    }
}

static gint64
get_gain (const PlaitFixFinder *finder, guint set)
{
  return (gint64) finder->totals[set].change.matched[PLAIT_A];
}

/* Smaller sets first, and then in the order of the rules' table. */
static int
compare_sets (guint a, guint b)
{
  int by_size = __builtin_popcount (a) - __builtin_popcount (b);
  guint first_difference = (a ^ b) & -(a ^ b);

  if (by_size != 0 || a == b)
    return by_size;
  return (a & first_difference) != 0 ? -1 : 1;
}

static gboolean
is_worth_offering (const PlaitFixFinder *finder, guint set)
{
  if (finder->totals[set].invents)
    return FALSE;

  for (guint other = 0; other < N_SETS; other++)
    {
      gboolean is_within = (other & ~set) == 0;

      if (compare_sets (other, set) >= 0 || finder->totals[other].invents)
        continue;
      if (is_within && get_gain (finder, other) >= get_gain (finder, set))
        return FALSE;
      if (finder->totals[other].signature == finder->totals[set].signature)
        return FALSE;
    }

  return TRUE;
}

static int
compare_fixes (gconstpointer a, gconstpointer b)
{
  const PlaitFix *fix_a = a;
  const PlaitFix *fix_b = b;

  if (fix_a->gains != fix_b->gains)
    return fix_a->gains > fix_b->gains ? -1 : 1;
  return compare_sets (fix_a->rules, fix_b->rules);
}

void
plait_fix_finder_finish (const PlaitFixFinder *finder,
                         const PlaitForecaster *forecaster,
                         GArray *fixes)
{
  for (guint set = 1; set < N_SETS; set++)
    {
      const Total *total = &finder->totals[set];

      if (!is_worth_offering (finder, set))
        continue;

      PlaitFix fix = {
        .rules = set,
        .gains = total->change.matched[PLAIT_A],
        .output_rows = plait_forecaster_count_output (forecaster, total->change),
        .example = { g_strdup (total->example[PLAIT_A]), g_strdup (total->example[PLAIT_B]) },
      };

      g_array_append_val (fixes, fix);
    }

  g_array_sort (fixes, compare_fixes);
}
