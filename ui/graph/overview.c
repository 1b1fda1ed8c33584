#include "ui/graph/overview.h"

#include <math.h>

#include "ui/graph/captions.h"

/* Round a name in a chip. */
#define PADDING_X 3
#define PADDING_Y 1

/* What chips leave free between them. Side by side, there is a wire to show. */
#define GAP_X 6
#define GAP_Y 2

/* With columns any closer, too few names would fit in their chips. */
#define MIN_PITCH_FOR_NAMES 72

/* Below this, no one could tell which chip a name is beside. */
#define CAPTION_ZOOM 0.07F

/* A card so wide cuts a long name short, rather than have it outside. */
#define ROOMY_CARD 100

#define MIN_NAME_WIDTH 32
#define MAX_NAME_WIDTH 140
#define WIDTH_STEP 8

typedef struct
{
  PlaitOverview *overview;
  const PlaitFontWidths *font;
  PlaitOccupancy *others;
  float share; /* How much of the gap to another a chip may take. */
} Planner;

static graphene_rect_t
scale_box (const graphene_rect_t *bounds, float zoom)
{
  return GRAPHENE_RECT_INIT (roundf (bounds->origin.x * zoom), roundf (bounds->origin.y * zoom),
                             ceilf (bounds->size.width * zoom), ceilf (bounds->size.height * zoom));
}

/* Grows @chip about its middle to at least that size, if it may. */
static gboolean
grow (const Planner *planner, PlaitChip *chip, float width, float height)
{
  float dx = fmaxf (0, width - chip->box.size.width);
  float dy = fmaxf (0, height - chip->box.size.height);
  graphene_rect_t claim = chip->box;

  graphene_rect_inset (&claim, dx > 0 ? 1 - dx / 2 / planner->share - GAP_X : 0,
                       dy > 0 ? 1 - dy / 2 / planner->share - GAP_Y : 0);
  if (dx + dy > 0 && !plait_occupancy_is_free (planner->others, claim, chip))
    return FALSE;

  graphene_rect_offset (&chip->box, -floorf (dx / 2), -floorf (dy / 2));
  chip->box.size.width += dx;
  chip->box.size.height += dy;

  return TRUE;
}

static gboolean
try_name_inside (const Planner *planner, PlaitChip *chip, const char *text, PlaitWrapLimits limits)
{
  graphene_size_t size;
  g_autofree char *name = plait_wrap (planner->font, text, limits, &size);
  float indent = chip->is_crowded ? 0 : PLAIT_CHIP_TILE;

  if (name == NULL ||
      !grow (planner, chip, indent + size.width + 2 * PADDING_X, size.height + 2 * PADDING_Y))
    return FALSE;

  /* The padding doubles where there is room. */
  indent += fminf (PADDING_X,
                   floorf ((chip->box.size.width - indent - size.width) / 2) - PADDING_X);
  chip->name = g_steal_pointer (&name);
  chip->name_box =
      GRAPHENE_RECT_INIT (chip->box.origin.x + indent + PADDING_X,
                          chip->box.origin.y + floorf ((chip->box.size.height - size.height) / 2),
                          size.width, size.height);

  return TRUE;
}

/* What a box holds as it is, after @indent. */
static PlaitWrapLimits
get_room (const graphene_rect_t *box, float indent)
{
  return (PlaitWrapLimits){
    box->size.width - indent - 2 * PADDING_X,
    (guint) fmaxf (1, (box->size.height - 2 * PADDING_Y) / PLAIT_SMALL_LINE), TRUE
  };
}

/* It grows higher sooner than wider, which would hide its wires. */
static gboolean
fit_name_inside (const Planner *planner, PlaitChip *chip, const char *text)
{
  PlaitWrapLimits room = get_room (&chip->box, PLAIT_CHIP_TILE);

  if (planner->overview->zoom * PLAIT_COLUMN_PITCH < MIN_PITCH_FOR_NAMES)
    return FALSE;

  for (guint n_lines = MAX (room.n_lines, 2); n_lines <= MAX (room.n_lines, 3); n_lines++)
    for (int width = (int) room.width; width <= MAX_NAME_WIDTH; width += WIDTH_STEP)
      if (try_name_inside (planner, chip, text, (PlaitWrapLimits){ (float) width, n_lines, FALSE }))
        return TRUE;

  return chip->box.size.width >= ROOMY_CARD && try_name_inside (planner, chip, text, room);
}

static void
plan_node (const Planner *planner, PlaitChip *chip, const char *text)
{
  static const graphene_size_t sizes[] = {
    { PLAIT_CHIP_WITH_STATE + 2, 18 },
    { PLAIT_CHIP_WITH_STATE, 14 },
    { 16, 16 },
    { 12, 12 },
    { PLAIT_CHIP_WITH_ICON, PLAIT_CHIP_WITH_ICON },
  };

  if (fit_name_inside (planner, chip, text))
    return;

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    if (grow (planner, chip, sizes[i].width, sizes[i].height))
      return;
}

/* A note shows its first words. */
static void
plan_note (const Planner *planner, PlaitChip *chip, const char *text)
{
  if (chip->box.size.height < PLAIT_SMALL_LINE)
    return;

  chip->name = plait_wrap (planner->font, text, get_room (&chip->box, 0), &chip->name_box.size);
  chip->name_box.origin = GRAPHENE_POINT_INIT (
      chip->box.origin.x + PADDING_X,
      chip->box.origin.y + floorf ((chip->box.size.height - chip->name_box.size.height) / 2));
}

