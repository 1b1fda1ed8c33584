/* The threads of a run. The scheduler's own thread is one of them: it helps whenever it has nothing
 * else to do, so N threads keep N processors busy and no more. */
#pragma once

#include "engine/run/stage.h"

typedef struct
{
  const PlaitJobType *type; /* NULL for output that a step made itself. */
  gpointer data;
  PlaitOutput *output;
  gsize bytes;
  GThread *home; /* NULL, or the thread that made its input, and has that in its cache. */
  gboolean is_in_english;

  /* The work sets these, and then @is_worked. Until then only the thread that works may look. */
  gboolean has_more;
  gint64 microseconds;
  gint is_worked; /* Atomic. */
} PlaitJob;

typedef struct _PlaitPool PlaitPool;

/* @cancellable must outlive it, and is the current one on each of its own threads. */
PlaitPool *plait_pool_new (guint n_threads, GCancellable *cancellable, GError **error);

/* Waits for the work under way, and forgets the rest. Jobs always belong to their stage. */
void plait_pool_free (PlaitPool *pool);

void plait_pool_push (PlaitPool *pool, PlaitJob *job);

/* Works one waiting job on this thread; FALSE if none waits. */
gboolean plait_pool_help (PlaitPool *pool);

gboolean plait_pool_is_idle (PlaitPool *pool);

/* Becomes readable when another thread has worked a job, until it is acknowledged. */
int plait_pool_get_fd (PlaitPool *pool);
void plait_pool_acknowledge (PlaitPool *pool);

/* Works @job on this thread. */
void plait_job_work (PlaitJob *job);
