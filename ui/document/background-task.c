#include "ui/document/background-task.h"

typedef struct
{
  const PlaitBackgroundTaskType *type;
  gpointer input;
  gpointer owner;
  GCancellable **slot;
} Work;

static void
work_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  Work *work = task_data;
  GError *error = NULL;
  gpointer result = work->type->work (work->input, cancellable, &error);

  if (work->type->free_input != NULL)
    work->type->free_input (work->input);

  if (error == NULL)
    g_task_return_pointer (task, result, work->type->free_result);
  else
    g_task_return_error (task, error);
}

static void
on_worked (GObject *source, GAsyncResult *task, gpointer user_data)
{
  Work *work = user_data;
  g_autoptr (GError) error = NULL;
  gpointer result;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (task))))
    return;

  result = g_task_propagate_pointer (G_TASK (task), &error);
  g_clear_object (work->slot);
  work->type->done (work->owner, result, error);
}

void
plait_background_task_start (GCancellable **slot,
                             const PlaitBackgroundTaskType *type,
                             gpointer input,
                             gpointer owner)
{
  Work *work = g_new (Work, 1);
  g_autoptr (GTask) task = NULL;

  plait_background_task_stop (slot);
  *slot = g_cancellable_new ();
  *work = (Work){ type, input, owner, slot };

  task = g_task_new (NULL, *slot, on_worked, work);
  g_task_set_task_data (task, work, g_free);
  g_task_run_in_thread (task, work_in_thread);
}

void
plait_background_task_stop (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}
