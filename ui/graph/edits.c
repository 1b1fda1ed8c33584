#include "ui/graph/edits.h"

#include <glib/gi18n.h>

#include "engine/pipeline/graph.h"
#include "engine/pipeline/input-names.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/params.h"
#include "ui/graph/names.h"

/* The name of the first port on @side, or NULL. A fail port does not count. */
static char *
get_first_port (const PlaitNode *node, PlaitCardSide side)
{
  const GPtrArray *ports = side == PLAIT_CARD_SIDE_INPUT ? node->ports.inputs : node->ports.outputs;
  const PlaitPort *first = ports->len > 0 ? g_ptr_array_index (ports, 0) : NULL;

  return first != NULL && first->role != PLAIT_PORT_FAIL ? first->name : NULL;
}

gboolean
plait_node_has_side (const PlaitNode *node, PlaitCardSide side)
{
  return get_first_port (node, side) != NULL;
}

gboolean
plait_node_type_has_side (const PlaitNodeType *type, PlaitCardSide side)
{
  g_autoptr (PlaitNode) node = plait_node_new (type, type->name);

  return plait_node_has_side (node, side);
}

gboolean
plait_node_type_can_be_inserted (const PlaitNodeType *type)
{
  return plait_node_type_has_side (type, PLAIT_CARD_SIDE_INPUT) &&
         plait_node_type_has_side (type, PLAIT_CARD_SIDE_OUTPUT);
}

static char *
place_node (PlaitChange *change, PlaitNode *node, graphene_point_t position)
{
  plait_change_take_node (change, node);
  plait_change_place (change, node->id, position);

  return g_strdup (node->id);
}

char *
plait_edit_add_node (PlaitChange *change, const PlaitNodeType *type, graphene_point_t position)
{
  g_autofree char *id = plait_change_make_id (change, type->name);
  g_autofree char *label = plait_change_make_label (change, _ (type->label));
  g_autoptr (PlaitNode) node = plait_node_new (type, id);

  return place_node (change, plait_node_with_label (node, label), position);
}

char *
plait_edit_add_source (PlaitChange *change, const char *path, graphene_point_t position)
{
  PlaitSettingKind kind = plait_is_pipeline_file (path) ? PLAIT_SETTING_PIPELINE_FILE
                                                        : PLAIT_SETTING_INPUT_FILE;
  const PlaitPipeline *pipeline = plait_change_get_base (change);
  const char *setting = NULL;
  const PlaitNodeType *type = plait_node_type_find_by_setting (plait_pipeline_get_types (pipeline),
                                                               kind, &setting);
  g_autofree char *spelled = plait_pipeline_spell_path (pipeline, path);
  g_autofree char *stem = plait_name_of_file (path);
  g_autofree char *label = plait_change_make_name (change, stem);
  g_autofree char *id = NULL;
  g_autoptr (PlaitNode) bare = NULL;
  g_autoptr (PlaitNode) labelled = NULL;

  g_return_val_if_fail (type != NULL && g_path_is_absolute (path), NULL);

  id = plait_change_make_id (change, stem);
  bare = plait_node_new (type, id);
  labelled = plait_node_with_label (bare, g_str_equal (id, label) ? NULL : label);

  return place_node (change, plait_node_with_text_setting (labelled, setting, spelled), position);
}

static void
connect_stub (PlaitChange *change, const PlaitStub *stub, char *id, char *port)
{
  char *key = stub->card->key;

  if (stub->side == PLAIT_CARD_SIDE_OUTPUT)
    plait_change_connect (change, id, &(PlaitWire){ port, key, stub->name });
  else
    plait_change_connect (change, key, &(PlaitWire){ stub->name, id, port });
}

void
plait_edit_connect (PlaitChange *change, const PlaitStub *one, const PlaitStub *other)
{
  g_return_if_fail (one->side != other->side);

  connect_stub (change, one, other->card->key, other->name);
}

