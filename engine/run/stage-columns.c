/* The columns on a stage's ports. */
#include "engine/run/stage-private.h"

PlaitColumns *
plait_stage_dup_input_columns (PlaitStage *stage, guint input)
{
  PlaitInlet *inlet = &stage->inlets[input];
  PlaitColumns *all = NULL;

  if (inlet->united != NULL)
    return plait_columns_ref (inlet->united);

  for (guint i = 0; i < inlet->queues->len; i++)
    {
      const PlaitQueue *queue = inlet->queues->pdata[i];
      PlaitColumns *columns = queue->producer->outlets[queue->port].columns;
      g_autoptr (PlaitColumns) so_far = all;

      all = i == 0 ? plait_columns_ref (columns) : plait_columns_union (so_far, columns);
    }

  inlet->united = plait_columns_ref (all);
  return all;
}

static void
note_new_columns (PlaitStage *stage)
{
  stage->has_new_columns = TRUE;
  for (guint input = 0; input < stage->n_inlets; input++)
    g_clear_pointer (&stage->inlets[input].united, plait_columns_unref);
}

PlaitColumns *
plait_stage_get_columns (const PlaitStage *stage, guint port)
{
  return stage->outlets[port].columns;
}

static void
set_outlet_columns (PlaitOutlet *outlet, PlaitColumns *columns)
{
  PlaitColumns *old = outlet->columns;

  outlet->columns = plait_columns_ref (columns);
  plait_columns_unref (old);
  for (guint i = 0; i < outlet->queues->len; i++)
    note_new_columns (((PlaitQueue *) outlet->queues->pdata[i])->consumer);
}

/* A source's records fail in the shape that it gave them, as does one that lacks a required field.
 */
static gboolean
fails_own_records (const PlaitStage *stage)
{
  return stage->n_main_outlets > 0 &&
         (stage->n_inlets == 0 || stage->policy.required_fields != NULL);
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

  if (stage->policy.required_fields == NULL && !fails_own_records (stage))
    return g_steal_pointer (&all);

  PlaitTypes types = fails_own_records (stage) && port == stage->n_main_outlets
                         ? plait_columns_get_types (stage->outlets[0].columns)
                         : PLAIT_NO_TYPES;
  g_autoptr (PlaitColumns) own = plait_columns_new_of_types (types);

  return is_first ? g_steal_pointer (&own) : plait_columns_union (all, own);
}

/* Returns the types of failures that are explained, which hold a record that has @columns. */
static PlaitColumns *
wrap_columns (const PlaitColumns *columns)
{
  PlaitTypes types = plait_columns_get_types (columns);
  g_autoptr (GString) shape = g_string_new ("{\"record\":");

  plait_append (shape, types.shape);
  types.shape = plait_span_of_string (g_string_append_c (shape, '}'));
  return plait_columns_new_of_types (types);
}

static void
update_fail_port (PlaitStage *stage, guint port)
{
  g_autoptr (PlaitColumns) plain = dup_fail_port_columns (stage, port);
  g_autoptr (PlaitColumns) explained = stage->policy.explains_failures ? wrap_columns (plain)
                                                                       : NULL;

  set_outlet_columns (&stage->outlets[port], explained != NULL ? explained : plain);
}

void
plait_stage_set_columns (PlaitStage *stage, guint port, PlaitColumns *columns)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_ANY) && port < stage->n_outlets);

  if (port == 0 && stage->policy.required_fields != NULL)
    plait_columns_fit_paths (columns, stage->policy.required_fields);

  set_outlet_columns (&stage->outlets[port], columns);
  if (port == 0 && stage->n_outlets > stage->n_main_outlets && fails_own_records (stage))
    update_fail_port (stage, stage->n_main_outlets);
}

void
plait_stage_set_failure_columns (PlaitStage *stage, guint input, PlaitColumns *columns)
{
  if (stage->n_outlets == stage->n_main_outlets)
    return;

  g_hash_table_insert (stage->failure_columns, GUINT_TO_POINTER (input),
                       plait_columns_ref (columns));
  update_fail_port (stage, plait_stage_find_fail_port (stage, input));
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
                           stage->n_main_outlets, outputs,         FALSE,
                           stage->state };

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
