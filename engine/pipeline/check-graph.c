/* Finds cycles, and fan-ins of wires that carry different schemas. */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/pipeline/check-private.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/mentions.h"

/* Every node that could not be sorted is fed by another such. */
static PlaitNode *
find_unsorted_feeder (const PlaitPipeline *pipeline, const PlaitNode *node, GHashTable *sorted)
{
  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (node->wires, i);
      PlaitNode *feeder = plait_pipeline_find_node (pipeline, wire->from_node);

      if (feeder != NULL && !g_hash_table_contains (sorted, feeder))
        return feeder;
    }

  g_assert_not_reached ();
}

static void
report_cycle (PlaitNodeCheck *check, const PlaitNode *start, GHashTable *sorted)
{
  check->node = start;
  do
    {
      const PlaitNode *feeder = find_unsorted_feeder (check->pipeline, check->node, sorted);
      g_autofree char *shown = plait_node_mention (feeder);

      plait_node_check_add (check, NULL,
                            _ ("It is in a cycle: its own records come back to it from “%s”. "
                               "Remove one of the cycle’s wires."),
                            shown);
      check->node = feeder;
    }
  while (check->node != start);
}

/* Walks upstream from each unsorted node. A walk that comes back to one of its own nodes has found
 * a cycle; one that reaches a node of an earlier walk has nothing new to find. */
static void
check_cycles (PlaitNodeCheck *check, const GPtrArray *order)
{
  g_autoptr (GHashTable) sorted = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) walk_starts = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < order->len; i++)
    g_hash_table_add (sorted, g_ptr_array_index (order, i));

  for (guint i = 0; i < plait_pipeline_get_n_nodes (check->pipeline); i++)
    {
      PlaitNode *start = plait_pipeline_get_node (check->pipeline, i);
      PlaitNode *node = start;

      if (g_hash_table_contains (sorted, start))
        continue;

      while (!g_hash_table_contains (walk_starts, node))
        {
          g_hash_table_insert (walk_starts, node, start);
          node = find_unsorted_feeder (check->pipeline, node, sorted);
        }
      if (g_hash_table_lookup (walk_starts, node) == start)
        report_cycle (check, node, sorted);
    }
}

/* @schemas goes from a node to the name of the schema on its main outputs. */
static const char *
get_schema_of_wire (const PlaitPipeline *pipeline, const PlaitWire *wire, GHashTable *schemas)
{
  const PlaitNode *feeder = plait_pipeline_find_node (pipeline, wire->from_node);
  const char *schema = g_hash_table_lookup (schemas, feeder);
  int index = schema != NULL ? plait_ports_find (feeder->ports.outputs, wire->from_port) : -1;
  const PlaitPort *port = index >= 0 ? g_ptr_array_index (feeder->ports.outputs, index) : NULL;

  return port != NULL && port->role == PLAIT_PORT_MAIN ? schema : NULL;
}

static void
report_mixed_schemas (PlaitNodeCheck *check, const PlaitWire *wire, const char *a, const char *b)
{
  g_autofree char *input = plait_message_excerpt (plait_span_of_text (wire->input));
  g_autofree char *names = plait_message_list ((const char *const[]){ a, b, NULL });

  plait_node_check_add (
      check, NULL,
      _ ("Wires that carry different schemas (%s) meet at its input ‘%s’. Give their sources one "
         "schema, or bring them together with a merge."),
      names, input);
}

/* Returns the schema that comes in by the node's first input, or NULL. */
static const char *
check_fan_ins (PlaitNodeCheck *check, GHashTable *schemas)
{
  const PlaitNode *node = check->node;
  g_autoptr (GHashTable) by_input = g_hash_table_new (g_str_hash, g_str_equal);
  const PlaitPort *first = g_ptr_array_index (node->ports.inputs, 0);

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (node->wires, i);
      char *input = node->ports.inputs_unite && !node->bypass ? first->name : wire->input;
      const char *schema = get_schema_of_wire (check->pipeline, wire, schemas);
      const char *earlier = g_hash_table_lookup (by_input, input);

      if (schema != NULL && earlier == NULL)
        g_hash_table_insert (by_input, input, (gpointer) schema);
      else if (schema != NULL && !g_str_equal (schema, earlier))
        report_mixed_schemas (check, wire, earlier, schema);
    }

  return g_hash_table_lookup (by_input, first->name);
}

static char *
dup_own_schema (const PlaitNode *node)
{
  for (const PlaitSetting *setting = node->config.settings; setting->name != NULL; setting++)
    if (setting->kind == PLAIT_SETTING_SCHEMA)
      return plait_config_dup_text (&node->config, setting->name);
  return NULL;
}

static void
check_schemas (PlaitNodeCheck *check, const GPtrArray *order)
{
  g_autoptr (GHashTable) schemas = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < order->len; i++)
    {
      PlaitNode *node = g_ptr_array_index (order, i);
      const char *incoming;

      if (node->type == NULL)
        continue;
      if (node->ports.inputs->len == 0)
        {
          g_hash_table_insert (schemas, node, dup_own_schema (node));
          continue;
        }

      check->node = node;
      incoming = check_fan_ins (check, schemas);
      if (node->bypass || node->type->keeps_records || node->ports.inputs_unite)
        g_hash_table_insert (schemas, node, g_strdup (incoming));
    }
}

void
plait_check_graph (PlaitNodeCheck *check)
{
  g_autoptr (GPtrArray) order = plait_graph_sort (check->pipeline, NULL);

  check_cycles (check, order);
  check_schemas (check, order);
}
