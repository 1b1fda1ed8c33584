/* An outflow takes any amount of bytes at once, and holds what its target cannot take yet. It
 * gathers small writes to a file, and packs with gzip if asked. */
#pragma once

#include "engine/io/target.h"

typedef struct _PlaitOutflow PlaitOutflow;

/* @target must outlive the outflow's use. */
PlaitOutflow *plait_outflow_new (PlaitTarget *target, gboolean gzip);
void plait_outflow_free (PlaitOutflow *outflow);

gboolean plait_outflow_write (PlaitOutflow *outflow, PlaitSpan bytes, GError **error);

/* Call once, after the last write. */
gboolean plait_outflow_finish (PlaitOutflow *outflow, GError **error);

/* Tries again to write what it holds, which it is said to be backed up with. */
gboolean plait_outflow_flush (PlaitOutflow *outflow, GError **error);
gboolean plait_outflow_is_backed_up (const PlaitOutflow *outflow);
