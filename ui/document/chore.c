#include "ui/document/chore.h"

typedef struct
{
  const PlaitChoreType *type;
  gpointer input;
  gpointer owner;
  GCancellable **slot;
} Chore;

static void
work_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Chore *chore = task_data;
  GError *error = NULL;
  gpointer result = chore->type->work (chore->input, cancellable, &error);

  chore->type->free_input (chore->input);
  if (result != NULL)
    g_task_return_pointer (task, result, chore->type->free_result);
  else
    g_task_return_error (task, error);
}

static void
on_worked (GObject *source, GAsyncResult *task, gpointer user_data)
{
  Chore *chore = user_data;
  g_autoptr (GError) error = NULL;
  gpointer result;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (task))))
    return;

  result = g_task_propagate_pointer (G_TASK (task), &error);
  g_clear_object (chore->slot);
  chore->type->done (chore->owner, result, error);
}

void
plait_chore_start (GCancellable **slot, const PlaitChoreType *type, gpointer input, gpointer owner)
{
  Chore *chore = g_new (Chore, 1);
  g_autoptr (GTask) task = NULL;

  plait_chore_stop (slot);
  *slot = g_cancellable_new ();
  *chore = (Chore){ type, input, owner, slot };

  task = g_task_new (NULL, *slot, on_worked, chore);
  g_task_set_task_data (task, chore, g_free);
  g_task_run_in_thread (task, work_in_thread);
}

void
plait_chore_stop (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}
