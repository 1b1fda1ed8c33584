#include "engine/explain/dry-run.h"

#include "engine/base/message.h"
#include "engine/explain/forecast.h"
#include "engine/run/steps.h"

struct _PlaitDryRun
{
  PlaitJoinPlan
      plan; /* A shallow copy, which takes one partner so that the rest are only counted. */
  gboolean pairs_all;
  PlaitStage *stage;
  PlaitFinder *finder;
  PlaitSpool *rows[PLAIT_N_SIDES];

  guint phase;
  guint64 n_read; /* In the present phase. */

  PlaitMarks marks[PLAIT_N_SIDES]; /* Of PlaitMark. Those of B's partners are the finder's. */
  guint64 n_malformed[PLAIT_N_SIDES];
  guint64 n_pairs;
};

/* A batch of rows that is added to the finder, or searched for. */
typedef struct
{
  PlaitDryRun *dry_run;
  guint side;
  PlaitBatch *rows;
  guint64 first;
  PlaitSpanList *keys;        /* For adding, */
  PlaitPartnerSearch *search; /* or else. */

  /* What waits to be collected. */
  guint64 n_malformed;
  guint64 n_pairs;
} Job;

PlaitDryRun *
plait_dry_run_new (const PlaitJoinPlan *plan, PlaitStage *stage, gboolean tests_condition)
{
  g_return_val_if_fail (plait_join_needs_dry_run (plan), NULL);

  PlaitDryRun *self = g_new (PlaitDryRun, 1);

  *self = (PlaitDryRun){ *plan, plan->partners == PLAIT_PARTNERS_ALL, .stage = stage };
  self->plan.measure = NULL;
  if (plan->match == PLAIT_MATCH_EXACT)
    self->plan.matcher = &plait_decided_key_matcher;
  if (plan->partners != PLAIT_PARTNERS_ONCE)
    self->plan.partners = PLAIT_PARTNERS_FIRST;
  if (!tests_condition)
    self->plan.where = NULL;

  self->finder = plait_finder_new (&self->plan, stage);
  self->finder->pairings.is_lenient = TRUE;
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      self->rows[side] = plait_spool_new (plait_stage_get_budget (stage));
      self->marks[side].claim.budget = plait_stage_get_budget (stage);
    }

  return self;
}

void
plait_dry_run_free (PlaitDryRun *dry_run)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      plait_spool_unref (dry_run->rows[side]);
      plait_marks_clear (&dry_run->marks[side]);
    }

  plait_finder_free (dry_run->finder);
  g_free (dry_run);
}

gboolean
plait_dry_run_add_rows (PlaitDryRun *dry_run, guint side, PlaitBatch *rows, GError **error)
{
  return plait_spool_append (dry_run->rows[side], rows, error);
}

PlaitSpool *
plait_dry_run_get_rows (PlaitDryRun *dry_run, guint side)
{
  return dry_run->rows[side];
}

void
plait_dry_run_drop_rows (PlaitDryRun *dry_run)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      plait_spool_unref (dry_run->rows[side]);
      dry_run->rows[side] = plait_spool_new (plait_stage_get_budget (dry_run->stage));
    }
}

static void
note_keyless_rows (Job *job, const PlaitSpanList *keys)
{
  PlaitDryRun *self = job->dry_run;

  for (guint i = 0; i < job->rows->n_records; i++)
    {
      if (!plait_span_is_absent (keys->items[i]))
        continue;

      if (plait_join_check_row (&self->plan, job->side, plait_batch_get (job->rows, i), NULL))
        plait_marks_add (&self->marks[job->side], job->first + i, PLAIT_MARK_KEYLESS);
      else
        job->n_malformed++;
    }
}

static gboolean
add_work (gpointer data, PlaitOutput *output)
{
  Job *job = data;

  job->keys = plait_join_make_keys (&job->dry_run->plan, job->side, job->rows, job->first);
  if (job->side == PLAIT_B)
    note_keyless_rows (job, job->keys);
  return FALSE;
}

static gboolean
search_work (gpointer data, PlaitOutput *output)
{
  Job *job = data;
  PlaitDryRun *self = job->dry_run;
  PlaitPartnerSearch *search = job->search;

  if (search->keys == NULL)
    {
      plait_partner_search_prepare (search);
      note_keyless_rows (job, search->keys);
    }

  for (; search->row < job->rows->n_records; search->row++)
    {
      guint n_left = 1;

      self->finder->type->start_row (search);

      PlaitSearchStep step = self->finder->type->next (search, plait_output_is_in_turn (output),
                                                       &n_left);

      if (step == PLAIT_SEARCH_PAUSED)
        return TRUE;

      /* A row for which the condition fails is in no result. */
      job->n_malformed += search->failure != NULL;
      if (step == PLAIT_SEARCH_ENDED)
        continue;

      plait_marks_add (&self->marks[PLAIT_A], job->first + search->row, PLAIT_MARK_MATCHED);
      plait_marks_add (self->finder->marks, search->partner.number, PLAIT_MARK_USED);
      job->n_pairs += self->pairs_all ? search->n_partners : 1;
    }

  return FALSE;
}

static gboolean
job_collect (gpointer data, PlaitOutput *output, GError **error)
{
  Job *job = data;
  PlaitDryRun *self = job->dry_run;

  self->n_malformed[job->side] += job->n_malformed;
  self->n_pairs += job->n_pairs;
  job->n_malformed = job->n_pairs = 0;
  if (job->search != NULL)
    return self->finder->type->collect (job->search, error);
  return self->finder->type->add (self->finder, job->side, job->rows, job->keys, error);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->search, plait_partner_search_free);
  g_clear_pointer (&job->keys, plait_span_list_free);
  plait_batch_unref (job->rows);
  g_free (job);
}

