#include "engine/run/queue.h"

PlaitQueue *
plait_queue_new (guint capacity)
{
  PlaitQueue *queue = g_new0 (PlaitQueue, 1);

  queue->capacity = capacity;
  queue->max_bytes = G_MAXSIZE;
  return queue;
}

void
plait_queue_free (PlaitQueue *queue)
{
  plait_queue_close (queue);
  g_free (queue);
}

static void
admit (PlaitQueue *queue, PlaitBatch *batch)
{
  g_queue_push_tail (&queue->batches, plait_batch_ref (batch));
  queue->n_records += batch->n_records;
  queue->n_bytes += plait_batch_get_size (batch);
}

static gboolean
has_room (const PlaitQueue *queue)
{
  return queue->n_records < queue->capacity && queue->n_bytes < queue->max_bytes &&
         queue->overflow == NULL;
}

gboolean
plait_queue_push (PlaitQueue *queue, PlaitBatch *batch, PlaitBudget *budget, GError **error)
{
  queue->begun = TRUE;
  if (queue->closed)
    return TRUE;

  if (has_room (queue))
    {
      admit (queue, batch);
      return TRUE;
    }

  if (queue->overflow == NULL)
    queue->overflow = plait_spool_new (budget);
  return plait_spool_append (queue->overflow, batch, error);
}

void
plait_queue_close (PlaitQueue *queue)
{
  g_queue_clear_full (&queue->batches, (GDestroyNotify) plait_batch_unref);
  g_clear_pointer (&queue->overflow, plait_spool_unref);
  queue->n_records = 0;
  queue->n_bytes = 0;
  queue->wanted = FALSE;
  queue->closed = TRUE;
}

gboolean
plait_queue_is_full (const PlaitQueue *queue)
{
  return !has_room (queue) && !queue->overflowing;
}

gboolean
plait_queue_is_spent (const PlaitQueue *queue)
{
  return queue->ended && queue->n_records == 0 && queue->overflow == NULL;
}

static void
admit_from_overflow (PlaitQueue *queue, GError **error)
{
  g_autoptr (PlaitBatch) batch = plait_spool_take (queue->overflow, error);

  if (batch != NULL)
    admit (queue, batch);
  if (plait_spool_is_drained (queue->overflow))
    g_clear_pointer (&queue->overflow, plait_spool_unref);
}

PlaitBatch *
plait_queue_peek (PlaitQueue *queue, guint *first, GError **error)
{
  if (queue->n_records == 0 && queue->overflow != NULL)
    admit_from_overflow (queue, error);

  queue->wanted = queue->n_records == 0 && !queue->ended;
  *first = queue->n_taken;
  return g_queue_peek_head (&queue->batches);
}

void
plait_queue_advance (PlaitQueue *queue, guint count)
{
  const PlaitBatch *batch = g_queue_peek_head (&queue->batches);

  queue->overflowing = FALSE;
  queue->n_records -= count;
  queue->n_taken += count;
  if (queue->n_taken == batch->n_records)
    {
      queue->n_bytes -= plait_batch_get_size (batch);
      plait_batch_unref (g_queue_pop_head (&queue->batches));
      queue->n_taken = 0;
    }
}
