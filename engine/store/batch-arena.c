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

static PlaitBatch *
ref_or_copy (PlaitBatchArena *arena, PlaitBatch *batch)
{
  gsize size = plait_batch_get_lines (batch).len;
  gsize block_size = MIN (arena->size / BLOCK_PART, MAX_BLOCK_BYTES);

  if (block_size < MIN_BLOCK_BYTES || size > block_size / BLOCK_PART)
    return plait_batch_ref (batch);

  if (!has_room (arena, size))
    begin_block (arena, block_size);
  arena->filled += size;
  return plait_batch_copy_into (batch, arena->block, arena->filled - size);
}

PlaitBatch *
plait_batch_arena_put (PlaitBatchArena *arena, PlaitBatch *batch)
{
  PlaitBatch *kept = ref_or_copy (arena, batch);

  if (arena->batches == NULL)
    arena->batches = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_batch_unref);
  g_ptr_array_add (arena->batches, kept);
  arena->size += plait_batch_get_size (batch);
  return kept;
}

void
plait_batch_arena_clear (PlaitBatchArena *arena)
{
  g_clear_pointer (&arena->batches, g_ptr_array_unref);
  g_clear_pointer (&arena->block, g_bytes_unref);
  *arena = (PlaitBatchArena){ 0 };
}
