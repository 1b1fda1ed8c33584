#include "engine/nodes/shape/window/calculation.h"

static gboolean
add_record (PlaitTally *tally,
            const PlaitAggregate *aggregate,
            const PlaitNeighbour *record,
            PlaitTallyScratch *scratch,
            GError **error)
{
  return plait_span_is_absent (record->value) ||
         plait_tally_add (tally, aggregate, record->value, record->classes, 1, scratch, error);
}

/* The tally that the record at @position shares with those a whole reach away. */
static PlaitTally *
get_slot (const PlaitCalculation *calculation, PlaitCalculationState *state, guint64 position)
{
  guint64 room = state->room;

  if (position == room && room < calculation->reach)
    {
      state->room = MIN (2 * room + 4, calculation->reach);
      state->ring = g_renew (PlaitTally, state->ring, state->room);
      memset (state->ring + room, 0, (state->room - room) * sizeof (PlaitTally));
    }

  return &state->ring[position % calculation->reach];
}

/* Appends the result of two tallies together. */
static gboolean
append_both (const PlaitAggregate *aggregate,
             const PlaitTally *earlier,
             const PlaitTally *later,
             PlaitTallyScratch *scratch,
             GString *out,
             GError **error)
{
  PlaitTally both = { .text = { 0 } };
  guint64 n_grown = scratch->n_grown;
  gboolean is_added = plait_tally_merge (&both, aggregate, earlier, scratch, error) &&
                      plait_tally_merge (&both, aggregate, later, scratch, error);

  plait_tally_append_result (&both, aggregate, scratch, out);
  plait_tally_clear (&both, aggregate);
  scratch->n_grown = n_grown;
  return is_added;
}

/* Records come in blocks of the frame's size, so a frame is the end of one block and the start of
 * the next. The tally has that start. Each slot of the ring has its own record until its block is
 * full, and then all from there to the block's end. So nothing is ever subtracted, and the time for
 * each record does not depend on the size. */
static gboolean
slide (const PlaitCalculation *calculation,
       PlaitCalculationState *state,
       const PlaitNeighbour *record,
       PlaitTallyScratch *scratch,
       GString *out,
       GError **error)
{
  const PlaitAggregate *aggregate = calculation->aggregate;
  PlaitTally *slot = get_slot (calculation, state, record->position);
  gboolean ends_block = slot == state->ring + calculation->reach - 1;

  plait_tally_empty (slot, aggregate);
  if (!add_record (slot, aggregate, record, scratch, error) ||
      !add_record (&state->tally, aggregate, record, scratch, error))
    return FALSE;
  if (!ends_block && record->position >= calculation->reach)
    return append_both (aggregate, slot + 1, &state->tally, scratch, out, error);

  plait_tally_append_result (&state->tally, aggregate, scratch, out);
  if (ends_block)
    plait_tally_empty (&state->tally, aggregate);
  for (; ends_block && slot > state->ring; slot--)
    if (!plait_tally_merge (slot - 1, aggregate, slot, scratch, error))
      return FALSE;
  return TRUE;
}

static gboolean
recall (const PlaitCalculation *calculation,
        PlaitCalculationState *state,
        const PlaitNeighbour *record,
        PlaitTallyScratch *scratch,
        GString *out,
        GError **error)
{
  PlaitTally *slot = get_slot (calculation, state, record->position);

  plait_tally_append_result (slot, calculation->aggregate, scratch, out);
  return add_record (slot, calculation->aggregate, record, scratch, error);
}

gboolean
plait_calculation_advance (const PlaitCalculation *calculation,
                           PlaitCalculationState *state,
                           const PlaitNeighbour *record,
                           PlaitTallyScratch *scratch,
                           GString *out,
                           GError **error)
{
  PlaitTally *tally = &state->tally;

  switch (calculation->kind)
    {
    case PLAIT_CALCULATE_PREVIOUS:
      return recall (calculation, state, record, scratch, out, error);
    case PLAIT_CALCULATE_NEXT:
      return TRUE;
    case PLAIT_CALCULATE_LAST:
      return slide (calculation, state, record, scratch, out, error);
    case PLAIT_CALCULATE_ALL:
      return add_record (tally, calculation->aggregate, record, scratch, error);
    case PLAIT_CALCULATE_ROW_NUMBER:
      tally->count++;
      break;
    case PLAIT_CALCULATE_RANK:
      tally->count = record->is_tied ? tally->count : record->position + 1;
      break;
    case PLAIT_CALCULATE_DENSE_RANK:
      tally->count += !record->is_tied;
      break;
    case PLAIT_CALCULATE_FILL_DOWN:
      if (plait_json_is_blank (record->value))
        break;
      G_GNUC_FALLTHROUGH;
    default:
      if (!add_record (tally, calculation->aggregate, record, scratch, error))
        return FALSE;
    }

  plait_tally_append_result (tally, calculation->aggregate, scratch, out);
  return TRUE;
}

void
plait_calculation_reset (const PlaitCalculation *calculation, PlaitCalculationState *state)
{
  plait_tally_clear (&state->tally, calculation->aggregate);
  for (guint64 i = 0; i < state->room; i++)
    plait_tally_clear (&state->ring[i], calculation->aggregate);
  g_clear_pointer (&state->ring, g_free);
  state->room = 0;
}
