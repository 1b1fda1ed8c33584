/* Jobs encode group's keys and evaluate its values; the results are added up in order. */
#include "engine/base/fetch.h"
#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/shape/group/group-spill.h"
#include "engine/nodes/shape/group/group-values.h"
#include "engine/nodes/shape/group/group.h"
#include "engine/pipeline/common-settings.h"
#include "engine/record/build.h"

#define GROUPS_PER_JOB 2048

typedef struct
{
  PlaitKeyedInput *input;
  GStrv names;
  PlaitGroupPlan plan;
  guint8
      *met; /* For each aggregate, the classes that it has had. NULL if a failure stops the run. */

  PlaitGroupTable *table;
  const PlaitWorkspace *workspace;
  PlaitClaim claim;
  PlaitGroupSpill *spill;   /* NULL unless a table has filled. */
  PlaitKeyEncoder *encoder; /* For distinct values, */
  GString *distinct;        /* and what it makes of one. */
  PlaitTree *first_record;  /* Of the group that is being opened. */
  gboolean is_read;
  guint n_sent;
} Group;

static gpointer
evaluate_batch (gconstpointer state, const PlaitBatch *batch)
{
  return plait_group_values_new (&((const Group *) state)->plan, batch, FALSE);
}

static void
open_group (Group *group, PlaitSpan record, guint64 number)
{
  GString *head = g_string_append_c (group->table->heads->text, '{');

  plait_tree_set_record (group->first_record, record);
  for (guint i = 0; i < group->input->paths->len; i++)
    {
      PlaitSpan value = plait_tree_read (group->first_record, group->input->paths->pdata[i]);

      plait_build_name (head, group->names[i]);
      plait_append (head, plait_span_is_absent (value) ? PLAIT_SPAN ("null") : value);
    }

  g_string_append_c (head, '}');
  plait_batch_builder_end_record (group->table->heads);
  plait_group_table_open (group->table, number);
}

static gboolean
is_new_value (Group *group, guint number, guint aggregate, PlaitSpan value)
{
  guint owner[] = { number, aggregate };
  guint n_values = plait_names_get_count (group->table->distinct);

  plait_append (g_string_truncate (group->distinct, 0),
                (PlaitSpan){ (const char *) owner, sizeof owner });
  plait_key_encode_value (group->encoder, value, group->distinct);
  return plait_names_add (group->table->distinct, plait_span_of_string (group->distinct)) ==
         n_values;
}

/* An empty one of @values stands for the whole record, which counts even if it is blank. */
static gboolean
add_record (Group *group,
            guint number,
            PlaitSpan record,
            const PlaitSpan *values,
            const guint8 *classes,
            GError **error)
{
  PlaitTally *tallies = plait_group_table_get_tallies (group->table, number);

  for (guint i = 0; i < group->plan.n_aggregates; i++)
    {
      PlaitAggregateOp op = group->plan.ops[i];
      PlaitSpan value = values[i].len > 0 ? values[i] : record;

      if ((values[i].len > 0 && plait_tally_skips (op, value)) ||
          (op == PLAIT_AGGREGATE_COUNT_DISTINCT && !is_new_value (group, number, i, value)))
        continue;
      if (!plait_tally_add (&tallies[i], op, value, classes[i], &group->plan.columns[i], 1,
                            &group->table->scratch, error))
        return FALSE;
    }

  return TRUE;
}

G_ALWAYS_INLINE static inline void
fetch_burst (const PlaitGroupTable *table, const guint *numbers, guint count)
{
  for (guint i = 0; i < MIN (count, PLAIT_FETCH_BURST); i++)
    if (numbers[i] < plait_group_table_get_count (table))
      plait_fetch ((PlaitSpan){ (const char *) plait_group_table_get_tallies (table, numbers[i]),
                                table->plan->n_aggregates * sizeof (PlaitTally) });
}

static gboolean
spill_table (Group *group, PlaitStage *stage, GError **error)
{
  if (group->spill == NULL)
    group->spill = plait_group_spill_new (stage, &group->plan);
  if (!plait_group_spill_add (group->spill, group->table, error))
    return FALSE;

  plait_group_table_free (group->table);
  group->table = plait_group_table_new (&group->plan);
  plait_claim_set (&group->claim, 0);
  return TRUE;
}

