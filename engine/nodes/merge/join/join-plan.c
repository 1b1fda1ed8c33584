#include "engine/nodes/merge/join/join-plan.h"

#include <math.h>

#include "engine/base/error.h"
#include "engine/nodes/common/key-pair.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/merge/inputs.h"

gboolean
plait_node_is_join (const PlaitNode *node)
{
  return node->type == &plait_merge_type &&
         plait_merge_get_method (&node->config)->join.matcher != NULL;
}

static gboolean
is_chosen (const PlaitConfig *config, const char *setting, const char *choice)
{
  PlaitSpan value = plait_config_get (config, setting);

  return !plait_span_is_absent (value) &&
         plait_json_text_equal (value, plait_span_of_text (choice));
}

static PlaitUnmatchedFate
read_unmatched_fate (const PlaitConfig *config, guint side)
{
  if (plait_merge_get_method (config)->join.keeps_unmatched[side])
    return PLAIT_UNMATCHED_KEPT;
  if (is_chosen (config, "unmatched", "both") ||
      is_chosen (config, "unmatched", side == PLAIT_A ? "a" : "b"))
    return PLAIT_UNMATCHED_FAILS;
  return PLAIT_UNMATCHED_DROPPED;
}

static PlaitSidePlan
read_side (PlaitStage *stage, const PlaitConfig *config, const PlaitMatcher *matcher, guint side)
{
  const char *only_this_side = side == PLAIT_A ? "one_to_many" : "many_to_one";
  PlaitSidePlan plan = {
    .rows_path = plait_merge_dup_rows_path (config, side),
    .keys = plait_stage_dup_paths (stage, side, config, plait_key_pair_settings[side]),
    .unmatched_fate = read_unmatched_fate (config, side),
    .must_be_unique = is_chosen (config, "cardinality", "one_to_one") ||
                      is_chosen (config, "cardinality", only_this_side),
  };

  for (guint i = 0; i < PLAIT_MAX_COMPARED; i++)
    plan.compared[i].paths = plait_stage_dup_paths (stage, side, config,
                                                    matcher->compared[side][i]);
  return plan;
}

static const PlaitMatcher *
choose_matcher (const PlaitConfig *config)
{
  static const PlaitMatcher *const matchers[] = {
    [PLAIT_MATCH_NEAREST] = &plait_nearest_matcher,
    [PLAIT_MATCH_RANGE] = &plait_range_matcher,
    [PLAIT_MATCH_SIMILAR] = &plait_similar_matcher,
  };
  const PlaitMatcher *matcher = matchers[plait_config_get_match (config)];

  return matcher != NULL ? matcher : plait_merge_get_method (config)->join.matcher;
}

/* Similarities have two decimals, so the next hundredth up is what a match must reach. */
int
plait_join_read_threshold (const PlaitConfig *config)
{
  const double rounding_error = 1e-9;

  if (!plait_config_is_set (config, "threshold"))
    return PLAIT_NO_THRESHOLD;
  return (int) ceil (100 * plait_config_get_number (config, "threshold") - rounding_error);
}

static PlaitNewField *
make_measure (const PlaitConfig *config, const PlaitMatcher *matcher)
{
  g_autofree char *name = matcher->measure != NULL
                              ? plait_config_dup_text (config, matcher->measure)
                              : NULL;

  return name != NULL && *name != '\0' ? plait_new_field_new (config, matcher->measure, name)
                                       : NULL;
}

/* Whether giving some rows of A another key is enough to follow them. */
static gboolean
are_plain (const PlaitDecisions *decisions)
{
  guint count;
  const PlaitDecision *all = plait_decisions_list (decisions, &count);
  PlaitSpan accepted = PLAIT_ABSENT;

  for (guint i = 0; i < count; i++)
    {
      if (all[i].spelling_a != PLAIT_ANY_SPELLING ||
          (all[i].is_match && plait_span_equal (all[i].normal_a, accepted)))
        return FALSE;
      accepted = all[i].is_match ? all[i].normal_a : accepted;
    }

  return TRUE;
}

static void
read_decisions (PlaitJoinPlan *plan, const PlaitConfig *config)
{
  plan->decisions = plan->match == PLAIT_MATCH_SIMILAR
                        ? plait_decisions_new_for_texts (config, plan->synonyms)
                        : plait_decisions_new_for_keys (config, plan->key_rules);
  if (plan->match == PLAIT_MATCH_EXACT && !are_plain (plan->decisions))
    plan->matcher = &plait_decided_key_matcher;
}

/* Whether one of @fields is @key, or holds it. */
static gboolean
covers (const GPtrArray *fields, const PlaitPath *key)
{
  g_autoptr (GString) row = g_string_new (NULL);

  plait_path_append_nested (row, key, 0, PLAIT_SPAN ("null"));
  for (guint i = 0; i < fields->len; i++)
    if (!plait_span_is_absent (
            plait_path_read_exactly (fields->pdata[i], plait_span_of_string (row))))
      return TRUE;
  return FALSE;
}

static gboolean
brings_key (const PlaitJoinPlan *plan)
{
  const GPtrArray *keys = plan->sides[PLAIT_B].keys;

  for (guint i = 0; plan->fields_b->len > 0 && i < keys->len; i++)
    if (!covers (plan->fields_b, keys->pdata[i]))
      return FALSE;
  return TRUE;
}

