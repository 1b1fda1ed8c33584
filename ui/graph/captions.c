#include "ui/graph/captions.h"

#include <math.h>

/* The length of the shortest leader, and how much longer each further one is. */
#define NEAREST 4
#define STEP 7

/* What a name keeps clear round it. */
#define CLEAR_X 3
#define CLEAR_Y 1

#define MAX_WIDTH 170.0F

typedef enum
{
  SIDE_BELOW,
  SIDE_ABOVE,
  SIDE_LEFT,
  SIDE_RIGHT,
  N_SIDES,
} Side;

typedef struct
{
  PlaitOverview *overview;
  graphene_rect_t room;
  const PlaitFontWidths *font;
} Setter;

/* One way to set a name. */
typedef struct
{
  guint round; /* Every name has its turn at one round before any goes on to the next. */
  PlaitWrapLimits limits;
  int reach; /* The longest leader. */
} Attempt;

static graphene_rect_t
make_leader (const graphene_rect_t *box, Side side, float length)
{
  float x = box->origin.x + floorf (box->size.width / 2);
  float y = box->origin.y + floorf (box->size.height / 2);

  if (side == SIDE_BELOW || side == SIDE_ABOVE)
    return GRAPHENE_RECT_INIT (x, box->origin.y + (side == SIDE_BELOW ? box->size.height : -length),
                               1, length);

  return GRAPHENE_RECT_INIT (box->origin.x + (side == SIDE_RIGHT ? box->size.width : -length), y,
                             length, 1);
}

static graphene_rect_t
place_name (const Setter *setter, const graphene_rect_t *leader, Side side, graphene_size_t size)
{
  const graphene_rect_t *room = &setter->room;
  graphene_rect_t name = { { leader->origin.x - floorf (size.width / 2),
                             leader->origin.y - floorf (size.height / 2) },
                           size };

  if (side == SIDE_LEFT || side == SIDE_RIGHT)
    name.origin.x = leader->origin.x +
                    (side == SIDE_RIGHT ? leader->size.width + CLEAR_X : -size.width - CLEAR_X);
  else
    {
      name.origin.y = leader->origin.y + (side == SIDE_BELOW ? leader->size.height : -size.height);
      name.origin.x = fminf (name.origin.x,
                             room->origin.x + room->size.width - size.width - CLEAR_X);
      name.origin.x = fmaxf (name.origin.x, room->origin.x + CLEAR_X);
    }

  return name;
}

static gboolean
try_place (const Setter *setter, PlaitChip *chip, graphene_size_t size, Side side, float length)
{
  PlaitOccupancy *taken = setter->overview->taken;
  graphene_rect_t leader = make_leader (&chip->box, side, length);
  graphene_rect_t name = place_name (setter, &leader, side, size);
  graphene_rect_t claim = name;

  graphene_rect_inset (&claim, -CLEAR_X, -CLEAR_Y);
  if (!graphene_rect_contains_rect (&setter->room, &name) ||
      !plait_occupancy_is_free (taken, leader, chip) ||
      !plait_occupancy_is_free (taken, claim, chip))
    return FALSE;

  chip->is_captioned = TRUE;
  chip->name_box = name;
  chip->leader = leader;
  graphene_rect_inset (&name, 1 - CLEAR_X, 0);
  plait_occupancy_add (taken, name, chip);
  plait_occupancy_add (taken, leader, chip);

  return TRUE;
}

static void
try_attempt (const Setter *setter, PlaitChip *chip, const char *text, const Attempt *attempt)
{
  graphene_size_t size;
  g_autofree char *name = plait_wrap (setter->font, text, attempt->limits, &size);

  for (int length = NEAREST; name != NULL && length <= attempt->reach; length += STEP)
    for (Side side = 0; name != NULL && side < N_SIDES; side++)
      if (try_place (setter, chip, size, side, (float) length))
        chip->name = g_steal_pointer (&name);
}

/* Most cards of a large pipeline are, and this spares them every attempt. */
static gboolean
is_hemmed_in (const Setter *setter, const PlaitChip *chip)
{
  for (Side side = 0; side < N_SIDES; side++)
    if (plait_occupancy_is_free (setter->overview->taken,
                                 make_leader (&chip->box, side, NEAREST + PLAIT_SMALL_LINE), chip))
      return FALSE;

  return TRUE;
}

static int
compare_lefts (gconstpointer a, gconstpointer b)
{
  float first = (*(PlaitCard *const *) a)->bounds.origin.x;
  float second = (*(PlaitCard *const *) b)->bounds.origin.x;

  return (first > second) - (first < second);
}

void
plait_overview_add_captions (PlaitOverview *overview,
                             graphene_rect_t room,
                             const PlaitFontWidths *font)
{
  const Setter setter = { overview, room, font };
  float pitch = overview->zoom * PLAIT_COLUMN_PITCH;
  /* In a chain, names of the first width lie side by side. Those of the second take turns above and
   * below, and leave a way past them for their neighbours' leaders. */
  float single = fminf (pitch - 3 * CLEAR_X, MAX_WIDTH);
  float twofold = fminf (2 * pitch - 3 * CLEAR_X, MAX_WIDTH);
  const Attempt attempts[] = {
    { 0, { single, 1, FALSE }, NEAREST },
    { 0, { twofold, 4, FALSE }, NEAREST },
    { 1, { twofold, 4, FALSE }, 80 },
    { 1, { MAX_WIDTH / 2, 3, FALSE }, 80 },
    { 1, { MAX_WIDTH, 2, FALSE }, 80 },
    { 2, { fmaxf (twofold, MAX_WIDTH / 3), 4, TRUE }, 80 },
    { 2, { fmaxf (single, MAX_WIDTH / 3), 1, TRUE }, NEAREST },
  };
  g_autoptr (GPtrArray) cards = g_ptr_array_new ();

  for (PlaitCard *card = overview->scene->cards; card->key != NULL; card++)
    if (card->node != NULL && overview->chips[card->index].name == NULL &&
        !is_hemmed_in (&setter, &overview->chips[card->index]))
      g_ptr_array_add (cards, card);
  g_ptr_array_sort (cards, compare_lefts);

  for (guint round = 0; round <= attempts[G_N_ELEMENTS (attempts) - 1].round; round++)
    for (guint i = 0; i < cards->len; i++)
      {
        const PlaitCard *card = g_ptr_array_index (cards, i);
        PlaitChip *chip = &overview->chips[card->index];

        for (guint j = 0; j < G_N_ELEMENTS (attempts) && chip->name == NULL; j++)
          if (attempts[j].round == round)
            try_attempt (&setter, chip, card->text, &attempts[j]);
      }
}
