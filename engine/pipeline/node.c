/* A node is its own JSON text, so nothing that a file said of it can be lost: an edit changes
 * that text and reads the node afresh. */

#include "engine/pipeline/node.h"

#include "engine/base/ref-counting.h"
#include "engine/pipeline/common-settings.h"
#include "engine/pipeline/inner.h"
#include "engine/pipeline/members.h"

/* A config this large holds data, which reading a setting should not have to walk past. */
#define INDEXED_CONFIG_BYTES 4096

static void
node_clear (gpointer data)
{
  PlaitNode *node = data;

  g_free (node->id);
  g_free (node->type_name);
  g_free (node->label);
  g_ptr_array_unref (node->wires);
  plait_ports_clear (&node->ports);
  g_clear_pointer (&node->config.index, g_hash_table_unref);
  g_free (node->json);
  g_free (node->unconverted);
  g_clear_pointer (&node->inner, plait_inner_unref);
  g_clear_pointer (&node->home, plait_pipeline_unref);
}

PLAIT_DEFINE_REF_COUNTING (PlaitNode, plait_node, node_clear)

void
plait_node_replace (PlaitNode **node, PlaitNode *changed)
{
  plait_node_unref (*node);
  *node = changed;
}

static PlaitSpan
get_member (const PlaitNode *node, const char *name)
{
  return plait_member_get (plait_span_of_text (node->json), name);
}

static char *
dup_name (PlaitSpan json, const char *member)
{
  char *name = plait_member_dup_text (json, member);

  return name != NULL ? name : g_strdup ("");
}

static void
list_ports_of_unknown_type (PlaitNode *node)
{
  g_auto (GStrv) inputs = plait_members_dup_names (get_member (node, "inputs"));

  for (guint i = 0; inputs[i] != NULL; i++)
    plait_ports_add_input (&node->ports, inputs[i], inputs[i]);
  plait_ports_add_success (&node->ports);
}

/* Until its file is known, it takes the wires that it has, and can be put into a wire. */
static void
list_ports_of_holder (PlaitNode *node)
{
  if (plait_node_get_sub_pipeline (node) != NULL)
    plait_inner_list_ports (node->inner, &node->ports);
  else
    {
      if (node->wires->len == 0)
        plait_ports_add_in (&node->ports);
      list_ports_of_unknown_type (node);
    }
}

static void
list_ports (PlaitNode *node)
{
  gboolean routes = plait_config_get_choice (&node->config, "on_error") == PLAIT_ON_ERROR_ROUTE;

  plait_ports_init (&node->ports);
  if (node->type == NULL)
    list_ports_of_unknown_type (node);
  else if (node->type->nesting == PLAIT_NESTING_HOLDER)
    list_ports_of_holder (node);
  else if (node->type->list_ports != NULL)
    node->type->list_ports (&node->config, &node->ports);
  else
    {
      plait_ports_add_in (&node->ports);
      plait_ports_add_success (&node->ports);
    }
  plait_ports_complete (&node->ports, node->wires, routes);
}

static PlaitNode *
read_node (const PlaitNodeType *type, const char *id, PlaitSpan json, PlaitInner *inner)
{
  PlaitNode *node = g_atomic_rc_box_new0 (PlaitNode);
  PlaitSpan config;

  node->json = plait_span_dup (json);
  node->id = g_strdup (id);
  node->type = type;
  node->inner = inner != NULL ? plait_inner_ref (inner) : NULL;
  node->type_name = dup_name (json, "type");
  node->bypass = plait_span_equal (get_member (node, "bypass"), PLAIT_SPAN ("true"));
  node->wires = plait_wires_parse (get_member (node, "inputs"));
  if (!plait_json_is_blank (get_member (node, "label")))
    node->label = plait_member_dup_text (json, "label");

  config = get_member (node, "config");
  node->config.json = plait_json_kind (config) == PLAIT_KIND_OBJECT ? config : PLAIT_SPAN ("{}");
  if (node->config.json.len > INDEXED_CONFIG_BYTES)
    node->config.index = plait_members_index (node->config.json);
  if (type != NULL)
    {
      node->config.settings = plait_node_type_get_settings (type);
      node->config.common = plait_common_settings (type->routes_failures);
    }

  list_ports (node);
  return node;
}

PlaitNode *
plait_node_new (const PlaitNodeType *type, const char *id)
{
  g_return_val_if_fail (type != NULL && id != NULL, NULL);

  g_autoptr (GString) json = g_string_new ("{}");

  plait_member_set_text (json, "id", id);
  plait_member_set_text (json, "type", type->name);
  return read_node (type, id, plait_span_of_string (json), NULL);
}

PlaitNode *
plait_node_parse (const PlaitNodeType *const *types, PlaitSpan json)
{
  g_autofree char *type_name = dup_name (json, "type");
  const PlaitNodeType *type = plait_node_type_find (types, type_name);
  g_autoptr (GPtrArray) faults = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *converted = type != NULL && type->convert != NULL ? type->convert (json, faults)
                                                                     : NULL;
  PlaitSpan ordinary = converted != NULL ? plait_span_of_text (converted) : json;
  g_autofree char *id = dup_name (ordinary, "id");
  PlaitNode *node = read_node (type, id, ordinary, NULL);

  if (faults->len > 0)
    node->unconverted = plait_span_dup (json);
  return node;
}

