#include "engine/explain/key-study.h"

#include "engine/explain/date-trials.h"
#include "engine/explain/near-misses.h"
#include "engine/nodes/merge/join/join-advice.h"

typedef enum
{
  PHASE_STUDYING,
  PHASE_SEARCHING, /* For the nearest keys. */
  PHASE_TRYING,    /* Other ways to read dates. */
  PHASE_FINISHING,
} Phase;

struct _PlaitKeyStudy
{
  PlaitJoinPlan plan; /* A shallow copy, without its decisions. */
  PlaitStage *stage;
  PlaitExplanation *explanation;
  gboolean loosens; /* Its keys are fields that must be equal, so rules may help. */

  const PlaitDecisions *decisions;
  PlaitDecisions *loose_decisions; /* The same under every rule that a fix may add. */

  Phase phase;
  guint64 n_rows[PLAIT_N_SIDES];
  PlaitKeyCounter *counter;
  PlaitForecaster forecaster;
  PlaitFixFinder *fixes;
  PlaitMissFinder *misses;
  PlaitDateTrials *dates;
};

typedef struct
{
  PlaitKeyStudy *study;
  guint side;
  guint64 position;
  PlaitBatch *rows;
  PlaitSpanList *keys;
} Reading;

PlaitKeyStudy *
plait_key_study_new (const PlaitJoinPlan *plan, PlaitStage *stage, PlaitExplanation *explanation)
{
  PlaitKeyStudy *self = g_new (PlaitKeyStudy, 1);

  *self = (PlaitKeyStudy){ *plan, stage, explanation,
                           .loosens = plan->match == PLAIT_MATCH_EXACT && plan->matcher->is_keyed };
  self->plan.decisions = NULL;
  if (self->loosens)
    {
      self->plan.matcher = &plait_key_matcher;
      self->decisions = plan->decisions;
      self->loose_decisions = plait_decisions_new_for_keys (
          plait_stage_get_config (stage), plan->key_rules | PLAIT_LOOSENING_RULES);
    }

  self->counter = plait_key_counter_new (&self->plan, stage);
  self->forecaster = (PlaitForecaster){ .plan = &self->plan, .forecast = &explanation->forecast };
  self->fixes = plait_fix_finder_new (&self->plan,
                                      plait_stage_request_workspace (stage)->cancellable);
  self->misses = plait_miss_finder_new ();
  self->dates = plait_date_trials_new (stage, self->counter, &self->forecaster, self->fixes);
  if (plan->match != PLAIT_MATCH_EXACT)
    plait_key_counter_keep_apart (self->counter);
  return self;
}

void
plait_key_study_free (PlaitKeyStudy *study)
{
  plait_date_trials_free (study->dates);
  plait_key_counter_free (study->counter);
  plait_fix_finder_free (study->fixes);
  plait_miss_finder_free (study->misses);
  g_clear_pointer (&study->loose_decisions, plait_decisions_free);
  g_free (study);
}

/* Whether a person has settled what becomes of the row, so that no rule could change that. */
static gboolean
is_decided (const PlaitKeyStudy *self, PlaitSpan row, PlaitSpan key)
{
  g_autoptr (GPtrArray) found = plait_decisions_find (self->decisions, key);

  for (guint i = 0; found != NULL && i < found->len; i++)
    {
      const PlaitDecision *decision = found->pdata[i];

      if (decision->is_match || plait_span_equal (decision->normal_b, key))
        return TRUE;
    }

  return found != NULL &&
         plait_decisions_find_spelling (self->loose_decisions, self->plan.sides[PLAIT_A].keys,
                                        row) != PLAIT_ANY_SPELLING;
}

static gboolean
reading_work (gpointer job, PlaitOutput *output)
{
  Reading *reading = job;
  const PlaitKeyStudy *self = reading->study;

  reading->keys = plait_join_make_keys (&self->plan, reading->side, reading->rows,
                                        reading->position);
  for (guint i = 0; i < reading->keys->count && reading->side == PLAIT_A && self->decisions != NULL;
       i++)
    if (is_decided (self, plait_batch_get (reading->rows, i), reading->keys->items[i]))
      reading->keys->items[i] = PLAIT_ABSENT;
  return FALSE;
}

static gboolean
reading_collect (gpointer job, PlaitOutput *output, GError **error)
{
  const Reading *reading = job;
  PlaitKeyStudy *self = reading->study;

  plait_forecaster_add_rows (&self->forecaster, reading->side, reading->rows, reading->keys);
  return plait_key_counter_add_rows (self->counter, reading->side, reading->rows, reading->keys,
                                     reading->position, error) &&
         (!self->loosens || plait_date_trials_add_rows (self->dates, reading->side, reading->rows,
                                                        reading->position, error));
}

