/* A chore is work done on another thread for a widget, which hears of it on the UI thread. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  /* Runs on another thread. It returns NULL only with an error. */
  gpointer (*work) (gpointer input, GCancellable *cancellable, GError **error);

  /* Takes over @result, which is NULL after an error. It is not called for a stopped chore. */
  void (*done) (gpointer owner, gpointer result, const GError *error);

  GDestroyNotify free_input;
  GDestroyNotify free_result;
} PlaitChoreType;

/* Takes over @input. @slot is a field of @owner that is set while the chore is under way; one that
 * is there already is stopped. The owner must stop its chores before it goes. */
void
plait_chore_start (GCancellable **slot, const PlaitChoreType *type, gpointer input, gpointer owner);
void plait_chore_stop (GCancellable **slot);
