#include "engine/io/target.h"

void
plait_target_free (PlaitTarget *target)
{
  target->type->free (target);
}

gboolean
plait_target_prepare_all (GPtrArray *targets, GError **error)
{
  for (guint i = 0; i < targets->len; i++)
    if (!PLAIT_TARGET (targets->pdata[i])->type->prepare (targets->pdata[i], error))
      return FALSE;
  return TRUE;
}

gboolean
plait_target_commit_all (GPtrArray *targets, GError **error)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  GError *fault = NULL;
  guint n_undoable = 0;

  /* Those that could not be undone go last, when least is left to go wrong. */
  for (guint i = 0; i < targets->len; i++)
    {
      PlaitTarget *target = targets->pdata[i];
      gboolean can_undo;

      if (!target->type->begin_commit (target, &can_undo, error))
        return FALSE;
      g_ptr_array_insert (order, can_undo ? (int) n_undoable++ : -1, target);
    }

  for (guint i = 0; i < order->len; i++)
    if (!PLAIT_TARGET (order->pdata[i])->type->commit (order->pdata[i], &fault))
      {
        plait_target_abort_all (targets, &fault);
        g_propagate_error (error, fault);
        return FALSE;
      }

  for (guint i = 0; i < order->len; i++)
    PLAIT_TARGET (order->pdata[i])->type->sync (order->pdata[i]);
  return TRUE;
}

void
plait_target_abort_all (GPtrArray *targets, GError **error)
{
  g_return_if_fail (error != NULL && *error != NULL);

  for (guint i = 0; i < targets->len; i++)
    PLAIT_TARGET (targets->pdata[i])->type->abort (targets->pdata[i], error);
}
