/* Jobs encode group's keys and evaluate its values; the results are added up in order. */
#include "engine/nodes/common/numbered-field.h"
#include "engine/nodes/shape/group/group.h"
#include "engine/nodes/shape/group/time-grouping.h"
#include "engine/record/build.h"
#include "engine/run/steps.h"

#define N_BOUNDS 2

typedef struct
{
  PlaitKeyedInput *input;
  GStrv names; /* Of the keys, and then of the aggregates. */
  PlaitAggregates aggregates;
  PlaitGroups *groups;
  guint phase;

  PlaitTimeGrouping *by_time; /* NULL unless it groups by time. */
  char *bound_names[N_BOUNDS];
} Group;

typedef struct
{
  PlaitAggregateValues *values;
  GArray *times;
} Prepared;

static gpointer
prepare_batch (gconstpointer state, const PlaitBatch *batch)
{
  const Group *group = state;
  Prepared *prepared = g_new0 (Prepared, 1);

  prepared->values = plait_aggregate_values_prepare (&group->aggregates, batch);
  if (group->by_time != NULL)
    prepared->times = plait_time_grouping_read_times (group->by_time, batch);
  return prepared;
}

static void
prepared_free (gpointer data)
{
  Prepared *prepared = data;

  plait_aggregate_values_free (prepared->values);
  g_clear_pointer (&prepared->times, g_array_unref);
  g_free (prepared);
}

static gboolean
collect_batch (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Group *group = state;
  Prepared *prepared = keyed->prepared;
  const PlaitAggregateValues *values =
      plait_aggregate_values_settle (&prepared->values, &group->aggregates, keyed->batch);

  if (group->by_time != NULL)
    return plait_time_grouping_add (group->by_time, keyed, prepared->times, values, output, error);

  PlaitGroupRows rows = { keyed->batch, keyed->first, values, keyed->batch->n_records,
                          .keys = keyed->keys->items };

  plait_aggregate_values_fail (values, keyed, output);
  return plait_groups_add (group->groups, &rows, output, error);
}

static gboolean
write_group (gconstpointer state,
             const PlaitGroupTable *table,
             guint number,
             PlaitTallyScratch *scratch,
             GString *out,
             GError **error)
{
  const Group *group = state;

  g_string_append_c (out, '{');
  for (guint i = 0; group->by_time != NULL && i < N_BOUNDS; i++)
    {
      plait_build_name (out, group->bound_names[i]);
      plait_time_grouping_append_bound (
          group->by_time, plait_group_key_get_rank (plait_names_get (table->keys, number)), i > 0,
          out);
    }

  plait_build_contents (out, plait_batch_builder_get (table->heads, number));
  for (PlaitTallyIter iter = plait_tally_iter (table, number); plait_tally_iter_next (&iter);)
    {
      plait_build_name (out, group->names[group->input->paths->len + iter.slot]);
      plait_tally_append_result (iter.tally, &group->aggregates.items[iter.slot], scratch, out);
    }

  g_string_append_c (out, '}');
  return TRUE;
}

static void
name_bounds (Group *group, PlaitStage *stage)
{
  const PlaitSpan stems[N_BOUNDS] = { PLAIT_SPAN ("window_start"), PLAIT_SPAN ("window_end") };
  g_autoptr (PlaitNames) used = plait_names_new ();

  for (guint i = 0; group->names[i] != NULL; i++)
    plait_names_add (used, plait_span_of_text (group->names[i]));

  for (guint i = 0; i < N_BOUNDS; i++)
    {
      PlaitSpan name = plait_names_get (used, plait_names_add_unique (used, stems[i], "_"));

      group->bound_names[i] = plait_span_dup (name);
      if (name.len > stems[i].len)
        plait_stage_warn_of_numbered_field (stage, stems[i]);
    }
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader reader = {
    .flags = PLAIT_ROW_KEYS_BLANKS_MATCH,
    .prepare = prepare_batch,
    .free_prepared = prepared_free,
    .collect = collect_batch,
  };
  Group *group = state;
  const PlaitConfig *config = plait_stage_get_config (stage);
  g_autoptr (GArray) items = plait_config_dup_items (config, "aggregates");

  group->input = plait_keyed_input_new (stage, 0, "by", &reader, group);
  group->names = plait_group_dup_field_names (config);
  plait_aggregates_init (&group->aggregates, stage, items->len);

  PlaitGroupPlan plan = {
    .aggregates = &group->aggregates,
    .keys = group->input->paths,
    .key_names = (const char *const *) group->names,
    .is_ranked = plait_config_is_set (config, "time_field"),
    .write = write_group,
    .state = group,
  };

  group->groups = plait_groups_new (stage, &plan);
  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);

      if (!plait_aggregate_read (&group->aggregates.items[i], plait_config_get_choice (item, "op"),
                                 stage, item, error))
        return FALSE;
    }

  if (!plan.is_ranked)
    return TRUE;

  group->by_time = plait_time_grouping_new (stage, &plan, group->groups);
  name_bounds (group, stage);
  return TRUE;
}

