/* What the nearest and the range match share: the points of a side, in order. The last byte of a
 * partition's key is the kind of its points. */
#pragma once

#include "engine/base/fetch.h"
#include "engine/nodes/merge/join/index/index-search.h"
#include "engine/nodes/merge/join/index/point.h"

/* It starts as zeros. */
typedef struct
{
  const PlaitValueIndex *values;
  guint kinds; /* Atomic: a bit for each kind that the side has had. */

  /*< private >*/
  PlaitPagedArray *approximations; /* For each rank, so that a search reads little. */
} PlaitPointIndex;

/* A PlaitRowEncoder for a row with one value, whose data is a PlaitPointReader. */
gboolean plait_point_encode_row (gpointer reader,
                                 const PlaitSidePlan *side,
                                 PlaitSpan row,
                                 GString *partition,
                                 GString *value);

/* Reads the compared field @which of @row, as plait_point_read() does. */
PlaitPointKind plait_point_read_field (PlaitPointReader *reader,
                                       const PlaitSidePlan *side,
                                       guint which,
                                       PlaitSpan row,
                                       GString *out,
                                       GError **error);

/* On any thread: notes the kind of the points in the partition that has @key. */
void plait_point_index_note_kind (PlaitPointIndex *index, PlaitSpan key);

/* Adds an encoded @point to the values of @side. */
gboolean plait_point_index_add (PlaitIndexFinder *finder,
                                guint side,
                                PlaitSpan key,
                                PlaitSpan point,
                                guint32 item,
                                GError **error);

/* Call once those values are finished. */
void plait_point_index_build (PlaitPointIndex *index, PlaitIndexFinder *finder, guint side);

/* Valid until @scratch changes. */
static inline PlaitPoint
plait_point_index_get (const PlaitPointIndex *index, guint32 rank, GString *scratch)
{
  return plait_point_decode (plait_paged_lists_get (&index->values->values, rank, scratch));
}

/* Where a point stands among those of a partition. */
typedef struct
{
  PlaitPoint point;
  PlaitValuePartition partition;
  guint32 rank; /* The first that is not below it, or else the partition's end. */
  gboolean is_equal;
} PlaitPointPlace;

/* Sets the ranks of @count @places, up to a burst of them. @scratch is overwritten. */
void plait_point_index_find (const PlaitPointIndex *index,
                             PlaitPointPlace *places,
                             guint count,
                             GString *scratch);

/* For a look_ahead: fills in @places for that burst of rows, and notes their kinds. @indexes are
 * those of A and B. */
void plait_point_indexes_look_ahead (PlaitPointIndex *indexes,
                                     PlaitIndexSearch *search,
                                     PlaitPointPlace *places,
                                     guint count);

/* Warns if the @indexes of A and B have had points that cannot be compared. */
void plait_point_indexes_warn (const PlaitPointIndex *indexes, PlaitStage *stage);
