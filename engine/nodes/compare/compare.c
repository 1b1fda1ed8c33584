/* Tells what was added, removed and changed between two versions of the same data.
 *
 *   {"type": "compare", "inputs": {"a": "old", "b": "new"},
 *    "config": {"keys_a": ["id"], "ignore": ["exported_at"]}}
 */
#include "engine/nodes/compare/compare.h"

#include "engine/nodes/common/item-list.h"
#include "engine/nodes/common/key-pair.h"

static const PlaitSetting settings[] = {
  {
      .name = "keys_a",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_REQUIRED | PLAIT_SETTING_PAIRED,
      .label = N_ ("Input A key"),
      .help = N_ ("The fields that identify a row of the old data."),
      .group = N_ ("Matching"),
      .input = "a",
  },
  {
      .name = "keys_b",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_PAIRED,
      .label = N_ ("Input B key"),
      .help = N_ ("The fields that identify a row of the new data, in the same order."),
      .group = N_ ("Matching"),
      .derive_default = plait_key_pair_default_b,
      .default_help = N_ ("The same as A’s"),
      .input = "b",
  },
  { PLAIT_KEY_RULES_SETTING, .group = N_ ("Matching") },
  {
      .name = "ignore",
      .kind = PLAIT_SETTING_PATHS,
      .label = N_ ("Ignore"),
      .help = N_ ("Top-level fields whose changes do not count, such as a time of export."),
      .group = N_ ("Changes"),
      .default_help = N_ ("No fields"),
      .input = "a",
  },
  { .name = NULL },
};

static void
list_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  ports->inputs_are_sides = TRUE;
  plait_ports_add_input (ports, "a", _ ("A (old)"));
  plait_ports_add_input (ports, "b", _ ("B (new)"));
  plait_ports_add_output (ports, "same", _ ("Same"));
  plait_ports_add_output (ports, "changed", _ ("Changed"));
  plait_ports_add_output (ports, "only_a", _ ("Only in A"));
  plait_ports_add_output (ports, "only_b", _ ("Only in B"));
}

static char *
summarise (const PlaitConfig *config)
{
  g_autofree char *keys = plait_config_join_texts (config, "keys_a");

  return keys != NULL ? g_strdup_printf (_ ("By %s"), keys) : g_strdup (_ ("No key yet"));
}

const PlaitNodeType plait_compare_type = {
  .name = "compare",
  .label = N_ ("Compare"),
  .help = N_ ("Find what has changed"),
  .description = N_ (
      "Pairs the rows of the old data, A, with those of the new, B, by key. A pair whose other "
      "fields agree goes to “Same” as A’s row. Any other goes to “Changed”, as its key and the "
      "old and new value of each field that differs. Rows without a partner go to “Only in A” and "
      "“Only in B”. Against a table’s text, a number counts by its value, true and false by their "
      "spelling, and null equals an empty cell."),
  .keywords = N_ ("diff, difference, reconcile, changes"),
  .icon = "plait-compare-symbolic",
  .category = PLAIT_CATEGORY_MERGE,
  .settings = settings,
  .list_ports = list_ports,
  .summarise = summarise,
  .check = plait_key_pair_check,
  .behaviour = &plait_compare_behaviour,
};
