#include "engine/explain/date-trials.h"

#include "engine/explain/recount.h"

struct _PlaitDateTrials
{
  const PlaitJoinPlan *plan;
  PlaitStage *stage;
  PlaitKeyCounter *counter;
  const PlaitForecaster *forecaster;
  PlaitFixFinder *finder;

  PlaitDateSurvey *surveys[PLAIT_N_SIDES];
  PlaitDateStyle style;

  /* A key that has lost its punctuation may stand for several dates, so such a join has its keys
   * counted with it too. The plan is a shallow copy. */
  PlaitJoinPlan punctuated_plan;
  PlaitKeyCounter *punctuated; /* NULL for any other join. */

  GArray *due;           /* Of PlaitVariation. */
  PlaitRecount *present; /* NULL between trials. */
  GArray *results;       /* Of PlaitRecountResult, for the first of @due. */
  gboolean has_shortlisted;
};

PlaitDateTrials *
plait_date_trials_new (PlaitStage *stage,
                       PlaitKeyCounter *counter,
                       const PlaitForecaster *forecaster,
                       PlaitFixFinder *finder)
{
  const PlaitJoinPlan *plan = forecaster->plan;
  PlaitDateTrials *trials = g_new (PlaitDateTrials, 1);

  *trials = (PlaitDateTrials){
    .plan = plan,
    .stage = stage,
    .counter = counter,
    .forecaster = forecaster,
    .finder = finder,
    .surveys = { plait_date_survey_new (plan, stage, PLAIT_A),
                 plait_date_survey_new (plan, stage, PLAIT_B) },
    .punctuated_plan = *plan,
    .due = g_array_new (FALSE, FALSE, sizeof (PlaitVariation)),
    .results = g_array_new (FALSE, FALSE, sizeof (PlaitRecountResult)),
  };
  g_array_set_clear_func (trials->results, (GDestroyNotify) plait_recount_result_clear);

  trials->punctuated_plan.key_rules &= ~PLAIT_KEY_IGNORE_PUNCTUATION;
  if (plan->key_rules & PLAIT_KEY_IGNORE_PUNCTUATION)
    trials->punctuated = plait_key_counter_new (&trials->punctuated_plan, stage);
  return trials;
}

void
plait_date_trials_free (PlaitDateTrials *trials)
{
  g_clear_pointer (&trials->present, plait_recount_free);
  g_clear_pointer (&trials->punctuated, plait_key_counter_free);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    plait_date_survey_free (trials->surveys[side]);
  g_array_unref (trials->due);
  g_array_unref (trials->results);
  g_free (trials);
}

gboolean
plait_date_trials_add_rows (PlaitDateTrials *trials,
                            guint side,
                            const PlaitBatch *rows,
                            guint64 position,
                            GError **error)
{
  plait_date_survey_add_rows (trials->surveys[side], rows);
  if (trials->punctuated == NULL)
    return TRUE;

  g_autoptr (PlaitSpanList) keys = plait_join_make_keys (&trials->punctuated_plan, side, rows,
                                                         position);

  return plait_key_counter_add_rows (trials->punctuated, side, rows, keys, position, error);
}

void
plait_date_trials_add_table (PlaitDateTrials *trials, const PlaitKeyTable *table)
{
  trials->style = plait_date_style_merge (trials->style, table->date_style);
}

static gboolean
is_possible (const PlaitDateTrials *trials, const PlaitVariation *variation)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    if (variation->orders[side] != PLAIT_DATE_ANY_ORDER &&
        !plait_date_survey_allows (trials->surveys[side], variation->orders[side]))
      return FALSE;
  return plait_variation_sets_formats (variation) ||
         (variation->further != 0 && trials->style == PLAIT_DATES_VARY);
}

/* Formats are first tried along with the rule, since the other side may not be in ISO form. */
void
plait_date_trials_choose (PlaitDateTrials *trials)
{
  const PlaitJoinSide *a = &trials->forecaster->forecast->sides[PLAIT_A];

  if (a->matched + a->blank_keys == a->rows)
    return;

  for (PlaitDateOrder in_a = PLAIT_DATE_ANY_ORDER; in_a <= PLAIT_DATE_MONTH_FIRST; in_a++)
    for (PlaitDateOrder in_b = PLAIT_DATE_ANY_ORDER; in_b <= PLAIT_DATE_MONTH_FIRST; in_b++)
      {
        PlaitVariation variation = { PLAIT_KEY_DATES & ~trials->plan->key_rules, { in_a, in_b } };

        if (is_possible (trials, &variation))
          g_array_append_val (trials->due, variation);
      }
}