void
plait_edit_disconnect (PlaitChange *change, const PlaitLink *link)
{
  plait_change_disconnect (change, link->to->card->key, link->wire);
}

void
plait_edit_unwire (PlaitChange *change, const PlaitStub *input)
{
  const GPtrArray *links = input->card->links[PLAIT_CARD_SIDE_INPUT];

  for (guint i = 0; i < links->len; i++)
    if (((const PlaitLink *) g_ptr_array_index (links, i))->to == input)
      plait_edit_disconnect (change, g_ptr_array_index (links, i));
}

void
plait_edit_attach (PlaitChange *change, const PlaitStub *stub, const char *id)
{
  const PlaitNode *node = plait_change_find_node (change, id);
  char *port = get_first_port (node, plait_side_opposite (stub->side));

  if (port != NULL)
    connect_stub (change, stub, node->id, port);
}

/* Once every input of the node is wired, the last one takes the cards that are left. */
static void
wire_in_turn (PlaitChange *change, const GPtrArray *cards, const char *id)
{
  for (guint i = 0; i < cards->len; i++)
    {
      const PlaitCard *card = g_ptr_array_index (cards, i);
      const GPtrArray *inputs = plait_change_find_node (change, id)->ports.inputs;
      const PlaitPort *input = g_ptr_array_index (inputs, MIN (i, inputs->len - 1));
      char *output = get_first_port (card->node, PLAIT_CARD_SIDE_OUTPUT);

      plait_change_connect (change, id, &(PlaitWire){ input->name, card->key, output });
    }
}

/* One that was set up for a job must not turn into something else. */
static gboolean
may_take_many (const PlaitNode *node)
{
  return node->type->settings_for_many != NULL && !plait_json_has_members (node->config.json);
}

void
plait_edit_feed (PlaitChange *change, const PlaitScene *scene, GHashTable *keys, const char *id)
{
  PlaitNode *node = plait_change_find_node (change, id);
  g_autoptr (GPtrArray) feeders = g_ptr_array_new ();

  for (PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (card->node != NULL && g_hash_table_contains (keys, card->key) &&
        plait_node_has_side (card->node, PLAIT_CARD_SIDE_OUTPUT))
      g_ptr_array_add (feeders, card);

  if (feeders->len > node->ports.inputs->len && may_take_many (node))
    plait_change_take_node (change, plait_node_with_settings (node, node->type->settings_for_many));
  else if (!node->ports.many_inputs && feeders->len != node->ports.inputs->len)
    return;

  plait_cards_sort_from_top (feeders);
  wire_in_turn (change, feeders, id);
  node = plait_change_find_node (change, id);
  plait_change_take_node (change, plait_node_with_input_names_kept (node, node));
}

static void
move_card (PlaitChange *change, const PlaitCard *card, float dx, float dy)
{
  plait_change_place (change, card->key,
                      GRAPHENE_POINT_INIT (card->bounds.origin.x + dx, card->bounds.origin.y + dy));
}

void
plait_edit_place_selected (PlaitChange *change, const PlaitScene *scene, float dx, float dy)
{
  for (const PlaitCard *card = scene->cards; card->key != NULL; card++)
    if (plait_card_is_held (card))
      move_card (change, card, dx, dy);
}

static void
push_right (PlaitChange *change, PlaitCard *first, float distance)
{
  g_autoptr (GHashTable) reached = plait_card_reach (first, PLAIT_CARD_SIDE_OUTPUT);
  g_autoptr (GList) cards = g_hash_table_get_keys (reached);

  for (const GList *item = cards; item != NULL; item = item->next)
    move_card (change, item->data, distance, 0);
}

/* Replaces @old, where it stands, by wires from the same places as @wires, since the order of a
 * port's wires decides that of its records. */
static void
replace_wire (PlaitChange *change, const char *id, const PlaitWire *old, const GPtrArray *wires)
{
  g_autoptr (PlaitNode) node = plait_node_ref (plait_change_find_node (change, id));

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (node->wires, i);

      if (!g_str_equal (wire->input, old->input))
        continue;

      plait_change_disconnect (change, id, wire);
      if (!plait_wire_equal (wire, old))
        {
          plait_change_connect (change, id, wire);
          continue;
        }

      for (guint j = 0; j < wires->len; j++)
        {
          const PlaitWire *from = g_ptr_array_index (wires, j);

          plait_change_connect (change, id,
                                &(PlaitWire){ old->input, from->from_node, from->from_port });
        }
    }
}

