#include "engine/store/batch-arena.h"

#include "engine/base/fetch.h"

/* A new block is one part in this many of all that came before it. */
#define BLOCK_PART 4
#define MIN_BLOCK_BYTES ((gsize) 8 << 20)
#define MAX_BLOCK_BYTES ((gsize) 128 << 20)

static gboolean
has_room (const PlaitBatchArena *arena, gsize size)
{
  return arena->block != NULL && arena->filled + size <= g_bytes_get_size (arena->block);
}

static void
begin_block (PlaitBatchArena *arena, gsize size)
{
  gpointer memory = g_malloc (size);

  plait_fetch_prepare (memory);
  g_clear_pointer (&arena->block, g_bytes_unref);
  arena->block = g_bytes_new_take (memory, size);
  arena->filled = 0;
}

PlaitBatch *
plait_batch_arena_put (PlaitBatchArena *arena, PlaitBatch *batch)
{
  gsize size = plait_batch_get_lines (batch).len;
  gsize block_size = MIN (arena->total / BLOCK_PART, MAX_BLOCK_BYTES);

  arena->total += size;
  if (block_size < MIN_BLOCK_BYTES || size > block_size / BLOCK_PART)
    return plait_batch_ref (batch);

  if (!has_room (arena, size))
    begin_block (arena, block_size);
  arena->filled += size;
  return plait_batch_copy_into (batch, arena->block, arena->filled - size);
}

void
plait_batch_arena_clear (PlaitBatchArena *arena)
{
  g_clear_pointer (&arena->block, g_bytes_unref);
  *arena = (PlaitBatchArena){ 0 };
}