const char *
plait_node_get_title (const PlaitNode *node)
{
  return node->label != NULL ? node->label : node->id;
}

gboolean
plait_id_is_sound (const char *id)
{
  for (const char *at = id; *at != '\0'; at = g_utf8_next_char (at))
    if (*at != '_' && *at != '-' && !g_unichar_isalnum (g_utf8_get_char (at)))
      return FALSE;
  return TRUE;
}

static PlaitNode *
with_member (const PlaitNode *node, const char *name, PlaitSpan value)
{
  g_autoptr (GString) json = plait_members_copy (plait_span_of_text (node->json));

  plait_member_set (json, name, value);
  return read_node (node->type, node->id, plait_span_of_string (json), node->inner);
}

PlaitNode *
plait_node_with_setting (const PlaitNode *node, const char *name, PlaitSpan json)
{
  g_autoptr (GString) config = plait_members_copy (node->config.json);

  plait_member_set (config, name, json);
  return with_member (node, "config", plait_span_of_string (config));
}

PlaitNode *
plait_node_with_text_setting (const PlaitNode *node, const char *name, const char *text)
{
  g_autofree char *json = text != NULL ? plait_build_quote (text) : NULL;

  return plait_node_with_setting (node, name, plait_span_of_text (json));
}

PlaitNode *
plait_node_with_settings (const PlaitNode *node, const char *object)
{
  g_autoptr (GString) config = plait_members_copy (node->config.json);
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (object));

  while (plait_json_iter_next (&iter))
    {
      g_autofree char *name = plait_json_dup_text (iter.name);

      plait_member_set (config, name,
                        plait_json_kind (iter.value) != PLAIT_KIND_NULL ? iter.value
                                                                        : PLAIT_ABSENT);
    }

  return with_member (node, "config", plait_span_of_string (config));
}

PlaitNode *
plait_node_with_id (const PlaitNode *node, const char *id)
{
  g_autoptr (GString) json = plait_members_copy (plait_span_of_text (node->json));

  plait_member_set_text (json, "id", id);
  return read_node (node->type, id, plait_span_of_string (json), node->inner);
}

PlaitNode *
plait_node_with_stand_in_id (const PlaitNode *node, const char *id)
{
  PlaitNode *copy = read_node (node->type, id, plait_span_of_text (node->json), node->inner);

  copy->unconverted = g_strdup (node->unconverted);
  return copy;
}

PlaitNode *
plait_node_with_inner (const PlaitNode *node, PlaitInner *inner)
{
  return read_node (node->type, node->id, plait_span_of_text (node->json), inner);
}

PlaitNode *
plait_node_with_type (const PlaitNode *node, const PlaitNodeType *type)
{
  return read_node (type, node->id, plait_span_of_text (node->json), NULL);
}

char *
plait_node_dup_written_id (const PlaitNode *node)
{
  return plait_member_dup_text (plait_span_of_text (node->json), "id");
}

PlaitNode *
plait_node_with_label (const PlaitNode *node, const char *label)
{
  g_autofree char *json = label != NULL && *label != '\0' ? plait_build_quote (label) : NULL;

  return with_member (node, "label", plait_span_of_text (json));
}

PlaitNode *
plait_node_with_bypass (const PlaitNode *node, gboolean bypass)
{
  return with_member (node, "bypass", bypass ? PLAIT_SPAN ("true") : PLAIT_ABSENT);
}

/* A list to change, whose wires stay the node's. */
static GPtrArray *
borrow_wires (const PlaitNode *node)
{
  GPtrArray *wires = g_ptr_array_new ();

  g_ptr_array_extend (wires, node->wires, NULL, NULL);
  return wires;
}

PlaitNode *
plait_node_with_wires (const PlaitNode *node, const GPtrArray *wires)
{
  g_autofree char *inputs = plait_wires_spell (wires, get_member (node, "inputs"));

  return with_member (node, "inputs", plait_span_of_text (inputs));
}

PlaitNode *
plait_node_with_wire (const PlaitNode *node,
                      const char *input,
                      const char *from_node,
                      const char *from_port)
{
  g_autoptr (GPtrArray) wires = borrow_wires (node);
  g_autofree char *from = g_strjoin (".", from_node, from_port, NULL);
  g_autoptr (PlaitWire) wire = plait_wire_parse (input, from);

  g_ptr_array_add (wires, wire);
  return plait_node_with_wires (node, wires);
}

PlaitNode *
plait_node_without_wire (const PlaitNode *node, guint index)
{
  g_return_val_if_fail (index < node->wires->len, NULL);

  g_autoptr (GPtrArray) wires = borrow_wires (node);

  g_ptr_array_remove_index (wires, index);
  return plait_node_with_wires (node, wires);
}

const PlaitWire *
plait_node_find_wire (const PlaitNode *node, const char *input)
{
  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (node->wires, i);

      if (g_str_equal (wire->input, input))
        return wire;
    }

  return NULL;
}
