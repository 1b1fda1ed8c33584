#include "ui/graph/detour.h"

#include <math.h>

#define CLEARANCE 20.0F

/* Wires at neighbouring stubs turn this far apart. */
#define SPACING 8.0F

/* How far from a wire's ends cards are looked at, and how many lanes are tried. */
#define REACH 800
#define MAX_LANES 12

/* As lengths of wire. */
#define CROSSING_COST 10000
#define SHARING_COST 150

typedef struct
{
  const PlaitLink *link;
  PlaitCurve plain;   /* Its detour if nothing were in the way. */
  GPtrArray *near;    /* Of graphene_rect_t: the cards that may be in the way. */
  GPtrArray *planned; /* The links that have their detours. */
} Search;

static graphene_rect_t
span (graphene_point_t a, graphene_point_t b)
{
  return GRAPHENE_RECT_INIT (fminf (a.x, b.x), fminf (a.y, b.y), fabsf (a.x - b.x),
                             fabsf (a.y - b.y));
}

/* A card that the straight line from @a to @b touches, or NULL. */
static const graphene_rect_t *
find_crossed (const Search *search, graphene_point_t a, graphene_point_t b)
{
  graphene_rect_t line = span (a, b);

  graphene_rect_inset (&line, -SPACING, -SPACING);
  for (guint i = 0; i < search->near->len; i++)
    if (plait_rects_meet (&line, g_ptr_array_index (search->near, i)))
      return g_ptr_array_index (search->near, i);

  return NULL;
}

/* Moves @corner to the side, by @direction, until the way to it from the level @y is clear. */
static graphene_point_t
clear_turn (const Search *search, graphene_point_t corner, float y, float direction)
{
  for (int tries = 0; tries < 3; tries++)
    {
      const graphene_rect_t *card = find_crossed (search, corner,
                                                  GRAPHENE_POINT_INIT (corner.x, y));

      if (card == NULL)
        break;
      corner.x = card->origin.x + (direction > 0 ? card->size.width + CLEARANCE : -CLEARANCE);
    }

  return corner;
}

/* Wires from one output carry the same records, and may as well run together. */
static gboolean
shares_lane (const Search *search, const PlaitCurve *curve)
{
  for (guint i = 0; i < search->planned->len; i++)
    {
      const PlaitLink *other = g_ptr_array_index (search->planned, i);

      if (fabsf (other->turns[0].y - curve->points[1].y) < SPACING &&
          other->from != search->link->from && other->turns[0].x > curve->points[2].x &&
          other->turns[1].x < curve->points[1].x)
        return TRUE;
    }

  return FALSE;
}

static float
rate (const Search *search, const PlaitCurve *curve)
{
  graphene_point_t corners[PLAIT_DETOUR_CORNERS];
  float cost = shares_lane (search, curve) ? SHARING_COST : 0;

  plait_curve_get_corners (curve, corners);

  /* Its ends touch its own cards. */
  corners[0].x += 2 * SPACING;
  corners[PLAIT_DETOUR_CORNERS - 1].x -= 2 * SPACING;

  for (int i = 1; i < PLAIT_DETOUR_CORNERS; i++)
    cost += graphene_point_distance (&corners[i - 1], &corners[i], NULL, NULL) +
            (find_crossed (search, corners[i - 1], corners[i]) != NULL ? CROSSING_COST : 0);

  return cost;
}

static int
compare_offsets (gconstpointer a, gconstpointer b)
{
  float first = *(const float *) a;
  float second = *(const float *) b;

  if (fabsf (first) != fabsf (second))
    return fabsf (first) < fabsf (second) ? -1 : 1;
  return (first < second) - (first > second);
}

/* The lanes along the cards' edges, as offsets from the plain one, the nearest first. */
static GArray *
list_lanes (const Search *search)
{
  GArray *offsets = g_array_new (FALSE, TRUE, sizeof (float));

  g_array_set_size (offsets, 1);
  for (guint i = 0; i < search->near->len; i++)
    {
      const graphene_rect_t *card = g_ptr_array_index (search->near, i);
      float top = card->origin.y - search->plain.points[1].y;
      const float edges[] = { top - CLEARANCE, top + card->size.height + CLEARANCE };

      g_array_append_vals (offsets, edges, G_N_ELEMENTS (edges));
    }

  g_array_sort (offsets, compare_offsets);

  return offsets;
}

static void
plan (const Search *search, PlaitLink *link)
{
  g_autoptr (GArray) offsets = list_lanes (search);
  float least = G_MAXFLOAT;
  guint n_tried = 0;

  for (guint i = 0; i < offsets->len && n_tried < MAX_LANES; i++)
    {
      float offset = g_array_index (offsets, float, i);
      PlaitCurve curve = search->plain;
      graphene_point_t *points = curve.points;
      float cost;

      if (i > 0 && offset == g_array_index (offsets, float, i - 1))
        continue;

      points[1].y = points[2].y = points[1].y + offset;
      points[1] = clear_turn (search, points[1], points[0].y, 1);
      points[2] = clear_turn (search, points[2], points[3].y, -1);
      cost = rate (search, &curve);
      n_tried++;
      if (cost < least)
        {
          least = cost;
          link->turns[0] = points[1];
          link->turns[1] = points[2];
        }
    }
}

void
plait_scene_plan_detours (PlaitScene *scene)
{
  g_autoptr (GPtrArray) near = g_ptr_array_new ();
  g_autoptr (GPtrArray) planned = g_ptr_array_new ();

  for (PlaitLink *link = scene->links; link->to != NULL; link++)
    {
      Search search = { link, .near = near, .planned = planned };
      graphene_rect_t around;

      link->has_turns = FALSE;
      search.plain = plait_link_get_curve (link);
      if (!search.plain.is_detour)
        continue;

      search.plain.points[1].x += SPACING * (float) (link->from->row % 3);
      search.plain.points[2].x -= SPACING * (float) (link->to->row % 3);
      around = span (search.plain.points[0], search.plain.points[3]);
      graphene_rect_inset (&around, -REACH, -REACH);

      g_ptr_array_set_size (near, 0);
      for (PlaitCard *card = scene->cards; card->key != NULL; card++)
        if (plait_rects_meet (&card->bounds, &around))
          g_ptr_array_add (near, &card->bounds);

      plan (&search, link);
      link->has_turns = TRUE;
      g_ptr_array_add (planned, link);
    }
}
