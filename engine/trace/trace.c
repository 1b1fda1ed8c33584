/* Runs the nodes of a trace, and then walks their links. */
#include "engine/trace/trace-private.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/pipeline/flat.h"

static void
visit_free (gpointer data)
{
  PlaitVisit *visit = data;

  g_free (visit->obstacle);
  g_clear_pointer (&visit->records, plait_spool_unref);
  g_ptr_array_unref (visit->marks);
  g_free (visit);
}

static PlaitWatchAnswer
keep_records (PlaitBatch *batch, gpointer data, GError **error)
{
  const PlaitVisit *visit = data;

  return plait_spool_append (visit->records, batch, error) ? PLAIT_WATCH_MORE : PLAIT_WATCH_FAILED;
}

/* Going backwards, the run can end here: every link to the record is recorded before it is sent. */
static PlaitWatchAnswer
watch_start (PlaitBatch *batch, gpointer data, GError **error)
{
  PlaitVisit *visit = data;
  PlaitTracer *tracer = visit->tracer;
  guint64 end = plait_stage_get_report (visit->stage)->records_out[tracer->spot.index];
  guint64 first = end - batch->n_records;

  if (visit->records != NULL && tracer->spot.index == 0 &&
      keep_records (batch, visit, error) == PLAIT_WATCH_FAILED)
    return PLAIT_WATCH_FAILED;
  if (tracer->spot.number < first || tracer->spot.number >= end)
    return PLAIT_WATCH_MORE;

  tracer->trace->value =
      plait_span_dup (plait_batch_get (batch, (guint) (tracer->spot.number - first)));
  return tracer->request->forwards ? PLAIT_WATCH_MORE : PLAIT_WATCH_ENOUGH;
}

/* A node that fails blocks only what is downstream, which is no loss once the record is found. */
static gboolean
is_worth_going_on (PlaitStage *stage, gpointer data)
{
  const PlaitTracer *tracer = data;

  return stage != tracer->start->stage ||
         (!plait_stage_has_failed (stage) && tracer->trace->value != NULL);
}