static PlaitStep
submit_next (PlaitDryRun *self, guint side, const PlaitJobType *type, GError **error)
{
  if (self->n_read == plait_spool_get_n_records (self->rows[side]))
    {
      if (plait_stage_has_jobs (self->stage))
        return PLAIT_STEP_WAIT;

      self->n_read = 0;
      return PLAIT_STEP_DONE;
    }

  g_autoptr (PlaitBatch) rows = plait_spool_read (self->rows[side], self->n_read, error);
  Job job = { self, side, rows, .first = self->n_read };

  if (rows == NULL ||
      (type->work == search_work &&
       (job.search = plait_partner_search_new (self->finder, rows, job.first, error)) == NULL))
    return PLAIT_STEP_FAILED;

  self->n_read += plait_batch_ref (rows)->n_records;
  plait_stage_submit (self->stage, type, g_memdup2 (&job, sizeof job),
                      plait_batch_get_lines (rows).len);
  return PLAIT_STEP_AGAIN;
}

static const PlaitJobType add_type = { add_work, job_collect, job_free, FALSE };

static PlaitStep
begin (PlaitDryRun *self, GError **error)
{
  if (plait_stage_has_jobs (self->stage))
    return PLAIT_STEP_WAIT;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      plait_join_plan_fit_side (&self->plan, self->stage, side);
      plait_marks_make_room (&self->marks[side], plait_spool_get_n_records (self->rows[side]));
    }

  plait_join_plan_fit_condition (&self->plan, self->stage);
  return PLAIT_STEP_DONE;
}

static PlaitStep
add_b (PlaitDryRun *self, GError **error)
{
  return submit_next (self, PLAIT_B, &add_type, error);
}

static PlaitStep
add_a (PlaitDryRun *self, GError **error)
{
  return self->finder->takes_a ? submit_next (self, PLAIT_A, &add_type, error) : PLAIT_STEP_DONE;
}

static PlaitStep
resolve (PlaitDryRun *self, GError **error)
{
  return self->finder->type->resolve (self->finder, NULL, error);
}

static PlaitStep
search (PlaitDryRun *self, GError **error)
{
  static const PlaitJobType types[] = { { search_work, job_collect, job_free, FALSE },
                                        { search_work, job_collect, job_free, TRUE } };

  return submit_next (self, PLAIT_A, &types[self->plan.partners == PLAIT_PARTNERS_ONCE], error);
}

PlaitStep
plait_dry_run_step (PlaitDryRun *dry_run, GError **error)
{
  static PlaitStep (*const phases[]) (PlaitDryRun *, GError **) = { begin, add_b, add_a, resolve,
                                                                    search };

  return PLAIT_STEP_THROUGH (phases, &dry_run->phase, dry_run, error);
}

PlaitRowFate
plait_dry_run_get_fate (const PlaitDryRun *dry_run, guint side, guint64 row)
{
  const PlaitMarks *matched = side == PLAIT_A ? &dry_run->marks[side] : dry_run->finder->marks;

  if (plait_marks_get (&dry_run->marks[side], row) == PLAIT_MARK_KEYLESS)
    return PLAIT_ROW_BLANK_KEY;
  return (plait_marks_get (matched, row) & PLAIT_MARK_MATCHED) != 0 ? PLAIT_ROW_MATCHED
                                                                    : PLAIT_ROW_UNMATCHED;
}

void
plait_dry_run_fill_forecast (const PlaitDryRun *dry_run, PlaitForecast *forecast)
{
  PlaitForecaster forecaster = { &dry_run->plan, forecast, .pairs = dry_run->n_pairs };

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      PlaitJoinSide *counts = &forecast->sides[side];

      *counts = (PlaitJoinSide){ .rows = plait_spool_get_n_records (dry_run->rows[side]) };
      for (guint64 row = 0; row < counts->rows; row++)
        {
          PlaitRowFate fate = plait_dry_run_get_fate (dry_run, side, row);

          counts->matched += fate == PLAIT_ROW_MATCHED;
          counts->blank_keys += fate == PLAIT_ROW_BLANK_KEY;
        }

      forecast->repeats[side] = dry_run->finder->pairings.repeats[side];
      forecaster.malformed[side] = dry_run->n_malformed[side];
    }

  plait_forecaster_finish (&forecaster);
}

static char *
explain_row (const PlaitJoinPlan *plan, guint64 number, PlaitSpan row)
{
  g_autoptr (GError) fault = NULL;
  g_autofree char *shown = plait_count_to_text (number + 1);
  g_autofree char *cause = plait_join_check_row (plan, PLAIT_A, row, &fault)
                               ? plan->matcher->explain_unmatched (plan, PLAIT_A, row)
                               : g_strdup (fault->message);

  /* Translators: a row's number, and then sentences on why. */
  return g_strdup_printf (_ ("The first unmatched row of A is row %s. %s"), shown, cause);
}

gboolean
plait_dry_run_explain_first_unmatched (const PlaitDryRun *dry_run, char **message, GError **error)
{
  guint64 n_rows = plait_spool_get_n_records (dry_run->rows[PLAIT_A]);
  guint64 number = 0;

  while (number < n_rows &&
         plait_dry_run_get_fate (dry_run, PLAIT_A, number) != PLAIT_ROW_UNMATCHED)
    number++;
  if (number == n_rows)
    return TRUE;

  g_autoptr (PlaitBatch) rows = plait_spool_read (dry_run->rows[PLAIT_A], number, error);

  if (rows == NULL)
    return FALSE;

  *message = explain_row (&dry_run->plan, number, plait_batch_get (rows, 0));
  return TRUE;
}

const PlaitFinder *
plait_dry_run_get_finder (const PlaitDryRun *dry_run)
{
  return dry_run->finder;
}
