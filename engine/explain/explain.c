/* The stage that stands in for a join: it counts both sides' keys, and then studies the counts. */
#include "engine/explain/explain.h"

#include "engine/explain/date-trials.h"
#include "engine/explain/fixes.h"
#include "engine/explain/key-counter.h"
#include "engine/explain/near-misses.h"
#include "engine/explain/suggest/suggest-keys.h"
#include "engine/nodes/common/key-check.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/pipeline/resource.h"

typedef enum
{
  PHASE_READING,
  PHASE_STUDYING,
  PHASE_SEARCHING, /* For the nearest keys. */
  PHASE_TRYING,    /* Other ways to read dates. */
  PHASE_FINISHING,
} Phase;

typedef struct
{
  PlaitExplanation *explanation;
  PlaitJoinPlan plan;
  Phase phase;

  guint64 n_rows[PLAIT_N_SIDES];
  PlaitSample *samples[PLAIT_N_SIDES];
  PlaitKeyCheck *key_checks[PLAIT_N_SIDES];

  PlaitKeyCounter *counter;
  PlaitForecaster forecaster;
  PlaitFixFinder *fixes;
  PlaitMissFinder *misses;
  PlaitDateTrials *dates;
} Explainer;

typedef struct
{
  Explainer *explainer;
  guint side;
  guint64 position;
  PlaitBatch *rows;
  PlaitSpanList *keys;
} Reading;

/* What its rows might be called: after their array, or else their file and the node before. */
static char *
name_rows (const Explainer *self, PlaitStage *stage, guint side)
{
  const PlaitWire *wire = plait_node_find_wire (plait_stage_get_node (stage),
                                                plait_stage_get_input_name (stage, side));
  const PlaitNode *from = plait_pipeline_find_node (plait_stage_get_pipeline (stage),
                                                    wire->from_node);
  g_autoptr (GPtrArray) settings = plait_config_list_declared (&from->config);

  if (self->plan.sides[side].rows_path != NULL)
    return g_strdup (plait_path_get_last_name (self->plan.sides[side].rows_path));

  for (guint i = 0; i < settings->len; i++)
    {
      const PlaitSetting *setting = settings->pdata[i];
      g_autofree char *path = plait_setting_names_resource (setting, PLAIT_RESOURCE_FILE |
                                                                         PLAIT_RESOURCE_READ)
                                  ? plait_config_dup_text (&from->config, setting->name)
                                  : NULL;
      g_autofree char *file = path != NULL ? g_path_get_basename (path) : NULL;

      if (file != NULL)
        return g_strjoin (" ", plait_node_get_title (from), file, NULL);
    }

  return g_strdup (plait_node_get_title (from));
}

static gboolean
explainer_start (PlaitStage *stage, gpointer state, GError **error)
{
  Explainer *self = state;
  PlaitExplanation *explanation = plait_stage_get_stand_in_data (stage);
  const PlaitSidePlan *sides = self->plan.sides;

  /* A faulty condition does no harm, since only keys are counted. */
  plait_join_plan_init (&self->plan, stage, plait_stage_get_config (stage), NULL);
  explanation->is_keyed = self->plan.matcher->is_keyed;
  explanation->has_forecast = !explanation->is_keyed ||
                              (sides[PLAIT_A].keys->len > 0 &&
                               sides[PLAIT_A].keys->len == sides[PLAIT_B].keys->len);
  explanation->by_key_alone = plait_config_is_set (plait_stage_get_config (stage), "where");

  self->explanation = explanation;
  self->counter = plait_key_counter_new (&self->plan, stage);
  self->forecaster = (PlaitForecaster){ .plan = &self->plan, .forecast = &explanation->forecast };
  self->fixes = plait_fix_finder_new (&self->plan,
                                      plait_stage_request_workspace (stage)->cancellable);
  self->misses = plait_miss_finder_new ();
  self->dates = plait_date_trials_new (stage, self->counter, &self->forecaster, self->fixes);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      g_autofree char *name = name_rows (self, stage, side);

      self->samples[side] = plait_sample_new (name);
      self->key_checks[side] = plait_key_check_new (sides[side].keys,
                                                    plait_stage_get_input_name (stage, side),
                                                    plait_key_pair_settings[side]);
    }

  return TRUE;
}

