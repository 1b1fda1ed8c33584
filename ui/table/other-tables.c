#include "ui/table/other-tables.h"

#include "engine/pipeline/graph.h"

typedef enum
{
  RANK_END,
  RANK_ELSEWHERE,
  RANK_UPSTREAM,
  N_RANKS,
} Rank;

static GHashTable *
list_ids (const GPtrArray *nodes)
{
  GHashTable *ids = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < nodes->len; i++)
    g_hash_table_add (ids, ((PlaitNode *) nodes->pdata[i])->id);
  return ids;
}

/* Notes what feeds each of the sorted @nodes, and which come after the node @id, or are it. */
static void
follow_wires (const GPtrArray *nodes, const char *id, GHashTable *feeding, GHashTable *downstream)
{
  g_hash_table_add (downstream, (char *) id);
  for (guint i = 0; i < nodes->len; i++)
    {
      const PlaitNode *node = nodes->pdata[i];

      for (guint w = 0; w < node->wires->len; w++)
        {
          const PlaitWire *wire = node->wires->pdata[w];

          g_hash_table_add (feeding, wire->from_node);
          if (g_hash_table_contains (downstream, wire->from_node))
            g_hash_table_add (downstream, node->id);
        }
    }
}

static void
add_first_output (GPtrArray *tables, PlaitPreview *preview, const PlaitNode *node)
{
  g_autoptr (GPtrArray) ports = plait_port_records_list (preview, node->id);
  PlaitPortRecords *first = node->ports.inputs->len < ports->len
                                ? ports->pdata[node->ports.inputs->len]
                                : NULL;

  if (first != NULL && first->port->role == PLAIT_PORT_MAIN &&
      plait_port_records_is_sound (first) && first->n_records > 0)
    g_ptr_array_add (tables, plait_port_records_ref (first));
}

GPtrArray *
plait_list_other_tables (const PlaitPipeline *pipeline,
                         PlaitPreview *preview,
                         const PlaitPortRecords *shown)
{
  GPtrArray *tables = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_port_records_unref);
  g_autoptr (GPtrArray) nodes = plait_graph_sort (pipeline, NULL);
  g_autoptr (GPtrArray) before = plait_graph_list_upstream (pipeline, shown->node->id);
  g_autoptr (GHashTable) upstream = list_ids (before);
  g_autoptr (GHashTable) feeding = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) downstream = g_hash_table_new (g_str_hash, g_str_equal);

  follow_wires (nodes, shown->node->id, feeding, downstream);
  for (Rank rank = 0; rank < N_RANKS; rank++)
    for (guint i = 0; i < nodes->len; i++)
      {
        const PlaitNode *node = nodes->pdata[i];
        Rank own = g_hash_table_contains (feeding, node->id) ? RANK_ELSEWHERE : RANK_END;

        if (g_hash_table_contains (upstream, node->id))
          own = RANK_UPSTREAM;
        if (own == rank && !g_hash_table_contains (downstream, node->id))
          add_first_output (tables, preview, node);
      }

  return tables;
}

char *
plait_name_table (const PlaitPipeline *pipeline, const PlaitNode *node)
{
  const PlaitNode *start = node;

  /* A node that has records is in no cycle, unless an edit has just made one. */
  for (guint i = plait_pipeline_get_n_nodes (pipeline);
       i > 0 && start != NULL && start->wires->len > 0; i--)
    start = plait_pipeline_find_node (pipeline,
                                      ((const PlaitWire *) start->wires->pdata[0])->from_node);

  if (start == NULL || start == node)
    return g_strdup (plait_node_get_title (node));
  return g_strdup_printf ("%s › %s", plait_node_get_title (start), plait_node_get_title (node));
}
