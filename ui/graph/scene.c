#include "ui/graph/scene.h"

#include <glib/gi18n.h>

#include "engine/pipeline/members.h"
#include "ui/graph/frames.h"
#include "ui/graph/sticky.h"

/* Until the canvas has measured its text. */
#define STICKY_HEIGHT 60

/* How long the loose end of a wire from a missing node is. */
#define LOOSE_END 120

/* Takes @key over. */
static PlaitCard *
add_card (PlaitScene *scene, char *key)
{
  PlaitCard *card = &scene->cards[scene->n_cards];

  card->key = key;
  card->index = scene->n_cards++;
  for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
    {
      card->stubs[side] = g_ptr_array_new ();
      card->links[side] = g_ptr_array_new ();
    }

  g_hash_table_insert (scene->cards_by_key, key, card);

  return card;
}

static void
add_stickies (PlaitScene *scene)
{
  PlaitJsonIter iter = plait_json_iter (plait_stickies_get (scene->pipeline));

  for (guint i = 0; plait_json_iter_next (&iter); i++)
    {
      PlaitCard *card = add_card (scene, plait_sticky_make_key (i));

      card->sticky = iter.value;
      card->text = plait_sticky_dup_text (iter.value);
      card->placed = TRUE;
      card->bounds.origin = plait_sticky_get_position (iter.value);
      card->bounds.size = GRAPHENE_SIZE_INIT (PLAIT_STICKY_WIDTH, STICKY_HEIGHT);
    }
}

static PlaitStub *
add_stub (PlaitScene *scene, PlaitCard *card, PlaitCardSide side, char *name)
{
  PlaitStub *stub = &scene->stubs[scene->n_stubs++];
  float height = plait_card_height_for_rows (card->stubs[side]->len + 1);

  *stub = (PlaitStub){ card, side, .row = card->stubs[side]->len, .name = name, .label = name };
  g_ptr_array_add (card->stubs[side], stub);
  card->bounds.size.height = MAX (card->bounds.size.height, height);

  return stub;
}

static void
add_ports (PlaitScene *scene, PlaitCard *card, PlaitCardSide side, const GPtrArray *ports)
{
  for (guint i = 0; i < ports->len; i++)
    {
      const PlaitPort *port = g_ptr_array_index (ports, i);
      PlaitStub *stub = add_stub (scene, card, side, port->name);

      stub->label = port->label;
      stub->role = port->role;
    }
}

static void
add_node (PlaitScene *scene, PlaitNode *node)
{
  PlaitCard *card = add_card (scene, g_strdup (node->id));
  int x = 0;
  int y = 0;

  card->node = node;
  card->text = g_strdup (plait_node_get_title (node));
  card->placed = plait_pipeline_get_position (scene->pipeline, node->id, &x, &y);
  card->bounds.origin.x = (float) CLAMP (x, -PLAIT_MAX_COORDINATE, PLAIT_MAX_COORDINATE);
  card->bounds.origin.y = (float) CLAMP (y, -PLAIT_MAX_COORDINATE, PLAIT_MAX_COORDINATE);
  card->bounds.size = GRAPHENE_SIZE_INIT (PLAIT_CARD_WIDTH, plait_card_height_for_rows (1));

  add_ports (scene, card, PLAIT_CARD_SIDE_INPUT, node->ports.inputs);
  add_ports (scene, card, PLAIT_CARD_SIDE_OUTPUT, node->ports.outputs);
}

/* Adds a lost stub if @card has no such port. */
static PlaitStub *
ensure_stub (PlaitScene *scene, PlaitCard *card, PlaitCardSide side, char *name)
{
  PlaitStub *stub;

  for (guint i = 0; i < card->stubs[side]->len; i++)
    {
      stub = g_ptr_array_index (card->stubs[side], i);
      if (g_str_equal (stub->name, name))
        return stub;
    }

  stub = add_stub (scene, card, side, name);
  stub->lost = TRUE;

  return stub;
}

static PlaitStub *
attach (PlaitLink *link, PlaitStub *stub)
{
  stub->n_links++;
  stub->last_link = link;
  g_ptr_array_add (stub->card->links[stub->side], link);

  return stub;
}