gboolean
plait_join_plan_init (PlaitJoinPlan *plan,
                      PlaitStage *stage,
                      const PlaitConfig *config,
                      GError **error)
{
  g_return_val_if_fail (plait_node_is_join (plait_stage_get_node (stage)), FALSE);

  const PlaitMatcher *matcher = choose_matcher (config);
  g_autofree char *within = plait_config_dup_text (config, "within");
  int partners = plait_config_get_choice (config, "partners");

  *plan = (PlaitJoinPlan){
    .match = plait_config_get_match (config),
    .matcher = matcher,
    .sides = { read_side (stage, config, matcher, PLAIT_A),
               read_side (stage, config, matcher, PLAIT_B) },
    .key_rules = plait_config_get_choices (config, "key_rules"),
    .partners = partners >= 0 ? (PlaitPartners) partners : PLAIT_PARTNERS_ALL,
    .fields_b = plait_stage_dup_paths (stage, PLAIT_B, config, "fields_b"),
    .nest = plait_new_field_new (config, "insertion_key", NULL),
    .measure = make_measure (config, matcher),
    .placeholder = plait_config_get_flag (config, "placeholder"),
    .on_clash = plait_config_get_on_clash (config),
    .suffix = plait_config_dup_suffix (config),
    .direction = MAX (plait_config_get_choice (config, "direction"), PLAIT_DIRECTION_BEFORE),
    .tolerance = plait_interval_parse (within),
    .includes_end = plait_config_get_flag (config, "to_included"),
    .threshold = plait_join_read_threshold (config),
    .synonyms = plait_synonyms_new (plait_config_get (config, "synonyms")),
  };
  plan->brings_key = brings_key (plan);
  read_decisions (plan, config);

  return plait_stage_compile (stage, config, "where", &plan->where, error);
}

void
plait_join_plan_clear (PlaitJoinPlan *plan)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      plait_path_free (plan->sides[side].rows_path);
      g_ptr_array_unref (plan->sides[side].keys);
      for (guint i = 0; i < PLAIT_MAX_COMPARED; i++)
        g_ptr_array_unref (plan->sides[side].compared[i].paths);
    }

  g_clear_pointer (&plan->where, plait_expression_free);
  g_ptr_array_unref (plan->fields_b);
  g_clear_pointer (&plan->nest, plait_new_field_free);
  g_clear_pointer (&plan->measure, plait_new_field_free);
  g_free (plan->suffix);
  g_clear_pointer (&plan->decisions, plait_decisions_free);
  g_clear_pointer (&plan->synonyms, plait_synonyms_free);
  g_free (plan->tolerance.digits);
}

void
plait_join_plan_fit_side (PlaitJoinPlan *plan, PlaitStage *stage, guint side)
{
  g_autoptr (PlaitColumns) columns = plait_join_dup_row_columns (plan, stage, side);

  for (guint i = 0; i < PLAIT_MAX_COMPARED; i++)
    {
      PlaitComparedFields *fields = &plan->sides[side].compared[i];
      const PlaitPath *path = fields->paths->len > 0 ? fields->paths->pdata[0] : NULL;

      if (path != NULL)
        fields->first = (PlaitTypedField){ path->text, plait_columns_get_type (columns, path) };
    }
}

void
plait_join_plan_fit_condition (PlaitJoinPlan *plan, PlaitStage *stage)
{
  for (guint side = 0; side < PLAIT_N_SIDES && plan->where != NULL; side++)
    {
      g_autoptr (PlaitColumns) columns = plait_join_dup_row_columns (plan, stage, side);
      g_autoptr (PlaitTypeIndex) types = plait_columns_index_types (columns);

      plait_expression_fit (plan->where, types, side == PLAIT_B);
    }
}

gboolean
plait_join_plan_is_whole (const PlaitJoinPlan *plan)
{
  guint n_keys = plan->sides[PLAIT_A].keys->len;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    for (guint i = 0; i < PLAIT_MAX_COMPARED; i++)
      if (plan->matcher->compared[side][i] != NULL && plan->sides[side].compared[i].paths->len == 0)
        return FALSE;

  return n_keys == plan->sides[PLAIT_B].keys->len &&
         (n_keys > 0 || plan->match != PLAIT_MATCH_EXACT || !plan->matcher->is_keyed);
}

char *
plait_join_describe_row (const PlaitJoinPlan *plan, guint side, PlaitSpan row)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  g_ptr_array_extend (paths, plan->sides[side].keys, NULL, NULL);
  for (guint i = 0; i < PLAIT_MAX_COMPARED; i++)
    g_ptr_array_extend (paths, plan->sides[side].compared[i].paths, NULL, NULL);
  return plait_key_describe (paths, row);
}

gboolean
plait_join_check_row (const PlaitJoinPlan *plan, guint side, PlaitSpan row, GError **error)
{
  if (!plait_join_plan_refuses (plan, side, row))
    return plan->matcher->check_row == NULL || plan->matcher->check_row (plan, side, row, error);
  if (plait_join_plan_is_flat (plan))
    return plait_set_error (error, PLAIT_ERROR_DATA,
                            _ ("This row of %s is a single value, so it has no fields to merge."),
                            side == PLAIT_A ? "A" : "B");
  return plait_set_error (error, PLAIT_ERROR_DATA,
                          _ ("This row of A is not an object, so B cannot be nested in it."));
}

PlaitSpanList *
plait_join_make_keys (const PlaitJoinPlan *plan, guint side, const PlaitBatch *rows, guint64 first)
{
  PlaitSpanList *keys = plan->matcher->make_keys (plan, side, rows, first);

  for (guint i = 0; i < rows->n_records; i++)
    if (plait_join_plan_refuses (plan, side, plait_batch_get (rows, i)))
      keys->items[i] = PLAIT_ABSENT;
  return keys;
}

PlaitColumns *
plait_join_dup_row_columns (const PlaitJoinPlan *plan, PlaitStage *stage, guint side)
{
  g_autoptr (PlaitColumns) records = plait_stage_dup_input_columns (stage, side);

  return plait_merge_dup_row_columns (records, plan->sides[side].rows_path);
}
