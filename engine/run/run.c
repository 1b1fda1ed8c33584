#include "engine/run/run.h"

#include <glib/gi18n.h>

#include "engine/pipeline/flat.h"
#include "engine/pipeline/graph.h"
#include "engine/pipeline/resource.h"
#include "engine/run/stage-private.h"

/* Returns the nodes that take part, each after those that feed it. */
static GPtrArray *
add_stages (PlaitScheduler *scheduler, const PlaitRunOptions *options)
{
  const PlaitStandIn *stand_in = options->stand_in.behaviour != NULL ? &options->stand_in : NULL;
  g_autoptr (PlaitWire) watched = options->watch != NULL
                                      ? plait_pipeline_find_maker (scheduler->pipeline,
                                                                   options->watched_node,
                                                                   options->watched_port)
                                      : NULL;

  /* One output of a sub-pipeline may not need all of its nodes. */
  gboolean ends_at_watched = watched != NULL &&
                             g_strcmp0 (options->up_to, options->watched_node) == 0;
  GPtrArray *nodes = plait_graph_sort (scheduler->pipeline,
                                       ends_at_watched ? watched->from_node : options->up_to);

  for (guint i = 0; i < nodes->len; i++)
    if (!((const PlaitNode *) nodes->pdata[i])->is_summary)
      plait_scheduler_add (scheduler, nodes->pdata[i], i == nodes->len - 1 ? stand_in : NULL);

  if (watched != NULL)
    {
      PlaitStage *stage = plait_scheduler_find (scheduler, watched->from_node);
      int port = plait_ports_find (stage->node->ports.outputs, watched->from_port);

      g_assert (port >= 0);
      plait_stage_watch (stage, (guint) port, options->watch, options->user_data);
    }
  return nodes;
}

static void
gather_reports (PlaitScheduler *scheduler, const GPtrArray *nodes, PlaitReport *report)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < nodes->len; i++)
    {
      PlaitNode *node = nodes->pdata[i];

      g_ptr_array_add (report->nodes,
                       node->is_summary ? plait_node_report_sum_up (node, by_id)
                                        : plait_node_report_ref (
                                              plait_scheduler_find (scheduler, node->id)->report));
      g_hash_table_insert (by_id, node->id, report->nodes->pdata[i]);
    }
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
writes_files (const PlaitStage *stage)
{
  g_autoptr (GPtrArray) written =
      plait_node_list_resources (stage->node, stage->scheduler->pipeline, PLAIT_RESOURCE_WRITTEN);

  return written->len > 0;
}

static PlaitLeftoverKind
classify_leftover (const PlaitStage *stage, guint port)
{
  gboolean is_result = port == 0;

  if (port >= stage->n_main_outlets)
    return PLAIT_LEFTOVER_FAILED;
  for (guint other = 1; other < stage->n_main_outlets; other++)
    is_result &= !stage->outlets[other].is_read;
  return is_result ? PLAIT_LEFTOVER_UNWRITTEN : PLAIT_LEFTOVER_SET_ASIDE;
}

static void
list_leftovers (const PlaitScheduler *scheduler, PlaitReport *report)
{
  for (guint i = 0; i < scheduler->stages->len; i++)
    {
      const PlaitStage *stage = scheduler->stages->pdata[i];

      /* A conduit's records are counted at the node that made them. */
      if (plait_node_get_nesting (stage->node) == PLAIT_NESTING_CONDUIT)
        continue;

      gboolean writes = writes_files (stage);

      for (guint port = 0; port < stage->n_outlets; port++)
        {
          PlaitLeftover left = { .port = stage->node->ports.outputs->pdata[port],
                                 .count = stage->report->records_out[port] };

          if (left.count == 0 || stage->outlets[port].is_read)
            continue;

          left.kind = classify_leftover (stage, port);
          left.node = plait_flat_follow_outwards (scheduler->pipeline, stage->node, &left.port);

          /* What it passes on has arrived if it wrote that, or the run was to end there. */
          if (port >= stage->n_main_outlets ||
              (!writes && g_strcmp0 (left.node->id, scheduler->options.up_to) != 0))
            g_array_append_val (report->leftovers, left);
        }
    }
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

  g_autoptr (GPtrArray) nodes = add_stages (scheduler, options);

  plait_scheduler_run (scheduler, cancellable, go_on_unless_failed, NULL);

  gather_reports (scheduler, nodes, report);
  list_leftovers (scheduler, report);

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