static void
add_links (PlaitScene *scene, PlaitCard *card)
{
  for (guint i = 0; card->node != NULL && i < card->node->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (card->node->wires, i);
      PlaitCard *from = plait_scene_find_card (scene, wire->from_node);
      PlaitLink *link = &scene->links[scene->n_links++];

      link->wire = wire;
      link->to = attach (link, ensure_stub (scene, card, PLAIT_CARD_SIDE_INPUT, wire->input));
      if (from != NULL && from->node != NULL)
        link->from = attach (link,
                             ensure_stub (scene, from, PLAIT_CARD_SIDE_OUTPUT, wire->from_port));
    }
}

static PlaitCard *
add_frame (PlaitScene *scene, const char *key, PlaitSpan json)
{
  PlaitCard *card = add_card (scene, g_strdup (key));
  g_autofree char *title = plait_member_dup_text (json, "title");

  card->text = g_strdup (title != NULL && *title != '\0' ? title : _ ("Untitled Frame"));
  card->members = g_ptr_array_new ();
  card->placed = TRUE;

  return card;
}

static void
add_frames (PlaitScene *scene)
{
  g_autoptr (PlaitFrames) frames = plait_frames_new (scene->pipeline);

  for (PlaitCard *card = scene->cards; card->key != NULL; card++)
    {
      const char *key = card->node != NULL ? plait_frames_find (frames, card->key) : NULL;

      if (key == NULL)
        continue;

      card->frame = plait_scene_find_card (scene, key);
      if (card->frame == NULL)
        card->frame = add_frame (scene, key, plait_frames_get (frames, key));
      card->frame->placed &= card->placed;
      g_ptr_array_add (card->frame->members, card);
    }

  plait_scene_fit_frames (scene);
}

void
plait_scene_fit_frames (PlaitScene *scene)
{
  for (PlaitCard *card = scene->cards; card->key != NULL; card++)
    {
      graphene_rect_t *area = &card->area;

      if (card->members == NULL)
        continue;

      *area = ((const PlaitCard *) card->members->pdata[0])->bounds;
      for (guint i = 1; i < card->members->len; i++)
        graphene_rect_union (area, &((const PlaitCard *) card->members->pdata[i])->bounds, area);

      graphene_rect_inset (area, -PLAIT_FRAME_PADDING, 0);
      area->origin.y -= PLAIT_FRAME_HEADROOM;
      area->size.height += PLAIT_FRAME_HEADROOM + PLAIT_FRAME_PADDING;
      card->bounds = (graphene_rect_t){ area->origin, { area->size.width, PLAIT_FRAME_TITLE } };
    }
}

PlaitScene *
plait_scene_new (PlaitPipeline *pipeline)
{
  PlaitScene *scene = g_new0 (PlaitScene, 1);
  guint n_nodes = plait_pipeline_get_n_nodes (pipeline);
  gsize n_others = plait_json_count (plait_stickies_get (pipeline)) +
                   plait_json_count (plait_frames_get_list (pipeline));
  gsize n_ports = 0;
  gsize n_wires = 0;

  for (guint i = 0; i < n_nodes; i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);

      n_ports += node->ports.inputs->len + node->ports.outputs->len;
      n_wires += node->wires->len;
    }

  scene->pipeline = plait_pipeline_ref (pipeline);
  scene->cards = g_new0 (PlaitCard, n_others + n_nodes + 1);
  scene->stubs = g_new0 (PlaitStub, n_ports + 2 * n_wires + 1); /* Either end may be lost. */
  scene->links = g_new0 (PlaitLink, n_wires + 1);
  scene->cards_by_key = g_hash_table_new (g_str_hash, g_str_equal);

  add_stickies (scene);
  for (guint i = 0; i < n_nodes; i++)
    add_node (scene, plait_pipeline_get_node (pipeline, i));

  for (PlaitCard *card = scene->cards; card->key != NULL; card++)
    add_links (scene, card);
  add_frames (scene);

  return scene;
}

void
plait_scene_free (PlaitScene *scene)
{
  for (PlaitCard *card = scene->cards; card->key != NULL; card++)
    {
      for (PlaitCardSide side = 0; side < PLAIT_N_CARD_SIDES; side++)
        {
          g_ptr_array_unref (card->stubs[side]);
          g_ptr_array_unref (card->links[side]);
        }

      g_clear_pointer (&card->members, g_ptr_array_unref);
      g_free (card->key);
      g_free (card->text);
    }

  g_hash_table_unref (scene->cards_by_key);
  g_free (scene->links);
  g_free (scene->stubs);
  g_free (scene->cards);
  plait_pipeline_unref (scene->pipeline);
  g_free (scene);
}

