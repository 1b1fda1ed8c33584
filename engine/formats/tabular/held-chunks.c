#include "engine/formats/tabular/held-chunks.h"

void
plait_held_chunks_clear (PlaitHeldChunks *held)
{
  while (held->entries.length > 0)
    plait_chunk_free (plait_held_chunks_release (held, TRUE));
}

void
plait_held_chunks_add (PlaitHeldChunks *held, PlaitChunk *chunk, guint n_rows)
{
  PlaitHeldChunk entry = { chunk, n_rows };

  g_queue_push_tail (&held->entries, g_memdup2 (&entry, sizeof entry));
  held->n_rows += n_rows;
}

gboolean
plait_held_chunks_end_in_gap (const PlaitHeldChunks *held)
{
  return held->entries.length > 0 && ((PlaitHeldChunk *) held->entries.tail->data)->n_rows == 0;
}

PlaitChunk *
plait_held_chunks_release (PlaitHeldChunks *held, gboolean all)
{
  const PlaitHeldChunk *next = g_queue_peek_head (&held->entries);

  if (next == NULL || (!all && held->n_rows - next->n_rows < held->depth))
    return NULL;

  g_autofree PlaitHeldChunk *oldest = g_queue_pop_head (&held->entries);
  held->n_rows -= oldest->n_rows;
  return oldest->chunk;
}
