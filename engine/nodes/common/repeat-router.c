#include "engine/nodes/common/repeat-router.h"

static void
send (PlaitRepeatRouter *router, const PlaitBatch *batch, PlaitOutput *output)
{
  for (guint i = 0; i < batch->n_records; i++, router->n_sent++)
    {
      gboolean repeats = plait_repeats_is_repeat (router->repeats, router->n_sent);

      plait_output_cite (output, 0, router->n_sent);
      plait_output_add (output, repeats ? 1 : 0, plait_batch_get (batch, i));
    }
}

static gboolean
send_or_hold (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  PlaitRepeatRouter *router = state;

  if (!plait_repeats_add (router->repeats, keyed->keys->items, keyed->batch->n_records, error))
    return FALSE;
  if (!plait_repeats_keeps_up (router->repeats))
    return plait_spool_append (router->held, keyed->batch, error);

  send (router, keyed->batch, output);
  return TRUE;
}

void
plait_repeat_router_init (PlaitRepeatRouter *router,
                          PlaitStage *stage,
                          PlaitRowKeysFlags flags,
                          PlaitRepeats *repeats)
{
  router->reader = (PlaitKeyedReader){ .flags = flags, .collect = send_or_hold };
  router->input = plait_keyed_input_new (stage, 0, "by", &router->reader, router);
  router->repeats = repeats;
  router->held = plait_spool_new (plait_stage_get_budget (stage));
}

PlaitStep
plait_repeat_router_step (PlaitStage *stage, gpointer state, GError **error)
{
  PlaitRepeatRouter *router = state;
  PlaitStep outcome = plait_keyed_input_read (router->input, stage, error);

  if (outcome == PLAIT_STEP_DONE)
    outcome = plait_repeats_settle (router->repeats, stage, error);
  if (outcome != PLAIT_STEP_DONE || plait_spool_is_drained (router->held))
    return outcome;

  g_autoptr (PlaitBatch) batch = plait_spool_take (router->held, error);

  if (batch == NULL)
    return PLAIT_STEP_FAILED;

  send (router, batch, plait_stage_get_output (stage));
  return PLAIT_STEP_AGAIN;
}

void
plait_repeat_router_clear (gpointer state)
{
  PlaitRepeatRouter *router = state;

  plait_keyed_input_free (router->input);
  plait_repeats_free (router->repeats);
  plait_spool_unref (router->held);
}