static void
reading_free (gpointer job)
{
  Reading *reading = job;

  plait_batch_unref (reading->rows);
  g_clear_pointer (&reading->keys, plait_span_list_free);
  g_free (reading);
}

void
plait_key_study_add_rows (PlaitKeyStudy *study, guint side, PlaitBatch *rows)
{
  static const PlaitJobType reading_type = { reading_work, reading_collect, reading_free, FALSE };
  Reading reading = { study, side, study->n_rows[side], plait_batch_ref (rows), NULL };

  if (study->n_rows[side] == 0)
    plait_join_plan_fit_side (&study->plan, study->stage, side);
  study->n_rows[side] += rows->n_records;
  plait_stage_submit (study->stage, &reading_type, g_memdup2 (&reading, sizeof reading),
                      plait_batch_get_lines (rows).len);
}

static void
study_table (gpointer data, const PlaitKeyTable *table)
{
  PlaitKeyStudy *self = data;

  plait_forecaster_add_table (&self->forecaster, table);
  if (!self->loosens)
    return;

  plait_fix_finder_add_table (self->fixes, table);
  plait_miss_finder_add_table (self->misses, table);
  plait_date_trials_add_table (self->dates, table);
}

static void
search_table (gpointer data, const PlaitKeyTable *table)
{
  plait_miss_finder_search_table (((PlaitKeyStudy *) data)->misses, table);
}

static void
finish (PlaitKeyStudy *self)
{
  PlaitExplanation *explanation = self->explanation;

  plait_forecaster_finish (&self->forecaster);
  plait_fix_finder_finish (self->fixes, &self->forecaster, explanation->fixes);
  plait_date_trials_finish (self->dates, explanation->fixes);
  plait_miss_finder_finish (self->misses, explanation);
  if (explanation->by_key_alone && self->plan.where != NULL &&
      plait_join_tests_too_many (self->n_rows[PLAIT_A] + self->n_rows[PLAIT_B],
                                 self->forecaster.candidates))
    explanation->slow_condition = plait_join_advise_on_where (&self->plan);
}

static Phase
end_phase (PlaitKeyStudy *self)
{
  if (self->phase == PHASE_STUDYING && self->loosens)
    {
      plait_date_trials_choose (self->dates);
      if (plait_miss_finder_choose (self->misses))
        return PHASE_SEARCHING;
    }

  return plait_date_trials_are_due (self->dates) ? PHASE_TRYING : PHASE_FINISHING;
}

PlaitStep
plait_key_study_step (PlaitKeyStudy *study, GError **error)
{
  PlaitStep outcome;

  if (study->phase == PHASE_STUDYING)
    outcome = plait_key_counter_visit (study->counter, study_table, study, !study->loosens, error);
  else if (study->phase == PHASE_SEARCHING)
    outcome = plait_key_counter_visit (study->counter, search_table, study,
                                       !plait_date_trials_are_due (study->dates), error);
  else
    outcome = plait_date_trials_step (study->dates, error);

  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  study->phase = end_phase (study);
  if (study->phase != PHASE_FINISHING)
    return PLAIT_STEP_AGAIN;

  finish (study);
  return PLAIT_STEP_DONE;
}

void
plait_key_study_follow_dry_run (PlaitKeyStudy *study, const PlaitDryRun *dry_run)
{
  PlaitExplanation *explanation = study->explanation;
  PlaitForecast *forecast = &explanation->forecast;
  guint64 by_keys = forecast->output_rows;

  plait_dry_run_fill_forecast (dry_run, forecast);
  if (explanation->slow_condition == NULL)
    explanation->slow_condition = g_strdup (plait_dry_run_get_finder (dry_run)->advice);
  for (guint i = 0; i < explanation->fixes->len; i++)
    g_array_index (explanation->fixes, PlaitFix, i).output_rows += forecast->output_rows - by_keys;

  /* A key of B that has been accepted for one of A is no longer missed. */
  for (guint i = explanation->near_misses->len; i-- > 0;)
    {
      const PlaitNearMiss *miss = &g_array_index (explanation->near_misses, PlaitNearMiss, i);

      if (plait_dry_run_get_fate (dry_run, miss->side, miss->first_row) != PLAIT_ROW_MATCHED)
        continue;

      forecast->unmatched_keys[miss->side]--;
      g_array_remove_index (explanation->near_misses, i);
    }

  if (!study->loosens)
    g_array_set_size (forecast->heaviest_keys, 0);
}
