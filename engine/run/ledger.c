#include "engine/run/ledger.h"

PlaitLedger *
plait_ledger_new (const PlaitNode *node, PlaitBudget *budget)
{
  PlaitLedger *ledger = g_new (PlaitLedger, 1);

  *ledger = (PlaitLedger){
    .links = plait_links_new (budget),
    .failures = plait_spool_new (budget),
    .files = g_ptr_array_new_with_free_func (g_free),
    .n_inputs = node->ports.inputs->len,
    .inputs = g_new0 (PlaitLedgerInput, node->ports.inputs->len),
    .n_taken = g_new0 (guint64, node->wires->len),
    .n_sent = g_new0 (guint64, node->ports.outputs->len),
    .cited = g_array_new (FALSE, FALSE, sizeof (PlaitTrailSpot)),
  };
  return ledger;
}

void
plait_ledger_free (PlaitLedger *ledger)
{
  plait_links_free (ledger->links);
  plait_spool_unref (ledger->failures);
  g_ptr_array_unref (ledger->files);
  g_free (ledger->inputs);
  g_free (ledger->n_taken);
  g_free (ledger->n_sent);
  g_array_unref (ledger->cited);
  g_free (ledger);
}

void
plait_ledger_add_taken (PlaitLedger *ledger, guint wire, guint input, guint count)
{
  for (guint i = 0; i < count; i++)
    plait_links_add (
        ledger->links, (PlaitTrailSpot){ PLAIT_LANE_WIRE, wire, ledger->n_taken[wire]++ },
        (PlaitTrailSpot){ PLAIT_LANE_INPUT, input, ledger->inputs[input].n_records++ });
}

void
plait_ledger_add_holder (PlaitLedger *ledger, guint input, guint count)
{
  PlaitTrailSpot holder = { PLAIT_LANE_INPUT, input, ledger->inputs[input].n_holders++ };

  for (guint i = 0; i < count; i++)
    plait_links_add (ledger->links, holder,
                     (PlaitTrailSpot){ PLAIT_LANE_ROW, input, ledger->inputs[input].n_rows++ });
}

static void
add_cited (PlaitLedger *ledger, PlaitTrailSpot spot)
{
  gboolean has_holders = spot.index < ledger->n_inputs && ledger->inputs[spot.index].n_holders > 0;

  if (spot.lane == PLAIT_LANE_ROW && !has_holders)
    spot.lane = PLAIT_LANE_INPUT;
  g_array_append_val (ledger->cited, spot);
}

static void
add_made (PlaitLedger *ledger, PlaitTrailSpot spot)
{
  if (spot.lane == PLAIT_LANE_PORT)
    spot.number = ledger->n_sent[spot.index]++;
  else if (spot.lane == PLAIT_LANE_FAILURE)
    spot.number = ledger->n_failed++;

  for (guint i = 0; i < ledger->cited->len; i++)
    plait_links_add (ledger->links, g_array_index (ledger->cited, PlaitTrailSpot, i), spot);
  g_array_set_size (ledger->cited, 0);
}

void
plait_ledger_add_citations (PlaitLedger *ledger, const GArray *citations)
{
  for (guint i = 0; i < citations->len; i++)
    {
      const PlaitCitation *citation = &g_array_index (citations, PlaitCitation, i);

      if (citation->is_made)
        add_made (ledger, citation->spot);
      else
        add_cited (ledger, citation->spot);
    }
}

void
plait_ledger_add_routed (PlaitLedger *ledger, guint64 failure, guint port)
{
  plait_links_add (ledger->links, (PlaitTrailSpot){ PLAIT_LANE_FAILURE, 0, failure },
                   (PlaitTrailSpot){ PLAIT_LANE_PORT, port, ledger->n_sent[port]++ });
}
