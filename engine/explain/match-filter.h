/* Picks out the matched, unmatched or blank-keyed rows of one side of a join, as its forecast
 * counts them. Where it goes by keys alone, it holds the other side's distinct keys in memory. */
#pragma once

#include "engine/explain/explanation.h"
#include "engine/preview/preview.h"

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
