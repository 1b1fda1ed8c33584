/* "Where did this go?": from the traced record down to the outputs, or to where it was lost. */
#include "engine/trace/trace-private.h"

#include <glib/gi18n.h>

typedef struct
{
  PlaitVisit *visit;
  char *file;         /* The one that the node writes, or NULL. */
  PlaitSpotSet *used; /* Those of the visit's marks that a link leads on from. */
} Walk;

static char *
get_port_name (const PlaitVisit *visit, PlaitTrailSpot spot)
{
  return ((const PlaitPort *) visit->node->ports.outputs->pdata[spot.index])->name;
}

/* @routed is where it left the node; NULL if it did not. */
static void
report_failure (PlaitVisit *visit, guint64 failure, const PlaitTrailSpot *routed)
{
  g_autoptr (PlaitBatch) batch = NULL;

  if (visit->tracer->error == NULL)
    batch = plait_spool_read (visit->recorder->failures, failure, &visit->tracer->error);
  if (batch == NULL)
    return;

  PlaitNote note = plait_batch_get_note (batch, 0);
  PlaitTraceEntry entry = {
    .fate = PLAIT_FATE_FAILED,
    .port = routed != NULL ? get_port_name (visit, *routed) : NULL,
    .record = routed != NULL ? routed->number + 1 : 0,
    .reason = (char *) plait_reason_get_name (note.reason),
    .message = (char *) note.message,
  };

  plait_visit_report (visit, entry);
}

static void
report_drop (PlaitVisit *visit, const char *message)
{
  plait_visit_report (visit,
                      (PlaitTraceEntry){ .fate = PLAIT_FATE_DROPPED, .message = (char *) message });
}

static void
report_if_unwired (PlaitVisit *visit, PlaitTrailSpot spot)
{
  PlaitTraceEntry entry = {
    .fate = PLAIT_FATE_UNWIRED,
    .port = get_port_name (visit, spot),
    .record = spot.number + 1,
  };

  if (!plait_stage_output_has_wire (visit->stage, spot.index))
    plait_visit_report (visit, entry);
}

static void
step_on (PlaitTrailSpot from, PlaitTrailSpot to, gpointer data)
{
  const Walk *walk = data;
  PlaitVisit *visit = walk->visit;

  if (!plait_spot_set_contains (visit->marks, from))
    return;

  plait_spot_set_add (walk->used, from);
  if (!plait_spot_set_add (visit->marks, to))
    return;

  if (from.lane == PLAIT_LANE_FAILURE)
    report_failure (visit, from.number, &to);
  else if (to.lane == PLAIT_LANE_FAILURE &&
           plait_ports_count (visit->node->ports.outputs, PLAIT_PORT_FAIL) == 0)
    report_failure (visit, to.number, NULL);
  else if (to.lane == PLAIT_LANE_DROP)
    report_drop (visit, _ (g_quark_to_string ((GQuark) to.number)));
  else if (to.lane == PLAIT_LANE_PORT && walk->file == NULL)
    report_if_unwired (visit, to);
}

/* A tap writes all that it takes, and a sink all that does not fail. */
static void
report_written (const Walk *walk)
{
  PlaitVisit *visit = walk->visit;
  PlaitTraceEntry entry = { .fate = PLAIT_FATE_WRITTEN, .file = walk->file };
  gboolean is_tap = plait_ports_count (visit->node->ports.outputs, PLAIT_PORT_MAIN) > 0;

  for (PlaitTrailSpot spot = { PLAIT_LANE_INPUT, 0, 0 }; plait_spot_set_find (visit->marks, &spot);
       spot.number++)
    {
      entry.record = spot.number + 1;
      if (is_tap || !plait_spot_set_contains (walk->used, spot))
        plait_visit_report (visit, entry);
    }
}

static gboolean
has_dead_end (const Walk *walk, PlaitLane lane, guint n_indexes)
{
  for (guint index = 0; index < n_indexes; index++)
    for (PlaitTrailSpot spot = { lane, index, 0 }; plait_spot_set_find (walk->visit->marks, &spot);
         spot.number++)
      if (!plait_spot_set_contains (walk->used, spot))
        return TRUE;
  return FALSE;
}

static void
report_dead_ends (const Walk *walk)
{
  PlaitVisit *visit = walk->visit;

  if (has_dead_end (walk, PLAIT_LANE_WIRE, visit->node->wires->len))
    report_drop (visit, _ ("The node is bypassed, so only its first input goes on."));
  if (has_dead_end (walk, PLAIT_LANE_INPUT, plait_stage_get_n_inputs (visit->stage)))
    report_drop (visit, visit->node->bypass ? _ ("The node is bypassed, so it writes nothing.")
                                            : _ ("Its array holds no rows."));
}

/* Returns whether the trail comes in by any wire. */
static gboolean
cross_wires (PlaitVisit *visit)
{
  gboolean has_any = FALSE;

  for (guint i = 0; i < visit->node->wires->len; i++)
    {
      PlaitTraceWire crossed = { visit->node, visit->node->wires->pdata[i] };
      PlaitTrailSpot port;
      const PlaitVisit *producer = plait_tracer_find_producer (visit->tracer, crossed.wire, &port);

      if (producer == NULL || !plait_spot_set_carry (producer->marks, port, visit->marks,
                                                     (PlaitTrailSpot){ PLAIT_LANE_WIRE, i, 0 }))
        continue;

      has_any = TRUE;
      g_array_append_val (visit->tracer->trace->wires, crossed);
    }

  return has_any;
}

static void
walk_through (PlaitVisit *visit)
{
  g_autoptr (PlaitSpotSet) used = plait_spot_set_new ();
  g_autoptr (GPtrArray) written = plait_node_list_resources (
      visit->node, visit->tracer->trace->pipeline, PLAIT_RESOURCE_WRITTEN);
  const PlaitResource *target = written->len > 0 ? written->pdata[0] : NULL;
  g_autofree char *file = target != NULL ? plait_tracer_name_file (visit->tracer, target->address)
                                         : NULL;
  Walk walk = { visit, file, used };

  plait_visit_follow (visit, FALSE, step_on, &walk);
  if (file != NULL)
    report_written (&walk);
  else
    report_dead_ends (&walk);
}

void
plait_visit_walk_forwards (PlaitVisit *visit)
{
  if (visit == visit->tracer->start)
    {
      report_if_unwired (visit, visit->tracer->spot);
      return;
    }

  visit->is_reached = cross_wires (visit);
  if (!visit->is_reached)
    return;

  g_autofree char *obstacle = plait_visit_explain_obstacle (visit);

  if (plait_visit_is_opaque (visit))
    plait_visit_report_opaque (visit);
  else if (obstacle != NULL)
    plait_visit_report (visit,
                        (PlaitTraceEntry){ .fate = PLAIT_FATE_UNKNOWN, .message = obstacle });
  else
    walk_through (visit);
}
