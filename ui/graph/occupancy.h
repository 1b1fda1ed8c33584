/* A set of rectangles that quickly says whether another would meet any. They should be no larger
 * than a few hundred pixels. */
#pragma once

#include "ui/graph/geometry.h"

typedef struct _PlaitOccupancy PlaitOccupancy;

PlaitOccupancy *plait_occupancy_new (void);
void plait_occupancy_free (PlaitOccupancy *occupancy);

void plait_occupancy_add (PlaitOccupancy *occupancy, graphene_rect_t rect, gconstpointer owner);

/* The rectangles of @owner do not count, unless that is NULL. */
gboolean plait_occupancy_is_free (const PlaitOccupancy *occupancy,
                                  graphene_rect_t rect,
                                  gconstpointer owner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitOccupancy, plait_occupancy_free)