/* A frame's title grows upwards, away from its nodes. */
static void
plan_frame (const Planner *planner, PlaitChip *chip, const char *text)
{
  graphene_rect_t *box = &chip->box;
  PlaitWrapLimits limits = { fmaxf (box->size.width - 2 * PADDING_X, MAX_NAME_WIDTH / 2.0F), 1,
                             TRUE };
  float height = fmaxf (box->size.height, PLAIT_SMALL_LINE + PADDING_Y);

  chip->name = plait_wrap (planner->font, text, limits, &chip->name_box.size);
  box->origin.y -= height - box->size.height;
  box->size = GRAPHENE_SIZE_INIT (chip->name_box.size.width + 2 * PADDING_X, height);
  chip->name_box.origin = GRAPHENE_POINT_INIT (
      box->origin.x + PADDING_X, box->origin.y + floorf ((height - PLAIT_SMALL_LINE) / 2));
}

static void
plan_chips (PlaitOverview *overview, const PlaitFontWidths *font)
{
  g_autoptr (PlaitOccupancy) cards = plait_occupancy_new ();
  const Planner planner = { overview, font, cards, 0.5F };

  for (const PlaitCard *card = overview->scene->cards; card->key != NULL; card++)
    {
      PlaitChip *chip = &overview->chips[card->index];

      chip->box = scale_box (&card->bounds, overview->zoom);
      if (card->members != NULL)
        plan_frame (&planner, chip, card->text);
      else
        plait_occupancy_add (cards, chip->box, chip);
    }

  for (const PlaitCard *card = overview->scene->cards; card->key != NULL; card++)
    {
      PlaitChip *chip = &overview->chips[card->index];

      if (card->node != NULL)
        plan_node (&planner, chip, card->text);
      else if (card->members == NULL)
        plan_note (&planner, chip, card->text);
      plait_occupancy_add (overview->taken, chip->box, chip);
    }
}

/* A chip whose name did not fit in its half of the gaps may have what its neighbours left. */
static void
take_spare_room (const Planner *planner)
{
  for (const PlaitCard *card = planner->overview->scene->cards; card->key != NULL; card++)
    {
      PlaitChip *chip = &planner->overview->chips[card->index];

      if (card->node != NULL && chip->name == NULL && fit_name_inside (planner, chip, card->text))
        plait_occupancy_add (planner->others, chip->box, chip);
    }
}

/* For a chip with others all round it. The start of its name is better than none. */
static void
crowd_in (const Planner *planner, PlaitChip *chip, const char *text)
{
  float width = planner->overview->zoom * PLAIT_COLUMN_PITCH - GAP_X - 2 * PADDING_X;
  const PlaitWrapLimits limits[] = {
    { width + 2 * WIDTH_STEP, 2, FALSE },
    { width, 3, FALSE },
    { width, 2, TRUE },
    { width, 1, TRUE },
  };

  chip->is_crowded = width >= MIN_NAME_WIDTH;
  for (guint i = 0; chip->is_crowded && i < G_N_ELEMENTS (limits); i++)
    if (try_name_inside (planner, chip, text, limits[i]))
      {
        plait_occupancy_add (planner->others, chip->box, chip);
        return;
      }

  chip->is_crowded = FALSE;
}

PlaitOverview *
plait_overview_new (const PlaitScene *scene,
                    float zoom,
                    graphene_size_t view,
                    const PlaitFontWidths *font)
{
  PlaitOverview *overview = g_new (PlaitOverview, 1);
  graphene_rect_t bounds = plait_scene_get_bounds (scene);
  graphene_rect_t room = scale_box (&bounds, zoom);
  const Planner planner = { overview, font, plait_occupancy_new (), 1 };

  *overview = (PlaitOverview){ scene, zoom, g_new0 (PlaitChip, scene->n_cards), planner.others };
  plan_chips (overview, font);
  take_spare_room (&planner);

  graphene_rect_inset (&room,
                       -floorf (fmaxf (PLAIT_VIEW_MARGIN, (view.width - room.size.width) / 2)),
                       -floorf (fmaxf (PLAIT_VIEW_MARGIN, (view.height - room.size.height) / 2)));
  if (zoom >= CAPTION_ZOOM)
    plait_overview_add_captions (overview, room, font);

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (card->node != NULL && overview->chips[card->index].name == NULL)
      crowd_in (&planner, &overview->chips[card->index], card->text);

  return overview;
}

void
plait_overview_free (PlaitOverview *overview)
{
  for (guint i = 0; i < overview->scene->n_cards; i++)
    g_free (overview->chips[i].name);

  g_free (overview->chips);
  plait_occupancy_free (overview->taken);
  g_free (overview);
}

PlaitCard *
plait_overview_find_card (const PlaitOverview *overview, graphene_point_t point)
{
  for (guint i = overview->scene->n_cards; i > 0; i--)
    {
      const PlaitChip *chip = &overview->chips[i - 1];

      if (graphene_rect_contains_point (&chip->box, &point) ||
          (chip->is_captioned && graphene_rect_contains_point (&chip->name_box, &point)))
        return &overview->scene->cards[i - 1];
    }

  return NULL;
}
