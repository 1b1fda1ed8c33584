#include "engine/store/shelf.h"

#include "engine/base/fetch.h"

/* A new block is one part in this many of all that came before it. */
#define BLOCK_PART 4
#define MIN_BLOCK_BYTES ((gsize) 8 << 20)
#define MAX_BLOCK_BYTES ((gsize) 128 << 20)

static gboolean
has_room (const PlaitShelf *shelf, gsize size)
{
  return shelf->block != NULL && shelf->filled + size <= g_bytes_get_size (shelf->block);
}

static void
begin_block (PlaitShelf *shelf, gsize size)
{
  gpointer memory = g_malloc (size);

  plait_fetch_prepare (memory);
  g_clear_pointer (&shelf->block, g_bytes_unref);
  shelf->block = g_bytes_new_take (memory, size);
  shelf->filled = 0;
}

PlaitBatch *
plait_shelf_put (PlaitShelf *shelf, PlaitBatch *batch)
{
  gsize size = plait_batch_get_lines (batch).len;
  gsize block_size = MIN (shelf->total / BLOCK_PART, MAX_BLOCK_BYTES);

  shelf->total += size;
  if (block_size < MIN_BLOCK_BYTES || size > block_size / BLOCK_PART)
    return plait_batch_ref (batch);

  if (!has_room (shelf, size))
    begin_block (shelf, block_size);
  shelf->filled += size;
  return plait_batch_copy_into (batch, shelf->block, shelf->filled - size);
}

void
plait_shelf_clear (PlaitShelf *shelf)
{
  g_clear_pointer (&shelf->block, g_bytes_unref);
  *shelf = (PlaitShelf){ 0 };
}
