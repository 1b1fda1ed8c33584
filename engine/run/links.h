/* Which records made which, inside one node. A link leads from one spot to another, and each comes
 * after those that lead to its start, so one pass in either direction follows a record through.
 * Links are packed into a spool, and so keep to the budget. */
#pragma once

#include "engine/store/spool.h"

/* The kinds of place that a record has in a node, in the order that it passes them. */
typedef enum
{
  PLAIT_LANE_WIRE,
  PLAIT_LANE_INPUT, /* In a source, the index is a file and the number a line. */
  PLAIT_LANE_ROW,   /* Of an input whose rows are inside its records. */
  PLAIT_LANE_BUNDLE,
  PLAIT_LANE_FAILURE,
  PLAIT_LANE_DROP, /* The number is the quark of the reason. */
  PLAIT_LANE_PORT,
  PLAIT_N_LANES,
} PlaitLane;

typedef struct
{
  PlaitLane lane;
  guint index;    /* Which wire, input or port; else 0. */
  guint64 number; /* From 0. */
} PlaitTrailSpot;

typedef struct _PlaitLinks PlaitLinks;

PlaitLinks *plait_links_new (PlaitBudget *budget);
void plait_links_free (PlaitLinks *links);

/* If a link cannot be kept, following them fails. */
void plait_links_add (PlaitLinks *links, PlaitTrailSpot from, PlaitTrailSpot to);

typedef void (*PlaitLinkFunc) (PlaitTrailSpot from, PlaitTrailSpot to, gpointer data);

/* Gives each link to @func, the first or the last first. */
gboolean plait_links_follow (PlaitLinks *links,
                             gboolean backwards,
                             PlaitLinkFunc func,
                             gpointer data,
                             GError **error);
