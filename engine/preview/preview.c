/* Plans a preview: which results can be reused, which cannot be had, and which to compute. */
#include "engine/preview/preview-private.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/base/ref-counting.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/flat.h"
#include "engine/pipeline/graph.h"
#include "engine/record/calendar.h"

typedef struct
{
  PlaitPreview *preview;
  PlaitPreview *earlier;
  GHashTable *problems; /* An id to its first problem's message. */
  GHashTable *wired;    /* "NODE.PORT" for each output that is read. */
  GHashTable *covered;  /* Ids. A sub-pipeline is covered whole, since its result sums it up. */
} Plan;

void
plait_result_block (PlaitResult *result, PlaitResult *cause)
{
  PlaitResultState state = plait_result_get_state (cause);
  g_autofree char *title =
      plait_message_excerpt (plait_span_of_text (plait_node_get_title (cause->node)));
  g_autofree char *message = NULL;

  if (state == PLAIT_RESULT_NEEDS_RUN || state == PLAIT_RESULT_BLOCKED)
    {
      plait_result_settle (result, state, cause->message);
      return;
    }

  if (state == PLAIT_RESULT_PROBLEM)
    message = g_strdup_printf (_ ("It waits for “%s”, which is not set up yet."), title);
  else if (state == PLAIT_RESULT_STOPPED)
    message = g_strdup_printf (_ ("It waits for “%s”, which is too large to preview."), title);
  else
    message = g_strdup_printf (_ ("It waits for “%s”, which failed."), title);
  plait_result_settle (result, PLAIT_RESULT_BLOCKED, message);
}

static void
index_problems (Plan *plan)
{
  for (guint i = plan->preview->problems->len; i-- > 0;)
    {
      const PlaitProblem *problem = plan->preview->problems->pdata[i];

      if (problem->node != NULL)
        g_hash_table_insert (plan->problems, problem->node, problem->message);
    }
}

/* The message of the first problem of the node @id, or else of a sub-pipeline that it is in. */
static const char *
find_problem (const Plan *plan, const char *id)
{
  const char *message = g_hash_table_lookup (plan->problems, id);
  g_autofree char *holder = plait_id_dup_holder (id);

  return message != NULL || holder == NULL ? message : find_problem (plan, holder);
}

/* The first result that feeds @node and cannot have records, or NULL. */
static PlaitResult *
find_blocker (PlaitPreview *preview, const PlaitNode *node)
{
  for (guint i = 0; i < node->wires->len; i++)
    {
      const PlaitWire *wire = node->wires->pdata[i];
      PlaitResult *from = plait_preview_get_result (preview, wire->from_node);

      if (from->fingerprint == NULL)
        return from;
    }

  return NULL;
}

static void
plan_node (Plan *plan, PlaitNode *node, gboolean is_past_cycle)
{
  PlaitPreview *preview = plan->preview;
  g_autofree char *outermost = plait_id_dup_outermost (node->id);
  const char *own_id = node->home != NULL ? outermost : node->id;

  if (!g_hash_table_contains (plan->covered, own_id) ||
      g_hash_table_contains (preview->results, node->id))
    return;

  const char *problem = find_problem (plan, node->id);
  PlaitResult *old = plan->earlier != NULL ? plait_preview_get_result (plan->earlier, node->id)
                                           : NULL;
  g_autoptr (PlaitResult) result = plait_result_new (node, preview->budget);
  PlaitResult *blocker;

  if (problem != NULL)
    plait_result_settle (result, PLAIT_RESULT_PROBLEM, problem);
  else if (is_past_cycle)
    plait_result_settle (result, PLAIT_RESULT_BLOCKED, _ ("The wires before it form a cycle."));
  else if (node->is_summary)
    plait_summary_share_records (preview, result);
  else if ((blocker = find_blocker (preview, node)) != NULL)
    plait_result_block (result, blocker);
  else
    result->fingerprint = plait_fingerprint_node (preview, node, plan->wired);

  gboolean is_unchanged = old != NULL && plait_result_get_state (old) == PLAIT_RESULT_READY &&
                          result->fingerprint != NULL &&
                          g_strcmp0 (old->fingerprint, result->fingerprint) == 0;

  if (result->fingerprint != NULL && !is_unchanged)
    g_ptr_array_add (preview->pending, node);
  g_hash_table_insert (preview->results, node->id, plait_result_ref (is_unchanged ? old : result));
  plait_summary_try_settling (preview, node->id);
}

