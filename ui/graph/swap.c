#include "ui/graph/swap.h"

#include "engine/pipeline/input-names.h"
#include "engine/pipeline/members.h"

gboolean
plait_can_swap (const PlaitNode *node)
{
  return node->type != NULL && plait_ports_find (node->ports.inputs, "a") >= 0 &&
         plait_ports_find (node->ports.inputs, "b") >= 0;
}

static void
swap_wires (PlaitChange *change, const PlaitNode *node)
{
  for (guint i = 0; i < node->wires->len; i++)
    plait_change_disconnect (change, node->id, g_ptr_array_index (node->wires, i));

  for (guint i = 0; i < node->wires->len; i++)
    {
      PlaitWire wire = *(PlaitWire *) g_ptr_array_index (node->wires, i);

      if (g_str_equal (wire.input, "a"))
        wire.input = "b";
      else if (g_str_equal (wire.input, "b"))
        wire.input = "a";

      plait_change_connect (change, node->id, &wire);
    }
}

static void
set (PlaitChange *change, const char *id, const char *name, PlaitSpan json)
{
  plait_change_take_node (
      change, plait_node_with_setting (plait_change_find_node (change, id), name, json));
}

static void
swap_pair (PlaitChange *change, const PlaitNode *node, const PlaitSetting *of_b)
{
  g_autofree char *name_a = g_strdup (of_b->name);
  PlaitSpan given_b = plait_member_get (node->config.json, of_b->name);

  /* Where B's value follows from A's, the two are the same. */
  if (plait_span_is_absent (given_b) && of_b->derive_default != NULL)
    return;

  name_a[strlen (name_a) - 1] = 'a';
  if (plait_config_find_declared (&node->config, name_a) == NULL)
    {
      set (change, node->id, of_b->name, PLAIT_ABSENT);
      return;
    }

  set (change, node->id, name_a, given_b);
  set (change, node->id, of_b->name, plait_member_get (node->config.json, name_a));
}

static void
swap_input_names (PlaitChange *change, PlaitNode *node)
{
  g_autoptr (PlaitNode) named = plait_node_with_input_names_kept (node, node);
  PlaitSpan names = plait_member_get (named->config.json, "input_names");
  g_autoptr (GString) swapped = g_string_new ("[");
  gsize count = plait_json_kind (names) == PLAIT_KIND_ARRAY ? plait_json_count (names) : 0;

  if (count < 2)
    return;

  for (gsize i = 0; i < count; i++)
    plait_build_element (swapped, plait_json_element (names, i < 2 ? 1 - i : i));

  g_string_append_c (swapped, ']');
  set (change, node->id, "input_names", plait_span_of_string (swapped));
}

void
plait_swap (PlaitChange *change, PlaitNode *node)
{
  g_return_if_fail (plait_can_swap (node));

  swap_wires (change, node);
  swap_input_names (change, node);

  for (const PlaitSetting *setting = node->config.settings; setting->name != NULL; setting++)
    if (g_str_has_suffix (setting->name, "_b"))
      swap_pair (change, node, setting);
}
