#include "engine/formats/parsed-chunk.h"

PlaitParsedChunk *
plait_parsed_chunk_new (gsize expected_bytes)
{
  PlaitParsedChunk *parsed = g_new0 (PlaitParsedChunk, 1);

  parsed->records = plait_batch_builder_new (expected_bytes);
  parsed->failures = plait_batch_builder_new (0);
  parsed->places = g_array_new (FALSE, FALSE, sizeof (guint));
  return parsed;
}

void
plait_parsed_chunk_free (PlaitParsedChunk *parsed)
{
  plait_batch_builder_free (parsed->records);
  plait_batch_builder_free (parsed->failures);
  g_array_unref (parsed->places);
  g_clear_pointer (&parsed->lines, g_array_unref);
  g_clear_error (&parsed->error);
  g_free (parsed);
}

void
plait_parsed_chunk_note_line (PlaitParsedChunk *parsed, guint64 line)
{
  if (parsed->lines == NULL)
    parsed->lines = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_array_append_val (parsed->lines, line);
}

void
plait_parsed_chunk_fail (PlaitParsedChunk *parsed,
                         PlaitSpan record,
                         guint64 line,
                         const char *message,
                         const char *clue)
{
  PlaitNote note = { PLAIT_REASON_MALFORMED, .origin = line, .message = message, .clue = clue };

  g_array_append_val (parsed->places, parsed->records->n_records);
  plait_batch_builder_add (parsed->failures, record);
  plait_batch_builder_add_note (parsed->failures, &note);
  plait_batch_builder_cancel_record (parsed->records);
}