static void
explainer_clear (gpointer state)
{
  Explainer *self = state;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      plait_sample_free (self->samples[side]);
      plait_key_check_free (self->key_checks[side]);
    }

  plait_date_trials_free (self->dates);
  plait_key_counter_free (self->counter);
  plait_fix_finder_free (self->fixes);
  plait_miss_finder_free (self->misses);
  plait_join_plan_clear (&self->plan);
}

static gboolean
reading_work (gpointer job, PlaitOutput *output)
{
  Reading *reading = job;

  reading->keys = plait_join_make_keys (&reading->explainer->plan, reading->side, reading->rows,
                                        reading->position);
  return FALSE;
}

static gboolean
reading_collect (gpointer job, PlaitOutput *output, GError **error)
{
  const Reading *reading = job;
  Explainer *self = reading->explainer;

  plait_forecaster_add_rows (&self->forecaster, reading->side, reading->rows, reading->keys);
  return plait_key_counter_add_rows (self->counter, reading->side, reading->rows, reading->keys,
                                     reading->position, error) &&
         plait_date_trials_add_rows (self->dates, reading->side, reading->rows, reading->position,
                                     error);
}

static void
reading_free (gpointer job)
{
  Reading *reading = job;

  plait_batch_unref (reading->rows);
  g_clear_pointer (&reading->keys, plait_span_list_free);
  g_free (reading);
}

static void
add_rows (Explainer *self, PlaitStage *stage, guint side, PlaitBatch *rows)
{
  static const PlaitJobType reading_type = { .work = reading_work,
                                             .collect = reading_collect,
                                             .free = reading_free };

  plait_sample_add (self->samples[side], rows);
  if (!self->explanation->has_forecast)
    return;

  Reading reading = { self, side, self->n_rows[side], plait_batch_ref (rows), NULL };

  self->n_rows[side] += rows->n_records;
  plait_key_check_add (self->key_checks[side], rows);
  plait_stage_submit (stage, &reading_type, g_memdup2 (&reading, sizeof reading),
                      plait_batch_get_lines (rows).len);
}

static PlaitStep
read_inputs (Explainer *self, PlaitStage *stage, GError **error)
{
  PlaitStep outcome = plait_stage_settle (stage);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      if (!self->explanation->has_forecast && self->samples[side]->is_full)
        continue;

      g_autoptr (PlaitBatch) rows = NULL;
      PlaitStep step = plait_merge_take_rows (stage, self->plan.sides[side].rows_path, side, &rows,
                                              error);

      if (rows != NULL)
        add_rows (self, stage, side, rows);
      if (step == PLAIT_STEP_AGAIN || step == PLAIT_STEP_FAILED)
        return step;
      if (step == PLAIT_STEP_WAIT)
        outcome = PLAIT_STEP_WAIT;
    }

  return outcome;
}

/* A key that no row has would stop the run, but is just when suggestions are wanted. */
static void
check_keys (Explainer *self, PlaitStage *stage)
{
  for (guint side = 0; side < PLAIT_N_SIDES && self->explanation->has_forecast; side++)
    {
      g_autoptr (PlaitColumns) columns = plait_join_dup_row_columns (&self->plan, stage, side);
      g_autoptr (GError) error = NULL;

      if (plait_key_check_finish (self->key_checks[side], columns, &error))
        continue;

      self->explanation->has_forecast = FALSE;
      self->explanation->key_error = g_strdup (error->message);
    }
}

static gboolean
suggest (gpointer job, PlaitOutput *output)
{
  Explainer *self = job;

  plait_suggest_keys (&self->plan, self->samples, self->explanation);
  return FALSE;
}

