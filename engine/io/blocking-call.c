#include "engine/io/blocking-call.h"

#include <stdatomic.h>

/* The caller and the thread each hold a reference. */
struct _PlaitBlockingCall
{
  PlaitBlockingFunc func;
  gpointer data;
  GDestroyNotify free_result;
  GThread *thread;
  atomic_bool is_done; /* Until then, the rest is the thread's. */
  gpointer result;
  GError *error;
};

static void
clear_call (gpointer data)
{
  PlaitBlockingCall *call = data;

  g_clear_pointer (&call->result, call->free_result);
  g_clear_error (&call->error);
}

static gpointer
run (gpointer data)
{
  PlaitBlockingCall *call = data;

  call->result = call->func (call->data, &call->error);
  call->is_done = TRUE;
  g_atomic_rc_box_release_full (call, clear_call);
  return NULL;
}

PlaitBlockingCall *
plait_blocking_call_start (PlaitBlockingFunc func, gpointer data, GDestroyNotify free_result)
{
  PlaitBlockingCall *call = g_atomic_rc_box_new0 (PlaitBlockingCall);

  call->func = func;
  call->data = data;
  call->free_result = free_result;
  call->thread = g_thread_new ("blocking call", run, g_atomic_rc_box_acquire (call));
  return call;
}

void
plait_blocking_call_free (PlaitBlockingCall *call)
{
  if (call->is_done)
    g_thread_join (call->thread);
  else
    g_thread_unref (call->thread);
  g_atomic_rc_box_release_full (call, clear_call);
}

gboolean
plait_blocking_call_is_done (PlaitBlockingCall *call)
{
  return call->is_done;
}

gpointer
plait_blocking_call_take (PlaitBlockingCall *call, GError **error)
{
  g_return_val_if_fail (call->is_done, NULL);

  if (call->error != NULL)
    g_propagate_error (error, g_steal_pointer (&call->error));
  return g_steal_pointer (&call->result);
}
