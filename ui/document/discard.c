#include "ui/document/discard.h"

typedef struct
{
  gpointer data;
  GDestroyNotify destroy;
} Discarded;

static void
destroy_in_thread (gpointer task, gpointer user_data)
{
  g_autofree Discarded *discarded = task;

  discarded->destroy (discarded->data);
}

void
plait_discard (gpointer data, GDestroyNotify destroy)
{
  static GThreadPool *pool;

  if (data == NULL)
    return;

  if (pool == NULL)
    pool = g_thread_pool_new (destroy_in_thread, NULL, 1, FALSE, NULL);
  g_thread_pool_push (pool, g_memdup2 (&(Discarded){ data, destroy }, sizeof (Discarded)), NULL);
}
