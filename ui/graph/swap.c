#include "ui/graph/swap.h"

#include "engine/pipeline/input-names.h"
#include "engine/pipeline/members.h"

/* The declaration of A's that goes with @of_b, or NULL. */
static const PlaitSetting *
find_counterpart (const PlaitNode *node, const PlaitSetting *of_b)
{
  g_autofree char *name = g_strdup (of_b->name);

  name[strlen (name) - 1] = 'a';
  return plait_config_find_declared (&node->config, name);
}

gboolean
plait_can_swap (const PlaitNode *node)
{
  if (node->type == NULL || plait_ports_find (node->ports.inputs, "a") < 0 ||
      plait_ports_find (node->ports.inputs, "b") < 0)
    return FALSE;

  for (const PlaitSetting *setting = node->config.settings; setting->name != NULL; setting++)
    if ((setting->flags & PLAIT_SETTING_REQUIRED) != 0 && g_str_has_suffix (setting->name, "_b") &&
        plait_config_uses (&node->config, setting) && find_counterpart (node, setting) == NULL)
      return FALSE;
  return TRUE;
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
  const PlaitSetting *of_a = find_counterpart (node, of_b);
  PlaitSpan given_b = plait_member_get (node->config.json, of_b->name);

  /* Where B's value follows from A's, the two are the same. */
  if (plait_span_is_absent (given_b) && of_b->derive_default != NULL)
    return;

  if (of_a == NULL)
    {
      set (change, node->id, of_b->name, PLAIT_ABSENT);
      return;
    }

  set (change, node->id, of_a->name, given_b);
  set (change, node->id, of_b->name, plait_member_get (node->config.json, of_a->name));
}

static void
swap_decisions (PlaitChange *change, const PlaitNode *node, const PlaitSetting *setting)
{
  PlaitSpan given = plait_member_get (node->config.json, setting->name);
  g_autoptr (GString) swapped = g_string_new ("[");

  if (!plait_setting_accepts (setting, given))
    return;

  for (PlaitJsonIter iter = plait_json_iter (given); plait_json_iter_next (&iter);)
    {
      g_autoptr (GString) decision = plait_members_copy (iter.value);

      plait_member_set (decision, "a", plait_member_get (iter.value, "b"));
      plait_member_set (decision, "b", plait_member_get (iter.value, "a"));
      plait_build_element (swapped, plait_span_of_string (decision));
    }

  set (change, node->id, setting->name, plait_span_of_string (g_string_append_c (swapped, ']')));
}

static void
turn_round (PlaitChange *change, const PlaitNode *node, const PlaitSetting *setting)
{
  PlaitSpan given = plait_member_get (node->config.json, setting->name);
  PlaitSpan by_default = plait_span_of_text (setting->default_json);
  int choice = plait_setting_find_choice (
      setting, plait_span_is_absent (given) && plait_config_uses (&node->config, setting)
                   ? by_default
                   : given);

  if (choice != 0 && choice != 1)
    return;

  g_autofree char *json = plait_build_quote (setting->choices[1 - choice].name);
  PlaitSpan opposite = plait_span_of_text (json);

  set (change, node->id, setting->name,
       plait_span_equal (opposite, by_default) ? PLAIT_ABSENT : opposite);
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
    else if ((setting->flags & PLAIT_SETTING_DECISIONS) != 0)
      swap_decisions (change, node, setting);
    else if ((setting->flags & PLAIT_SETTING_SIDED) != 0)
      turn_round (change, node, setting);
}
