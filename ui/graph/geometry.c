#include "ui/graph/geometry.h"

#include <math.h>

/* How far a wire runs level before it bends. */
#define MIN_REACH 40.0F
#define MAX_REACH 160.0F

/* Straight pieces that stand in for a curve when a distance is measured. */
#define PIECES 32

int
plait_snap (float coordinate)
{
  return (int) lroundf (coordinate / PLAIT_GRID_STEP) * PLAIT_GRID_STEP;
}

PlaitCurve
plait_curve_between (graphene_point_t start, graphene_point_t end)
{
  float half_way = fabsf (end.x - start.x) / 2;
  float reach = end.x >= start.x ? CLAMP (half_way, MIN_REACH, MAX_REACH) : MAX_REACH;

  return (PlaitCurve){ { start, { start.x + reach, start.y }, { end.x - reach, end.y }, end } };
}

graphene_point_t
plait_curve_get_point (const PlaitCurve *curve, float t)
{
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

/* A curve lies within its four points, of which the middle two are level with its ends. */
gboolean
plait_curve_may_meet (const PlaitCurve *curve, const graphene_rect_t *area)
{
  const graphene_point_t *points = curve->points;
  float left = MIN (points[0].x, points[2].x);
  float right = MAX (points[1].x, points[3].x);
  float top = MIN (points[0].y, points[3].y);
  float height = fabsf (points[3].y - points[0].y);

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
