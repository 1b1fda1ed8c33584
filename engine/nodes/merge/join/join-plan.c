#include "engine/nodes/merge/join/join-plan.h"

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
read_side (PlaitStage *stage, guint side)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  const char *only_this_side = side == PLAIT_A ? "one_to_many" : "many_to_one";

  return (PlaitSidePlan){
    .rows_path = plait_merge_dup_rows_path (config, side),
    .keys = plait_stage_dup_paths (stage, side, config, plait_key_pair_settings[side]),
    .unmatched_fate = read_unmatched_fate (config, side),
    .must_be_unique = is_chosen (config, "cardinality", "one_to_one") ||
                      is_chosen (config, "cardinality", only_this_side),
  };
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
plait_join_plan_init (PlaitJoinPlan *plan, PlaitStage *stage, GError **error)
{
  g_return_val_if_fail (plait_node_is_join (plait_stage_get_node (stage)), FALSE);

  const PlaitConfig *config = plait_stage_get_config (stage);
  int partners = plait_config_get_choice (config, "partners");

  *plan = (PlaitJoinPlan){
    .matcher = plait_merge_get_method (config)->join.matcher,
    .sides = { read_side (stage, PLAIT_A), read_side (stage, PLAIT_B) },
    .key_rules = plait_config_get_choices (config, "key_rules"),
    .partners = partners >= 0 ? (PlaitPartners) partners : PLAIT_PARTNERS_ALL,
    .fields_b = plait_stage_dup_paths (stage, PLAIT_B, config, "fields_b"),
    .nest = plait_new_field_new (config, "insertion_key", NULL),
    .placeholder = plait_config_get_flag (config, "placeholder"),
    .on_clash = plait_config_get_on_clash (config),
    .suffix = plait_config_dup_suffix (config),
  };
  plan->brings_key = brings_key (plan);

  return plait_stage_compile (stage, config, "where", &plan->where, error);
}

void
plait_join_plan_clear (PlaitJoinPlan *plan)
{
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      plait_path_free (plan->sides[side].rows_path);
      g_ptr_array_unref (plan->sides[side].keys);
    }

  g_clear_pointer (&plan->where, plait_expression_free);
  g_ptr_array_unref (plan->fields_b);
  g_clear_pointer (&plan->nest, plait_new_field_free);
  g_clear_pointer (&plan->measure, plait_new_field_free);
  g_free (plan->suffix);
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
