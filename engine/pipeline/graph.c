#include "engine/pipeline/graph.h"

#include "engine/pipeline/pipeline-private.h"

/* A node that is being sorted. */
typedef struct
{
  PlaitNode *node;
  guint waits_for; /* How many of its wires come from nodes that are not yet placed. */
  GSList *fed;     /* The Vertex at the end of each wire from it. */
} Vertex;

static int
compare_ids (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return strcmp (((const Vertex *) a)->node->id, ((const Vertex *) b)->node->id);
}

static void
link_vertex (GHashTable *by_id, Vertex *vertex)
{
  for (guint i = 0; i < vertex->node->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (vertex->node->wires, i);
      Vertex *feeder = g_hash_table_lookup (by_id, wire->from_node);

      if (feeder == NULL)
        continue;
      feeder->fed = g_slist_prepend (feeder->fed, vertex);
      vertex->waits_for++;
    }
}

GPtrArray *
plait_graph_sort (const PlaitPipeline *pipeline, const char *id)
{
  g_autoptr (GPtrArray) nodes = plait_graph_list_upstream (pipeline, id);
  g_autofree Vertex *vertices = g_new0 (Vertex, nodes->len);
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GSequence) ready = g_sequence_new (NULL);
  GPtrArray *sorted = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++)
    {
      vertices[i].node = nodes->pdata[i];
      g_hash_table_insert (by_id, vertices[i].node->id, &vertices[i]);
    }

  for (guint i = 0; i < nodes->len; i++)
    {
      link_vertex (by_id, &vertices[i]);
      if (vertices[i].waits_for == 0)
        g_sequence_insert_sorted (ready, &vertices[i], compare_ids, NULL);
    }

  while (!g_sequence_is_empty (ready))
    {
      GSequenceIter *first = g_sequence_get_begin_iter (ready);
      Vertex *vertex = g_sequence_get (first);

      g_sequence_remove (first);
      g_ptr_array_add (sorted, vertex->node);
      for (GSList *link = vertex->fed; link != NULL; link = link->next)
        {
          Vertex *fed = link->data;

          if (--fed->waits_for == 0)
            g_sequence_insert_sorted (ready, fed, compare_ids, NULL);
        }
    }

  for (guint i = 0; i < nodes->len; i++)
    g_slist_free (vertices[i].fed);
  return sorted;
}

GPtrArray *
plait_graph_list_upstream (const PlaitPipeline *pipeline, const char *id)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *found = g_ptr_array_new ();
  PlaitNode *start = plait_pipeline_find_node (pipeline, id);

  if (id == NULL)
    g_ptr_array_extend (found, pipeline->nodes, NULL, NULL);
  if (start == NULL)
    return found;

  g_hash_table_add (seen, start);
  g_ptr_array_add (found, start);
  for (guint next = 0; next < found->len; next++)
    {
      const PlaitNode *node = g_ptr_array_index (found, next);

      for (guint i = 0; i < node->wires->len; i++)
        {
          const PlaitWire *wire = g_ptr_array_index (node->wires, i);
          PlaitNode *feeder = plait_pipeline_find_node (pipeline, wire->from_node);

          if (feeder != NULL && g_hash_table_add (seen, feeder))
            g_ptr_array_add (found, feeder);
        }
    }

  return found;
}

gboolean
plait_graph_feeds_any (const PlaitPipeline *pipeline, const char *id)
{
  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const GPtrArray *wires = plait_pipeline_get_node (pipeline, i)->wires;

      for (guint j = 0; j < wires->len; j++)
        if (g_str_equal (((const PlaitWire *) wires->pdata[j])->from_node, id))
          return TRUE;
    }

  return FALSE;
}
