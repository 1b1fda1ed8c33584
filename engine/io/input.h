/* An input gives the bytes of a file, a pipe, standard input ("-") or a text, without ever
 * waiting. A name that ends in ".gz" is unpacked, and another encoding is turned into UTF-8. */
#pragma once

#include "engine/base/span.h"

/* Stands where bytes did not fit the encoding. It is never UTF-8, so whoever checks the text finds
 * it, and knows its line. */
#define PLAIT_INPUT_BAD_BYTE '\xFF'

#define PLAIT_INPUT_MIN_ROOM 4096

typedef enum
{
  PLAIT_READ_SOME, /* It made progress, though perhaps with no bytes yet. */
  PLAIT_READ_WAIT, /* Poll its descriptor. */
  PLAIT_READ_END,
  PLAIT_READ_FAILED,
} PlaitRead;

typedef struct _PlaitInput PlaitInput;

/* A NULL @encoding is UTF-8. */
PlaitInput *plait_input_open (const char *path, const char *encoding, GError **error);

/* Copies @text. */
PlaitInput *plait_input_new_for_text (PlaitSpan text);

void plait_input_free (PlaitInput *input);

/* @count is the room in @buffer, at least PLAIT_INPUT_MIN_ROOM, and becomes how much was read. */
PlaitRead plait_input_read (PlaitInput *input, char *buffer, gsize *count, GError **error);

/* For a regular file or a text: appends to @out until the input ends, or @out has at least @limit
 * bytes. It blocks. */
gboolean plait_input_read_up_to (PlaitInput *input, gsize limit, GString *out, GError **error);

/* A regular file and a text can be read again from the start. */
gboolean plait_input_can_rewind (const PlaitInput *input);
gboolean plait_input_rewind (PlaitInput *input, GError **error);

int plait_input_get_fd (const PlaitInput *input);

/* How many bytes of the file itself have been read. */
guint64 plait_input_get_position (const PlaitInput *input);

/* The first few bytes read so far: unpacked, but in the file's own encoding. */
PlaitSpan plait_input_get_head (const PlaitInput *input);

/* Whether @path is something other than a regular file, so that reading it may have to wait.
 * Otherwise @size is set, to 0 if there is no file. */
gboolean plait_input_is_live (const char *path, guint64 *size);

gboolean plait_path_is_gzip (const char *path);
gboolean plait_encoding_is_utf8 (const char *encoding);
gboolean plait_encoding_is_known (const char *encoding);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitInput, plait_input_free)
