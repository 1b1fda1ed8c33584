/* Records leave as they come for as long as their results can be worked out at once. From the first
 * whose cannot, the rest are held, and are given their results when the input has ended. */
#include "engine/nodes/common/sort-keys.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/shape/window/running-keys.h"
#include "engine/nodes/shape/window/window-fields.h"
#include "engine/nodes/shape/window/window-walk.h"
#include "engine/nodes/shape/window/window.h"
#include "engine/run/steps.h"
#include "engine/store/entry.h"

/* One long value that is filled down makes results far larger than their batch. Past this much they
 * are held, and so can spill. */
#define MAX_BATCH_RESULT_BYTES (16 << 20)

/* About how much of the held results is handed on at once. */
#define SENT_RESULT_BYTES (256 << 10)

typedef struct
{
  PlaitStage *stage;
  PlaitKeyedInput *input;
  PlaitSortKeys *keys;
  PlaitWindowPlan plan;
  PlaitWindowFields *fields;
  PlaitRunningKeys *running; /* May be NULL. */
  guint phase;

  gboolean is_holding;
  PlaitSpool *records;
  PlaitWindowWalk *walk;
  PlaitHeldResults *results;
  PlaitBatch *unsent; /* NULL, or the next of the held records. */
} Windowing;

typedef struct
{
  PlaitAggregateValues *values;
} Prepared;

static PlaitSpanList *
make_keys (gconstpointer state, const PlaitBatch *batch)
{
  return plait_sort_keys_make (((const Windowing *) state)->keys, batch);
}

static gpointer
prepare_batch (gconstpointer state, const PlaitBatch *batch)
{
  Prepared *prepared = g_new (Prepared, 1);

  prepared->values = plait_aggregate_values_prepare (&((const Windowing *) state)->plan.aggregates,
                                                     batch);
  return prepared;
}

static void
prepared_free (gpointer data)
{
  plait_aggregate_values_free (((Prepared *) data)->values);
  g_free (data);
}

/* Makes the key of each record that fails absent. Returns a new batch of the rest, or NULL. */
static PlaitBatch *
fail_records (const Windowing *self,
              const PlaitKeyedBatch *keyed,
              const PlaitAggregateValues *values,
              PlaitOutput *output)
{
  PlaitSpan *keys = keyed->keys->items;
  gboolean any_failed = FALSE;

  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      PlaitSpan record = plait_batch_get (keyed->batch, i);

      if (!plait_span_is_absent (keys[i]) && values->errors[i] == NULL && record.data[0] == '{')
        continue;

      plait_output_cite (output, 0, keyed->first + i);
      if (plait_span_is_absent (keys[i]))
        plait_sort_keys_fail (self->keys, record, output);
      else if (values->errors[i] != NULL)
        plait_output_fail_expression (output, record, values->errors[i]);
      else
        plait_output_fail_non_object (output, record);
      keys[i] = PLAIT_ABSENT;
      any_failed = TRUE;
    }

  if (!any_failed)
    return plait_batch_ref (keyed->batch);

  g_autoptr (PlaitBatchBuilder) kept = plait_batch_builder_new (0);

  for (guint i = 0; i < keyed->batch->n_records; i++)
    if (!plait_span_is_absent (keys[i]))
      plait_batch_builder_add (kept, plait_batch_get (keyed->batch, i));
  return plait_batch_builder_finish (kept);
}

typedef struct
{
  const PlaitKeyedBatch *keyed;
  const PlaitAggregateValues *values;
  guint *partitions; /* Of the running keys; NULL if there are none. */
  PlaitBatch *kept;  /* The records that have not failed. */
  guint next;        /* In the whole batch, */
  guint n_sent;      /* and among the kept. */
} Intake;

