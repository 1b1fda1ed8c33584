/* Does work on another thread, and hands the result to its owner on the UI thread. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  /* Runs on another thread. It returns NULL if it sets @error. */
  gpointer (*work) (gpointer input, GCancellable *cancellable, GError **error);

  /* Takes over @result, which is NULL after an error. It is not called for a stopped task. */
  void (*done) (gpointer owner, gpointer result, const GError *error);

  GDestroyNotify free_input; /* Runs on the other thread. NULL if the input is only borrowed. */
  GDestroyNotify free_result;
} PlaitBackgroundTaskType;

/* Takes over @input. @slot is a field of @owner that is set while the task is under way; a task
 * that is there already is stopped. The owner must stop its tasks before it is freed. */
void plait_background_task_start (GCancellable **slot,
                                  const PlaitBackgroundTaskType *type,
                                  gpointer input,
                                  gpointer owner);
void plait_background_task_stop (GCancellable **slot);
