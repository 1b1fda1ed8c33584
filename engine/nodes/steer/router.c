#include "engine/nodes/steer/router.h"

#include "engine/nodes/common/stage-expression.h"
#include "engine/run/steps.h"

gboolean
plait_router_add (PlaitRouter *router, PlaitStage *stage, const PlaitConfig *config, GError **error)
{
  PlaitExpression *condition = NULL;

  if (!plait_stage_compile (stage, config, "where", &condition, error))
    return FALSE;

  if (router->conditions == NULL)
    router->conditions = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_expression_free);
  g_ptr_array_add (router->conditions, condition);
  return TRUE;
}

/* All of a record's ports are found before it goes to any, so one that fails goes to none. */
static gboolean
find_ports (const PlaitRouter *router, PlaitEvaluator *evaluator, GArray *ports, GError **error)
{
  guint n_ports = 0;

  plait_condition_index_find (router->index, evaluator, ports);
  for (guint i = 0; i < ports->len && *error == NULL && (n_ports == 0 || router->takes_all); i++)
    {
      guint port = g_array_index (ports, guint, i);
      const PlaitExpression *condition = g_ptr_array_index (router->conditions, port);

      if (condition == NULL || plait_expression_holds (condition, evaluator, error))
        g_array_index (ports, guint, n_ports++) = port;
    }

  g_array_set_size (ports, n_ports);
  if (n_ports == 0)
    g_array_append_val (ports, router->conditions->len);
  return *error == NULL;
}

/* Conditions that the index skips must still see records, or they would warn of unseen fields. */
static void
observe (GPtrArray *conditions, PlaitEvaluator *evaluator)
{
  for (guint i = conditions->len; i-- > 0;)
    if (conditions->pdata[i] == NULL || plait_expression_observe (conditions->pdata[i], evaluator))
      g_ptr_array_remove_index_fast (conditions, i);
}

static guint
route_batch (gconstpointer state,
             PlaitBatch *batch,
             guint64 number,
             guint first,
             PlaitOutput *output)
{
  const PlaitRouter *router = state;
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  g_autoptr (GArray) ports = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) unobserved = g_ptr_array_new ();

  plait_evaluator_set_in_turn (evaluator, plait_output_is_in_turn (output));
  g_ptr_array_extend (unobserved, router->conditions, NULL, NULL);
  for (guint i = first; i < batch->n_records; i++)
    {
      PlaitSpan record = plait_batch_get (batch, i);
      g_autoptr (GError) error = NULL;

      plait_evaluator_set_record (evaluator, record);
      observe (unobserved, evaluator);
      if (!find_ports (router, evaluator, ports, &error))
        {
          if (plait_error_puts_off (error))
            return i;

          plait_output_cite (output, 0, number + i);
          plait_output_fail_expression (output, record, error);
          continue;
        }

      for (guint j = 0; j < ports->len; j++)
        {
          plait_output_cite (output, 0, number + i);
          plait_output_add (output, g_array_index (ports, guint, j), record);
        }

      /* A record may go to every route. */
      if (ports->len > 1 && plait_output_is_full (output))
        return i + 1;
    }

  return batch->n_records;
}

PlaitStep
plait_router_step (PlaitStage *stage, gpointer state, GError **error)
{
  PlaitRouter *router = state;

  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  if (router->index == NULL)
    {
      for (guint i = 0; i < router->conditions->len; i++)
        plait_stage_fit_expression (stage, g_ptr_array_index (router->conditions, i));
      router->index = plait_condition_index_new (router->conditions);
    }

  PlaitStep step = plait_stage_map (stage, 0, route_batch, router);

  for (guint i = 0; step == PLAIT_STEP_DONE && i < router->conditions->len; i++)
    plait_stage_warn_of_expression (stage, g_ptr_array_index (router->conditions, i));
  return step;
}

void
plait_router_clear (gpointer state)
{
  PlaitRouter *router = state;

  g_clear_pointer (&router->index, plait_condition_index_free);
  g_clear_pointer (&router->conditions, g_ptr_array_unref);
}
