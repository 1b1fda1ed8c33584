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
static void
route_record (const PlaitRouter *router,
              PlaitEvaluator *evaluator,
              PlaitSpan record,
              guint64 number,
              guint *ports,
              PlaitOutput *output)
{
  g_autoptr (GError) error = NULL;
  guint n_ports = 0;

  for (guint i = 0; i < router->conditions->len && error == NULL; i++)
    {
      const PlaitExpression *condition = g_ptr_array_index (router->conditions, i);

      if (n_ports > 0 && !router->takes_all)
        {
          if (condition != NULL)
            plait_expression_observe (condition, record, PLAIT_ABSENT);
        }
      else if (condition == NULL ||
               plait_expression_holds (condition, evaluator, record, PLAIT_ABSENT, &error))
        ports[n_ports++] = i;
    }

  if (error != NULL)
    {
      plait_output_cite (output, 0, number);
      plait_output_fail_expression (output, record, error);
      return;
    }

  if (n_ports == 0)
    ports[n_ports++] = router->conditions->len;
  for (guint i = 0; i < n_ports; i++)
    {
      plait_output_cite (output, 0, number);
      plait_output_add (output, ports[i], record);
    }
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
  g_autofree guint *ports = g_new (guint, router->conditions->len + 1);

  for (guint i = first; i < batch->n_records; i++)
    route_record (router, evaluator, plait_batch_get (batch, i), number + i, ports, output);
  return batch->n_records;
}

PlaitStep
plait_router_step (PlaitStage *stage, gpointer state, GError **error)
{
  const PlaitRouter *router = state;

  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  plait_stage_pass_columns (stage);

  PlaitStep step = plait_stage_map (stage, 0, route_batch, router);

  for (guint i = 0; step == PLAIT_STEP_DONE && i < router->conditions->len; i++)
    plait_stage_warn_of_expression (stage, g_ptr_array_index (router->conditions, i));
  return step;
}

void
plait_router_clear (gpointer state)
{
  PlaitRouter *router = state;

  g_clear_pointer (&router->conditions, g_ptr_array_unref);
}
