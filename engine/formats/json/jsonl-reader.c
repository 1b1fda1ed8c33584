/* Reads JSON Lines. Each line stands alone, so a broken one is a failed record. */
#include "engine/formats/json/json.h"
#include "engine/record/syntax-hint.h"

static void
fail_line (PlaitChunk *chunk, PlaitParsedChunk *parsed, PlaitSpan line, const PlaitScan *scan)
{
  PlaitPlace place = { .column = 1 };

  plait_place_advance (&place, plait_span_between (line.data, scan->at));
  g_autofree char *cause = g_strdup_printf (
      _ ("This is not JSON at column %ju: %s. Correct the line, or set ‘format’ to ‘json’ if a "
         "record takes several lines."),
      (uintmax_t) place.column, plait_scan_describe_fault (scan, line.data));
  if (line.data[line.len - 1] == '\r')
    line.len--;
  plait_chunk_fail_text (chunk, parsed, line, line.data, cause, NULL);
}

static inline void
parse_line (PlaitChunk *chunk, PlaitParsedChunk *parsed, PlaitSpan line)
{
  PlaitScan scan = { .at = line.data, .end = plait_span_end (line), .is_padded = TRUE };

  if ((guchar) line.data[0] <= ' ' && !plait_scan_skip_space (&scan))
    return;

  PlaitScanStatus status = plait_scan_value (&scan, parsed->records->text);
  if (G_LIKELY (status == PLAIT_SCAN_OK && (scan.at == scan.end || !plait_scan_skip_space (&scan))))
    {
      plait_json_end_record (chunk, parsed, line.data);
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
  return plait_parse_lines (chunk, parsed, parse_line);
}

const PlaitReaderType plait_jsonl_reader_type = {
  .cut = plait_cut_lines,
  .parse = jsonl_parse,
};
