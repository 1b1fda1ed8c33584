/* Keeps many batches that are held for long and read in any order.
 *
 * A batch is too small for a huge page, and finding each of a gigabyte's small pages takes longer
 * than reading a record from it. So once the arena holds much, it copies batches into large blocks.
 * A block is freed with the last batch in it, and is small beside all that the arena holds. */
#pragma once

#include "engine/record/batch.h"

/* A zeroed one is empty. */
typedef struct
{
  GPtrArray *batches; /* In the order that they were put; NULL before the first. */
  guint64 size;       /* About how much memory they take. */

  /*< private >*/
  GBytes *block; /* The one being filled, or NULL. */
  gsize filled;
} PlaitBatchArena;

/* Returns a batch with the records of @batch, but perhaps not its notes. It belongs to @arena, and
 * a new reference to it may outlive that. */
PlaitBatch *plait_batch_arena_put (PlaitBatchArena *arena, PlaitBatch *batch);

void plait_batch_arena_clear (PlaitBatchArena *arena);
