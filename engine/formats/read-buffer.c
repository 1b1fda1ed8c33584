#include "engine/formats/read-buffer.h"

#include "engine/base/limits.h"

#define READ_BYTES ((gsize) 192 << 10)

static void
move_to_new_block (PlaitReadBuffer *buffer, gsize room)
{
  char *block = g_atomic_rc_box_alloc (buffer->text.len + room + PLAIT_READ_BUFFER_PADDING);

  memcpy (block, buffer->text.data, buffer->text.len);
  plait_read_buffer_clear (buffer);
  buffer->block = block;
  buffer->size = buffer->text.len + room;
  buffer->text.data = block;
  buffer->is_shared = FALSE;
}

void
plait_read_buffer_init (PlaitReadBuffer *buffer, gsize read_size)
{
  static const char nothing[PLAIT_READ_BUFFER_PADDING];

  *buffer = (PlaitReadBuffer){ .text = { nothing, 0 }, .place = { .line = 1, .column = 1 } };
  buffer->read_size = read_size > 0 ? CLAMP (read_size, PLAIT_INPUT_MIN_ROOM, READ_BYTES)
                                    : READ_BYTES;
}

void
plait_read_buffer_clear (PlaitReadBuffer *buffer)
{
  g_clear_pointer (&buffer->block, g_atomic_rc_box_release);
}

static gsize
get_used (const PlaitReadBuffer *buffer)
{
  return (gsize) (plait_span_end (buffer->text) - buffer->block);
}

static void
make_room (PlaitReadBuffer *buffer)
{
  gsize len = buffer->text.len;

  if (buffer->block != NULL && !buffer->is_shared &&
      buffer->size - get_used (buffer) >= PLAIT_INPUT_MIN_ROOM)
    return;

  /* A long record's room grows in proportion, and last to just past the limit. */
  if (len >= PLAIT_MAX_RECORD_BYTES / 4 && len < PLAIT_MAX_RECORD_BYTES)
    move_to_new_block (buffer, PLAIT_MAX_RECORD_BYTES - len + READ_BYTES);
  else
    move_to_new_block (buffer, MAX (len, buffer->read_size));
}

PlaitRead
plait_read_buffer_fill (PlaitReadBuffer *buffer, PlaitInput *input, GError **error)
{
  make_room (buffer);
  char *end = buffer->block + get_used (buffer);
  gsize count = MIN (buffer->size - get_used (buffer), READ_BYTES);
  PlaitRead result = plait_input_read (input, end, &count, error);

  memset (end + count, 0, PLAIT_READ_BUFFER_PADDING);
  buffer->text.len += count;
  buffer->ended = result == PLAIT_READ_END;
  return buffer->ended ? PLAIT_READ_SOME : result;
}

void
plait_read_buffer_skip_to (PlaitReadBuffer *buffer, const char *at)
{
  plait_place_advance (&buffer->place, plait_span_between (buffer->text.data, at));
  buffer->text = plait_span_between (at, plait_span_end (buffer->text));
}

gpointer
plait_read_buffer_share (PlaitReadBuffer *buffer)
{
  buffer->is_shared = TRUE;
  return g_atomic_rc_box_acquire (buffer->block);
}
