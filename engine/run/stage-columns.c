/* The columns on a stage's ports. */
#include "engine/run/stage-private.h"

PlaitColumns *
plait_stage_dup_input_columns (PlaitStage *stage, guint input)
{
  const PlaitInlet *inlet = &stage->inlets[input];
  PlaitColumns *all = NULL;

  for (guint i = 0; i < inlet->queues->len; i++)
    {
      const PlaitQueue *queue = inlet->queues->pdata[i];
      PlaitColumns *columns = queue->producer->outlets[queue->port].columns;
      g_autoptr (PlaitColumns) so_far = all;

      all = i == 0 ? plait_columns_ref (columns) : plait_columns_union (so_far, columns);
    }

  return all;
}

PlaitColumns *
plait_stage_get_columns (const PlaitStage *stage, guint port)
{
  return stage->outlets[port].columns;
}

void
plait_stage_set_columns (PlaitStage *stage, guint port, PlaitColumns *columns)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_ANY) && port < stage->n_outlets);

  PlaitOutlet *outlet = &stage->outlets[port];
  PlaitColumns *old = outlet->columns;

  if (port == 0 && stage->policy.required_fields != NULL)
    plait_columns_fit_paths (columns, stage->policy.required_fields);

  outlet->columns = plait_columns_ref (columns);
  plait_columns_unref (old);
  for (guint i = 0; i < outlet->queues->len; i++)
    ((PlaitQueue *) outlet->queues->pdata[i])->consumer->has_new_columns = TRUE;
}

/* The columns of those failed records that leave by @port. */
static PlaitColumns *
dup_fail_port_columns (PlaitStage *stage, guint port)
{
  g_autoptr (PlaitColumns) all = NULL;
  gboolean is_first = TRUE;

  for (guint input = 0; input < stage->n_inlets; input++)
    {
      gpointer columns = NULL;

      if (plait_stage_find_fail_port (stage, input) != port ||
          !g_hash_table_lookup_extended (stage->failure_columns, GUINT_TO_POINTER (input), NULL,
                                         &columns))
        continue;

      g_autoptr (PlaitColumns) so_far = all;

      all = is_first ? plait_columns_ref (columns) : plait_columns_union (so_far, columns);
      is_first = FALSE;
    }

  /* A record that lacks a required field fails in the shape that the node gave it. */
  if (stage->policy.required_fields != NULL)
    return plait_columns_union (all, NULL);
  return g_steal_pointer (&all);
}

void
plait_stage_set_failure_columns (PlaitStage *stage, guint input, PlaitColumns *columns)
{
  if (stage->n_outlets == stage->n_main_outlets || stage->policy.explains_failures)
    return;

  g_hash_table_insert (stage->failure_columns, GUINT_TO_POINTER (input),
                       plait_columns_ref (columns));

  guint port = plait_stage_find_fail_port (stage, input);
  g_autoptr (PlaitColumns) all = dup_fail_port_columns (stage, port);

  plait_stage_set_columns (stage, port, all);
}

void
plait_column_flow_keep (PlaitColumnFlow *flow)
{
  for (guint port = 0; flow->n_inputs > 0 && port < flow->n_outputs; port++)
    flow->outputs[port] = plait_columns_ref (flow->inputs[0]);
  flow->fails_input_rows = flow->n_inputs > 0;
}

void
plait_stage_update_columns (PlaitStage *stage)
{
  if (stage->derive_columns == NULL || !stage->has_new_columns)
    return;

  g_autofree PlaitColumns **inputs = g_new (PlaitColumns *, stage->n_inlets);
  g_autofree PlaitColumns **outputs = g_new0 (PlaitColumns *, stage->n_main_outlets);
  PlaitColumnFlow flow = { &stage->node->config,  stage->n_inlets, inputs,
                           stage->n_main_outlets, outputs,         FALSE };

  stage->has_new_columns = FALSE;
  for (guint input = 0; input < stage->n_inlets; input++)
    inputs[input] = plait_stage_dup_input_columns (stage, input);

  stage->derive_columns (&flow);
  if (flow.fails_input_rows)
    plait_stage_set_failure_columns (stage, 0, inputs[0]);

  for (guint port = 0; port < stage->n_main_outlets; port++)
    {
      plait_stage_set_columns (stage, port, outputs[port]);
      plait_columns_unref (outputs[port]);
    }
  for (guint input = 0; input < stage->n_inlets; input++)
    plait_columns_unref (inputs[input]);
}
