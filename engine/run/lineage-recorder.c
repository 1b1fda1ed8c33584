#include "engine/run/lineage-recorder.h"

PlaitLineageRecorder *
plait_lineage_recorder_new (const PlaitNode *node, PlaitBudget *budget)
{
  PlaitLineageRecorder *recorder = g_new (PlaitLineageRecorder, 1);
  guint n_indexes = MAX (MAX (node->ports.inputs->len, node->ports.outputs->len), node->wires->len);

  *recorder = (PlaitLineageRecorder){
    .links = plait_links_new (budget),
    .failures = plait_spool_new (budget),
    .files = g_ptr_array_new_with_free_func (g_free),
    .sheets = g_ptr_array_new_with_free_func (g_free),
    .n_indexes = n_indexes,
    .counts = g_new0 (PlaitLineageCounts, n_indexes),
    .cited = g_array_new (FALSE, FALSE, sizeof (PlaitTrailSpot)),
  };
  return recorder;
}

void
plait_lineage_recorder_free (PlaitLineageRecorder *recorder)
{
  plait_links_free (recorder->links);
  plait_spool_unref (recorder->failures);
  g_ptr_array_unref (recorder->files);
  g_ptr_array_unref (recorder->sheets);
  g_free (recorder->counts);
  g_array_unref (recorder->cited);
  g_free (recorder);
}

static PlaitTrailSpot
next_spot (PlaitLineageRecorder *recorder, PlaitLane lane, guint index)
{
  return (PlaitTrailSpot){ lane, index, recorder->counts[index].n_spots[lane]++ };
}

void
plait_lineage_recorder_add_taken (PlaitLineageRecorder *recorder,
                                  guint wire,
                                  guint input,
                                  guint count)
{
  for (guint i = 0; i < count; i++)
    plait_links_add (recorder->links, next_spot (recorder, PLAIT_LANE_WIRE, wire),
                     next_spot (recorder, PLAIT_LANE_INPUT, input));
}

void
plait_lineage_recorder_add_holder (PlaitLineageRecorder *recorder, guint input, guint count)
{
  PlaitTrailSpot holder = { PLAIT_LANE_INPUT, input, recorder->counts[input].n_holders++ };

  for (guint i = 0; i < count; i++)
    plait_links_add (recorder->links, holder, next_spot (recorder, PLAIT_LANE_ROW, input));
}

static void
add_cited (PlaitLineageRecorder *recorder, PlaitTrailSpot spot)
{
  gboolean has_holders = spot.index < recorder->n_indexes &&
                         recorder->counts[spot.index].n_holders > 0;

  if (spot.lane == PLAIT_LANE_ROW && !has_holders)
    spot.lane = PLAIT_LANE_INPUT;
  g_array_append_val (recorder->cited, spot);
}

static void
add_made (PlaitLineageRecorder *recorder, PlaitTrailSpot spot)
{
  if (spot.lane == PLAIT_LANE_PORT || spot.lane == PLAIT_LANE_FAILURE)
    spot = next_spot (recorder, spot.lane, spot.index);

  for (guint i = 0; i < recorder->cited->len; i++)
    plait_links_add (recorder->links, g_array_index (recorder->cited, PlaitTrailSpot, i), spot);
  g_array_set_size (recorder->cited, 0);
}

void
plait_lineage_recorder_add_citations (PlaitLineageRecorder *recorder, const GArray *citations)
{
  for (guint i = 0; i < citations->len; i++)
    {
      const PlaitCitation *citation = &g_array_index (citations, PlaitCitation, i);

      if (citation->is_made)
        add_made (recorder, citation->spot);
      else
        add_cited (recorder, citation->spot);
    }
}

void
plait_lineage_recorder_add_routed (PlaitLineageRecorder *recorder, guint64 failure, guint port)
{
  plait_links_add (recorder->links, (PlaitTrailSpot){ PLAIT_LANE_FAILURE, 0, failure },
                   next_spot (recorder, PLAIT_LANE_PORT, port));
}
