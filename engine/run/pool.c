#include "engine/run/pool.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <unistd.h>

#include "engine/base/english.h"

struct _PlaitPool
{
  GAsyncQueue *waiting; /* Jobs, or the pool itself to tell a thread to stop. */
  GPtrArray *threads;
  gint n_unworked; /* Atomic. */
  int wakeup[2];
};

void
plait_job_work (PlaitJob *job)
{
  gint64 start = g_get_monotonic_time ();
  locale_t language = plait_english_begin (job->is_in_english);

  job->has_more = job->type->work (job->data, job->output);
  plait_english_end (language);
  job->microseconds = g_get_monotonic_time () - start;
  g_atomic_int_set (&job->is_worked, TRUE);
}

static gpointer
work_until_stopped (gpointer data)
{
  PlaitPool *pool = data;
  gpointer job;

  while ((job = g_async_queue_pop (pool->waiting)) != pool)
    {
      plait_job_work (job);
      g_atomic_int_add (&pool->n_unworked, -1);

      /* It can only fail by being full, and the scheduler then wakes anyway. */
      G_GNUC_UNUSED gssize written = write (pool->wakeup[1], "", 1);
    }

  return NULL;
}

PlaitPool *
plait_pool_new (guint n_threads, GError **error)
{
  g_autofree PlaitPool *pool = g_new0 (PlaitPool, 1);

  if (!g_unix_open_pipe (pool->wakeup, FD_CLOEXEC, error))
    return NULL;

  g_unix_set_fd_nonblocking (pool->wakeup[0], TRUE, NULL);
  g_unix_set_fd_nonblocking (pool->wakeup[1], TRUE, NULL);
  pool->waiting = g_async_queue_new ();
  pool->threads = g_ptr_array_new ();

  /* Fewer threads than were asked for give the same result. */
  for (guint i = 1; i < n_threads; i++)
    {
      GThread *thread = g_thread_try_new ("plait-job", work_until_stopped, pool, NULL);

      if (thread == NULL)
        break;
      g_ptr_array_add (pool->threads, thread);
    }

  return g_steal_pointer (&pool);
}

void
plait_pool_free (PlaitPool *pool)
{
  for (guint i = 0; i < pool->threads->len; i++)
    g_async_queue_push_front (pool->waiting, pool);
  for (guint i = 0; i < pool->threads->len; i++)
    g_thread_join (pool->threads->pdata[i]);

  g_ptr_array_unref (pool->threads);
  g_async_queue_unref (pool->waiting);
  close (pool->wakeup[0]);
  close (pool->wakeup[1]);
  g_free (pool);
}

void
plait_pool_push (PlaitPool *pool, PlaitJob *job)
{
  g_atomic_int_inc (&pool->n_unworked);
  g_async_queue_push (pool->waiting, job);
}

gboolean
plait_pool_help (PlaitPool *pool)
{
  PlaitJob *job = g_async_queue_try_pop (pool->waiting);

  if (job == NULL)
    return FALSE;

  plait_job_work (job);
  g_atomic_int_add (&pool->n_unworked, -1);
  return TRUE;
}

gboolean
plait_pool_is_idle (PlaitPool *pool)
{
  return g_atomic_int_get (&pool->n_unworked) == 0;
}

int
plait_pool_get_fd (PlaitPool *pool)
{
  return pool->wakeup[0];
}

void
plait_pool_acknowledge (PlaitPool *pool)
{
  char signals[256];

  while (read (pool->wakeup[0], signals, sizeof signals) == sizeof signals)
    continue;
}