static gboolean
add_batch (Group *group,
           const PlaitKeyedBatch *keyed,
           const PlaitGroupValues *evaluated,
           PlaitOutput *output,
           GError **error)
{
  PlaitGroupTable *table = group->table;
  guint count = keyed->batch->n_records;
  g_autofree guint *numbers = g_new (guint, count);

  /* A record that fails opens no group. */
  for (guint i = 0; i < count; i++)
    if (evaluated->errors[i] != NULL)
      keyed->keys->items[i] = PLAIT_ABSENT;

  plait_names_add_many (table->keys, keyed->keys->items, count, numbers);
  for (guint i = 0; i < count; i++)
    {
      PlaitSpan record = plait_batch_get (keyed->batch, i);
      gsize place = (gsize) i * group->plan.n_aggregates;

      if (i % PLAIT_FETCH_BURST == 0)
        fetch_burst (table, numbers + i, count - i);
      plait_output_cite (output, 0, keyed->first + i);
      if (numbers[i] == PLAIT_NO_NAME)
        {
          plait_output_fail_expression (output, record, evaluated->errors[i]);
          continue;
        }

      if (numbers[i] == plait_group_table_get_count (table))
        open_group (group, record, keyed->first + i);
      if (!add_record (group, numbers[i], record, evaluated->values->items + place,
                       evaluated->classes + place, error))
        return FALSE;
      if (plait_output_is_traced (output))
        plait_output_gather (output, g_array_index (table->firsts, guint64, numbers[i]));
    }

  return TRUE;
}

static gboolean
collect_batch (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Group *group = state;
  PlaitGroupValues *values = keyed->prepared;
  g_autoptr (PlaitGroupValues) put_off = NULL;

  if (values == NULL)
    values = put_off = plait_group_values_new (&group->plan, keyed->batch, TRUE);
  g_assert (values != NULL);

  if (group->met != NULL)
    plait_group_values_fail_words (values, &group->plan, group->met);
  return add_batch (group, keyed, values, output, error);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader reader = {
    .flags = PLAIT_ROW_KEYS_BLANKS_MATCH,
    .prepare = evaluate_batch,
    .free_prepared = (GDestroyNotify) plait_group_values_free,
    .collect = collect_batch,
  };
  Group *group = state;
  const PlaitConfig *config = plait_stage_get_config (stage);
  g_autoptr (GArray) items = plait_config_dup_items (config, "aggregates");

  group->input = plait_keyed_input_new (stage, 0, "by", &reader, group);
  group->names = plait_group_dup_field_names (config);
  group->plan = (PlaitGroupPlan){
    .n_aggregates = items->len,
    .ops = g_new0 (PlaitAggregateOp, items->len),
    .leads = g_new0 (char *, items->len + 1),
    .values = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_expression_free),
  };
  group->table = plait_group_table_new (&group->plan);
  group->workspace = plait_stage_request_workspace (stage);
  group->claim.budget = plait_stage_get_budget (stage);
  group->encoder = plait_key_encoder_new (0);
  group->distinct = g_string_new (NULL);
  group->first_record = plait_tree_new ();

  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      g_autofree char *name = plait_build_quote (group->names[group->input->paths->len + i]);
      PlaitExpression *value = NULL;

      if (!plait_stage_compile (stage, item, "value", &value, error))
        return FALSE;
      g_ptr_array_add (group->plan.values, value);
      group->plan.ops[i] = plait_config_get_choice (item, "op");
      group->plan.leads[i] = g_strconcat (name, ":", NULL);
    }

  if (plait_config_get_choice (config, "on_error") != PLAIT_ON_ERROR_STOP)
    group->met = g_new0 (guint8, items->len);
  return TRUE;
}

/* Appends the type of what @op makes of values whose shape is @value. */
static void
append_aggregate_type (GString *out, PlaitAggregateOp op, PlaitSpan value)
{
  PlaitColumnType type = plait_column_type_parse (value);
  PlaitColumnType number = { .kind = PLAIT_COLUMN_NUMBER };

  switch (op)
    {
    case PLAIT_AGGREGATE_SUM:
    case PLAIT_AGGREGATE_MEAN:
      number.format = type.kind == PLAIT_COLUMN_NUMBER ? type.format : NULL;
      number.is_rounded = type.is_rounded || op == PLAIT_AGGREGATE_MEAN;
      G_GNUC_FALLTHROUGH;
    case PLAIT_AGGREGATE_COUNT:
    case PLAIT_AGGREGATE_COUNT_DISTINCT:
      plait_column_type_append (number, out);
      break;
    case PLAIT_AGGREGATE_COLLECT:
      plait_shape_append_array (out, value);
      break;
    default:
      plait_append (out, value);
    }
}

