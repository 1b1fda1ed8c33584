/* "Where did this come from?": from the traced record up to the sources. */
#include "engine/trace/trace-private.h"

static void
step_back (PlaitTrailSpot from, PlaitTrailSpot to, gpointer data)
{
  PlaitVisit *visit = data;

  if (plait_spot_set_contains (visit->marks, to))
    plait_spot_set_add (visit->marks, from);
}

/* A record past a program cannot be had, so its trail is the wires that wait for the program. */
static gboolean
cross_wire (PlaitVisit *visit, guint wire, PlaitVisit *producer, PlaitTrailSpot port)
{
  if (visit->tracer->trace->value == NULL)
    return plait_stage_has_failed (producer->stage);
  return plait_spot_set_carry (visit->marks, (PlaitTrailSpot){ PLAIT_LANE_WIRE, wire, 0 },
                               producer->marks, port);
}

void
plait_visit_walk_backwards (PlaitVisit *visit)
{
  if (!visit->is_reached)
    return;

  if (plait_visit_is_opaque (visit))
    {
      plait_visit_report_opaque (visit);
      return;
    }

  guint n_crossed = 0;

  plait_visit_follow (visit, TRUE, step_back, visit);
  for (guint i = 0; i < visit->node->wires->len; i++)
    {
      PlaitTraceWire crossed = { visit->node, visit->node->wires->pdata[i] };
      PlaitTrailSpot port;
      PlaitVisit *producer = plait_tracer_find_producer (visit->tracer, crossed.wire, &port);

      if (!cross_wire (visit, i, producer, port))
        continue;

      producer->is_reached = TRUE;
      g_array_insert_val (visit->tracer->trace->wires, n_crossed++, crossed);
    }
}

/* A source's links lead from a line of a file to a record, or to a failure. */
static void
report_source_record (PlaitTrailSpot from, PlaitTrailSpot to, gpointer data)
{
  PlaitVisit *visit = data;
  PlaitTracer *tracer = visit->tracer;

  if (from.lane != PLAIT_LANE_INPUT || !plait_spot_set_contains (visit->marks, to) ||
      tracer->error != NULL)
    return;

  const PlaitLineageRecorder *recorder = visit->recorder;
  gboolean has_failed = to.lane == PLAIT_LANE_FAILURE;
  g_autoptr (PlaitBatch) batch = plait_spool_read (has_failed ? recorder->failures : visit->records,
                                                   to.number, &tracer->error);

  if (batch == NULL)
    return;

  const GPtrArray *ports = visit->node->ports.outputs;
  const char *path = recorder->files->pdata[from.index];
  g_autofree char *file = path != NULL ? plait_tracer_name_file (tracer, path) : NULL;
  g_autofree char *value = plait_span_dup (plait_batch_get (batch, 0));
  PlaitTraceEntry entry = {
    .port = has_failed ? ((const PlaitPort *) ports->pdata[ports->len - 1])->name : NULL,
    .record = to.number + 1,
    .file = file,
    .sheet = recorder->sheets->pdata[from.index],
    .line = from.number,
    .value = value,
  };

  plait_visit_report (visit, entry);
}

static void
list_once (PlaitVisit *visit)
{
  if (visit->records != NULL)
    plait_visit_follow (visit, FALSE, report_source_record, visit);
  g_clear_pointer (&visit->records, plait_spool_unref);
}

/* They come in the order of the wires, so that A is before B. */
void
plait_tracer_list_sources (PlaitTracer *tracer)
{
  const GArray *wires = tracer->trace->wires;

  list_once (tracer->start);
  for (guint i = 0; i < wires->len; i++)
    list_once (g_hash_table_lookup (tracer->by_id,
                                    g_array_index (wires, PlaitTraceWire, i).wire->from_node));
}
