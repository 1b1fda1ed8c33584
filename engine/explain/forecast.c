#include "engine/explain/forecast.h"

#include "engine/preview/preview.h"

void
plait_forecaster_add_rows (PlaitForecaster *forecaster,
                           guint side,
                           const PlaitBatch *rows,
                           const PlaitSpanList *keys)
{
  PlaitJoinSide *counts = &forecaster->forecast->sides[side];

  counts->rows += rows->n_records;
  for (guint i = 0; i < rows->n_records; i++)
    {
      if (!plait_span_is_absent (keys->items[i]))
        continue;

      if (plait_join_plan_refuses (forecaster->plan, side, plait_batch_get (rows, i)))
        forecaster->malformed[side]++;
      else
        counts->blank_keys++;
    }
}

static gboolean
outweighs (const PlaitHeavyKey *a, const PlaitHeavyKey *b)
{
  return a->output_rows != b->output_rows ? a->output_rows > b->output_rows
                                          : a->first_row < b->first_row;
}

/* Puts the key among the @heaviest, if it belongs there. */
static void
weigh (GArray *heaviest, const PlaitKeyTable *table, const PlaitKeyCount *count, guint64 pairs)
{
  PlaitHeavyKey heavy = {
    .rows = { count->rows[PLAIT_A], count->rows[PLAIT_B] },
    .output_rows = pairs,
    .first_row = count->first_row[PLAIT_A],
  };
  guint place = heaviest->len;

  while (place > 0 && outweighs (&heavy, &g_array_index (heaviest, PlaitHeavyKey, place - 1)))
    place--;
  if (place == PLAIT_MAX_HEAVIEST_KEYS)
    return;

  heavy.key = g_strdup (plait_key_table_spell (table, count, PLAIT_A));
  g_array_insert_val (heaviest, place, heavy);
  g_array_set_size (heaviest, MIN (heaviest->len, PLAIT_MAX_HEAVIEST_KEYS));
}

void
plait_forecaster_add_table (PlaitForecaster *forecaster, const PlaitKeyTable *table)
{
  PlaitForecast *forecast = forecaster->forecast;
  gboolean is_keyed = forecaster->plan->matcher->is_keyed;

  for (guint key = 0; key < table->counts->len; key++)
    {
      const PlaitKeyCount *count = plait_key_table_get (table, key);
      PlaitMatchCounts matches = plait_join_match (forecaster->plan, count->rows);

      forecaster->pairs += matches.pairs;
      forecaster->candidates += count->rows[PLAIT_A] * count->rows[PLAIT_B];
      for (guint side = 0; side < PLAIT_N_SIDES; side++)
        {
          forecast->sides[side].matched += matches.matched[side];
          forecast->repeats[side] |= matches.pairs > 0 && count->rows[side] > 1;
          forecast->duplicate_keys[side] += is_keyed && count->rows[side] > 1;
          forecast->unmatched_keys[side] += is_keyed && count->rows[!side] == 0;
        }

      if (is_keyed && matches.pairs > 0)
        weigh (forecast->heaviest_keys, table, count, matches.pairs);
    }
}

PlaitMatchCounts
plait_forecaster_compare (const PlaitForecaster *forecaster, PlaitMatchCounts matches)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    matches.matched[side] -= forecaster->forecast->sides[side].matched;
  matches.pairs -= forecaster->pairs;
  return matches;
}

guint64
plait_forecaster_count_output (const PlaitForecaster *forecaster, PlaitMatchCounts change)
{
  guint64 output_rows = forecaster->pairs + change.pairs;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      const PlaitJoinSide *counts = &forecaster->forecast->sides[side];
      guint64 matched = counts->matched + change.matched[side];

      if (forecaster->plan->sides[side].unmatched_fate == PLAIT_UNMATCHED_KEPT)
        output_rows += counts->rows - forecaster->malformed[side] - matched;
    }

  return output_rows;
}

void
plait_forecaster_finish (PlaitForecaster *forecaster)
{
  PlaitForecast *forecast = forecaster->forecast;
  const PlaitJoinPlan *plan = forecaster->plan;
  gboolean has_tested = plan->where == NULL || plan->match != PLAIT_MATCH_EXACT;
  guint64 rows_in = 0;

  forecast->breaks_cardinality = FALSE;
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      PlaitJoinSide *counts = &forecast->sides[side];

      counts->unmatched = counts->rows - counts->matched - counts->blank_keys;
      rows_in += counts->rows;
      forecast->breaks_cardinality |= has_tested && forecast->repeats[side] &&
                                      plan->sides[side].must_be_unique;
    }

  forecast->output_rows = plait_forecaster_count_output (forecaster, (PlaitMatchCounts){ 0 });
  forecast->explodes = plait_join_explodes (rows_in, forecast->output_rows) ||
                       forecast->output_rows > rows_in + PLAIT_PREVIEW_MAX_SURPLUS_RECORDS;
}