static gboolean
send_at_once (Windowing *self, Intake *intake, GError **error)
{
  g_autoptr (GString) results = g_string_new (NULL);
  char count[PLAIT_ENTRY_MAX_HEAD];

  for (guint i; (i = intake->next) < intake->keyed->batch->n_records; intake->next++)
    {
      if (plait_span_is_absent (intake->keyed->keys->items[i]))
        continue;

      self->is_holding = intake->partitions[i] == PLAIT_NO_NAME ||
                         results->len > MAX_BATCH_RESULT_BYTES;
      if (self->is_holding)
        break;

      plait_append (
          results, plait_span_between (count, plait_count_write (count, intake->keyed->first + i)));
      if (!plait_running_keys_advance (self->running, intake->partitions[i], intake->values, i,
                                       results, error))
        return FALSE;
      intake->n_sent++;
    }

  g_autoptr (PlaitBatch) sent = intake->n_sent > 0
                                    ? plait_batch_slice (intake->kept, 0, intake->n_sent)
                                    : NULL;

  if (sent != NULL)
    plait_window_fields_send (self->fields, self->stage, sent, g_steal_pointer (&results));
  return TRUE;
}

static gboolean
hold_rest (Windowing *self, const Intake *intake, GError **error)
{
  const PlaitKeyedBatch *keyed = intake->keyed;
  g_autoptr (PlaitBatch) rest = plait_batch_slice (intake->kept, intake->n_sent,
                                                   intake->kept->n_records - intake->n_sent);
  g_autoptr (GString) results = g_string_new (NULL);
  g_autoptr (GString) found = g_string_new (NULL);
  gboolean is_sound = plait_spool_append (self->records, rest, error);

  for (guint i = intake->next; is_sound && i < keyed->batch->n_records; i++)
    if (intake->partitions != NULL && intake->partitions[i] != PLAIT_NO_NAME)
      {
        is_sound = plait_running_keys_advance (self->running, intake->partitions[i], intake->values,
                                               i, g_string_truncate (results, 0), error);
        plait_held_results_note (self->results, found, keyed->first + i, 0,
                                 plait_span_of_string (results));
        is_sound = is_sound && (found->len < SENT_RESULT_BYTES ||
                                plait_held_results_add (self->results, found, error));
      }
    else if (!plait_span_is_absent (keyed->keys->items[i]))
      is_sound = plait_window_walk_add (self->walk, keyed, intake->values, i, error);

  return is_sound && plait_held_results_add (self->results, found, error);
}

static gboolean
collect_batch (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  Windowing *self = state;
  const PlaitAggregateValues *values = plait_aggregate_values_settle (
      &((Prepared *) keyed->prepared)->values, &self->plan.aggregates, keyed->batch);
  g_autoptr (PlaitBatch) kept = fail_records (self, keyed, values, output);
  g_autofree guint *partitions = self->running != NULL ? g_new (guint, keyed->batch->n_records)
                                                       : NULL;
  Intake intake = { keyed, values, partitions, kept, 0, 0 };

  if (kept == NULL)
    return TRUE;

  if (partitions != NULL)
    plait_running_keys_find (self->running, keyed->keys, partitions);
  if (partitions != NULL && !self->is_holding && !send_at_once (self, &intake, error))
    return FALSE;
  return intake.n_sent == kept->n_records || hold_rest (self, &intake, error);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader reader = {
    .make_keys = make_keys,
    .prepare = prepare_batch,
    .free_prepared = prepared_free,
    .collect = collect_batch,
  };
  Windowing *self = state;
  const PlaitWorkspace *workspace = plait_stage_request_workspace (stage);
  gboolean is_planned = plait_window_plan_init (&self->plan, stage, error);

  self->stage = stage;
  self->input = plait_keyed_input_new (stage, 0, "by", &reader, self);
  self->keys = plait_sort_keys_new (stage, self->input, "order_by");
  plait_sort_keys_read_dates (self->keys);
  self->fields = plait_window_fields_new (stage, &self->plan);
  self->running = plait_running_keys_new (stage, &self->plan);
  self->records = plait_spool_new (plait_stage_get_budget (stage));
  self->results = plait_held_results_new (workspace, plait_window_plan_count_parts (&self->plan));
  self->walk = plait_window_walk_new (workspace, &self->plan, self->results);
  return is_planned;
}

