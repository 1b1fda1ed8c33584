/* Runs a library call that blocks and cannot be interrupted on a thread of its own, so that the
 * scheduler goes on. A run that has to stop leaves the thread behind. */
#pragma once

#include <glib.h>

typedef struct _PlaitBlockingCall PlaitBlockingCall;

/* Frees its @data, and returns its result, or NULL with an error. */
typedef gpointer (*PlaitBlockingFunc) (gpointer data, GError **error);

/* The thread may outlive the caller, so @data must not point to what the caller frees.
 * @free_result frees a result that is never taken. */
PlaitBlockingCall *
plait_blocking_call_start (PlaitBlockingFunc func, gpointer data, GDestroyNotify free_result);

/* Never waits. If the thread is still at work, it cleans up after itself. */
void plait_blocking_call_free (PlaitBlockingCall *call);

gboolean plait_blocking_call_is_done (PlaitBlockingCall *call);

/* Once it is done, and only once: hands over what the function gave. */
gpointer plait_blocking_call_take (PlaitBlockingCall *call, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitBlockingCall, plait_blocking_call_free)
