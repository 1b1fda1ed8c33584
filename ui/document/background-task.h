/* A background task is work done on another thread for a widget, which hears of it on the UI
 * thread. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  /* Runs on another thread. It returns NULL only with an error. */
  gpointer (*work) (gpointer input, GCancellable *cancellable, GError **error);

  /* Takes over @result, which is NULL after an error. It is not called for a stopped background
   * task. */
  void (*done) (gpointer owner, gpointer result, const GError *error);

  GDestroyNotify free_input;
  GDestroyNotify free_result;
} PlaitBackgroundTaskType;

/* Takes over @input. @slot is a field of @owner that is set while the background task is under way;
 * one that is there already is stopped. The owner must stop its background tasks before it goes. */
void plait_background_task_start (GCancellable **slot,
                                  const PlaitBackgroundTaskType *type,
                                  gpointer input,
                                  gpointer owner);
void plait_background_task_stop (GCancellable **slot);
