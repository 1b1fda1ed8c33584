/* Chooses the nodes that a trace runs, and those of them that record lineage. */
#include "engine/trace/trace-private.h"

#include <glib/gi18n.h>

#include "engine/pipeline/check.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/mentions.h"

/* Maps the id of each node that must run to whether the trail may pass it. The others feed those.
 */
static GHashTable *
find_needed (const PlaitTraceRequest *request, const GPtrArray *sorted)
{
  GHashTable *needed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint n = 0; n < sorted->len; n++)
    {
      const PlaitNode *node = sorted->pdata[n];
      gboolean may_pass = !request->forwards || g_str_equal (node->id, request->node);

      for (guint i = 0; i < node->wires->len; i++)
        may_pass |= g_hash_table_contains (needed,
                                           ((PlaitWire *) node->wires->pdata[i])->from_node);
      if (may_pass && !node->is_summary)
        g_hash_table_insert (needed, node->id, GINT_TO_POINTER (TRUE));
    }

  for (guint n = sorted->len; n-- > 0;)
    {
      const PlaitNode *node = sorted->pdata[n];

      for (guint i = 0; i < node->wires->len && g_hash_table_contains (needed, node->id); i++)
        {
          const PlaitWire *wire = node->wires->pdata[i];

          if (!g_hash_table_contains (needed, wire->from_node))
            g_hash_table_insert (needed, wire->from_node, GINT_TO_POINTER (FALSE));
        }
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
    {
      const PlaitProblem *problem = problems->pdata[i];

      if (problem->node != NULL && plait_id_is_within (node->id, problem->node))
        return plait_problem_mention (problem, plait_pipeline_get_flat (tracer->trace->pipeline));
    }

  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];
      const PlaitVisit *producer = g_hash_table_lookup (tracer->by_id, wire->from_node);

      if (producer->obstacle != NULL)
        return g_strdup (producer->obstacle);
    }

  return why != NULL ? g_strdup_printf (_ ("Node “%s”: %s"), node->id, why) : NULL;
}

void
plait_tracer_plan (PlaitTracer *tracer)
{
  const PlaitTraceRequest *request = tracer->request;
  PlaitPipeline *pipeline = tracer->trace->pipeline;
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  g_autoptr (GPtrArray) sorted = plait_graph_sort (plait_pipeline_get_flat (pipeline),
                                                   request->forwards ? NULL : request->node);
  g_autoptr (GHashTable) needed = find_needed (request, sorted);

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
      if (visit->obstacle != NULL || node->is_summary)
        continue;

      visit->stage = plait_scheduler_add (tracer->scheduler, node, NULL);
      if (g_hash_table_lookup (needed, node->id) != NULL)
        visit->recorder = plait_stage_record_lineage (visit->stage);
      if (!request->forwards && plait_stage_get_n_inputs (visit->stage) == 0)
        visit->records = plait_spool_new (plait_stage_get_budget (visit->stage));
    }

  tracer->start = g_hash_table_lookup (tracer->by_id, request->node);
}
