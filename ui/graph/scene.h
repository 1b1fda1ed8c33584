/* What the canvas shows of a pipeline: cards, their stubs (ports), and the links (wires) between
 * them, including wires whose port or node does not exist. A scene owns all that it points to. */
#pragma once

#include "engine/pipeline/pipeline.h"
#include "ui/graph/geometry.h"

typedef struct _PlaitCard PlaitCard;
typedef struct _PlaitLink PlaitLink;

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
  char *name;
  const char *label;
  PlaitPortRole role;
  gboolean lost; /* A wire names it, but the node's settings give it no such port. */
  guint n_links;
  PlaitLink *last_link; /* NULL if it has none. */
} PlaitStub;

/* A wire as it is drawn. */
struct _PlaitLink
{
  PlaitStub *from; /* NULL if there is no such node. */
  PlaitStub *to;
  const PlaitWire *wire; /* NULL if it has yet to be made. */
  gboolean has_turns;    /* It runs backwards, and detour.h has found the ends of its lane. */
  graphene_point_t turns[2];
};

/* A node, a sticky note, or the title of a frame. */
struct _PlaitCard
{
  char *key;        /* See sticky.h and frames.h. */
  PlaitNode *node;  /* NULL for the other two. */
  char *text;       /* Its title, or a note's text. */
  PlaitSpan sticky; /* A note's JSON. */
  guint index;      /* Its place in the scene. */
  gboolean placed;  /* The layout says where it is. */
  gboolean selected;
  graphene_rect_t bounds;
  GPtrArray *stubs[PLAIT_N_CARD_SIDES];
  GPtrArray *links[PLAIT_N_CARD_SIDES];

  PlaitCard *frame;     /* The one that a node is in, or NULL. */
  GPtrArray *members;   /* The cards of a frame's nodes, at least one. NULL if it is no frame. */
  graphene_rect_t area; /* The whole of a frame. */
};

/* Each array ends in an element that is all zeros, and is not counted. */
typedef struct
{
  PlaitPipeline *pipeline;
  PlaitCard *cards; /* From back to front: notes, nodes, and frames. */
  PlaitStub *stubs;
  PlaitLink *links;
  guint n_cards;
  guint n_stubs;
  guint n_links;
  GHashTable *cards_by_key;
} PlaitScene;

PlaitScene *plait_scene_new (PlaitPipeline *pipeline);
void plait_scene_free (PlaitScene *scene);

/* Puts each frame round its nodes again, after they have moved. */
void plait_scene_fit_frames (PlaitScene *scene);

PlaitCard *plait_scene_find_card (const PlaitScene *scene, const char *key);

/* The link into the node @id whose wire equals @wire, or NULL. */
PlaitLink *plait_scene_find_link (const PlaitScene *scene, const char *id, const PlaitWire *wire);

/* A new set of @card and all the cards that are reached by following the links of @side. */
GHashTable *plait_card_reach (PlaitCard *card, PlaitCardSide side);

/* All zeros if the scene is empty. */
graphene_rect_t plait_scene_get_bounds (const PlaitScene *scene);

void plait_cards_sort_from_top (GPtrArray *cards);
float plait_card_height_for_rows (guint rows);
graphene_point_t plait_stub_get_point (const PlaitStub *stub);
float plait_stub_get_distance (const PlaitStub *stub, graphene_point_t point);
PlaitCurve plait_link_get_curve (const PlaitLink *link);

/* The link that would join an output and an input, given in either order. */
PlaitLink plait_link_between (PlaitStub *one, PlaitStub *other);

/* The card at the far end of one of a card's links on @side, or NULL. */
PlaitCard *plait_link_follow (const PlaitLink *link, PlaitCardSide side);

/* Whether a port or a node that it names does not exist. */
gboolean plait_link_is_broken (const PlaitLink *link);

static inline gboolean
plait_card_is_note (const PlaitCard *card)
{
  return card->node == NULL && card->members == NULL;
}

/* Whether it moves with the selection. */
static inline gboolean
plait_card_is_held (const PlaitCard *card)
{
  return card->selected || (card->frame != NULL && card->frame->selected);
}

/* With the whole of a frame. */
static inline const graphene_rect_t *
plait_card_get_extent (const PlaitCard *card)
{
  return card->members != NULL ? &card->area : &card->bounds;
}

static inline PlaitCardSide
plait_side_opposite (PlaitCardSide side)
{
  return side == PLAIT_CARD_SIDE_INPUT ? PLAIT_CARD_SIDE_OUTPUT : PLAIT_CARD_SIDE_INPUT;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitScene, plait_scene_free)
