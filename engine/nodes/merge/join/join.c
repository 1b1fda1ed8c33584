/* Leads a join through its phases. */
#include "engine/nodes/merge/join/join.h"

#include <glib/gi18n.h>

#include "engine/base/limits.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/merge/join/join-losses.h"

static const char *
name_side (const PlaitJoinPlan *plan, PlaitStage *stage, guint side)
{
  const char *input = plait_stage_get_input_name (stage, side);

  if (plan->sides[side].rows_path != NULL)
    return plait_path_get_last_name (plan->sides[side].rows_path);
  return plait_node_find_wire (plait_stage_get_node (stage), input)->from_node;
}

/* NULL if the joined rows are not gathered into one. */
static PlaitNewField *
make_output_field (const PlaitJoinPlan *plan, PlaitStage *stage)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  const char *method = plait_merge_get_method (config)->name;
  g_autofree char *made_up = NULL;

  if (plait_config_get_flag (config, "auto_name"))
    made_up = g_strdup_printf ("%s_%s_%.*s", name_side (plan, stage, PLAIT_A),
                               name_side (plan, stage, PLAIT_B), (int) strcspn (method, "_"),
                               method);
  return plait_new_field_new (config, "output_field", made_up);
}

gboolean
plait_join_start (PlaitStage *stage, gpointer state, GError **error)
{
  PlaitJoin *join = state;
  PlaitJoinPlan *plan = &join->plan;
  gboolean is_sound = plait_join_plan_init (plan, stage, plait_stage_get_config (stage), error);

  join->stage = stage;
  join->finder = plait_finder_new (plan, stage);
  join->checks = plait_join_checks_new (plan, stage);
  join->looked_at = plait_spool_new (plait_stage_get_budget (stage));
  join->placement = plait_placement_new (plan->sides[PLAIT_A].rows_path,
                                         make_output_field (plan, stage));
  plait_stage_require_fail_wire (stage, PLAIT_REASON_EXPRESSION);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    join->surveys[side] = plait_survey_new ();

  join->report = plait_join_add_report_section (plait_stage_get_report (stage));
  join->report->keeps_a = plan->sides[PLAIT_A].unmatched_fate == PLAIT_UNMATCHED_KEPT;
  return is_sound;
}

void
plait_join_clear (gpointer state)
{
  PlaitJoin *join = state;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      plait_survey_free (join->surveys[side]);
      g_free (join->malformed[side].fault);
    }

  plait_join_checks_free (join->checks);
  plait_placement_free (join->placement);
  plait_spool_unref (join->looked_at);
  plait_finder_free (join->finder);
  g_clear_pointer (&join->layout, plait_flat_layout_free);
  plait_join_plan_clear (&join->plan);
}

static gboolean
may_fail_rows (const PlaitJoin *join, guint side, const PlaitColumns *columns)
{
  const PlaitJoinPlan *plan = &join->plan;

  /* Rows that fit their columns are malformed only in their values, and all of B's have been seen.
   */
  if (columns == NULL || !columns->complete ||
      plan->sides[side].unmatched_fate == PLAIT_UNMATCHED_FAILS)
    return TRUE;
  if (side == PLAIT_A)
    return plan->where != NULL || plan->matcher->check_row != NULL;
  return plan->matcher->check_row != NULL && join->finder->n_keyless > 0;
}

static void
announce_columns (const PlaitJoin *join, PlaitStage *stage)
{
  g_autoptr (PlaitColumns) a = plait_join_dup_row_columns (&join->plan, stage, PLAIT_A);
  g_autoptr (PlaitColumns) b = plait_join_dup_row_columns (&join->plan, stage, PLAIT_B);
  g_autoptr (PlaitShaper) shaper = plait_shaper_new (&join->plan, join->layout);
  g_autoptr (PlaitColumns) joined = plait_shaper_make_columns (shaper, (PlaitColumns *[]){ a, b });
  g_autoptr (PlaitColumns) holders = plait_stage_dup_input_columns (stage, PLAIT_A);
  g_autoptr (PlaitColumns) placed = plait_placement_make_columns (join->placement, joined, holders);

  plait_stage_set_columns (stage, 0, placed);
  if (may_fail_rows (join, PLAIT_A, a))
    plait_stage_set_failure_columns (stage, PLAIT_A, a);
  if (may_fail_rows (join, PLAIT_B, b))
    plait_stage_set_failure_columns (stage, PLAIT_B, b);
}

