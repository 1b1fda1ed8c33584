#include "engine/store/tape.h"

/* It holds whole entries. */
typedef struct
{
  guint64 offset;
  gsize size;
} Block;

struct _PlaitTape
{
  char *buffer; /* A block's worth; NULL before the first entry and once it is finished. */
  gsize n_buffered;
  const PlaitWorkspace *workspace;
  PlaitSpillFile *file;
  GArray *blocks;
  guint64 size; /* Of @blocks. */
  gsize largest_block;
};

PlaitTape *
plait_tape_new (const PlaitWorkspace *workspace, PlaitSpillFile *file)
{
  PlaitTape *tape = g_new0 (PlaitTape, 1);

  tape->workspace = workspace;
  tape->file = plait_spill_file_ref (file);
  tape->blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  return tape;
}

void
plait_tape_free (PlaitTape *tape)
{
  if (tape == NULL)
    return;

  plait_spill_file_unref (tape->file);
  g_array_unref (tape->blocks);
  g_free (tape->buffer);
  g_free (tape);
}

static gboolean
write_block (PlaitTape *tape, PlaitSpan bytes, GError **error)
{
  Block block = { .size = bytes.len };

  if (g_cancellable_set_error_if_cancelled (tape->workspace->cancellable, error) ||
      !plait_spill_file_append (tape->file, bytes, &block.offset, error))
    return FALSE;

  g_array_append_val (tape->blocks, block);
  tape->size += block.size;
  tape->largest_block = MAX (tape->largest_block, block.size);
  return TRUE;
}

static gboolean
flush (PlaitTape *tape, GError **error)
{
  PlaitSpan buffered = { tape->buffer, tape->n_buffered };

  tape->n_buffered = 0;
  return buffered.len == 0 || write_block (tape, buffered, error);
}

static gboolean
write_alone (PlaitTape *tape, const PlaitEntry *entry, gsize size, GError **error)
{
  g_autofree char *bytes = g_malloc (size);

  plait_entry_write (bytes, entry);
  return write_block (tape, (PlaitSpan){ bytes, size }, error);
}

gboolean
plait_tape_append (PlaitTape *tape, const PlaitEntry *entry, GError **error)
{
  gsize size = plait_entry_get_size (entry);
  gsize room = tape->workspace->block;

  if (tape->n_buffered + size > room && !flush (tape, error))
    return FALSE;
  if (size > room)
    return write_alone (tape, entry, size, error);
  if (tape->buffer == NULL)
    tape->buffer = g_malloc (room);

  plait_entry_write (tape->buffer + tape->n_buffered, entry);
  tape->n_buffered += size;
  return TRUE;
}

gboolean
plait_tape_finish (PlaitTape *tape, GError **error)
{
  gboolean is_written = flush (tape, error);

  g_clear_pointer (&tape->buffer, g_free);
  return is_written;
}

guint64
plait_tape_get_size (const PlaitTape *tape)
{
  return tape->size;
}

gsize
plait_tape_get_reading_memory (const PlaitTape *tape)
{
  return MAX (tape->largest_block, tape->workspace->block);
}

void
plait_tape_reader_clear (PlaitTapeReader *reader)
{
  g_clear_pointer (&reader->buffer, g_free);
  g_clear_error (&reader->error);
}

gboolean
plait_tape_reader_load (PlaitTapeReader *reader)
{
  const PlaitTape *tape = reader->tape;

  if (reader->n_loaded == tape->blocks->len || reader->error != NULL ||
      g_cancellable_set_error_if_cancelled (tape->workspace->cancellable, &reader->error))
    return FALSE;

  const Block *block = &g_array_index (tape->blocks, Block, reader->n_loaded++);
  gsize room = MAX (block->size, tape->workspace->block);

  /* It shrinks too, so that many readers do not each keep room for their largest entry. */
  if (room != reader->room)
    {
      g_free (reader->buffer);
      reader->buffer = g_malloc (room);
      reader->room = room;
    }

  if (!plait_spill_file_read (tape->file, block->offset, reader->buffer, block->size,
                              &reader->error))
    return FALSE;

  reader->next = reader->buffer;
  reader->end = reader->buffer + block->size;
  return TRUE;
}

gboolean
plait_tape_reader_check (PlaitTapeReader *reader, GError **error)
{
  if (reader->error == NULL)
    return TRUE;

  g_propagate_error (error, g_error_copy (reader->error));
  return FALSE;
}
