#include "engine/formats/harvest.h"

PlaitHarvest *
plait_harvest_new (gsize expected_bytes)
{
  PlaitHarvest *harvest = g_new0 (PlaitHarvest, 1);

  harvest->records = plait_batch_builder_new (expected_bytes);
  harvest->failures = plait_batch_builder_new (0);
  harvest->places = g_array_new (FALSE, FALSE, sizeof (guint));
  return harvest;
}

void
plait_harvest_free (PlaitHarvest *harvest)
{
  plait_batch_builder_free (harvest->records);
  plait_batch_builder_free (harvest->failures);
  g_array_unref (harvest->places);
  g_clear_pointer (&harvest->lines, g_array_unref);
  g_clear_error (&harvest->error);
  g_free (harvest);
}

void
plait_harvest_note_line (PlaitHarvest *harvest, guint64 line)
{
  if (harvest->lines == NULL)
    harvest->lines = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_array_append_val (harvest->lines, line);
}

void
plait_harvest_fail (PlaitHarvest *harvest, PlaitSpan record, guint64 line, const char *message)
{
  PlaitNote note = { .reason = PLAIT_REASON_MALFORMED, .origin = line, .message = message };

  g_array_append_val (harvest->places, harvest->records->n_records);
  plait_batch_builder_add (harvest->failures, record);
  plait_batch_builder_add_note (harvest->failures, &note);
  plait_batch_builder_cancel_record (harvest->records);
}