static PlaitStep
check_fields (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  plait_join_plan_fit_condition (&join->plan, stage);
  return plait_join_checks_finish (join->checks, error) ? PLAIT_STEP_DONE : PLAIT_STEP_FAILED;
}

static PlaitStep
resolve (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  return join->finder->type->resolve (join->finder, join->looked_at, error);
}

static PlaitStep
prepare_to_probe (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      g_autoptr (PlaitColumns) columns = plait_join_dup_row_columns (&join->plan, stage, side);

      plait_survey_add_columns (join->surveys[side], columns);
      if (side == PLAIT_A && join->plan.nest != NULL && columns != NULL &&
          !plait_join_nests_over_key (&join->plan, columns->model))
        plait_new_field_set_columns (join->plan.nest, columns);
      if (side == PLAIT_A && join->plan.nest != NULL && join->plan.measure != NULL)
        plait_new_field_set_columns (join->plan.measure, columns);
    }

  if (plait_join_plan_is_flat (&join->plan))
    {
      join->layout = plait_flat_layout_new (&join->plan, join->surveys, error);
      if (join->layout == NULL)
        return PLAIT_STEP_FAILED;
      if (join->plan.measure != NULL)
        plait_new_field_set_names (join->plan.measure, join->layout->names);
      if (plait_survey_is_full (join->surveys[PLAIT_A]) &&
          plait_survey_is_full (join->surveys[PLAIT_B]))
        plait_stage_warn (
            stage,
            _ ("Both inputs have more than %d field names. Any further name clashes only "
               "in a pair of rows that both have it. Nest B with ‘insertion_key’ to keep its fields apart."),
            PLAIT_MAX_COLUMNS);
    }

  announce_columns (join, stage);
  return PLAIT_STEP_DONE;
}

static PlaitStep
probe (PlaitJoin *join, PlaitStage *stage, GError **error)
{
  gboolean is_spooled = !plait_spool_is_drained (join->looked_at);
  g_autoptr (PlaitBatch) records = is_spooled ? plait_spool_take (join->looked_at, error)
                                              : plait_stage_take (stage, PLAIT_A);

  if (records == NULL)
    return is_spooled ? PLAIT_STEP_FAILED : plait_stage_wait_or_settle (stage, PLAIT_A);
  return plait_join_submit_probe (join, stage, records, error) ? PLAIT_STEP_AGAIN
                                                               : PLAIT_STEP_FAILED;
}

static void
finish (PlaitJoin *join, PlaitStage *stage)
{
  join->report->threshold = join->finder->threshold;
  plait_placement_finish (join->placement, stage);
  announce_columns (join, stage);

  plait_join_warn_of_malformed (join);
  plait_join_warn_of_losses (&join->plan, join->report, stage);
  plait_new_field_warn (join->plan.nest, stage);
  plait_new_field_warn (join->plan.measure, stage);
  plait_stage_warn_of_expression (stage, join->plan.where);
  plait_finder_finish (join->finder);
}

PlaitStep
plait_join_step (PlaitStage *stage, gpointer state, GError **error)
{
  static PlaitStep (*const phases[]) (PlaitJoin *, PlaitStage *, GError **) = {
    plait_join_read_b,
    plait_join_look_at_a,
    check_fields,
    resolve,
    /* Rows are made from here on. */
    prepare_to_probe,
    probe,
    plait_join_sweep,
  };
  PlaitJoin *join = state;
  PlaitStep outcome = phases[join->phase](join, stage, error);

  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  join->n_rows = 0;
  if (++join->phase < G_N_ELEMENTS (phases))
    return PLAIT_STEP_AGAIN;

  finish (join, stage);
  return PLAIT_STEP_DONE;
}
