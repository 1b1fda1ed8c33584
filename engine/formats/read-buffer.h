/* The part of an input that has been read but not yet cut into chunks. Chunks share its memory,
 * so nothing is copied but the start of an unfinished record. */
#pragma once

#include "engine/formats/text.h"
#include "engine/io/input.h"
#include "engine/record/shortcuts.h"

/* This many readable bytes follow the text of a read buffer and of a chunk. A read buffer's are
 * zeros. */
#define PLAIT_READ_BUFFER_PADDING PLAIT_SCAN_PADDING

typedef struct
{
  PlaitSpan text;
  PlaitPlace place; /* Of the start of @text. */
  gboolean ended;   /* The input has no more. */

  /*< private >*/
  char *block; /* A reference-counted box. */
  gsize size;
  gsize read_size;
  gboolean is_shared; /* Other threads may be reading the block, so it is not written again. */
} PlaitReadBuffer;

/* It reads about @read_size at once, or with 0 as much as is quickest. */
void plait_read_buffer_init (PlaitReadBuffer *buffer, gsize read_size);
void plait_read_buffer_clear (PlaitReadBuffer *buffer);

/* Reads once. The end of the input is PLAIT_READ_SOME, and sets @ended. */
PlaitRead plait_read_buffer_fill (PlaitReadBuffer *buffer, PlaitInput *input, GError **error);

/* Discards the text before @at. */
void plait_read_buffer_skip_to (PlaitReadBuffer *buffer, const char *at);

/* Returns a reference that keeps the present text, for g_atomic_rc_box_release(). */
gpointer plait_read_buffer_share (PlaitReadBuffer *buffer);
