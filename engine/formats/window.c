#include "engine/formats/window.h"

#include "engine/base/limits.h"

#define READ_BYTES ((gsize) 192 << 10)

static void
move_to_new_block (PlaitWindow *window, gsize room)
{
  char *block = g_atomic_rc_box_alloc (window->text.len + room + PLAIT_WINDOW_PADDING);

  memcpy (block, window->text.data, window->text.len);
  plait_window_clear (window);
  window->block = block;
  window->size = window->text.len + room;
  window->text.data = block;
  window->is_shared = FALSE;
}

void
plait_window_init (PlaitWindow *window, gsize read_size)
{
  static const char nothing[PLAIT_WINDOW_PADDING];

  *window = (PlaitWindow){ .text = { nothing, 0 }, .place = { .line = 1, .column = 1 } };
  window->read_size = read_size > 0 ? CLAMP (read_size, PLAIT_INPUT_MIN_ROOM, READ_BYTES)
                                    : READ_BYTES;
}

void
plait_window_clear (PlaitWindow *window)
{
  g_clear_pointer (&window->block, g_atomic_rc_box_release);
}

static gsize
get_used (const PlaitWindow *window)
{
  return (gsize) (plait_span_end (window->text) - window->block);
}

static void
make_room (PlaitWindow *window)
{
  gsize len = window->text.len;

  if (window->block != NULL && !window->is_shared &&
      window->size - get_used (window) >= PLAIT_INPUT_MIN_ROOM)
    return;

  /* A long record's room grows in proportion, and last to just past the limit. */
  if (len >= PLAIT_MAX_RECORD_BYTES / 4 && len < PLAIT_MAX_RECORD_BYTES)
    move_to_new_block (window, PLAIT_MAX_RECORD_BYTES - len + READ_BYTES);
  else
    move_to_new_block (window, MAX (len, window->read_size));
}

PlaitRead
plait_window_fill (PlaitWindow *window, PlaitInput *input, GError **error)
{
  PlaitRead result;
  gsize count;
  char *end;

  make_room (window);
  end = window->block + get_used (window);
  count = MIN (window->size - get_used (window), READ_BYTES);
  result = plait_input_read (input, end, &count, error);

  memset (end + count, 0, PLAIT_WINDOW_PADDING);
  window->text.len += count;
  window->ended = result == PLAIT_READ_END;
  return window->ended ? PLAIT_READ_SOME : result;
}

void
plait_window_skip_to (PlaitWindow *window, const char *at)
{
  plait_place_advance (&window->place, plait_span_between (window->text.data, at));
  window->text = plait_span_between (at, plait_span_end (window->text));
}

gpointer
plait_window_share (PlaitWindow *window)
{
  window->is_shared = TRUE;
  return g_atomic_rc_box_acquire (window->block);
}
