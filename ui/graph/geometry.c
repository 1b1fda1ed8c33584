#include "ui/graph/geometry.h"

#include <math.h>

/* How far a wire runs level before it bends. */
#define MIN_REACH 40.0F
#define MAX_REACH 160.0F

/* How far a detour runs level. It passes the counts of the outputs that have no wire. */
#define DETOUR_OUT 44.0F
#define DETOUR_IN 32.0F

/* How far under its ends a detour runs if there is no room between them. */
#define DETOUR_DROP 70.0F

/* Straight pieces that stand in for a curve when a distance is measured. They end at a
 * detour's corners. */
#define PIECES (6 * (PLAIT_DETOUR_CORNERS - 1))

int
plait_snap (float coordinate)
{
  return (int) lroundf (coordinate / PLAIT_GRID_STEP) * PLAIT_GRID_STEP;
}

PlaitCurve
plait_curve_between (graphene_point_t start, graphene_point_t end)
{
  float reach = CLAMP ((end.x - start.x) / 2, MIN_REACH, MAX_REACH);
  float lane = fabsf (end.y - start.y) > 2 * DETOUR_DROP ? (start.y + end.y) / 2
                                                         : fmaxf (start.y, end.y) + DETOUR_DROP;

  if (end.x < start.x)
    return (PlaitCurve){
      { start, { start.x + DETOUR_OUT, lane }, { end.x - DETOUR_IN, lane }, end }, TRUE
    };

  return (PlaitCurve){ { start, { start.x + reach, start.y }, { end.x - reach, end.y }, end },
                       FALSE };
}

void
plait_curve_get_corners (const PlaitCurve *curve, graphene_point_t corners[PLAIT_DETOUR_CORNERS])
{
  const graphene_point_t *points = curve->points;

  corners[0] = points[0];
  corners[1] = GRAPHENE_POINT_INIT (points[1].x, points[0].y);
  corners[2] = points[1];
  corners[3] = points[2];
  corners[4] = GRAPHENE_POINT_INIT (points[2].x, points[3].y);
  corners[5] = points[3];
}

/* Each of its lines has an equal share of @t, so half way is the middle of its lane. */
static graphene_point_t
get_detour_point (const PlaitCurve *curve, float t)
{
  graphene_point_t corners[PLAIT_DETOUR_CORNERS];
  float along = t * (PLAIT_DETOUR_CORNERS - 1);
  int line = CLAMP ((int) along, 0, PLAIT_DETOUR_CORNERS - 2);
  graphene_point_t point;

  plait_curve_get_corners (curve, corners);
  graphene_point_interpolate (&corners[line], &corners[line + 1], along - (float) line, &point);

  return point;
}

graphene_point_t
plait_curve_get_point (const PlaitCurve *curve, float t)
{
  if (curve->is_detour)
    return get_detour_point (curve, t);

  float u = 1 - t;
  const float weights[] = { u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t };
  graphene_point_t point = { 0, 0 };

  for (guint i = 0; i < G_N_ELEMENTS (weights); i++)
    {
      point.x += weights[i] * curve->points[i].x;
      point.y += weights[i] * curve->points[i].y;
    }

  return point;
}

/* A curve lies within its four points. */
gboolean
plait_curve_may_meet (const PlaitCurve *curve, const graphene_rect_t *area)
{
  const graphene_point_t *points = curve->points;
  float left = MIN (points[0].x, points[2].x);
  float right = MAX (points[1].x, points[3].x);
  float top = fminf (fminf (points[0].y, points[3].y), points[1].y);
  float height = fmaxf (fmaxf (points[0].y, points[3].y), points[1].y) - top;

  return plait_rects_meet (&GRAPHENE_RECT_INIT (left, top, right - left, height), area);
}

static float
distance_to_piece (graphene_point_t point, graphene_point_t start, graphene_point_t end)
{
  float dx = end.x - start.x;
  float dy = end.y - start.y;
  float along = ((point.x - start.x) * dx + (point.y - start.y) * dy) / MAX (dx * dx + dy * dy, 1);

  along = CLAMP (along, 0, 1);

  return hypotf (start.x + along * dx - point.x, start.y + along * dy - point.y);
}

float
plait_curve_get_distance (const PlaitCurve *curve, graphene_point_t point)
{
  graphene_point_t start = curve->points[0];
  float least = G_MAXFLOAT;

  for (int i = 1; i <= PIECES; i++)
    {
      graphene_point_t end = plait_curve_get_point (curve, (float) i / PIECES);

      least = fminf (least, distance_to_piece (point, start, end));
      start = end;
    }

  return least;
}
