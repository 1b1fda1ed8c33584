/* Turns the chunks of a JSON file into records, and says what is wrong with JSON. */
#include "engine/formats/json/json.h"

#include "engine/base/message.h"
#include "engine/record/syntax-hint.h"

#define MAX_CHARACTER_BYTES 4

typedef struct
{
  PlaitChunk *chunk;
  PlaitParsedChunk *parsed;
  const char *key_field;
  PlaitScan scan;
  GString *name;
  GString *value;
} Parser;

static PlaitScanStatus
expect (PlaitScan *scan, char wanted, const char *fault)
{
  gboolean has_more = plait_scan_skip_space (scan);

  if (has_more && *scan->at == wanted)
    return PLAIT_SCAN_OK;

  scan->fault = _ (fault);
  return has_more ? PLAIT_SCAN_INVALID : PLAIT_SCAN_CUT_SHORT;
}

static PlaitScanStatus
skip_past (PlaitScan *scan, char wanted, const char *fault)
{
  PlaitScanStatus status = expect (scan, wanted, fault);

  scan->at += status == PLAIT_SCAN_OK;
  return status;
}

PlaitScanStatus
plait_json_scan_lead (PlaitScan *scan, PlaitJsonRun run, GString *name)
{
  PlaitScanStatus status = PLAIT_SCAN_OK;
  gboolean is_object = run.closer == '}';

  if (!run.is_first)
    status = skip_past (scan, ',',
                        is_object ? N_ ("expected “,” or “}”") : N_ ("expected “,” or “]”"));
  if (!is_object)
    return status;

  if (status == PLAIT_SCAN_OK)
    status = expect (scan, '"', N_ ("expected a field name in double quotes"));
  if (status == PLAIT_SCAN_OK)
    status = plait_scan_value (scan, name);
  if (status == PLAIT_SCAN_OK)
    status = skip_past (scan, ':', N_ ("expected “:”"));
  return status;
}

PlaitCut
plait_json_set_error (const PlaitReader *reader,
                      const char *start,
                      const PlaitScan *scan,
                      PlaitScanStatus status,
                      PlaitPlace place,
                      GError **error)
{
  PlaitSpan next = { scan->at, MIN ((gsize) (scan->end - scan->at), MAX_CHARACTER_BYTES) };

  if (plait_text_find_bad_byte (next) == next.data)
    return plait_reader_refuse_byte (reader, plait_span_between (start, scan->end), scan->at,
                                     place.line, error);

  if (status == PLAIT_SCAN_TOO_DEEP)
    return plait_reader_set_error (reader, error, PLAIT_ERROR_LIMIT, place.line,
                                   _ ("At column %ju, %s. Flatten the data first."),
                                   (uintmax_t) place.column, scan->fault);
  if (status == PLAIT_SCAN_CUT_SHORT)
    return plait_reader_set_error (
        reader, error, PLAIT_ERROR_DATA, place.line,
        _ ("The JSON ends at column %ju with a value still open. Check that all of it is there."),
        (uintmax_t) place.column);
  return plait_reader_set_error (
      reader, error, PLAIT_ERROR_DATA, place.line,
      _ ("This is not JSON at column %ju: %s. Correct it, or set ‘format’ if the data is not "
         "meant to be JSON."),
      (uintmax_t) place.column, scan->fault);
}

void
plait_json_fail_chunk (PlaitChunk *chunk,
                       PlaitParsedChunk *parsed,
                       const PlaitScan *scan,
                       PlaitScanStatus status)
{
  PlaitScan fault = *scan;
  const char *start = chunk->text.data;

  fault.fault = plait_scan_describe_fault (scan, start);

  /* A chunk ends where a value should, so only the last can be cut short. */
  if (status == PLAIT_SCAN_CUT_SHORT && !chunk->is_last)
    {
      status = PLAIT_SCAN_INVALID;
      fault.fault = _ ("expected the rest of the value");
    }

  plait_chunk_skip_to (chunk, scan->at);
  plait_json_set_error (chunk->reader, start, &fault, status, chunk->place, &parsed->error);
}

static void
fail_key_clash (Parser *parser, const char *start)
{
  g_autofree char *field = plait_message_excerpt (plait_span_of_text (parser->key_field));
  g_autofree char *name = plait_message_excerpt (plait_span_of_string (parser->name));
  g_autoptr (GString) member = g_string_new ("{");
  PlaitChunk *chunk = parser->chunk;

  plait_build_member (member, plait_span_of_string (parser->name),
                      plait_span_of_string (parser->value));
  g_string_append_c (member, '}');

  plait_chunk_skip_to (chunk, start);
  g_autofree char *cause = g_strdup_printf (
      _ ("The member %s has another value in its field “%s”. Choose another ‘key_field’."), name,
      field);
  g_autofree char *message = plait_reader_say (chunk->reader, chunk->place.line, cause);
  plait_parsed_chunk_fail (parser->parsed, plait_span_of_string (member), chunk->place.line,
                           message, NULL);
}