/* The set of ids of @pipeline's own nodes that a preview @up_to one of them covers. */
static GHashTable *
list_covered (const PlaitPipeline *pipeline, const char *up_to)
{
  g_autoptr (GPtrArray) nodes = plait_graph_list_upstream (pipeline, up_to);
  GHashTable *covered = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < nodes->len; i++)
    g_hash_table_add (covered, ((PlaitNode *) nodes->pdata[i])->id);
  return covered;
}

PlaitPreview *
plait_preview_new (PlaitPipeline *pipeline,
                   const char *up_to,
                   PlaitPreview *earlier,
                   PlaitBudget *budget)
{
  PlaitPreview *preview = g_atomic_rc_box_new (PlaitPreview);
  g_autoptr (GHashTable) problems = g_hash_table_new (g_str_hash, g_str_equal);
  PlaitPipeline *flat = plait_pipeline_get_flat (pipeline);
  g_autoptr (GHashTable) wired = plait_flat_list_kept_ports (flat, NULL);
  g_autoptr (GPtrArray) sorted = plait_graph_sort (flat, NULL);
  g_autoptr (GHashTable) covered = list_covered (pipeline, up_to);
  Plan plan = { preview, earlier, problems, wired, covered };

  *preview = (PlaitPreview){
    .pipeline = plait_pipeline_ref (pipeline),
    .flat = flat,
    .budget = plait_budget_ref (budget),
    .meter = plait_meter_new (g_get_monotonic_time ()),
    .today = plait_calendar_read_today (),
    .problems = plait_pipeline_check (pipeline),
    .results = g_hash_table_new_full (g_str_hash, g_str_equal, NULL,
                                      (GDestroyNotify) plait_result_unref),
    .pending = g_ptr_array_new (),
  };

  index_problems (&plan);
  for (guint i = 0; i < sorted->len; i++)
    plan_node (&plan, sorted->pdata[i], FALSE);

  for (guint i = 0; i < plait_pipeline_get_n_nodes (flat); i++)
    plan_node (&plan, plait_pipeline_get_node (flat, i), TRUE);

  return preview;
}

static void
preview_clear (gpointer data)
{
  PlaitPreview *preview = data;

  g_ptr_array_unref (preview->pending);
  g_hash_table_unref (preview->results);
  g_ptr_array_unref (preview->problems);
  plait_meter_free (preview->meter);
  plait_budget_unref (preview->budget);
  plait_pipeline_unref (preview->pipeline);
}

PLAIT_DEFINE_REF_COUNTING (PlaitPreview, plait_preview, preview_clear)

guint32
plait_preview_get_today (PlaitPreview *preview)
{
  return preview->today;
}

PlaitPipeline *
plait_preview_get_pipeline (PlaitPreview *preview)
{
  return preview->pipeline;
}

PlaitBudget *
plait_preview_get_budget (PlaitPreview *preview)
{
  return preview->budget;
}

PlaitProgress
plait_preview_get_progress (PlaitPreview *preview)
{
  return plait_meter_read (preview->meter, g_get_monotonic_time ());
}

GPtrArray *
plait_preview_get_problems (PlaitPreview *preview)
{
  return preview->problems;
}

PlaitResult *
plait_preview_get_result (PlaitPreview *preview, const char *id)
{
  return g_hash_table_lookup (preview->results, id);
}
