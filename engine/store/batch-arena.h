/* A place for many batches that are held for long and read in any order.
 *
 * A batch is too small for a huge page, and finding each of a gigabyte's small pages takes longer
 * than reading a record from it. So once a batch arena holds much, it copies batches into large
 * blocks. A block is freed with the last batch in it, and is a small part of what the batch arena
 * was given. */
#pragma once

#include "engine/record/batch.h"

/* A zeroed one is empty. */
typedef struct
{
  /*< private >*/
  GBytes *block; /* The one being filled, or NULL. */
  gsize filled;
  guint64 total;
} PlaitBatchArena;

/* Returns a new reference to a batch with the records of @batch, but perhaps not its notes. It may
 * outlive @arena. */
PlaitBatch *plait_batch_arena_put (PlaitBatchArena *arena, PlaitBatch *batch);

void plait_batch_arena_clear (PlaitBatchArena *arena);