static void
derive_columns (PlaitColumnFlow *flow)
{
  const Group *group = flow->state;
  const GPtrArray *keys = group->input->paths;
  g_autoptr (PlaitTypeIndex) input = plait_columns_index_types (flow->inputs[0]);
  g_autoptr (GString) shape = g_string_new ("{");

  for (guint i = 0; group->by_time != NULL && i < N_BOUNDS; i++)
    {
      plait_build_name (shape, group->bound_names[i]);
      plait_column_type_append ((PlaitColumnType){ .kind = PLAIT_COLUMN_DATE }, shape);
    }

  for (guint i = 0; group->names[i] != NULL; i++)
    {
      plait_build_name (shape, group->names[i]);
      if (i < keys->len)
        plait_append (shape, plait_type_index_find (input, keys->pdata[i]));
      else
        plait_aggregate_append_shape (&group->aggregates.items[i - keys->len], input, shape);
    }

  flow->outputs[0] = plait_columns_new_flat (
      plait_types_reshape (input->types, plait_span_of_string (g_string_append_c (shape, '}'))),
      plait_groups_are_flat (group->groups, flow->inputs[0]));
  flow->fails_input_rows = TRUE;
}

static PlaitStep
begin (Group *group, PlaitStage *stage, GError **error)
{
  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  plait_aggregates_fit (&group->aggregates, stage);
  return PLAIT_STEP_DONE;
}

static PlaitStep
read_input (Group *group, PlaitStage *stage, GError **error)
{
  PlaitStep outcome = PLAIT_STEP_DONE;

  if (group->by_time != NULL)
    outcome = plait_groups_send_below (
        group->groups, plait_time_grouping_get_first_open (group->by_time), stage, error);
  if (outcome == PLAIT_STEP_DONE)
    outcome = plait_keyed_input_read (group->input, stage, error);
  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  plait_aggregates_warn (&group->aggregates, stage);
  if (group->by_time != NULL)
    return plait_time_grouping_finish (group->by_time, error) ? PLAIT_STEP_DONE : PLAIT_STEP_FAILED;
  if (group->input->paths->len == 0)
    plait_groups_open_if_empty (group->groups);
  return PLAIT_STEP_DONE;
}

static PlaitStep
send_groups (Group *group, PlaitStage *stage, GError **error)
{
  return plait_groups_send (group->groups, stage, error);
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  static PlaitStep (*const phases[]) (Group *, PlaitStage *, GError **) = { begin, read_input,
                                                                            send_groups };
  Group *group = state;

  return PLAIT_STEP_THROUGH (phases, &group->phase, group, stage, error);
}

static void
clear (gpointer state)
{
  Group *group = state;

  g_clear_pointer (&group->by_time, plait_time_grouping_free);
  plait_groups_free (group->groups);
  plait_aggregates_clear (&group->aggregates);
  for (guint i = 0; i < N_BOUNDS; i++)
    g_free (group->bound_names[i]);
  g_strfreev (group->names);
  plait_keyed_input_free (group->input);
}

const PlaitBehaviour plait_group_behaviour = { sizeof (Group), start, step, clear, derive_columns };
