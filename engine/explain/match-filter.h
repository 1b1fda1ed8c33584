/* Picks out the matched, unmatched or blank-keyed rows of one side of a join, going by keys alone,
 * as a forecast does. It holds the other side's distinct keys in memory. */
#pragma once

#include "engine/nodes/merge/join/join-report.h"
#include "engine/preview/preview.h"

typedef enum
{
  PLAIT_ROW_MATCHED,
  PLAIT_ROW_UNMATCHED,
  PLAIT_ROW_BLANK_KEY,
  PLAIT_N_ROW_FATES,
} PlaitRowFate;

guint64 plait_join_side_count (const PlaitJoinSide *side, PlaitRowFate fate);

/* Blocks while it appends those rows to @rows. The join @id must have its keys, and the results of
 * @preview that feed it must be ready. */
gboolean plait_match_filter_rows (PlaitPreview *preview,
                                  const char *id,
                                  guint side,
                                  PlaitRowFate fate,
                                  PlaitSpool *rows,
                                  GCancellable *cancellable,
                                  GError **error);
