/* The part of an input that has been read but not yet cut into chunks. Chunks share its memory,
 * so nothing is copied but the start of an unfinished record. */
#pragma once

#include "engine/formats/text.h"
#include "engine/io/input.h"
#include "engine/record/shortcuts.h"

/* This many readable bytes follow the text of a window and of a chunk. A window's are zeros. */
#define PLAIT_WINDOW_PADDING PLAIT_SCAN_PADDING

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
} PlaitWindow;

/* It reads about @read_size at once, or with 0 as much as is quickest. */
void plait_window_init (PlaitWindow *window, gsize read_size);
void plait_window_clear (PlaitWindow *window);

/* Reads once. The end of the input is PLAIT_READ_SOME, and sets @ended. */
PlaitRead plait_window_fill (PlaitWindow *window, PlaitInput *input, GError **error);

/* Lets go of the text before @at. */
void plait_window_skip_to (PlaitWindow *window, const char *at);

/* Returns a reference that keeps the present text, for g_atomic_rc_box_release(). */
gpointer plait_window_share (PlaitWindow *window);