static void
study_table (gpointer data, const PlaitKeyTable *table)
{
  Explainer *self = data;

  plait_forecaster_add_table (&self->forecaster, table);
  if (!self->explanation->is_keyed)
    return;

  plait_fix_finder_add_table (self->fixes, table);
  plait_miss_finder_add_table (self->misses, table);
  plait_date_trials_add_table (self->dates, table);
}

static void
search_table (gpointer data, const PlaitKeyTable *table)
{
  plait_miss_finder_search_table (((Explainer *) data)->misses, table);
}

static PlaitStep
finish (Explainer *self)
{
  if (!self->explanation->has_forecast)
    return PLAIT_STEP_DONE;

  plait_forecaster_finish (&self->forecaster);
  plait_fix_finder_finish (self->fixes, &self->forecaster, self->explanation->fixes);
  plait_date_trials_finish (self->dates, self->explanation->fixes);
  plait_miss_finder_finish (self->misses, self->explanation);
  return PLAIT_STEP_DONE;
}

static Phase
end_phase (Explainer *self, PlaitStage *stage)
{
  static const PlaitJobType suggesting = { .work = suggest };

  if (self->phase == PHASE_STUDYING)
    plait_date_trials_choose (self->dates);
  if (self->phase == PHASE_STUDYING && plait_miss_finder_choose (self->misses))
    return PHASE_SEARCHING;
  if (self->phase != PHASE_READING)
    return plait_date_trials_are_due (self->dates) ? PHASE_TRYING : PHASE_FINISHING;

  check_keys (self, stage);
  if (self->explanation->is_keyed)
    plait_stage_submit (stage, &suggesting, self, self->samples[PLAIT_A]->n_bytes);
  return self->explanation->has_forecast ? PHASE_STUDYING : PHASE_FINISHING;
}

static PlaitStep
explainer_step (PlaitStage *stage, gpointer state, GError **error)
{
  Explainer *self = state;
  PlaitStep outcome;

  if (self->phase == PHASE_FINISHING)
    return finish (self);

  if (self->phase == PHASE_READING)
    outcome = read_inputs (self, stage, error);
  else if (self->phase == PHASE_STUDYING)
    outcome = plait_key_counter_visit (self->counter, study_table, self, FALSE, error);
  else if (self->phase == PHASE_TRYING)
    outcome = plait_date_trials_step (self->dates, error);
  else
    outcome = plait_key_counter_visit (self->counter, search_table, self,
                                       !plait_date_trials_are_due (self->dates), error);

  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  self->phase = end_phase (self, stage);
  return PLAIT_STEP_AGAIN;
}

PlaitStandIn
plait_explainer_make (PlaitExplanation *explanation)
{
  static const PlaitBehaviour behaviour = {
    .state_size = sizeof (Explainer),
    .start = explainer_start,
    .step = explainer_step,
    .clear = explainer_clear,
  };

  return (PlaitStandIn){ &behaviour, explanation };
}

PlaitExplanation *
plait_explain_preview (PlaitPreview *preview,
                       const char *id,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (PlaitExplanation) explanation = plait_explanation_new ();

  if (!plait_preview_examine (preview, id, plait_explainer_make (explanation), cancellable, error))
    return NULL;
  return g_steal_pointer (&explanation);
}

gboolean
plait_problem_is_missing_key (const PlaitProblem *problem, const PlaitNode *join)
{
  return g_strcmp0 (problem->node, join->id) == 0 && plait_setting_is_join_key (problem->setting) &&
         !plait_config_is_set (&join->config, plait_key_pair_settings[PLAIT_A]);
}

gboolean
plait_setting_is_join_key (const char *setting)
{
  return g_strcmp0 (setting, plait_key_pair_settings[PLAIT_A]) == 0 ||
         g_strcmp0 (setting, plait_key_pair_settings[PLAIT_B]) == 0;
}
