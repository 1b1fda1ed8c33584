/* The canvas's sizes and shapes, in pixels at 100% zoom. */
#pragma once

#include <graphene.h>

#include <glib.h>

#define PLAIT_GRID_STEP 20
#define PLAIT_CARD_WIDTH 220
#define PLAIT_CARD_HEADER 52
#define PLAIT_STUB_PITCH 24
#define PLAIT_STUB_MARGIN 6
#define PLAIT_STICKY_WIDTH 320

/* A frame reaches past its nodes by its padding, and above them by its title as well. */
#define PLAIT_FRAME_PADDING 20
#define PLAIT_FRAME_TITLE 32
#define PLAIT_FRAME_HEADROOM (PLAIT_FRAME_TITLE + 16)

/* The room that is kept between a card and the canvas's edge, in the widget's pixels. */
#define PLAIT_VIEW_MARGIN 28

/* From one card's left edge to that of the next, leaving room for a wire's count. */
#define PLAIT_COLUMN_PITCH 320
#define PLAIT_ROW_GAP 40

/* No position is further from the origin, so that floats hold each one exactly. */
#define PLAIT_MAX_COORDINATE 8000000

#define PLAIT_DETOUR_CORNERS 6

/* A wire's path: a cubic Bézier curve, or if it runs backwards, a detour of level and upright
 * lines. A detour's middle points are the ends of the lane that it runs back along. */
typedef struct
{
  graphene_point_t points[4];
  gboolean is_detour;
} PlaitCurve;

/* The nearest line of the grid. */
int plait_snap (float coordinate);

/* Leaves @start to the right, and reaches @end from the left. */
PlaitCurve plait_curve_between (graphene_point_t start, graphene_point_t end);

/* For a detour. Its two ends are among the @corners. */
void plait_curve_get_corners (const PlaitCurve *curve,
                              graphene_point_t corners[PLAIT_DETOUR_CORNERS]);

/* @t runs from 0 at its start to 1 at its end. */
graphene_point_t plait_curve_get_point (const PlaitCurve *curve, float t);

/* A quick test: it is never FALSE for a curve that meets @area. */
gboolean plait_curve_may_meet (const PlaitCurve *curve, const graphene_rect_t *area);
float plait_curve_get_distance (const PlaitCurve *curve, graphene_point_t point);

/* Whether the two overlap or touch. Neither may have a negative size. */
static inline gboolean
plait_rects_meet (const graphene_rect_t *a, const graphene_rect_t *b)
{
  return a->origin.x <= b->origin.x + b->size.width && b->origin.x <= a->origin.x + a->size.width &&
         a->origin.y <= b->origin.y + b->size.height && b->origin.y <= a->origin.y + a->size.height;
}

static inline graphene_rect_t
plait_square_around (graphene_point_t centre, float reach)
{
  return GRAPHENE_RECT_INIT (centre.x - reach, centre.y - reach, 2 * reach, 2 * reach);
}
