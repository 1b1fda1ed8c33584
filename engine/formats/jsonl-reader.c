/* Reads JSON Lines. Each line stands alone, so a broken one is a failed record. */
#include <glib/gi18n.h>

#include "engine/formats/json-values.h"
#include "engine/record/syntax-hint.h"

typedef struct
{
  char line_end;  /* A line feed or a return, as the first line has it; 0 until that is known. */
  gsize searched; /* This much of the read buffer has no line end. */
} JsonlReader;

static PlaitCut
find_line_end (PlaitReader *reader)
{
  JsonlReader *self = reader->state;
  PlaitReadBuffer *buffer = &reader->buffer;
  const char *end = plait_span_end (buffer->text);
  const char *start = buffer->text.data + self->searched;
  const char *feed = memchr (start, '\n', (gsize) (end - start));
  const char *stop = feed != NULL ? feed : end;

  /* Returns are only white space if a line feed follows them, or yet may. */
  while (stop > start && stop[-1] == '\r')
    stop--;
  buffer->place.returns_end_lines = stop > start &&
                                    memchr (start, '\r', (gsize) (stop - start)) != NULL;
  if (feed == NULL && !buffer->place.returns_end_lines && !buffer->ended)
    {
      /* Of many returns, the last is enough to look at again. */
      self->searched = stop < end ? buffer->text.len - 1 : buffer->text.len;
      return PLAIT_CUT_NEEDS_MORE;
    }

  self->line_end = buffer->place.returns_end_lines ? '\r' : '\n';
  self->searched = 0;
  return PLAIT_CUT_AGAIN;
}

static PlaitCut
jsonl_cut (PlaitReader *reader, PlaitChunk **chunk, GError **error)
{
  JsonlReader *self = reader->state;
  PlaitSpan text = reader->buffer.text;
  const char *feed;

  if (self->line_end == '\0')
    return find_line_end (reader);

  feed = memrchr (text.data + self->searched, self->line_end, text.len - self->searched);
  if (feed == NULL && !reader->buffer.ended)
    {
      self->searched = text.len;
      return PLAIT_CUT_NEEDS_MORE;
    }
  if (text.len == 0)
    return PLAIT_CUT_END;

  *chunk = plait_reader_cut_to (reader, feed != NULL ? feed + 1 : plait_span_end (text));
  self->searched = reader->buffer.text.len;
  return PLAIT_CUT_AGAIN;
}

static void
fail_line (PlaitChunk *chunk, PlaitParsedChunk *parsed, PlaitSpan line, const PlaitScan *scan)
{
  PlaitPlace place = { .column = 1 };
  g_autofree char *cause = NULL;

  plait_place_advance (&place, plait_span_between (line.data, scan->at));
  cause = g_strdup_printf (
      _ ("This is not JSON at column %ju: %s. Correct the line, or set ‘format’ to ‘json’ if a "
         "record takes several lines."),
      (uintmax_t) place.column, plait_scan_describe_fault (scan, line.data));
  if (line.data[line.len - 1] == '\r')
    line.len--;
  plait_chunk_fail_text (chunk, parsed, line, line.data, cause);
}

static inline void
parse_line (PlaitChunk *chunk, PlaitParsedChunk *parsed, PlaitSpan line)
{
  PlaitScan scan = { .at = line.data, .end = plait_span_end (line), .is_padded = TRUE };
  PlaitScanStatus status;

  if ((guchar) line.data[0] <= ' ' && !plait_scan_skip_space (&scan))
    return;

  status = plait_scan_value (&scan, parsed->records->text);
  if (G_LIKELY (status == PLAIT_SCAN_OK && (scan.at == scan.end || !plait_scan_skip_space (&scan))))
    {
      plait_chunk_end_record (chunk, parsed, line.data);
      return;
    }

  if (status == PLAIT_SCAN_OK)
    scan.fault = _ ("expected the line to end after the value");
  if (status == PLAIT_SCAN_TOO_DEEP)
    plait_json_fail_chunk (chunk, parsed, &scan, status);
  else
    fail_line (chunk, parsed, line, &scan);
}

static const char *
jsonl_parse (PlaitChunk *chunk, PlaitParsedChunk *parsed)
{
  const JsonlReader *self = chunk->reader->state;
  const char *at = chunk->text.data;
  const char *end = plait_span_end (chunk->text);

  while (at < end && !plait_parsed_chunk_is_full (parsed))
    {
      const char *feed = memchr (at, self->line_end, (gsize) (end - at));

      parse_line (chunk, parsed, plait_span_between (at, feed != NULL ? feed : end));
      at = feed != NULL ? feed + 1 : end;
    }

  return at;
}

const PlaitReaderType plait_jsonl_reader_type = {
  .state_size = sizeof (JsonlReader),
  .cut = jsonl_cut,
  .parse = jsonl_parse,
};
