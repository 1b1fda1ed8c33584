/* Frees data on another thread. The last reference to a preview, or to anything that shows
 * it, may free gigabytes, which the UI thread must not wait for. */
#pragma once

#include <glib.h>

/* @data may be NULL. */
void plait_discard (gpointer data, GDestroyNotify destroy);

/* As g_clear_pointer(). */
#define plait_discard_pointer(pointer, destroy)                                                    \
  plait_discard (g_steal_pointer (pointer), (GDestroyNotify) (destroy))