PlaitCard *
plait_scene_find_card (const PlaitScene *scene, const char *key)
{
  return key != NULL ? g_hash_table_lookup (scene->cards_by_key, key) : NULL;
}

PlaitLink *
plait_scene_find_link (const PlaitScene *scene, const char *id, const PlaitWire *wire)
{
  const PlaitCard *card = plait_scene_find_card (scene, id);

  for (guint i = 0; card != NULL && i < card->links[PLAIT_CARD_SIDE_INPUT]->len; i++)
    {
      PlaitLink *link = g_ptr_array_index (card->links[PLAIT_CARD_SIDE_INPUT], i);

      if (plait_wire_equal (link->wire, wire))
        return link;
    }

  return NULL;
}

GHashTable *
plait_card_reach (PlaitCard *card, PlaitCardSide side)
{
  GHashTable *reached = g_hash_table_new (NULL, NULL);
  GQueue waiting = G_QUEUE_INIT;

  g_hash_table_add (reached, card);
  for (; card != NULL; card = g_queue_pop_head (&waiting))
    for (guint i = 0; i < card->links[side]->len; i++)
      {
        PlaitCard *next = plait_link_follow (g_ptr_array_index (card->links[side], i), side);

        if (next != NULL && g_hash_table_add (reached, next))
          g_queue_push_tail (&waiting, next);
      }

  return reached;
}

graphene_rect_t
plait_scene_get_bounds (const PlaitScene *scene)
{
  graphene_rect_t bounds = scene->cards[0].bounds;

  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    graphene_rect_union (&bounds, plait_card_get_extent (card), &bounds);

  return bounds;
}

static int
compare_tops (gconstpointer a, gconstpointer b)
{
  float first = (*(PlaitCard *const *) a)->bounds.origin.y;
  float second = (*(PlaitCard *const *) b)->bounds.origin.y;

  return (first > second) - (first < second);
}

void
plait_cards_sort_from_top (GPtrArray *cards)
{
  g_ptr_array_sort (cards, compare_tops);
}

float
plait_card_height_for_rows (guint rows)
{
  return (float) (PLAIT_CARD_HEADER + 2 * PLAIT_STUB_MARGIN + rows * PLAIT_STUB_PITCH);
}

graphene_point_t
plait_stub_get_point (const PlaitStub *stub)
{
  graphene_point_t point = stub->card->bounds.origin;

  if (stub->side == PLAIT_CARD_SIDE_OUTPUT)
    point.x += stub->card->bounds.size.width;

  point.y += PLAIT_CARD_HEADER + PLAIT_STUB_MARGIN + ((float) stub->row + 0.5F) * PLAIT_STUB_PITCH;

  return point;
}

float
plait_stub_get_distance (const PlaitStub *stub, graphene_point_t point)
{
  graphene_point_t centre = plait_stub_get_point (stub);

  return graphene_point_distance (&centre, &point, NULL, NULL);
}

PlaitCurve
plait_link_get_curve (const PlaitLink *link)
{
  graphene_point_t end = plait_stub_get_point (link->to);
  graphene_point_t loose_end = { end.x - LOOSE_END, end.y };
  PlaitCurve curve =
      plait_curve_between (link->from != NULL ? plait_stub_get_point (link->from) : loose_end, end);

  if (curve.is_detour && link->has_turns)
    memcpy (&curve.points[1], link->turns, sizeof link->turns);

  return curve;
}

PlaitLink
plait_link_between (PlaitStub *one, PlaitStub *other)
{
  gboolean forwards = one->side == PLAIT_CARD_SIDE_OUTPUT;

  return (PlaitLink){ .from = forwards ? one : other, .to = forwards ? other : one };
}

PlaitCard *
plait_link_follow (const PlaitLink *link, PlaitCardSide side)
{
  const PlaitStub *far = side == PLAIT_CARD_SIDE_INPUT ? link->from : link->to;

  return far != NULL ? far->card : NULL;
}

gboolean
plait_link_is_broken (const PlaitLink *link)
{
  return link->from == NULL || link->from->lost || link->to->lost;
}
