/* The stage that stands in for a join: it reads both sides, and leads the studies of them. */
#include "engine/explain/explain.h"

#include "engine/explain/key-study.h"
#include "engine/explain/miss-rating.h"
#include "engine/explain/review.h"
#include "engine/explain/suggest/suggest-keys.h"
#include "engine/nodes/common/key-pair.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/join/index/similar-rows.h"
#include "engine/nodes/merge/join/join-checks.h"
#include "engine/pipeline/resource.h"
#include "engine/run/steps.h"

typedef struct
{
  PlaitExplanation *explanation;
  PlaitJoinPlan plan;
  guint phase; /* How many it has been through. */

  PlaitSample *samples[PLAIT_N_SIDES];
  PlaitJoinChecks *checks;

  /* Each is NULL for a join that has no use for it. */
  PlaitKeyStudy *keys;
  PlaitDryRun *dry_run;
  PlaitMissRating *misses;
} Explainer;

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
has_equal_keys (const PlaitExplanation *explanation)
{
  return explanation->is_keyed && explanation->match == PLAIT_MATCH_EXACT;
}

static gboolean
explainer_start (PlaitStage *stage, gpointer state, GError **error)
{
  Explainer *self = state;
  PlaitExplanation *explanation = plait_stage_get_stand_in_data (stage);
  const PlaitConfig *config = plait_stage_get_config (stage);

  /* A faulty condition counts as none. */
  plait_join_plan_init (&self->plan, stage, config, NULL);
  explanation->match = self->plan.match;
  explanation->is_keyed = self->plan.matcher->is_keyed;
  explanation->has_forecast = plait_join_plan_is_whole (&self->plan);
  explanation->by_key_alone = self->plan.match == PLAIT_MATCH_EXACT &&
                              plait_config_is_set (config, "where");

  self->explanation = explanation;
  self->checks = plait_join_checks_new (&self->plan, stage);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      g_autofree char *name = name_rows (self, stage, side);

      self->samples[side] = plait_sample_new (name);
    }

  if (!explanation->has_forecast)
    return TRUE;

  self->keys = plait_key_study_new (&self->plan, stage, explanation);
  if (plait_join_needs_dry_run (&self->plan))
    self->dry_run = plait_dry_run_new (&self->plan, stage, !explanation->by_key_alone);
  if (has_equal_keys (explanation))
    self->misses = plait_miss_rating_new (stage);
  return TRUE;
}

static void
explainer_clear (gpointer state)
{
  Explainer *self = state;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    plait_sample_free (self->samples[side]);

  plait_join_checks_free (self->checks);
  g_clear_pointer (&self->keys, plait_key_study_free);
  g_clear_pointer (&self->dry_run, plait_dry_run_free);
  g_clear_pointer (&self->misses, plait_miss_rating_free);
  plait_join_plan_clear (&self->plan);
}

static gboolean
add_rows (Explainer *self, guint side, PlaitBatch *rows, GError **error)
{
  plait_sample_add (self->samples[side], rows);
  if (!self->explanation->has_forecast)
    return TRUE;

  plait_join_checks_add (self->checks, side, rows);
  plait_key_study_add_rows (self->keys, side, rows);
  return (self->dry_run == NULL || plait_dry_run_add_rows (self->dry_run, side, rows, error)) &&
         (self->misses == NULL || plait_miss_rating_add_rows (self->misses, side, rows, error));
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

      if (rows != NULL && !add_rows (self, side, rows, error))
        return PLAIT_STEP_FAILED;
      if (step == PLAIT_STEP_AGAIN || step == PLAIT_STEP_FAILED)
        return step;
      if (step == PLAIT_STEP_WAIT)
        outcome = PLAIT_STEP_WAIT;
    }

  return outcome;
}

/* A key that no row has would stop the run, but is just when suggestions are wanted. */
static PlaitStep
check_fields (Explainer *self, PlaitStage *stage, GError **error)
{
  g_autoptr (GError) fault = NULL;

  if (self->explanation->has_forecast && !plait_join_checks_finish (self->checks, &fault))
    {
      self->explanation->has_forecast = FALSE;
      self->explanation->key_error = g_strdup (fault->message);
    }

  return PLAIT_STEP_DONE;
}

static gboolean
suggest (gpointer job, PlaitOutput *output)
{
  Explainer *self = job;

  plait_suggest_keys (&self->plan, self->samples, self->explanation);
  return FALSE;
}

static PlaitStep
begin_to_suggest (Explainer *self, PlaitStage *stage, GError **error)
{
  static const PlaitJobType type = { .work = suggest };

  if (has_equal_keys (self->explanation))
    plait_stage_submit (stage, &type, self, self->samples[PLAIT_A]->n_bytes);
  return PLAIT_STEP_DONE;
}

static PlaitStep
study_keys (Explainer *self, PlaitStage *stage, GError **error)
{
  return self->explanation->has_forecast ? plait_key_study_step (self->keys, error)
                                         : PLAIT_STEP_DONE;
}

static gboolean
review (gpointer job, PlaitOutput *output)
{
  Explainer *self = job;

  plait_review_pairs (self->dry_run, self->explanation, g_cancellable_get_current ());
  return FALSE;
}

static gboolean
check_review (gpointer job, PlaitOutput *output, GError **error)
{
  return plait_similar_finder_check (plait_dry_run_get_finder (((Explainer *) job)->dry_run),
                                     error);
}

static PlaitStep
run_dry (Explainer *self, PlaitStage *stage, GError **error)
{
  static const PlaitJobType reviewing = { .work = review, .collect = check_review };

  if (!self->explanation->has_forecast || self->dry_run == NULL)
    return PLAIT_STEP_DONE;

  PlaitStep outcome = plait_dry_run_step (self->dry_run, error);

  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  plait_key_study_follow_dry_run (self->keys, self->dry_run);
  if (self->plan.match == PLAIT_MATCH_SIMILAR)
    plait_stage_submit (stage, &reviewing, self, self->samples[PLAIT_A]->n_bytes);
  else if (self->plan.match != PLAIT_MATCH_EXACT &&
           !plait_dry_run_explain_first_unmatched (self->dry_run,
                                                   &self->explanation->first_unmatched, error))
    return PLAIT_STEP_FAILED;
  return PLAIT_STEP_DONE;
}

static PlaitStep
rate_misses (Explainer *self, PlaitStage *stage, GError **error)
{
  if (!self->explanation->has_forecast || self->misses == NULL)
    return PLAIT_STEP_DONE;
  return plait_miss_rating_step (self->misses, self->explanation, error);
}

static PlaitStep
explainer_step (PlaitStage *stage, gpointer state, GError **error)
{
  static PlaitStep (*const phases[]) (Explainer *, PlaitStage *, GError **) = {
    read_inputs, check_fields, begin_to_suggest, study_keys, run_dry, rate_misses,
  };
  Explainer *self = state;

  return PLAIT_STEP_THROUGH (phases, &self->phase, self, stage, error);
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
         plait_config_get_match (&join->config) == PLAIT_MATCH_EXACT &&
         !plait_config_is_set (&join->config, plait_key_pair_settings[PLAIT_A]);
}

gboolean
plait_setting_is_join_key (const char *setting)
{
  return g_strcmp0 (setting, plait_key_pair_settings[PLAIT_A]) == 0 ||
         g_strcmp0 (setting, plait_key_pair_settings[PLAIT_B]) == 0;
}
