#include "engine/run/pool.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "engine/base/english.h"
#include "engine/base/error.h"

struct _PlaitPool
{
  GPtrArray *threads;
  GCancellable *cancellable;
  gint n_unworked; /* Atomic. */
  int wakeup;

  GMutex lock; /* For the rest. */
  GCond changed;
  GQueue waiting;
  gboolean is_stopping;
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

/* The oldest job whose input this thread made; failing that, the oldest that prefers no thread;
 * failing that, the oldest. NULL if none waits. */
static PlaitJob *
pop_job (GQueue *waiting)
{
  GThread *homes[] = { g_thread_self (), NULL };

  for (guint i = 0; i < G_N_ELEMENTS (homes); i++)
    for (GList *link = waiting->head; link != NULL; link = link->next)
      {
        PlaitJob *job = link->data;

        if (job->home != homes[i])
          continue;

        g_queue_delete_link (waiting, link);
        return job;
      }

  return g_queue_pop_head (waiting);
}

/* NULL if none waits, or with @blocks, only once the pool is stopping. */
static PlaitJob *
take_job (PlaitPool *pool, gboolean blocks)
{
  PlaitJob *job = NULL;

  g_mutex_lock (&pool->lock);
  while (!pool->is_stopping && (job = pop_job (&pool->waiting)) == NULL && blocks)
    g_cond_wait (&pool->changed, &pool->lock);
  g_mutex_unlock (&pool->lock);
  return job;
}

static gpointer
work_until_stopped (gpointer data)
{
  PlaitPool *pool = data;
  PlaitJob *job;

  g_cancellable_push_current (pool->cancellable);
  while ((job = take_job (pool, TRUE)) != NULL)
    {
      plait_job_work (job);
      g_atomic_int_add (&pool->n_unworked, -1);
      eventfd_write (pool->wakeup, 1);
    }

  g_cancellable_pop_current (pool->cancellable);
  return NULL;
}

PlaitPool *
plait_pool_new (guint n_threads, GCancellable *cancellable, GError **error)
{
  g_autofree PlaitPool *pool = g_new0 (PlaitPool, 1);

  pool->wakeup = eventfd (0, EFD_CLOEXEC | EFD_NONBLOCK);
  if (pool->wakeup < 0)
    {
      plait_set_error (error, PLAIT_ERROR_FILE, "%s", g_strerror (errno));
      return NULL;
    }

  g_mutex_init (&pool->lock);
  g_cond_init (&pool->changed);
  pool->threads = g_ptr_array_new ();
  pool->cancellable = cancellable;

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
  g_mutex_lock (&pool->lock);
  pool->is_stopping = TRUE;
  g_mutex_unlock (&pool->lock);
  g_cond_broadcast (&pool->changed);

  for (guint i = 0; i < pool->threads->len; i++)
    g_thread_join (pool->threads->pdata[i]);

  g_ptr_array_unref (pool->threads);
  g_queue_clear (&pool->waiting);
  g_cond_clear (&pool->changed);
  g_mutex_clear (&pool->lock);
  close (pool->wakeup);
  g_free (pool);
}

void
plait_pool_push (PlaitPool *pool, PlaitJob *job)
{
  g_atomic_int_inc (&pool->n_unworked);
  g_mutex_lock (&pool->lock);
  g_queue_push_tail (&pool->waiting, job);
  g_mutex_unlock (&pool->lock);
  g_cond_signal (&pool->changed);
}

gboolean
plait_pool_help (PlaitPool *pool)
{
  PlaitJob *job = take_job (pool, FALSE);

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
  return pool->wakeup;
}

void
plait_pool_acknowledge (PlaitPool *pool)
{
  eventfd_read (pool->wakeup, &(eventfd_t){ 0 });
}
