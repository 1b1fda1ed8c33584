#include "engine/explain/suggest/suggest-keys.h"

#include "engine/explain/suggest/key-search.h"
#include "engine/nodes/common/row-keys.h"

static GStrv
list_paths (const PlaitKeyCandidate *candidate, guint side)
{
  GStrv paths = g_new0 (char *, candidate->n_parts + 1);

  for (guint i = 0; i < candidate->n_parts; i++)
    paths[i] = g_strdup (candidate->parts[i][side]->path);
  return paths;
}

/* Adds B's keys to @known, or counts the rows of A whose key is there. */
static guint64
look_up_keys (const PlaitSample *sample,
              guint side,
              GStrv texts,
              PlaitKeyRules rules,
              PlaitNames *known)
{
  g_autoptr (GPtrArray) paths = plait_path_parse_all (texts);
  guint64 n_found = 0;

  for (guint i = 0; i < sample->batches->len; i++)
    {
      const PlaitBatch *rows = sample->batches->pdata[i];
      g_autoptr (PlaitSpanList) keys = plait_row_keys_encode (rows, paths, rules,
                                                              PLAIT_ROW_KEYS_PLAIN);
      g_autofree guint *numbers = g_new (guint, rows->n_records);

      if (side == PLAIT_B)
        plait_names_add_many (known, keys->items, rows->n_records, numbers);
      else
        plait_names_find_many (known, keys->items, rows->n_records, numbers);

      for (guint row = 0; row < rows->n_records; row++)
        n_found += numbers[row] != PLAIT_NO_NAME;
    }

  return n_found;
}

static guint64
count_matches (const PlaitKeyCandidate *candidate, const GStrv *keys, PlaitKeyRules rules)
{
  g_autoptr (PlaitNames) known = plait_names_new ();

  look_up_keys (candidate->sides[PLAIT_B]->sample, PLAIT_B, keys[PLAIT_B], rules, known);
  return look_up_keys (candidate->sides[PLAIT_A]->sample, PLAIT_A, keys[PLAIT_A], rules, known);
}

static PlaitSuggestion
make_suggestion (const PlaitKeyCandidate *candidate, PlaitKeyRules rules)
{
  PlaitSuggestion suggestion = { .rows = candidate->sides[PLAIT_A]->sample->n_rows,
                                 .score = candidate->score };

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      suggestion.keys[side] = list_paths (candidate, side);
      suggestion.rows_path[side] = g_strdup (candidate->sides[side]->sample->rows_path);
    }

  suggestion.matched = count_matches (candidate, suggestion.keys, rules);
  suggestion.matched_loosely = suggestion.matched < suggestion.rows
                                   ? count_matches (candidate, suggestion.keys,
                                                    rules | PLAIT_LOOSENING_RULES)
                                   : suggestion.matched;
  return suggestion;
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  return PLAIT_COMPARE (((const PlaitKeyCandidate *) b)->score,
                        ((const PlaitKeyCandidate *) a)->score);
}

static gboolean
includes (const PlaitKeyCandidate *longer, const PlaitKeyCandidate *shorter)
{
  guint n_shared = 0;

  for (guint i = 0; i < longer->n_parts; i++)
    for (guint j = 0; j < shorter->n_parts; j++)
      n_shared += memcmp (longer->parts[i], shorter->parts[j], sizeof longer->parts[i]) == 0;
  return n_shared == shorter->n_parts;
}

/* Whether it only adds parts to a better one. */
static gboolean
is_needless (const GArray *sorted, guint place)
{
  for (guint i = 0; i < place; i++)
    if (includes (&g_array_index (sorted, PlaitKeyCandidate, place),
                  &g_array_index (sorted, PlaitKeyCandidate, i)))
      return TRUE;
  return FALSE;
}

static void
suggest_best (GArray *candidates, PlaitKeyRules rules, GArray *suggestions)
{
  g_array_sort (candidates, compare_candidates);
  for (guint i = 0; i < candidates->len && suggestions->len < PLAIT_MAX_SUGGESTIONS; i++)
    {
      const PlaitKeyCandidate *candidate = &g_array_index (candidates, PlaitKeyCandidate, i);

      if (candidate->score <
          PLAIT_LEAST_KEY_SHARE * g_array_index (candidates, PlaitKeyCandidate, 0).score)
        return;
      if (is_needless (candidates, i))
        continue;

      PlaitSuggestion suggestion = make_suggestion (candidate, rules);

      g_array_append_val (suggestions, suggestion);
    }
}

/* Returns the columns of @sample, and then of each that it wraps, which are added to @wrapped. */
static GPtrArray *
split_side (const PlaitJoinPlan *plan,
            guint side,
            const PlaitSample *sample,
            GPtrArray *wrapped,
            PlaitNames *values)
{
  GPtrArray *tables = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_sample_columns_free);
  PlaitKeyRules loosest = plan->key_rules | PLAIT_LOOSENING_RULES;

  if (plan->sides[side].rows_path == NULL)
    plait_sample_list_wrapped (sample, wrapped);

  g_ptr_array_add (tables, plait_sample_columns_new (sample, loosest, values));
  for (guint i = 0; i < wrapped->len; i++)
    g_ptr_array_add (tables, plait_sample_columns_new (wrapped->pdata[i], loosest, values));
  return tables;
}

/* Where one document feeds both sides, its arrays are to be joined with each other. */
static gboolean
is_array_with_itself (const PlaitSampleColumns *const *sides, PlaitSample *const *samples)
{
  const char *path = sides[PLAIT_A]->sample->rows_path;

  return path != NULL && g_strcmp0 (path, sides[PLAIT_B]->sample->rows_path) == 0 &&
         plait_span_equal (plait_batch_get (samples[PLAIT_A]->batches->pdata[0], 0),
                           plait_batch_get (samples[PLAIT_B]->batches->pdata[0], 0));
}

void
plait_suggest_keys (const PlaitJoinPlan *plan,
                    PlaitSample *const *samples,
                    PlaitExplanation *explanation)
{
  g_autoptr (PlaitNames) values = plait_names_new ();
  g_autoptr (GPtrArray) wrapped_a =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plait_sample_free);
  g_autoptr (GPtrArray) wrapped_b =
      g_ptr_array_new_with_free_func ((GDestroyNotify) plait_sample_free);
  g_autoptr (GPtrArray) in_a = split_side (plan, PLAIT_A, samples[PLAIT_A], wrapped_a, values);
  g_autoptr (GPtrArray) in_b = split_side (plan, PLAIT_B, samples[PLAIT_B], wrapped_b, values);
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (PlaitKeyCandidate));

  for (guint a = 0; a < in_a->len; a++)
    for (guint b = 0; b < in_b->len; b++)
      {
        const PlaitSampleColumns *sides[] = { in_a->pdata[a], in_b->pdata[b] };

        if (is_array_with_itself (sides, samples))
          continue;

        gboolean tried_all = plait_search_keys (sides, plait_names_get_count (values), candidates);

        explanation->suggestions_are_sampled |= !tried_all || sides[PLAIT_A]->is_cut ||
                                                sides[PLAIT_B]->is_cut;
      }

  suggest_best (candidates, plan->key_rules, explanation->suggestions);
}
