/* The encoded key of every row of a batch, made on a worker and looked up all at once. */
#pragma once

#include "engine/base/span-list.h"
#include "engine/record/batch.h"
#include "engine/record/key.h"

typedef enum
{
  PLAIT_ROW_KEYS_PLAIN = 0,
  PLAIT_ROW_KEYS_BLANKS_MATCH = 1 << 0, /* A blank key is a key like any other. */
  PLAIT_ROW_KEYS_OR_WHOLE_ROW = 1 << 1, /* With no paths, each row is its own key. */
} PlaitRowKeysFlags;

/* Returns an item for each row, for the caller to free. Unless @flags say otherwise, a blank key is
 * absent, and with no @paths every row has the same key. */
PlaitSpanList *plait_row_keys_encode (const PlaitBatch *rows,
                                      const GPtrArray *paths,
                                      PlaitKeyRules rules,
                                      PlaitRowKeysFlags flags);
