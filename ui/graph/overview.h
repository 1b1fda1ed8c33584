/* How a scene looks when it is zoomed out too far for its cards to be read. Each card becomes a
 * chip, whose icon and name keep a size that can be read by using the gaps round it.
 *
 * Its coordinates are the scene's times the zoom, and are whole pixels. So panning changes nothing.
 */
#pragma once

#include "ui/graph/occupancy.h"
#include "ui/graph/scene.h"
#include "ui/graph/wrap.h"

/* The width of the coloured end of a chip, which holds its icon. */
#define PLAIT_CHIP_TILE 18

/* A chip that is at least so wide has its state beside its icon; one at least so high has an icon.
 */
#define PLAIT_CHIP_WITH_STATE 30
#define PLAIT_CHIP_WITH_ICON 8

typedef struct
{
  graphene_rect_t box;
  char *name; /* In lines. NULL if there is no room for it. */
  graphene_rect_t name_box;
  gboolean is_crowded;    /* The name takes all of the box, and the icon is on its corner. */
  gboolean is_captioned;  /* The name is outside the box. */
  graphene_rect_t leader; /* Then, the line between the two. */
} PlaitChip;

typedef struct
{
  const PlaitScene *scene;
  float zoom;
  PlaitChip *chips; /* One for each card, by its index. */
  PlaitOccupancy *taken;
} PlaitOverview;

/* It borrows @scene. No name lies outside a view of the size @view that has the scene in its
 * middle. */
PlaitOverview *plait_overview_new (const PlaitScene *scene,
                                   float zoom,
                                   graphene_size_t view,
                                   const PlaitFontWidths *font);
void plait_overview_free (PlaitOverview *overview);

/* The card whose chip or name is at @point, or NULL. */
PlaitCard *plait_overview_find_card (const PlaitOverview *overview, graphene_point_t point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitOverview, plait_overview_free)
