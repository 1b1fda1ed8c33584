/* Jobs encode group's keys and evaluate its values; the results are added up in order. */
#include "engine/base/fetch.h"
#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/shape/group/group-spill.h"
#include "engine/nodes/shape/group/group.h"
#include "engine/record/build.h"

#define GROUPS_PER_JOB 2048

typedef struct
{
  PlaitKeyedInput *input;
  GStrv names;
  PlaitGroupPlan plan;
  GPtrArray *values; /* An expression for each aggregate; NULL where it takes whole records. */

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

/* What a job makes of a batch. */
typedef struct
{
  PlaitSpanList *values; /* Record by record, one for each aggregate. */
  GError **errors;       /* For each record, why it fails, or NULL. */
  guint n_records;
} Evaluated;

static void
evaluated_free (gpointer data)
{
  Evaluated *evaluated = data;

  plait_span_list_free (evaluated->values);
  for (guint i = 0; i < evaluated->n_records; i++)
    g_clear_error (&evaluated->errors[i]);
  g_free (evaluated->errors);
  g_free (evaluated);
}

static gpointer
evaluate_batch (gconstpointer state, const PlaitBatch *batch)
{
  const Group *group = state;
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  g_auto (PlaitTallyScratch) scratch;
  Evaluated *evaluated = g_new0 (Evaluated, 1);

  plait_tally_scratch_init (&scratch);
  evaluated->values = plait_span_list_new ((gsize) batch->n_records * group->values->len);
  evaluated->errors = g_new0 (GError *, batch->n_records);
  evaluated->n_records = batch->n_records;
  for (guint i = 0; i < batch->n_records; i++)
    {
      GError **error = &evaluated->errors[i];

      plait_evaluator_set_record (evaluator, plait_batch_get (batch, i));
      for (guint j = 0; j < group->values->len; j++)
        {
          const PlaitExpression *expression = g_ptr_array_index (group->values, j);
          PlaitSpan value = PLAIT_ABSENT;

          if (expression != NULL && *error == NULL)
            value = plait_expression_evaluate (expression, evaluator, error);
          if (!plait_span_is_absent (value))
            plait_tally_check (group->plan.ops[j], value, &scratch, error);

          plait_append (evaluated->values->bytes, value);
          plait_span_list_end_item (evaluated->values);
        }
    }

  return evaluated;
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
add_record (Group *group, guint number, PlaitSpan record, const PlaitSpan *values, GError **error)
{
  PlaitTally *tallies = plait_group_table_get_tallies (group->table, number);

  for (guint i = 0; i < group->plan.n_aggregates; i++)
    {
      PlaitAggregateOp op = group->plan.ops[i];
      PlaitSpan value = values[i].len > 0 ? values[i] : record;

      if ((values[i].len > 0 && plait_tally_skips (op, value)) ||
          (op == PLAIT_AGGREGATE_COUNT_DISTINCT && !is_new_value (group, number, i, value)))
        continue;
      if (!plait_tally_add (&tallies[i], op, value, 1, &group->table->scratch, error))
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
add_batch (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Group *group = state;
  PlaitGroupTable *table = group->table;
  const Evaluated *evaluated = keyed->prepared;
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
      const PlaitSpan *values = evaluated->values->items + (gsize) i * group->plan.n_aggregates;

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
      if (!add_record (group, numbers[i], record, values, error))
        return FALSE;
      if (plait_output_is_traced (output))
        plait_output_gather (output, g_array_index (table->firsts, guint64, numbers[i]));
    }

  return TRUE;
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader reader = {
    .flags = PLAIT_ROW_KEYS_BLANKS_MATCH,
    .prepare = evaluate_batch,
    .free_prepared = evaluated_free,
    .collect = add_batch,
  };
  Group *group = state;
  const PlaitConfig *config = plait_stage_get_config (stage);
  g_autoptr (GArray) items = plait_config_dup_items (config, "aggregates");

  group->input = plait_keyed_input_new (stage, 0, "by", &reader, group);
  group->names = plait_group_dup_field_names (config);
  group->plan = (PlaitGroupPlan){ items->len, g_new0 (PlaitAggregateOp, items->len),
                                  g_new0 (char *, items->len + 1) };
  group->values = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_expression_free);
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
      g_ptr_array_add (group->values, value);
      group->plan.ops[i] = plait_config_get_choice (item, "op");
      group->plan.leads[i] = g_strconcat (name, ":", NULL);
    }

  return TRUE;
}

/* Not complete, since a key or a chosen value may be an object. */
static void
derive_columns (PlaitColumnFlow *flow)
{
  g_auto (GStrv) names = plait_group_dup_field_names (flow->config);
  g_autoptr (GString) model = g_string_new ("{");

  for (guint i = 0; names[i] != NULL; i++)
    {
      plait_build_name (model, names[i]);
      g_string_append (model, "null");
    }
  g_string_append_c (model, '}');

  flow->outputs[0] = plait_columns_new (plait_span_of_string (model), FALSE);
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

static gboolean
finish_reading (Group *group, PlaitStage *stage, GError **error)
{
  group->is_read = TRUE;
  for (guint i = 0; i < group->values->len; i++)
    plait_stage_warn_of_expression (stage, g_ptr_array_index (group->values, i));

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

  g_clear_pointer (&group->spill, plait_group_spill_free);
  plait_group_table_free (group->table);
  plait_claim_set (&group->claim, 0);
  plait_key_encoder_free (group->encoder);
  g_string_free (group->distinct, TRUE);
  plait_tree_free (group->first_record);
  g_ptr_array_unref (group->values);
  g_free (group->plan.ops);
  g_strfreev (group->plan.leads);
  g_strfreev (group->names);
  plait_keyed_input_free (group->input);
}

const PlaitBehaviour plait_group_behaviour = { sizeof (Group), start, step, clear, derive_columns };
