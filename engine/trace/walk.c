/* What the walks in both directions share. */
#include "engine/trace/trace-private.h"

#include <glib/gi18n.h>

#include "engine/pipeline/file-names.h"
#include "engine/pipeline/mentions.h"

#define BATCH_BYTES ((gsize) 256 << 10)

PlaitVisit *
plait_tracer_find_producer (PlaitTracer *tracer, const PlaitWire *wire, PlaitTrailSpot *spot)
{
  PlaitVisit *visit = g_hash_table_lookup (tracer->by_id, wire->from_node);
  int port = visit != NULL ? plait_ports_find (visit->node->ports.outputs, wire->from_port) : -1;

  *spot = (PlaitTrailSpot){ PLAIT_LANE_PORT, (guint) port, 0 };
  return port >= 0 ? visit : NULL;
}

void
plait_visit_follow (PlaitVisit *visit, gboolean backwards, PlaitLinkFunc func, gpointer data)
{
  g_autoptr (GError) error = NULL;

  if (!plait_links_follow (visit->recorder->links, backwards, func, data, &error) &&
      visit->tracer->error == NULL)
    visit->tracer->error = g_steal_pointer (&error);
}

static void
flush (PlaitTracer *tracer, PlaitBatchBuilder *builder, PlaitSpool *spool)
{
  g_autoptr (PlaitBatch) batch = plait_batch_builder_finish (builder);

  if (batch != NULL && tracer->error == NULL)
    plait_spool_append (spool, batch, &tracer->error);
}

void
plait_tracer_flush (PlaitTracer *tracer)
{
  flush (tracer, tracer->sources, tracer->trace->sources);
  flush (tracer, tracer->fates, tracer->trace->fates);
}

void
plait_visit_report (PlaitVisit *visit, PlaitTraceEntry entry)
{
  PlaitTracer *tracer = visit->tracer;
  PlaitBatchBuilder *builder = entry.fate == PLAIT_FATE_NONE ? tracer->sources : tracer->fates;
  g_autofree char *labelled =
      tracer->request->is_for_editor
          ? plait_label_message (plait_pipeline_get_types (tracer->trace->pipeline), visit->node,
                                 entry.message)
          : NULL;

  entry.node = visit->node->id;
  entry.message = labelled != NULL ? labelled : entry.message;
  plait_trace_entry_append_json (&entry, builder->text);
  plait_batch_builder_end_record (builder);
  if (builder->text->len >= BATCH_BYTES)
    plait_tracer_flush (tracer);
}

gboolean
plait_visit_is_opaque (const PlaitVisit *visit)
{
  g_autoptr (GPtrArray) programs = plait_node_list_resources (
      visit->node, visit->tracer->trace->pipeline, PLAIT_RESOURCE_STARTED);

  return programs->len > 0 && !visit->node->type->keeps_records;
}

void
plait_visit_report_opaque (PlaitVisit *visit)
{
  PlaitTraceEntry entry = {
    .fate = PLAIT_FATE_UNKNOWN,
    .message = _ ("A program makes this node’s records, and does not say from which."),
  };

  plait_visit_report (visit, entry);
}

char *
plait_visit_explain_obstacle (const PlaitVisit *visit)
{
  PlaitStage *cause = visit->stage;

  if (cause == NULL)
    return g_strdup (visit->obstacle);
  if (!plait_stage_has_failed (cause))
    return NULL;

  while (plait_stage_get_error (cause) == NULL)
    cause = plait_stage_find_failed_producer (cause);

  g_autofree char *name = plait_node_mention (plait_stage_get_node (cause));

  return plait_problem_attribute (
      &(PlaitProblem){ .message = plait_stage_get_error (cause)->message }, name);
}

char *
plait_tracer_name_file (const PlaitTracer *tracer, const char *path)
{
  const char *inside = plait_file_name_inside (path,
                                               plait_pipeline_get_folder (tracer->trace->pipeline));

  return g_utf8_make_valid (inside != NULL ? inside : path, -1);
}
