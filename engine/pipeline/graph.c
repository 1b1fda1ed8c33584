#include "engine/pipeline/graph.h"

#include "engine/pipeline/pipeline-private.h"

/* A node that is being sorted. */
typedef struct
{
  PlaitNode *node;
  guint waits_for; /* How many of its wires come from nodes that are not yet placed. */
  GSList *fed;     /* The Vertex at the end of each wire from it. */
} Vertex;

static void
vertex_free (gpointer data)
{
  Vertex *vertex = data;

  g_slist_free (vertex->fed);
  g_free (vertex);
}

static int
compare_ids (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return strcmp (((const Vertex *) a)->node->id, ((const Vertex *) b)->node->id);
}

static GHashTable *
make_vertices (const GPtrArray *nodes)
{
  GHashTable *vertices = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, vertex_free);

  for (guint i = 0; i < nodes->len; i++)
    {
      Vertex *vertex = g_new0 (Vertex, 1);

      vertex->node = g_ptr_array_index (nodes, i);
      g_hash_table_insert (vertices, vertex->node->id, vertex);
    }

  return vertices;
}

static void
link_vertex (GHashTable *vertices, Vertex *vertex)
{
  for (guint i = 0; i < vertex->node->wires->len; i++)
    {
      const PlaitWire *wire = g_ptr_array_index (vertex->node->wires, i);
      Vertex *feeder = g_hash_table_lookup (vertices, wire->from_node);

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
  g_autoptr (GHashTable) vertices = make_vertices (nodes);
  g_autoptr (GSequence) ready = g_sequence_new (NULL);
  GPtrArray *sorted = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++)
    {
      Vertex *vertex = g_hash_table_lookup (vertices, ((PlaitNode *) nodes->pdata[i])->id);

      link_vertex (vertices, vertex);
      if (vertex->waits_for == 0)
        g_sequence_insert_sorted (ready, vertex, compare_ids, NULL);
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
