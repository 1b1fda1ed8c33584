#include "engine/nodes/shape/window/window-plan.h"

const PlaitChoice plait_calculation_choices[] = {
  [PLAIT_CALCULATE_ROW_NUMBER] = { .name = "row_number",
                                   .label = N_ ("Row number"),
                                   .help = N_ ("1, 2, 3 and so on.") },
  [PLAIT_CALCULATE_RANK] = { .name = "rank",
                             .label = N_ ("Rank"),
                             .help = N_ ("Ties share a rank, and leave a gap: 1, 2, 2, 4.") },
  [PLAIT_CALCULATE_DENSE_RANK] = { .name = "dense_rank",
                                   .label = N_ ("Rank without gaps"),
                                   .help = N_ ("Ties share a rank: 1, 2, 2, 3.") },
  [PLAIT_CALCULATE_PREVIOUS] = { .name = "previous",
                                 .label = N_ ("Previous value"),
                                 .help = N_ ("The value on an earlier record, or null.") },
  [PLAIT_CALCULATE_NEXT] = { .name = "next",
                             .label = N_ ("Next value"),
                             .help = N_ ("The value on a later record, or null.") },
  [PLAIT_CALCULATE_FILL_DOWN] = { .name = "fill_down",
                                  .label = N_ ("Fill down"),
                                  .help = N_ ("The latest value that is not blank, or null.") },
  { .name = "count",
    .label = N_ ("Count"),
    .help = N_ ("How many records there are, or how many values that are not blank.") },
  { .name = "sum", .label = N_ ("Sum"), .help = N_ ("The exact total, blanks aside.") },
  { .name = "mean",
    .label = N_ ("Mean"),
    .help = N_ ("The average, to at most 20 decimals, blanks aside.") },
  { .name = "min",
    .label = N_ ("Minimum"),
    .help = N_ ("The value that sorts first, blanks aside.") },
  { .name = "max",
    .label = N_ ("Maximum"),
    .help = N_ ("The value that sorts last, blanks aside.") },
  { .name = NULL },
};

/* What keeps the values of each of those. */
static const PlaitAggregateOp ops[] = {
  PLAIT_AGGREGATE_COUNT, PLAIT_AGGREGATE_COUNT, PLAIT_AGGREGATE_COUNT, PLAIT_AGGREGATE_LAST,
  PLAIT_AGGREGATE_LAST,  PLAIT_AGGREGATE_LAST,  PLAIT_AGGREGATE_COUNT, PLAIT_AGGREGATE_SUM,
  PLAIT_AGGREGATE_MEAN,  PLAIT_AGGREGATE_MIN,   PLAIT_AGGREGATE_MAX,
};
G_STATIC_ASSERT (G_N_ELEMENTS (plait_calculation_choices) == G_N_ELEMENTS (ops) + 1);

const PlaitChoice plait_frame_choices[] = {
  { .name = "so_far",
    .label = N_ ("Records so far"),
    .help = N_ ("From the first up to this one, as in a running total.") },
  { .name = "all",
    .label = N_ ("All records"),
    .help = N_ ("The whole group, as for a share of the total.") },
  { .name = "last",
    .label = N_ ("The last few records"),
    .help = N_ ("Those that end with this one, as in a moving average.") },
  { .name = NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (plait_frame_choices) ==
                 PLAIT_CALCULATE_LAST - PLAIT_CALCULATE_SO_FAR + 2);

static PlaitCalculationKind
read_kind (const PlaitConfig *item)
{
  int choice = plait_config_get_choice (item, "op");

  return choice < PLAIT_CALCULATE_SO_FAR
             ? choice
             : PLAIT_CALCULATE_SO_FAR + plait_config_get_choice (item, "frame");
}

gboolean
plait_window_plan_init (PlaitWindowPlan *plan, PlaitStage *stage, GError **error)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  g_autoptr (GArray) items = plait_config_dup_items (config, "calculations");
  guint n_all = 0;

  *plan = (PlaitWindowPlan){ .count = items->len,
                             .calculations = g_new0 (PlaitCalculation, items->len),
                             .indexes = g_new (guint, items->len),
                             .has_order = plait_config_is_set (config, "order_by") };
  plait_aggregates_init (&plan->aggregates, stage, items->len);
  for (guint i = 0; i < items->len; i++)
    {
      PlaitCalculationKind kind = read_kind (&g_array_index (items, PlaitConfig, i));

      plan->n_next += kind == PLAIT_CALCULATE_NEXT;
      n_all += kind == PLAIT_CALCULATE_ALL;
    }
  plan->n_back = items->len - plan->n_next - n_all;

  for (guint i = 0, back = 0, next = plan->n_back, all = next + plan->n_next; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      PlaitCalculationKind kind = read_kind (item);
      guint index = kind == PLAIT_CALCULATE_NEXT  ? next++
                    : kind == PLAIT_CALCULATE_ALL ? all++
                                                  : back++;
      PlaitAggregate *aggregate = &plan->aggregates.items[index];

      plan->indexes[i] = index;
      plan->calculations[index] = (PlaitCalculation){
        kind, aggregate,
        (guint64) plait_config_get_count (item, kind == PLAIT_CALCULATE_LAST ? "size" : "offset", 0)
      };
      if (!plait_aggregate_read (aggregate, ops[plait_config_get_choice (item, "op")], stage, item,
                                 error))
        return FALSE;
    }

  return TRUE;
}

void
plait_window_plan_clear (PlaitWindowPlan *plan)
{
  plait_aggregates_clear (&plan->aggregates);
  g_free (plan->calculations);
  g_free (plan->indexes);
}
