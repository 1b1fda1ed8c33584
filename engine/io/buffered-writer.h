/* A buffered writer takes any amount of bytes at once, and holds what its target cannot take yet.
 * It gathers small writes to a file, and packs with gzip if asked. */
#pragma once

#include "engine/io/file-target.h"

typedef struct _PlaitBufferedWriter PlaitBufferedWriter;

/* @target must outlive the buffered writer's use. */
PlaitBufferedWriter *plait_buffered_writer_new (PlaitFileTarget *target, gboolean gzip);
void plait_buffered_writer_free (PlaitBufferedWriter *buffered);

gboolean
plait_buffered_writer_write (PlaitBufferedWriter *buffered, PlaitSpan bytes, GError **error);

/* Call once, after the last write. */
gboolean plait_buffered_writer_finish (PlaitBufferedWriter *buffered, GError **error);

/* Tries again to write what it holds, which it is said to be backed up with. */
gboolean plait_buffered_writer_flush (PlaitBufferedWriter *buffered, GError **error);
gboolean plait_buffered_writer_is_backed_up (const PlaitBufferedWriter *buffered);