/* Not complete, since a key or a chosen value may be an object. */
static void
derive_columns (PlaitColumnFlow *flow)
{
  const Group *group = flow->state;
  const GPtrArray *keys = group->input->paths;
  PlaitTypes types = plait_columns_get_types (flow->inputs[0]);
  g_autoptr (PlaitTypeIndex) input = plait_type_index_new (types);
  g_autoptr (GString) model = g_string_new ("{");
  g_autoptr (GString) shape = g_string_new ("{");
  g_autoptr (GString) value = g_string_new (NULL);

  for (guint i = 0; group->names[i] != NULL; i++)
    {
      plait_build_name (model, group->names[i]);
      g_string_append (model, "null");
      plait_build_name (shape, group->names[i]);
      if (i < keys->len)
        {
          plait_append (shape, plait_type_index_find (input, keys->pdata[i]));
          continue;
        }

      const PlaitExpression *expression = group->plan.values->pdata[i - keys->len];

      if (expression != NULL)
        plait_expression_append_shape (expression, input, g_string_truncate (value, 0));
      append_aggregate_type (shape, group->plan.ops[i - keys->len],
                             expression != NULL ? plait_span_of_string (value) : types.shape);
    }

  flow->outputs[0] = plait_columns_new (plait_span_of_string (g_string_append_c (model, '}')),
                                        FALSE);
  types.shape = plait_span_of_string (g_string_append_c (shape, '}'));
  plait_columns_set_types (flow->outputs[0], types);
  flow->fails_input_rows = TRUE;
}

typedef struct
{
  const PlaitGroupTable *table;
  guint next;
  guint end;
} SendJob;

static gboolean
send_groups (gpointer data, PlaitOutput *output)
{
  SendJob *job = data;
  g_auto (PlaitTallyScratch) scratch;

  plait_tally_scratch_init (&scratch);
  for (; job->next < job->end && !plait_output_is_full (output); job->next++)
    {
      plait_group_table_take_record (job->table, job->next, &scratch,
                                     plait_output_begin (output, 0));
      plait_output_cite_bundle (output, g_array_index (job->table->firsts, guint64, job->next));
      plait_output_end (output, 0);
    }

  return job->next < job->end;
}

static PlaitStep
send_from_memory (Group *group, PlaitStage *stage)
{
  static const PlaitJobType send_job = { .work = send_groups, .free = g_free };
  guint count = MIN (plait_group_table_get_count (group->table) - group->n_sent, GROUPS_PER_JOB);
  SendJob job = { group->table, group->n_sent, group->n_sent + count };

  if (count == 0)
    return PLAIT_STEP_DONE;

  group->n_sent = job.end;
  plait_stage_submit (stage, &send_job, g_memdup2 (&job, sizeof job), count * sizeof (PlaitTally));
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
begin_reading (PlaitGroupPlan *plan, PlaitStage *stage)
{
  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);
  g_autoptr (PlaitTypeIndex) types = plait_columns_index_types (columns);

  plan->columns = g_new0 (PlaitTypedField, plan->n_aggregates + 1);
  for (guint i = 0; i < plan->n_aggregates; i++)
    {
      PlaitExpression *value = g_ptr_array_index (plan->values, i);

      if (value == NULL)
        continue;

      plait_expression_fit (value, types, FALSE);
      plan->columns[i] = (PlaitTypedField){ plait_expression_get_text (value),
                                            plait_expression_get_column (value)->type };
    }

  return PLAIT_STEP_AGAIN;
}

static gboolean
finish_reading (Group *group, PlaitStage *stage, GError **error)
{
  group->is_read = TRUE;
  for (guint i = 0; i < group->plan.values->len; i++)
    plait_stage_warn_of_expression (stage, g_ptr_array_index (group->plan.values, i));

  if (group->spill != NULL)
    return spill_table (group, stage, error);
  if (group->input->paths->len == 0 && plait_group_table_get_count (group->table) == 0)
    open_group (group, PLAIT_ABSENT, 0);
  return TRUE;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  Group *group = state;

  if (group->plan.columns == NULL)
    return begin_reading (&group->plan, stage);
  if (group->is_read)
    return group->spill != NULL ? plait_group_spill_send (group->spill, stage, error)
                                : send_from_memory (group, stage);
  if (!plait_workspace_claim (group->workspace, &group->claim,
                              plait_group_table_get_size (group->table)) &&
      !spill_table (group, stage, error))
    return PLAIT_STEP_FAILED;

  PlaitStep reading = plait_keyed_input_read (group->input, stage, error);

  if (reading != PLAIT_STEP_DONE)
    return reading;
  return finish_reading (group, stage, error) ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
}

static void
clear (gpointer state)
{
  Group *group = state;

  g_free (group->met);
  g_clear_pointer (&group->spill, plait_group_spill_free);
  plait_group_table_free (group->table);
  plait_claim_set (&group->claim, 0);
  plait_key_encoder_free (group->encoder);
  g_string_free (group->distinct, TRUE);
  plait_tree_free (group->first_record);
  g_ptr_array_unref (group->plan.values);
  g_free (group->plan.columns);
  g_free (group->plan.ops);
  g_strfreev (group->plan.leads);
  g_strfreev (group->names);
  plait_keyed_input_free (group->input);
}

const PlaitBehaviour plait_group_behaviour = { sizeof (Group), start, step, clear, derive_columns };