static gboolean
waits_for_program (const PlaitTracer *tracer)
{
  for (guint i = 0; !tracer->request->forwards && i < tracer->visits->len; i++)
    if (plait_visit_is_opaque (tracer->visits->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
check_record (const PlaitTracer *tracer, GError **error)
{
  const PlaitTraceRequest *request = tracer->request;
  g_autofree char *obstacle = plait_visit_explain_obstacle (tracer->start);

  if (tracer->trace->value != NULL && (obstacle == NULL || !request->forwards))
    return TRUE;
  if (waits_for_program (tracer))
    return TRUE;
  if (obstacle != NULL)
    return plait_set_error (error, PLAIT_ERROR_DATA, "%s", obstacle);

  gulong count =
      (gulong) plait_stage_get_report (tracer->start->stage)->records_out[tracer->spot.index];

  return plait_set_error (error, PLAIT_ERROR_DATA,
                          ngettext ("There is no record %lu: “%s.%s” has %lu record.",
                                    "There is no record %lu: “%s.%s” has %lu records.", count),
                          (gulong) request->record, request->node, request->port, count);
}

static gboolean
run (PlaitTracer *tracer, GCancellable *cancellable, GError **error)
{
  PlaitVisit *start = tracer->start;

  if (start == NULL || start->stage == NULL)
    return plait_set_error (error, PLAIT_ERROR_DATA, "%s",
                            start != NULL ? start->obstacle
                                          : _ ("The wires before it form a cycle."));

  int port = plait_ports_find (start->node->ports.outputs, tracer->request->port);

  g_assert (port >= 0);

  tracer->spot = (PlaitTrailSpot){ PLAIT_LANE_PORT, (guint) port, tracer->request->record - 1 };
  for (guint i = 0; i < tracer->visits->len; i++)
    {
      PlaitVisit *visit = tracer->visits->pdata[i];

      if (visit->records != NULL)
        plait_stage_watch (visit->stage, 0, keep_records, visit);
    }
  plait_stage_watch (start->stage, tracer->spot.index, watch_start, start);

  plait_scheduler_run (tracer->scheduler, cancellable, is_worth_going_on, tracer);
  return !g_cancellable_set_error_if_cancelled (cancellable, error) && check_record (tracer, error);
}

static gboolean
walk (PlaitTracer *tracer, GCancellable *cancellable, GError **error)
{
  const GPtrArray *visits = tracer->visits;

  tracer->start->is_reached = TRUE;
  if (tracer->trace->value != NULL)
    plait_spot_set_add (tracer->start->marks, tracer->spot);

  for (guint i = 0; i < visits->len && !g_cancellable_is_cancelled (cancellable); i++)
    if (tracer->request->forwards)
      plait_visit_walk_forwards (visits->pdata[i]);
    else
      plait_visit_walk_backwards (visits->pdata[visits->len - 1 - i]);

  if (!tracer->request->forwards)
    plait_tracer_list_sources (tracer);

  for (guint i = 0; i < visits->len; i++)
    {
      const PlaitVisit *visit = visits->pdata[i];

      if (visit->is_reached)
        g_ptr_array_add (tracer->trace->nodes, visit->node);
    }

  plait_tracer_flush (tracer);
  if (tracer->error == NULL)
    return !g_cancellable_set_error_if_cancelled (cancellable, error);

  g_propagate_error (error, g_steal_pointer (&tracer->error));
  return FALSE;
}

PlaitTrace *
plait_trace_new (PlaitPipeline *pipeline,
                 const PlaitTraceRequest *request,
                 const PlaitRunOptions *options,
                 GCancellable *cancellable,
                 GError **error)
{
  g_return_val_if_fail (request->node != NULL && request->port != NULL && request->record > 0,
                        NULL);

  g_autoptr (PlaitBudget) budget = options->budget != NULL ? plait_budget_ref (options->budget)
                                                           : plait_budget_new (0, 0);
  PlaitRunOptions idle = {
    .jobs = options->jobs,
    .batch_size = options->batch_size,
    .budget = budget,
    .meter = options->meter,
    .today = options->today,
    .preview = TRUE,
    .keeps_messages = request->forwards,
  };
  g_autoptr (PlaitScheduler) scheduler = plait_scheduler_new (pipeline, &idle, error);

  if (scheduler == NULL)
    return NULL;

  g_autoptr (PlaitTrace) trace = g_new (PlaitTrace, 1);
  g_autoptr (GPtrArray) visits = g_ptr_array_new_with_free_func (visit_free);
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (PlaitBatchBuilder) sources = plait_batch_builder_new (0);
  g_autoptr (PlaitBatchBuilder) fates = plait_batch_builder_new (0);
  g_autoptr (PlaitWire) maker = plait_pipeline_find_maker (pipeline, request->node, request->port);
  PlaitTraceRequest flat_request = { maker->from_node,  maker->from_port,       request->record,
                                     request->forwards, request->is_for_editor, request->left_out };
  PlaitTracer tracer = {
    .request = &flat_request,
    .trace = trace,
    .scheduler = scheduler,
    .visits = visits,
    .by_id = by_id,
    .sources = sources,
    .fates = fates,
  };

  *trace = (PlaitTrace){
    .pipeline = plait_pipeline_ref (pipeline),
    .nodes = g_ptr_array_new (),
    .wires = g_array_new (FALSE, FALSE, sizeof (PlaitTraceWire)),
    .sources = plait_spool_new (budget),
    .fates = plait_spool_new (budget),
  };
  plait_tracer_plan (&tracer);
  if (!run (&tracer, cancellable, error) || !walk (&tracer, cancellable, error))
    return NULL;
  return g_steal_pointer (&trace);
}

void
plait_trace_free (PlaitTrace *trace)
{
  plait_pipeline_unref (trace->pipeline);
  g_free (trace->value);
  g_ptr_array_unref (trace->nodes);
  g_array_unref (trace->wires);
  plait_spool_unref (trace->sources);
  plait_spool_unref (trace->fates);
  g_free (trace);
}
