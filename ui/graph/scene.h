/* What the canvas shows of a pipeline: cards, their stubs, and the links between those. Nothing is
 * left out, so a wire to a port or from a node that does not exist has its place too. A scene owns
 * all that it points to. */
#pragma once

#include "engine/pipeline/pipeline.h"
#include "ui/graph/geometry.h"

typedef struct _PlaitCard PlaitCard;

typedef enum
{
  PLAIT_CARD_SIDE_INPUT,
  PLAIT_CARD_SIDE_OUTPUT,
  PLAIT_N_CARD_SIDES,
} PlaitCardSide;

typedef struct
{
  PlaitCard *card;
  PlaitCardSide side;
  guint row;
  const char *name;
  const char *label;
  PlaitPortRole role;
  gboolean lost; /* A wire names it, but the node's settings give it no such port. */
  guint n_links;
} PlaitStub;

/* A wire as it is drawn. */
typedef struct
{
  PlaitStub *from; /* NULL if there is no such node. */
  PlaitStub *to;
  const PlaitWire *wire;
} PlaitLink;

/* A node or a sticky note. */
struct _PlaitCard
{
  char *key;       /* See sticky.h. */
  PlaitNode *node; /* NULL for a note. */
  char *text;      /* A note's. */
  guint index;     /* Its place in the scene. */
  gboolean placed; /* The layout says where it is. */
  graphene_rect_t bounds;
  GPtrArray *stubs[PLAIT_N_CARD_SIDES];
  GPtrArray *links[PLAIT_N_CARD_SIDES];
};

typedef struct
{
  PlaitPipeline *pipeline;
  GPtrArray *cards; /* From back to front, so notes come first. */
  GPtrArray *links;
  GHashTable *cards_by_key;
} PlaitScene;

PlaitScene *plait_scene_new (PlaitPipeline *pipeline);
void plait_scene_free (PlaitScene *scene);

PlaitCard *plait_scene_find_card (const PlaitScene *scene, const char *key);

/* The link that shows the like of @wire going into the node @id, or NULL. */
PlaitLink *plait_scene_find_link (const PlaitScene *scene, const char *id, const PlaitWire *wire);

/* A new set of @card and all the cards that are reached by following the links of @side. */
GHashTable *plait_card_reach (PlaitCard *card, PlaitCardSide side);

/* Returns FALSE if the scene is empty. */
gboolean plait_scene_get_bounds (const PlaitScene *scene, graphene_rect_t *bounds);

void plait_cards_sort_from_top (GPtrArray *cards);
float plait_card_height_for_rows (guint rows);
graphene_point_t plait_stub_get_point (const PlaitStub *stub);
PlaitCurve plait_link_get_curve (const PlaitLink *link);

/* The card at the far end of one of a card's links on @side, or NULL. */
PlaitCard *plait_link_follow (const PlaitLink *link, PlaitCardSide side);

/* Whether a port or a node that it names does not exist. */
gboolean plait_link_is_broken (const PlaitLink *link);

static inline PlaitCardSide
plait_side_opposite (PlaitCardSide side)
{
  return side == PLAIT_CARD_SIDE_INPUT ? PLAIT_CARD_SIDE_OUTPUT : PLAIT_CARD_SIDE_INPUT;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitScene, plait_scene_free)