static void
derive_columns (PlaitColumnFlow *flow)
{
  flow->outputs[0] = plait_window_fields_derive (((const Windowing *) flow->state)->fields,
                                                 flow->inputs[0]);
  flow->fails_input_rows = TRUE;
}

static PlaitStep
begin (Windowing *self, PlaitStage *stage, GError **error)
{
  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  plait_sort_keys_fit (self->keys, stage);
  plait_aggregates_fit (&self->plan.aggregates, stage);
  plait_window_fields_fit (self->fields, stage);
  return PLAIT_STEP_DONE;
}

static PlaitStep
read_input (Windowing *self, PlaitStage *stage, GError **error)
{
  PlaitStep outcome = plait_keyed_input_read (self->input, stage, error);

  if (outcome == PLAIT_STEP_DONE)
    plait_aggregates_warn (&self->plan.aggregates, stage);
  if (outcome == PLAIT_STEP_DONE && plait_spool_get_n_records (self->records) > 0)
    plait_sort_keys_warn (self->keys, stage);
  if (outcome == PLAIT_STEP_DONE)
    g_clear_pointer (&self->running, plait_running_keys_free);
  return outcome;
}

static PlaitStep
find_results (Windowing *self, PlaitStage *stage, GError **error)
{
  PlaitStep outcome = plait_window_walk_step (self->walk, stage);

  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  g_clear_pointer (&self->walk, plait_window_walk_free);
  plait_stage_submit_task (stage, plait_held_results_sort, self->results,
                           plait_spool_get_n_bytes (self->records));
  return PLAIT_STEP_DONE;
}

static PlaitStep
await_order (Windowing *self, PlaitStage *stage, GError **error)
{
  return plait_stage_settle (stage);
}

static PlaitStep
send_held (Windowing *self, PlaitStage *stage, GError **error)
{
  if (self->unsent == NULL && plait_spool_is_drained (self->records))
    return PLAIT_STEP_DONE;

  g_autoptr (PlaitBatch) batch = self->unsent != NULL ? g_steal_pointer (&self->unsent)
                                                      : plait_spool_take (self->records, error);
  g_autoptr (GString) results = g_string_new (NULL);
  guint count = 0;

  if (batch == NULL)
    return PLAIT_STEP_FAILED;

  for (; count < batch->n_records && results->len < SENT_RESULT_BYTES; count++)
    if (!plait_held_results_read (self->results, results, error))
      return PLAIT_STEP_FAILED;

  g_autoptr (PlaitBatch) sent = plait_batch_slice (batch, 0, count);

  if (count < batch->n_records)
    self->unsent = plait_batch_slice (batch, count, batch->n_records - count);
  plait_window_fields_send (self->fields, stage, sent, g_steal_pointer (&results));
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  static PlaitStep (*const phases[]) (Windowing *, PlaitStage *,
                                      GError **) = { begin, read_input, find_results, await_order,
                                                     send_held };
  Windowing *self = state;

  return PLAIT_STEP_THROUGH (phases, &self->phase, self, stage, error);
}

static void
clear (gpointer state)
{
  Windowing *self = state;

  g_clear_pointer (&self->unsent, plait_batch_unref);
  g_clear_pointer (&self->walk, plait_window_walk_free);
  plait_held_results_free (self->results);
  plait_spool_unref (self->records);
  g_clear_pointer (&self->running, plait_running_keys_free);
  plait_window_fields_free (self->fields);
  plait_sort_keys_free (self->keys);
  plait_keyed_input_free (self->input);
  plait_window_plan_clear (&self->plan);
}

const PlaitBehaviour plait_window_behaviour = { sizeof (Windowing), start, step, clear,
                                                derive_columns };
