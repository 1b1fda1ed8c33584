/* The inside of the nearest match. A group is the rows at one value. */
#pragma once

#include "engine/nodes/merge/join/index/point-index.h"

typedef struct
{
  PlaitPointIndex points[PLAIT_N_SIDES];
  gboolean has_time_of_day; /* Some time of B is not a midnight. */
} PlaitNearest;

enum
{
  PLAIT_WAY_DOWN,
  PLAIT_WAY_UP,
  PLAIT_N_WAYS,
};

/* Goes outwards from a point, over those of the other side. Each thread needs its own. */
typedef struct
{
  gint64 ranks[PLAIT_N_WAYS]; /* The next each way, which its user moves on. They may be outside. */
  PlaitValuePartition partition;
  PlaitDistances distances;

  /*< private >*/
  const PlaitPointIndex *index;
  PlaitPoint point;
  gboolean has_tolerance;
  GString *scratch[PLAIT_N_WAYS];
} PlaitOutwardWalk;

/* @plan must outlive it. */
void plait_outward_walk_init (PlaitOutwardWalk *walk, const PlaitJoinPlan *plan);
void plait_outward_walk_clear (PlaitOutwardWalk *walk);

/* The digits of the point that has been found at @place are not copied. */
void plait_outward_walk_start (PlaitOutwardWalk *walk,
                               const PlaitPointIndex *index,
                               const PlaitPointPlace *place,
                               PlaitDirection direction);

/* A bit for the way whose next rank is the nearer, or for both in a tie; 0 if neither is near
 * enough.
 */
guint plait_outward_walk_choose (PlaitOutwardWalk *walk);

static inline gboolean
plait_outward_walk_holds (const PlaitOutwardWalk *walk, gint64 rank)
{
  return rank >= walk->partition.first && rank < walk->partition.end;
}

static inline gint64
plait_way_get_step (guint way)
{
  return way == PLAIT_WAY_UP ? 1 : -1;
}

/* nearest-pairing.c */
gboolean plait_nearest_pair_off (PlaitIndexFinder *finder, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlaitOutwardWalk, plait_outward_walk_clear)
