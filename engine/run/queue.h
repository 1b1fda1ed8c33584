/* The records that wait on one wire. A queue admits batches until it holds its capacity or its
 * share of memory, and its producer is then held back. Only the scheduler's thread uses it. */
#pragma once

#include "engine/run/stage.h"

typedef struct
{
  PlaitStage *producer;
  guint port;
  PlaitStage *consumer;
  guint input;
  guint wire; /* Its place among the consumer's. */
  gsize max_bytes;

  gboolean begun;       /* It has had a record. */
  gboolean is_checked;  /* The consumer has checked the kind of its first record. */
  gboolean ended;       /* No more will be pushed. */
  gboolean wanted;      /* The consumer's last step found it empty. */
  gboolean overflowing; /* It admits anything until the consumer next takes from it. */

  /*< private >*/
  guint capacity;
  gboolean closed;
  GQueue batches;
  guint n_taken;        /* Of the first batch. */
  guint64 n_records;    /* In @batches, and not taken. */
  gsize n_bytes;        /* Of @batches. */
  PlaitSpool *overflow; /* What comes after @batches; NULL when there is none. */
} PlaitQueue;

PlaitQueue *plait_queue_new (guint capacity);
void plait_queue_free (PlaitQueue *queue);

gboolean
plait_queue_push (PlaitQueue *queue, PlaitBatch *batch, PlaitBudget *budget, GError **error);

/* The consumer has left: queued batches, and any pushed later, are dropped. */
void plait_queue_close (PlaitQueue *queue);

gboolean plait_queue_is_full (const PlaitQueue *queue);

/* Whether it has ended and everything has been taken. */
gboolean plait_queue_is_spent (const PlaitQueue *queue);

/* Returns the batch that holds the next record, which is number @first in it, or NULL if there is
 * none or on an error. The queue keeps the batch until it has been advanced past. */
PlaitBatch *plait_queue_peek (PlaitQueue *queue, guint *first, GError **error);
void plait_queue_advance (PlaitQueue *queue, guint count);
