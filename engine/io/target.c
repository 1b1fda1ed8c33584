#include "engine/io/target.h"

/* A disk serves the syncs that wait together with one flush. */
#define SYNCS_AT_ONCE 16

void
plait_target_free (PlaitTarget *target)
{
  target->type->free (target);
}

typedef struct
{
  GPtrArray *targets;
  GError **errors; /* One for each. */
  int next;        /* Atomic. */
} Preparation;

static gpointer
prepare_rest (gpointer data)
{
  Preparation *preparation = data;
  guint i;

  while ((i = (guint) g_atomic_int_add (&preparation->next, 1)) < preparation->targets->len)
    {
      PlaitTarget *target = preparation->targets->pdata[i];

      target->type->prepare (target, &preparation->errors[i]);
    }

  return NULL;
}

gboolean
plait_target_prepare_all (GPtrArray *targets, GError **error)
{
  g_autofree GError **errors = g_new0 (GError *, targets->len);
  Preparation preparation = { targets, errors, 0 };
  GThread *threads[SYNCS_AT_ONCE] = { NULL };
  gboolean is_prepared = TRUE;

  for (guint i = 0; i < SYNCS_AT_ONCE && targets->len > SYNCS_AT_ONCE; i++)
    threads[i] = g_thread_try_new ("plait-sync", prepare_rest, &preparation, NULL);
  prepare_rest (&preparation);
  for (guint i = 0; i < SYNCS_AT_ONCE; i++)
    if (threads[i] != NULL)
      g_thread_join (threads[i]);

  for (guint i = 0; i < targets->len; i++)
    if (errors[i] != NULL)
      {
        g_propagate_error (is_prepared ? error : NULL, errors[i]);
        is_prepared = FALSE;
      }

  return is_prepared;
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

  g_autoptr (GHashTable) synced = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < order->len; i++)
    PLAIT_TARGET (order->pdata[i])->type->sync (order->pdata[i], synced);
  return TRUE;
}

void
plait_target_abort_all (GPtrArray *targets, GError **error)
{
  g_return_if_fail (error != NULL && *error != NULL);

  for (guint i = 0; i < targets->len; i++)
    PLAIT_TARGET (targets->pdata[i])->type->abort (targets->pdata[i], error);
}