/* Makes a record of the member that has just been scanned, whose value began at @start. */
static void
add_member (Parser *parser, const char *start)
{
  GString *out = parser->parsed->records->text;
  PlaitSpan field = plait_span_of_text (parser->key_field);
  PlaitSpan name = plait_span_of_string (parser->name);
  PlaitSpan value = plait_span_of_string (parser->value);
  PlaitSpan own = plait_json_member (value, field);

  if (!plait_span_is_absent (own) && !plait_span_equal (own, name) &&
      !plait_span_equal (own, plait_json_inside (name)))
    {
      fail_key_clash (parser, start);
      return;
    }

  g_string_append_c (out, '{');
  plait_build_name (out, parser->key_field);
  plait_append (out, plait_span_is_absent (own) ? name : own);
  if (plait_json_kind (value) != PLAIT_KIND_OBJECT)
    {
      plait_build_name (out, g_str_equal (parser->key_field, "value") ? "value_2" : "value");
      plait_append (out, value);
    }

  for (PlaitJsonIter iter = plait_json_iter (value);
       iter.has_names && plait_json_iter_next (&iter);)
    if (!plait_json_text_equal (iter.name, field))
      plait_build_member (out, iter.name, iter.value);
  g_string_append_c (out, '}');
  plait_json_end_record (parser->chunk, parser->parsed, start);
}

static inline PlaitScanStatus
parse_value (Parser *parser, PlaitJsonRun run)
{
  PlaitScanStatus status;
  const char *start = parser->scan.at;

  if (!run.is_skipped && run.closer != '}')
    {
      status = plait_scan_value (&parser->scan, parser->parsed->records->text);
      if (status == PLAIT_SCAN_OK)
        plait_json_end_record (parser->chunk, parser->parsed, start);
      return status;
    }

  plait_scan_skip_space (&parser->scan);
  start = parser->scan.at;
  status = plait_scan_value (&parser->scan, g_string_truncate (parser->value, 0));
  if (status == PLAIT_SCAN_OK && !run.is_skipped)
    add_member (parser, start);
  return status;
}

/* Goes past the closing bracket, or to the end of the chunk. */
static PlaitScanStatus
parse_run (Parser *parser, PlaitJsonRun run)
{
  PlaitScan *scan = &parser->scan;

  for (; plait_scan_skip_space (scan) && parser->parsed->error == NULL; run.is_first = FALSE)
    {
      if (*scan->at == run.closer)
        {
          scan->at++;
          return PLAIT_SCAN_OK;
        }

      PlaitScanStatus status = plait_json_scan_lead (scan, run,
                                                     g_string_truncate (parser->name, 0));
      if (status == PLAIT_SCAN_OK)
        status = parse_value (parser, run);
      if (status != PLAIT_SCAN_OK)
        return status;
    }

  return parser->chunk->is_last ? PLAIT_SCAN_CUT_SHORT : PLAIT_SCAN_OK;
}

static PlaitScanStatus
parse_top_value (Parser *parser)
{
  PlaitScan *scan = &parser->scan;
  const char *start = scan->at;
  char opener = *start;

  if (opener == (parser->key_field != NULL ? '{' : '['))
    {
      scan->at++;
      return parse_run (parser,
                        (PlaitJsonRun){ .closer = opener == '[' ? ']' : '}', .is_first = TRUE });
    }

  if (parser->key_field != NULL)
    {
      plait_chunk_skip_to (parser->chunk, scan->at);
      plait_reader_set_error (
          parser->chunk->reader, &parser->parsed->error, PLAIT_ERROR_DATA,
          parser->chunk->place.line,
          _ ("‘key_field’ needs an object whose members are the records, and this is none. Leave "
             "it unset."));
      return PLAIT_SCAN_OK;
    }

  PlaitScanStatus status = plait_scan_value (scan, parser->parsed->records->text);
  if (status != PLAIT_SCAN_OK)
    return status;

  /* Else 2026-11-30 would be three numbers. */
  if (opener != '{' && scan->at < scan->end && !g_ascii_isspace (*scan->at))
    {
      scan->fault = _ ("expected white space after the value");
      return PLAIT_SCAN_INVALID;
    }

  plait_json_end_record (parser->chunk, parser->parsed, start);
  return PLAIT_SCAN_OK;
}

const char *
plait_json_parse_chunk (PlaitChunk *chunk, PlaitParsedChunk *parsed)
{
  const PlaitJsonRun *run = chunk->state;
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  Parser parser = {
    .chunk = chunk,
    .parsed = parsed,
    .key_field = run->key_field,
    .scan = { .at = chunk->text.data, .end = plait_span_end (chunk->text), .is_padded = TRUE },
    .name = name,
    .value = value,
  };
  PlaitScanStatus status = PLAIT_SCAN_OK;

  if (run->closer != '\0')
    status = parse_run (&parser, *run);
  else
    while (status == PLAIT_SCAN_OK && parsed->error == NULL && plait_scan_skip_space (&parser.scan))
      status = parse_top_value (&parser);

  if (status != PLAIT_SCAN_OK && parsed->error == NULL)
    plait_json_fail_chunk (chunk, parsed, &parser.scan, status);
  return parser.scan.end;
}
