#include "engine/nodes/merge/join/join-plan.h"

#include "engine/nodes/common/key-pair.h"
#include "engine/nodes/common/row-keys.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/merge/inputs.h"

static gboolean
is_chosen (const PlaitConfig *config, const char *setting, const char *choice)
{
  PlaitSpan value = plait_config_get (config, setting);

  return !plait_span_is_absent (value) &&
         plait_json_text_equal (value, plait_span_of_text (choice));
}

static PlaitUnmatchedFate
read_unmatched_fate (const PlaitConfig *config, PlaitMergeMethod method, guint side)
{
  PlaitMergeMethod keeps_this_side = side == PLAIT_A ? PLAIT_MERGE_LEFT_JOIN
                                                     : PLAIT_MERGE_RIGHT_JOIN;

  if (method == PLAIT_MERGE_OUTER_JOIN || method == keeps_this_side)
    return PLAIT_UNMATCHED_KEPT;
  if (is_chosen (config, "unmatched", "both") ||
      is_chosen (config, "unmatched", side == PLAIT_A ? "a" : "b"))
    return PLAIT_UNMATCHED_FAILS;
  return PLAIT_UNMATCHED_DROPPED;
}

static PlaitSidePlan
read_side (PlaitStage *stage, PlaitMergeMethod method, guint side)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  const char *only_this_side = side == PLAIT_A ? "one_to_many" : "many_to_one";

  return (PlaitSidePlan){
    .rows_path = plait_merge_dup_rows_path (config, side),
    .keys = plait_stage_dup_paths (stage, side, config, plait_key_pair_settings[side]),
    .unmatched_fate = read_unmatched_fate (config, method, side),
    .must_be_unique = is_chosen (config, "cardinality", "one_to_one") ||
                      is_chosen (config, "cardinality", only_this_side),
  };
}

static const char *
name_side (const PlaitJoinPlan *plan, PlaitStage *stage, guint side)
{
  const char *input = plait_stage_get_input_name (stage, side);

  if (plan->sides[side].rows_path != NULL)
    return plait_path_get_last_name (plan->sides[side].rows_path);
  return plait_node_find_wire (plait_stage_get_node (stage), input)->from_node;
}

static char *
make_up_output_field (const PlaitJoinPlan *plan, PlaitStage *stage)
{
  const char *method = plait_merge_methods[plan->method].name;

  return g_strdup_printf ("%s_%s_%.*s", name_side (plan, stage, PLAIT_A),
                          name_side (plan, stage, PLAIT_B), (int) strcspn (method, "_"), method);
}

gboolean
plait_join_plan_init (PlaitJoinPlan *plan, PlaitStage *stage, GError **error)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  PlaitMergeMethod method = plait_config_get_choice (config, "method");
  int partners = plait_config_get_choice (config, "partners");
  g_autofree char *nest = plait_config_dup_text (config, "insertion_key");

  *plan = (PlaitJoinPlan){
    .method = method,
    .sides = { read_side (stage, method, PLAIT_A), read_side (stage, method, PLAIT_B) },
    .key_rules = plait_config_get_choices (config, "key_rules"),
    .partners = partners >= 0 ? (PlaitPartners) partners : PLAIT_PARTNERS_ALL,
    .nest = nest != NULL ? plait_new_field_new (config, nest, "insertion_key") : NULL,
    .placeholder = plait_config_get_flag (config, "placeholder"),
    .on_clash = plait_config_get_on_clash (config),
    .output_field = plait_config_dup_text (config, "output_field"),
  };

  if (plait_config_get_flag (config, "auto_name"))
    plan->output_field = make_up_output_field (plan, stage);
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
  plait_new_field_free (plan->nest);
  g_free (plan->output_field);
}

static PlaitSpanList *
make_position_keys (guint64 first, guint count)
{
  PlaitSpanList *keys = plait_span_list_new (count);

  for (guint64 position = first; position < first + count; position++)
    {
      plait_append (keys->bytes, (PlaitSpan){ (const char *) &position, sizeof position });
      plait_span_list_end_item (keys);
    }

  return keys;
}

PlaitSpanList *
plait_join_make_keys (const PlaitJoinPlan *plan, guint side, const PlaitBatch *rows, guint64 first)
{
  PlaitSpanList *keys = plan->method == PLAIT_MERGE_POSITION_JOIN
                            ? make_position_keys (first, rows->n_records)
                            : plait_row_keys_encode (rows, plan->sides[side].keys, plan->key_rules,
                                                     PLAIT_ROW_KEYS_PLAIN);

  for (guint i = 0; i < rows->n_records; i++)
    if (plait_join_plan_refuses (plan, side, plait_batch_get (rows, i)))
      keys->items[i] = PLAIT_ABSENT;
  return keys;
}

/* A wire's columns are those of its records, so they say nothing of rows inside them. */
PlaitColumns *
plait_join_dup_row_columns (const PlaitJoinPlan *plan, PlaitStage *stage, guint side)
{
  return plan->sides[side].rows_path == NULL ? plait_stage_dup_input_columns (stage, side) : NULL;
}
