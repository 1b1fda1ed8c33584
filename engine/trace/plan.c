/* Chooses the nodes that a trace runs, and those of them that record lineage. */
#include "engine/trace/trace-private.h"

#include <glib/gi18n.h>

#include "engine/pipeline/check.h"
#include "engine/pipeline/graph.h"

/* The ids of the nodes that the trail may pass: all that are upstream, or downstream. */
static GHashTable *
find_reach (const PlaitTraceRequest *request, const GPtrArray *sorted)
{
  GHashTable *reach = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_add (reach, (gpointer) request->node);
  for (guint n = 0; n < sorted->len; n++)
    {
      const PlaitNode *node = sorted->pdata[n];
      gboolean is_reached = !request->forwards;

      for (guint i = 0; i < node->wires->len; i++)
        is_reached |=
            g_hash_table_contains (reach, ((const PlaitWire *) node->wires->pdata[i])->from_node);
      if (is_reached)
        g_hash_table_add (reach, node->id);
    }

  return reach;
}

/* The ids of @reach, and of all that feed those. */
static GHashTable *
find_needed (GHashTable *reach, const GPtrArray *sorted)
{
  GHashTable *needed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint n = sorted->len; n-- > 0;)
    {
      const PlaitNode *node = sorted->pdata[n];

      if (!g_hash_table_contains (reach, node->id) && !g_hash_table_contains (needed, node->id))
        continue;

      g_hash_table_add (needed, node->id);
      for (guint i = 0; i < node->wires->len; i++)
        g_hash_table_add (needed, ((const PlaitWire *) node->wires->pdata[i])->from_node);
    }

  return needed;
}

/* Why @node cannot run, for the caller to free; NULL if it can. */
static char *
find_obstacle (const PlaitTracer *tracer, const PlaitNode *node, const GPtrArray *problems)
{
  GHashTable *left_out = tracer->request->left_out;
  const char *why = left_out != NULL ? g_hash_table_lookup (left_out, node->id) : NULL;

  for (guint i = 0; i < problems->len; i++)
    if (g_strcmp0 (((const PlaitProblem *) problems->pdata[i])->node, node->id) == 0)
      return plait_problem_describe (problems->pdata[i]);

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];
      const PlaitVisit *producer = g_hash_table_lookup (tracer->by_id, wire->from_node);

      if (producer->obstacle != NULL)
        return g_strdup (producer->obstacle);
    }

  return why != NULL ? g_strdup_printf (_ ("Node “%s”: %s"), node->id, why) : NULL;
}

static void
add_stage (PlaitVisit *visit, gboolean is_in_reach)
{
  PlaitTracer *tracer = visit->tracer;
  PlaitBudget *budget = tracer->scheduler->options.budget;

  visit->stage = plait_scheduler_add (tracer->scheduler, visit->node, NULL);
  if (is_in_reach)
    visit->stage->recorder = plait_lineage_recorder_new (visit->node, budget);
  if (!tracer->request->forwards && visit->stage->n_inlets == 0)
    visit->records = plait_spool_new (budget);
}

void
plait_tracer_plan (PlaitTracer *tracer)
{
  const PlaitTraceRequest *request = tracer->request;
  PlaitPipeline *pipeline = tracer->trace->pipeline;
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  g_autoptr (GPtrArray) sorted = plait_graph_sort (pipeline,
                                                   request->forwards ? NULL : request->node);
  g_autoptr (GHashTable) reach = find_reach (request, sorted);
  g_autoptr (GHashTable) needed = find_needed (reach, sorted);

  for (guint i = 0; i < sorted->len; i++)
    {
      PlaitNode *node = sorted->pdata[i];

      if (!g_hash_table_contains (needed, node->id))
        continue;

      PlaitVisit *visit = g_new (PlaitVisit, 1);

      *visit = (PlaitVisit){
        .tracer = tracer,
        .node = node,
        .obstacle = find_obstacle (tracer, node, problems),
        .marks = plait_spot_set_new (),
      };
      g_ptr_array_add (tracer->visits, visit);
      g_hash_table_insert (tracer->by_id, node->id, visit);
      if (visit->obstacle == NULL)
        add_stage (visit, g_hash_table_contains (reach, node->id));
    }

  tracer->start = g_hash_table_lookup (tracer->by_id, request->node);
}
