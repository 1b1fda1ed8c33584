/* The last chunks of a table, which wait until it is known that they hold no footer. */
#pragma once

#include "engine/formats/reader-type.h"

typedef struct
{
  PlaitChunk *chunk;
  guint n_rows;
} PlaitHeldChunk;

/* It starts as zeros but for its depth, and owns its chunks. */
typedef struct
{
  guint depth;    /* How many filled rows it keeps. */
  GQueue entries; /* Of PlaitHeldChunk, the oldest first. */

  /*< private >*/
  guint64 n_rows;
} PlaitHeldChunks;

void plait_held_chunks_clear (PlaitHeldChunks *held);

/* Takes over @chunk, which has at least @n_rows filled rows. */
void plait_held_chunks_add (PlaitHeldChunks *held, PlaitChunk *chunk, guint n_rows);

/* Whether the newest chunk has no filled row. */
gboolean plait_held_chunks_end_in_gap (const PlaitHeldChunks *held);

/* Returns the oldest chunk if it need not wait, or with @all in any case, for the caller to free.
 * Otherwise NULL. */
PlaitChunk *plait_held_chunks_release (PlaitHeldChunks *held, gboolean all);