void
plait_edit_refeed (PlaitChange *change, const PlaitLink *link, const char *id)
{
  g_autoptr (PlaitNode) node = plait_node_ref (plait_change_find_node (change, id));
  g_autoptr (GPtrArray) wires = g_ptr_array_new ();
  PlaitWire onward = { .from_node = node->id,
                       .from_port = get_first_port (node, PLAIT_CARD_SIDE_OUTPUT) };

  g_return_if_fail (onward.from_port != NULL);

  g_ptr_array_add (wires, &onward);
  replace_wire (change, link->to->card->key, link->wire, wires);

  /* Between two nodes of a frame, it is one of them. */
  if (link->from != NULL && link->to->card->frame != NULL &&
      link->to->card->frame == link->from->card->frame)
    plait_frames_put (plait_change_get_frames (change), id, link->to->card->frame->key);
}

void
plait_edit_insert (PlaitChange *change, const PlaitLink *link, const char *id, graphene_point_t at)
{
  PlaitCard *next = link->to->card;

  g_return_if_fail (link->from != NULL);

  plait_edit_refeed (change, link, id);
  plait_edit_attach (change, link->from, id);

  at.x = MAX (at.x, link->from->card->bounds.origin.x + PLAIT_COLUMN_PITCH);
  plait_change_place (change, id, at);
  if (next->bounds.origin.x < at.x + PLAIT_COLUMN_PITCH)
    push_right (change, next, at.x + PLAIT_COLUMN_PITCH - next->bounds.origin.x);
}

static void
dissolve (PlaitChange *change, const PlaitCard *card)
{
  g_autoptr (PlaitNode) node = plait_node_ref (plait_change_find_node (change, card->key));
  g_autoptr (GPtrArray) feeders = g_ptr_array_new ();
  const GPtrArray *links = card->links[PLAIT_CARD_SIDE_OUTPUT];

  for (guint i = 0; i < node->wires->len; i++)
    {
      PlaitWire *wire = g_ptr_array_index (node->wires, i);

      if (g_strcmp0 (wire->input, get_first_port (node, PLAIT_CARD_SIDE_INPUT)) == 0)
        g_ptr_array_add (feeders, wire);
    }

  for (guint i = 0; i < links->len; i++)
    {
      const PlaitLink *link = g_ptr_array_index (links, i);

      if (g_strcmp0 (link->from->name, get_first_port (node, PLAIT_CARD_SIDE_OUTPUT)) == 0)
        replace_wire (change, link->to->card->key, link->wire, feeders);
    }
}

void
plait_edit_dissolve (PlaitChange *change, const PlaitScene *scene, GHashTable *keys)
{
  g_autoptr (GPtrArray) nodes = plait_graph_sort (scene->pipeline, NULL);

  /* Upstream first, so that a feeder is handed down a whole chain. */
  for (guint i = 0; i < nodes->len; i++)
    {
      const PlaitNode *node = g_ptr_array_index (nodes, i);

      if (g_hash_table_contains (keys, node->id))
        dissolve (change, plait_scene_find_card (scene, node->id));
    }

  plait_edit_delete (change, keys);
}

void
plait_edit_delete (PlaitChange *change, GHashTable *keys)
{
  GHashTableIter iter;
  gpointer key = NULL;

  g_hash_table_iter_init (&iter, keys);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    plait_change_remove (change, key);
}