gboolean
plait_date_trials_are_due (const PlaitDateTrials *trials)
{
  return trials->results->len < trials->due->len;
}

static const PlaitRecountResult *
get_result (const PlaitDateTrials *trials, guint index)
{
  return &g_array_index (trials->results, PlaitRecountResult, index);
}

/* Whether @a changes nothing that @b does not change in the same way. */
static gboolean
is_part_of (const PlaitVariation *a, const PlaitVariation *b)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    if (a->orders[side] != PLAIT_DATE_ANY_ORDER && a->orders[side] != b->orders[side])
      return FALSE;
  return (a->further & ~b->further) == 0;
}

/* Whether it sets formats, gains as much as any trial, and has nothing to spare. Where two
 * orders gain as much, only the user can say which is right, so both are offered. */
static gboolean
is_best (const PlaitDateTrials *trials, const PlaitRecountResult *result)
{
  guint64 matched = result->matches.matched[PLAIT_A];

  for (guint i = 0; i < trials->results->len; i++)
    {
      const PlaitRecountResult *other = get_result (trials, i);

      if (other->matches.matched[PLAIT_A] > matched ||
          (other != result && other->matches.matched[PLAIT_A] == matched &&
           is_part_of (&other->variation, &result->variation)))
        return FALSE;
    }

  return plait_variation_sets_formats (&result->variation) &&
         matched > trials->forecaster->forecast->sides[PLAIT_A].matched;
}

/* The best formats may do as well without the rule. */
static void
shortlist (PlaitDateTrials *trials)
{
  trials->has_shortlisted = TRUE;
  for (guint i = 0; i < trials->results->len; i++)
    {
      PlaitVariation variation = get_result (trials, i)->variation;

      if (variation.further == 0 || !is_best (trials, get_result (trials, i)))
        continue;

      variation.further = 0;
      g_array_append_val (trials->due, variation);
    }
}

static void
end_trial (PlaitDateTrials *trials)
{
  const PlaitFixFinder *finder = plait_recount_get_finder (trials->present);
  PlaitRecountResult result = plait_recount_steal_result (trials->present);

  if (finder != NULL)
    plait_fix_finder_adopt (trials->finder, finder,
                            plait_forecaster_compare (trials->forecaster, result.matches),
                            result.example);
  g_array_append_val (trials->results, result);
  g_clear_pointer (&trials->present, plait_recount_free);

  if (!plait_date_trials_are_due (trials) && !trials->has_shortlisted)
    shortlist (trials);
}

PlaitStep
plait_date_trials_step (PlaitDateTrials *trials, GError **error)
{
  if (!plait_date_trials_are_due (trials))
    return PLAIT_STEP_DONE;

  if (trials->present == NULL)
    trials->present =
        plait_recount_new (trials->plan, trials->stage, trials->surveys,
                           g_array_index (trials->due, PlaitVariation, trials->results->len));

  PlaitStep outcome = plait_recount_step (
      trials->present, trials->punctuated != NULL ? trials->punctuated : trials->counter, error);

  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  end_trial (trials);
  return PLAIT_STEP_AGAIN;
}

static PlaitFix
make_fix (const PlaitDateTrials *trials, const PlaitRecountResult *result)
{
  PlaitMatchCounts change = plait_forecaster_compare (trials->forecaster, result->matches);
  PlaitFix fix = {
    .rules = result->variation.further,
    .date_formats = plait_date_formats_new (),
    .gains = change.matched[PLAIT_A],
    .output_rows = plait_forecaster_count_output (trials->forecaster, change),
  };

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      fix.example[side] = g_strdup (result->example[side]);
      plait_date_survey_list_formats (trials->surveys[side], result->variation.orders[side],
                                      fix.date_formats);
    }

  return fix;
}

void
plait_date_trials_finish (const PlaitDateTrials *trials, GArray *fixes)
{
  for (guint i = 0; i < trials->results->len; i++)
    {
      if (!is_best (trials, get_result (trials, i)))
        continue;

      PlaitFix fix = make_fix (trials, get_result (trials, i));
      guint place = 0;

      while (place < fixes->len && g_array_index (fixes, PlaitFix, place).gains >= fix.gains)
        place++;
      g_array_insert_val (fixes, place, fix);
    }
}
