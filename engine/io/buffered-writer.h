/* A buffered writer takes any amount of bytes at once, and holds what its target cannot take yet.
 * It gathers small writes to a file, and packs with gzip if asked. */
#pragma once

#include "engine/io/file-target.h"

typedef struct _PlaitBufferedWriter PlaitBufferedWriter;

/* @target must outlive it. */
PlaitBufferedWriter *plait_buffered_writer_new (PlaitFileTarget *target, gboolean gzip);
void plait_buffered_writer_free (PlaitBufferedWriter *buffered);

gboolean
plait_buffered_writer_write (PlaitBufferedWriter *buffered, PlaitSpan bytes, GError **error);

/* Call once, after the last write. */
gboolean plait_buffered_writer_finish (PlaitBufferedWriter *buffered, GError **error);

/* Tries again to send the bytes that the target has not taken. Returns whether the caller must wait
 * for the target, which it need not after an @error. */
gboolean plait_buffered_writer_must_wait (PlaitBufferedWriter *buffered, GError **error);
