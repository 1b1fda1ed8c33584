#include "engine/run/run.h"

#include <glib/gi18n.h>

#include "engine/pipeline/graph.h"
#include "engine/run/stage-private.h"

static void
add_stages (PlaitScheduler *scheduler, PlaitPipeline *pipeline, const PlaitRunOptions *options)
{
  g_autoptr (GPtrArray) nodes = plait_graph_sort (pipeline, options->up_to);
  const PlaitStandIn *stand_in = options->stand_in.behaviour != NULL ? &options->stand_in : NULL;

  for (guint i = 0; i < nodes->len; i++)
    plait_scheduler_add (scheduler, nodes->pdata[i], i == nodes->len - 1 ? stand_in : NULL);

  if (options->watch == NULL)
    return;

  PlaitStage *stage = plait_scheduler_find (scheduler, options->watched_node);
  int port = plait_ports_find (stage->node->ports.outputs, options->watched_port);

  g_assert (port >= 0);

  plait_stage_watch (stage, (guint) port, options->watch, options->user_data);
  stage->outlets[port].is_read = TRUE;
}

static gboolean
go_on_unless_failed (PlaitStage *stage, gpointer data)
{
  return stage->phase == PLAIT_STAGE_ENDED && stage->stand_in_data == NULL;
}

/* Every node's error, since under on_error "collect" there may be several; NULL if none has one. */
static char *
describe_errors (const PlaitReport *report)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < report->nodes->len; i++)
    {
      const PlaitNodeReport *node = report->nodes->pdata[i];

      if (node->error == NULL)
        continue;
      if (text->len > 0)
        g_string_append_c (text, '\n');
      g_string_append_printf (text, _ ("Node “%s”: %s"), node->node->id, node->error->message);
    }

  return text->len > 0 ? g_strdup (text->str) : NULL;
}

static void
list_files (const GPtrArray *targets, GPtrArray *files)
{
  for (guint i = 0; i < targets->len; i++)
    if (PLAIT_TARGET (targets->pdata[i])->path != NULL)
      g_ptr_array_add (files, g_strdup (PLAIT_TARGET (targets->pdata[i])->path));
}

static gboolean
execute (PlaitPipeline *pipeline,
         const PlaitRunOptions *options,
         GCancellable *cancellable,
         PlaitReport *report,
         GError **error)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (PlaitScheduler) scheduler = plait_scheduler_new (pipeline, options, error);

  if (scheduler == NULL)
    return FALSE;

  add_stages (scheduler, pipeline, options);
  plait_scheduler_run (scheduler, cancellable, go_on_unless_failed, NULL);

  for (guint i = 0; i < scheduler->stages->len; i++)
    {
      const PlaitStage *stage = scheduler->stages->pdata[i];

      g_ptr_array_add (report->nodes, plait_node_report_ref (stage->report));
    }

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  report->error = describe_errors (report);
  if (report->error != NULL)
    return FALSE;

  /* A run that ended early has written only a part of each output. */
  g_autoptr (GPtrArray) targets =
      scheduler->had_enough ? g_ptr_array_new_with_free_func ((GDestroyNotify) plait_target_free)
                            : g_ptr_array_ref (scheduler->targets);

  if (!plait_target_prepare_all (targets, error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  list_files (targets, report->files);
  if (options->commit == NULL)
    return plait_target_commit_all (targets, error);

  report->microseconds = g_get_monotonic_time () - start;
  return options->commit (targets, report, options->user_data, error);
}

PlaitReport *
plait_run (PlaitPipeline *pipeline, const PlaitRunOptions *options, GCancellable *cancellable)
{
  g_return_val_if_fail (options->watch == NULL || options->watched_node != NULL, NULL);

  PlaitReport *report = plait_report_new ();
  gint64 start = g_get_monotonic_time ();
  g_autoptr (GError) error = NULL;

  if (execute (pipeline, options, cancellable, report, &error))
    report->status = PLAIT_RUN_SUCCEEDED;
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    report->status = PLAIT_RUN_CANCELLED;
  else
    report->status = PLAIT_RUN_FAILED;

  if (report->status == PLAIT_RUN_FAILED && error != NULL)
    report->error = g_strdup (error->message);
  report->microseconds = g_get_monotonic_time () - start;
  return report;
}
