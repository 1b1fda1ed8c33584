#include "engine/nodes/common/aggregate/aggregate.h"

#include "engine/nodes/common/stage-expression.h"

const PlaitChoice plait_aggregate_choices_with_only[] = {
  { .name = "only",
    .label = N_ ("The only value"),
    .help = N_ ("The value as it is. A second record for one cell stops the run.") },
  [1 +
      PLAIT_AGGREGATE_COUNT] = { .name = "count",
                                 .label = N_ ("Count"),
                                 .help = N_ (
                                     "How many records there are, or how many values that are not blank.") },
  [1 +
      PLAIT_AGGREGATE_COUNT_DISTINCT] = { .name = "count_distinct",
                                          .label = N_ ("Count distinct"),
                                          .help = N_ (
                                              "How many different values there are, blanks aside.") },
  [1 + PLAIT_AGGREGATE_SUM] = { .name = "sum",
                                .label = N_ ("Sum"),
                                .help = N_ ("The exact total, blanks aside.") },
  [1 +
      PLAIT_AGGREGATE_MEAN] = { .name = "mean",
                                .label = N_ ("Mean"),
                                .help = N_ ("The average, to at most 20 decimals, blanks aside.") },
  [1 + PLAIT_AGGREGATE_MEDIAN] = { .name = "median",
                                   .label = N_ ("Median"),
                                   .help =
                                       N_ ("The middle number, or the mean of the middle two.") },
  [1 + PLAIT_AGGREGATE_MIN] = { .name = "min",
                                .label = N_ ("Minimum"),
                                .help = N_ ("The value that sorts first, blanks aside.") },
  [1 + PLAIT_AGGREGATE_MAX] = { .name = "max",
                                .label = N_ ("Maximum"),
                                .help = N_ ("The value that sorts last, blanks aside.") },
  [1 + PLAIT_AGGREGATE_JOIN] = { .name = "join",
                                 .label = N_ ("Join texts"),
                                 .help = N_ ("One text of all the values that are not blank.") },
  [1 + PLAIT_AGGREGATE_FIRST] = { .name = "first",
                                  .label = N_ ("First"),
                                  .help = N_ ("The first record’s value, even if it is blank.") },
  [1 + PLAIT_AGGREGATE_LAST] = { .name = "last",
                                 .label = N_ ("Last"),
                                 .help = N_ ("The last record’s value, even if it is blank.") },
  [1 + PLAIT_AGGREGATE_COLLECT] = { .name = "collect",
                                    .label = N_ ("Collect"),
                                    .help = N_ (
                                        "All of the values in an array, or all of the records.") },
  { .name = NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (plait_aggregate_choices_with_only) == PLAIT_N_AGGREGATE_OPS + 2);

void
plait_aggregate_append_shape (const PlaitAggregate *aggregate, PlaitTypeIndex *types, GString *out)
{
  g_autoptr (GString) shape = g_string_new (NULL);

  if (aggregate->value != NULL)
    plait_expression_append_shape (aggregate->value, types, shape);

  PlaitSpan value = aggregate->value != NULL ? plait_span_of_string (shape) : types->types.shape;
  PlaitColumnType type = plait_column_type_parse (value);
  PlaitColumnType number = { .kind = PLAIT_COLUMN_NUMBER };

  switch (aggregate->op)
    {
    case PLAIT_AGGREGATE_SUM:
    case PLAIT_AGGREGATE_MEAN:
    case PLAIT_AGGREGATE_MEDIAN:
      number.format = type.kind == PLAIT_COLUMN_NUMBER ? type.format : NULL;
      number.is_rounded = type.is_rounded || aggregate->op == PLAIT_AGGREGATE_MEAN;
      G_GNUC_FALLTHROUGH;
    case PLAIT_AGGREGATE_COUNT:
    case PLAIT_AGGREGATE_COUNT_DISTINCT:
      plait_column_type_append (number, out);
      break;
    case PLAIT_AGGREGATE_JOIN:
      /* Joined by commas, 1 and 200 would otherwise read as one number. */
      plait_column_type_append ((PlaitColumnType){ .kind = PLAIT_COLUMN_TEXT }, out);
      break;
    case PLAIT_AGGREGATE_COLLECT:
      plait_shape_append_array (out, value);
      break;
    default:
      plait_append (out, value);
    }
}

gboolean
plait_aggregate_may_give_objects (const PlaitAggregate *aggregate, const PlaitColumns *columns)
{
  if (!plait_aggregate_orders (aggregate) && aggregate->op != PLAIT_AGGREGATE_FIRST &&
      aggregate->op != PLAIT_AGGREGATE_LAST)
    return FALSE;

  g_autoptr (GPtrArray) paths = plait_expression_list_paths (aggregate->value, FALSE);

  return !plait_columns_are_flat (columns) || !plait_paths_are_flat (paths) ||
         plait_expression_makes_objects (aggregate->value);
}

void
plait_aggregates_init (PlaitAggregates *aggregates, PlaitStage *stage, guint count)
{
  gboolean stops = plait_config_get_choice (plait_stage_get_config (stage), "on_error") ==
                   PLAIT_ON_ERROR_STOP;

  *aggregates = (PlaitAggregates){ .items = g_new0 (PlaitAggregate, count),
                                   .count = count,
                                   .met = stops ? NULL : g_new0 (guint8, count) };
}

void
plait_aggregates_clear (PlaitAggregates *aggregates)
{
  for (guint i = 0; i < aggregates->count; i++)
    {
      plait_expression_free (aggregates->items[i].value);
      plait_expression_free (aggregates->items[i].where);
      g_free (aggregates->items[i].separator);
    }

  g_free (aggregates->items);
  g_free (aggregates->met);
}

gboolean
plait_aggregate_read (PlaitAggregate *aggregate,
                      PlaitAggregateOp op,
                      PlaitStage *stage,
                      const PlaitConfig *config,
                      GError **error)
{
  aggregate->op = op;
  if (op == PLAIT_AGGREGATE_JOIN)
    aggregate->separator =
        plait_span_dup (plait_json_inside (plait_config_get (config, "separator")));

  return plait_stage_compile (stage, config, "value", &aggregate->value, error) &&
         plait_stage_compile (stage, config, "where", &aggregate->where, error);
}

void
plait_aggregates_fit (PlaitAggregates *aggregates, PlaitStage *stage)
{
  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);
  g_autoptr (PlaitTypeIndex) types = plait_columns_index_types (columns);

  for (guint i = 0; i < aggregates->count; i++)
    {
      PlaitAggregate *aggregate = &aggregates->items[i];

      if (aggregate->where != NULL)
        plait_expression_fit (aggregate->where, types, FALSE);
      if (aggregate->value == NULL)
        continue;

      plait_expression_fit (aggregate->value, types, FALSE);
      aggregate->column = (PlaitTypedField){ plait_expression_get_text (aggregate->value),
                                             plait_expression_get_column (aggregate->value)->type };
    }
}

void
plait_aggregates_warn (const PlaitAggregates *aggregates, PlaitStage *stage)
{
  for (guint i = 0; i < aggregates->count; i++)
    {
      plait_stage_warn_of_expression (stage, aggregates->items[i].where);
      plait_stage_warn_of_expression (stage, aggregates->items[i].value);
    }
}
