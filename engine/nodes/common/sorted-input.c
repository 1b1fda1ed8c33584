/* Jobs make a sort key for each record, one job sorts each run, and further jobs walk the result.
 */
#include "engine/nodes/common/sorted-input.h"

#include "engine/run/steps.h"

struct _PlaitSortedInput
{
  PlaitKeyedInput *keyed;
  PlaitSortKeys *keys;
  PlaitSortedWalk walk;
  GArray *gaps;
  gboolean is_full; /* The sorter's memory is. */
  guint phase;
};

static PlaitSpanList *
make_keys (gconstpointer state, const PlaitBatch *batch)
{
  return plait_sort_keys_make (((const PlaitSortedInput *) state)->keys, batch);
}

static void
hold_batch (PlaitSortedInput *input, PlaitBatch *batch, const PlaitSpanList *keys)
{
  input->walk.n_records += batch->n_records;
  input->walk.n_bytes += plait_batch_get_lines (batch).len;
  input->is_full |= !plait_sorter_add_batch (input->walk.sorter, batch, keys);
}

static void
hold_all_but (PlaitSortedInput *input,
              const PlaitKeyedBatch *keyed,
              guint n_failed,
              PlaitOutput *output)
{
  g_autoptr (PlaitBatchBuilder) kept = plait_batch_builder_new (0);
  g_autoptr (PlaitSpanList) keys = plait_span_list_new (keyed->batch->n_records - n_failed);

  for (guint i = 0; i < keyed->batch->n_records; i++)
    {
      guint64 n_held = input->walk.n_records + kept->n_records;

      if (!plait_span_is_absent (keyed->keys->items[i]))
        {
          plait_batch_builder_add (kept, plait_batch_get (keyed->batch, i));
          plait_append (keys->bytes, keyed->keys->items[i]);
          plait_span_list_end_item (keys);
          continue;
        }

      if (plait_output_is_traced (output))
        g_array_append_val (input->gaps, n_held);
      plait_output_cite (output, 0, keyed->first + i);
      plait_sort_keys_fail (input->keys, plait_batch_get (keyed->batch, i), output);
    }

  g_autoptr (PlaitBatch) batch = plait_batch_builder_finish (kept);

  if (batch != NULL)
    hold_batch (input, batch, keys);
}

static gboolean
hold (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  PlaitSortedInput *input = state;
  guint n_failed = 0;

  for (guint i = 0; i < keyed->batch->n_records; i++)
    n_failed += plait_span_is_absent (keyed->keys->items[i]);

  if (n_failed == 0)
    hold_batch (input, keyed->batch, keyed->keys);
  else
    hold_all_but (input, keyed, n_failed, output);
  return TRUE;
}

PlaitSortedInput *
plait_sorted_input_new (PlaitStage *stage,
                        const char *by,
                        const char *order,
                        PlaitSortedFunc func,
                        gconstpointer state)
{
  static const PlaitKeyedReader reader = { .make_keys = make_keys, .collect = hold };
  PlaitSortedInput *input = g_new0 (PlaitSortedInput, 1);

  input->keyed = plait_keyed_input_new (stage, 0, by, &reader, input);
  input->keys = plait_sort_keys_new (stage, by != NULL ? input->keyed : NULL, order);
  input->gaps = g_array_new (FALSE, FALSE, sizeof (guint64));
  input->walk = (PlaitSortedWalk){
    .sorter = plait_sorter_new (plait_stage_request_workspace (stage), by != NULL),
    .has_partitions = by != NULL,
    .gaps = input->gaps,
    .func = func,
    .state = state,
  };
  return input;
}

void
plait_sorted_input_free (PlaitSortedInput *input)
{
  plait_sorter_free (input->walk.sorter);
  g_array_unref (input->gaps);
  plait_sort_keys_free (input->keys);
  plait_keyed_input_free (input->keyed);
  g_free (input);
}

static PlaitStep
begin (PlaitSortedInput *input, PlaitStage *stage, GError **error)
{
  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  plait_sort_keys_fit (input->keys, stage);
  return PLAIT_STEP_DONE;
}

static gboolean
spill_run (gpointer sorter, GError **error)
{
  return plait_sorter_spill (sorter, error);
}

static PlaitStep
read_records (PlaitSortedInput *input, PlaitStage *stage, GError **error)
{
  if (input->is_full && plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;

  /* Later jobs are collected after this one, so it has the sorter to itself. */
  if (input->is_full)
    {
      plait_stage_submit_task (stage, spill_run, input->walk.sorter, input->walk.n_bytes);
      input->is_full = FALSE;
      return PLAIT_STEP_AGAIN;
    }

  PlaitStep reading = plait_keyed_input_read (input->keyed, stage, error);

  if (reading == PLAIT_STEP_DONE && input->walk.n_records > 0)
    plait_sort_keys_warn (input->keys, stage);
  return reading;
}

static PlaitStep
walk_records (PlaitSortedInput *input, PlaitStage *stage, GError **error)
{
  return plait_sorted_walk_step (&input->walk, stage);
}

PlaitStep
plait_sorted_input_step (PlaitSortedInput *input, PlaitStage *stage, GError **error)
{
  static PlaitStep (*const phases[]) (PlaitSortedInput *, PlaitStage *,
                                      GError **) = { begin, read_records, walk_records };

  return PLAIT_STEP_THROUGH (phases, &input->phase, input, stage, error);
}
