/* Reads a JSON file as a stream. It walks down the "records" path member by member, and cuts each
 * array or object that it meets into chunks: those of the records, and those beside them, which
 * are only checked. So no more than a record need be in memory. */
#include "engine/base/message.h"
#include "engine/formats/json/json-bounds.h"
#include "engine/formats/json/json.h"
#include "engine/pipeline/offers.h"
#include "engine/record/syntax-hint.h"

#define MAX_OFFERS 8

/* An array or object on the path. */
typedef struct
{
  char closer;
  gssize count;
  gboolean matched;
} Level;

typedef struct
{
  PlaitPath *records;
  char *key_field;

  PlaitJsonRun run; /* What is being cut, if it has a closer. */
  PlaitJsonBounds bounds;

  /* The rest is for a "records" path, and is about the present top-level value. */
  GArray *levels;
  gboolean found;
  GString *name;
  GString *value;
  GPtrArray *offers; /* Paths to suggest if "records" is wrong. */

  /* A member whose name differs from the path in letter case is used only if no exact one comes.
   * Until then it is kept here whole, nested as in the document. */
  GString *near_misses;
} JsonReader;

static char
get_records_opener (const JsonReader *self)
{
  return self->key_field != NULL ? '{' : '[';
}

static char
get_closer (char opener)
{
  return opener == '[' ? ']' : '}';
}

static gboolean
is_opener (char c)
{
  return c == '[' || c == '{';
}

static PlaitScan
scan_buffer (const PlaitReadBuffer *buffer)
{
  return (PlaitScan){ .at = buffer->text.data,
                      .end = plait_span_end (buffer->text),
                      .more_follows = !buffer->ended };
}

static PlaitCut
wait_or_fail (PlaitReader *reader, PlaitScan *scan, PlaitScanStatus status, GError **error)
{
  if (status == PLAIT_SCAN_CUT_SHORT && !reader->buffer.ended)
    return plait_reader_retry_with_more (reader);

  const char *start = reader->buffer.text.data;

  scan->fault = plait_scan_describe_fault (scan, start);
  plait_read_buffer_skip_to (&reader->buffer, scan->at);
  return plait_json_set_error (reader, start, scan, status, reader->buffer.place, error);
}

static PlaitCut
start_run (PlaitReader *reader, const char *opener, gboolean is_skipped)
{
  JsonReader *self = reader->state;

  self->run = (PlaitJsonRun){ get_closer (*opener), .is_first = TRUE, .is_skipped = is_skipped };
  self->bounds = (PlaitJsonBounds){ 0 };
  plait_read_buffer_skip_to (&reader->buffer, opener + 1);
  return PLAIT_CUT_AGAIN;
}

/* Cuts the present run, or without one the values at the top of the file. */
static PlaitCut
cut_values (PlaitReader *reader, PlaitChunk **chunk)
{
  JsonReader *self = reader->state;
  PlaitSpan text = reader->buffer.text;
  gboolean at_top = self->run.closer == '\0';

  plait_json_bounds_find (&self->bounds, text, at_top ? '\n' : ',');
  if (self->bounds.boundary == 0 && at_top && text.data[0] == get_records_opener (self))
    return start_run (reader, text.data, FALSE);
  if (self->bounds.boundary == 0 && !reader->buffer.ended)
    return PLAIT_CUT_NEEDS_MORE;

  *chunk = plait_reader_cut_to (
      reader, text.data + (self->bounds.boundary > 0 ? self->bounds.boundary : text.len));
  self->run.key_field = self->key_field;
  (*chunk)->state = g_memdup2 (&self->run, sizeof self->run);
  self->run.is_first = FALSE;
  if (self->bounds.closed)
    self->run.closer = '\0';
  self->bounds = (PlaitJsonBounds){ 0 };
  return PLAIT_CUT_AGAIN;
}

static PlaitCut
refuse_path (PlaitReader *reader, GError **error)
{
  JsonReader *self = reader->state;
  g_autofree char *path = plait_message_excerpt (plait_span_of_text (self->records->text));
  gboolean wants_array = self->key_field == NULL;

  if (self->offers->len == 0)
    return plait_reader_set_error (
        reader, error, PLAIT_ERROR_DATA, reader->buffer.place.line,
        wants_array ? _ ("The JSON has no array at “%s”. Correct ‘records’, or leave it unset.")
                    : _ ("The JSON has no object at “%s”. Correct ‘records’, or leave it unset."),
        path);

  g_autofree char *offers = plait_message_list ((const char *const *) self->offers->pdata);
  g_autoptr (GPtrArray) answers = NULL;

  plait_reader_set_error (
      reader, error, PLAIT_ERROR_DATA, reader->buffer.place.line,
      wants_array ? _ ("The JSON has no array at “%s”. Set ‘records’ to one that it has: %s.")
                  : _ ("The JSON has no object at “%s”. Set ‘records’ to one that it has: %s."),
      path, offers);
  plait_offer_to_read (&answers, "records", (const char *const *) self->offers->pdata);
  plait_error_add_answers (error, answers);
  return PLAIT_CUT_FAILED;
}

static PlaitCut
end_document (PlaitReader *reader, PlaitChunk **chunk, GError **error)
{
  JsonReader *self = reader->state;
  PlaitJsonRun run = { .is_first = TRUE, .key_field = self->key_field };

  if (self->found)
    return PLAIT_CUT_AGAIN;

  PlaitSpan records = plait_path_read (self->records, plait_span_of_string (self->near_misses));
  if (plait_span_is_absent (records) || records.data[0] != get_records_opener (self))
    return refuse_path (reader, error);

  *chunk = plait_chunk_new (reader);
  (*chunk)->block = (gpointer) g_atomic_rc_box_dup (records.len - 1, records.data + 1);
  (*chunk)->text = (PlaitSpan){ (*chunk)->block, records.len - 1 };
  run.closer = get_closer (records.data[0]);
  (*chunk)->state = g_memdup2 (&run, sizeof run);
  return PLAIT_CUT_AGAIN;
}

static PlaitCut
open_level (PlaitReader *reader, const char *opener)
{
  JsonReader *self = reader->state;
  Level level = { .closer = get_closer (*opener) };

  g_array_append_val (self->levels, level);
  g_string_append_c (self->near_misses, '{');
  plait_read_buffer_skip_to (&reader->buffer, opener + 1);
  return PLAIT_CUT_AGAIN;
}

static PlaitCut
close_level (PlaitReader *reader, PlaitChunk **chunk, GError **error)
{
  JsonReader *self = reader->state;

  g_array_set_size (self->levels, self->levels->len - 1);
  g_string_append_c (self->near_misses, '}');
  plait_read_buffer_skip_to (&reader->buffer, reader->buffer.text.data + 1);
  return self->levels->len > 0 ? PLAIT_CUT_AGAIN : end_document (reader, chunk, error);
}

static PlaitCut
start_document (PlaitReader *reader, GError **error)
{
  JsonReader *self = reader->state;
  PlaitScan scan = scan_buffer (&reader->buffer);

  self->found = FALSE;
  g_string_truncate (self->near_misses, 0);
  g_ptr_array_set_size (self->offers, 0);
  if (is_opener (*scan.at))
    return open_level (reader, scan.at);

  PlaitScanStatus status = plait_scan_value (&scan, g_string_truncate (self->value, 0));
  return status == PLAIT_SCAN_OK ? refuse_path (reader, error)
                                 : wait_or_fail (reader, &scan, status, error);
}

static void
add_offer (JsonReader *self, const PlaitPath *path, const char *name)
{
  g_autoptr (GString) offer = g_string_new (NULL);

  for (guint i = 0; i < self->levels->len; i++)
    {
      gboolean is_last = i + 1 == self->levels->len;
      g_autofree char *step = plait_path_quote_name (is_last ? name : path->steps[i].name.data);

      g_string_append_printf (offer, is_last ? "%s" : "%s.", step);
    }

  g_ptr_array_add (self->offers, g_strdup (offer->str));
}

/* Passes over a value that is off the path. @name is NULL in an array. */
static PlaitCut
pass_value (PlaitReader *reader, PlaitScan *scan, const char *name, GError **error)
{
  JsonReader *self = reader->state;
  const PlaitPath *path = self->records;
  gboolean is_near =
      name != NULL && !self->found &&
      (plait_text_equal_but_for_case (name, path->steps[self->levels->len - 1].name.data) ||
       plait_text_equal_but_for_case (name, path->whole_name));

  if (is_opener (*scan->at) && !is_near)
    {
      if (name != NULL && *scan->at == get_records_opener (self) && self->offers->len < MAX_OFFERS)
        add_offer (self, path, name);
      return start_run (reader, scan->at, TRUE);
    }

  PlaitScanStatus status = plait_scan_value (scan, g_string_truncate (self->value, 0));
  if (status != PLAIT_SCAN_OK)
    return wait_or_fail (reader, scan, status, error);

  if (is_near)
    plait_build_member (self->near_misses, plait_span_of_string (self->name),
                        plait_span_of_string (self->value));
  plait_read_buffer_skip_to (&reader->buffer, scan->at);
  return PLAIT_CUT_AGAIN;
}

/* Goes into the value that the path's next step names. */
static PlaitCut
follow_value (PlaitReader *reader, PlaitScan *scan, GError **error)
{
  JsonReader *self = reader->state;
  const PlaitPath *path = self->records;
  guint depth = self->levels->len;

  if (depth == path->n_steps && *scan->at == get_records_opener (self))
    {
      self->found = TRUE;
      return start_run (reader, scan->at, FALSE);
    }
  if (depth == path->n_steps || !is_opener (*scan->at))
    return pass_value (reader, scan, NULL, error);

  plait_build_name (self->near_misses, path->steps[depth - 1].name.data);
  return open_level (reader, scan->at);
}

static PlaitCut
walk_member (PlaitReader *reader, GError **error)
{
  JsonReader *self = reader->state;
  guint index = self->levels->len - 1;
  Level level = g_array_index (self->levels, Level, index);
  const PlaitPathStep *step = &self->records->steps[index];
  PlaitJsonRun run = { level.closer, .is_first = level.count == 0 };
  PlaitScan scan = scan_buffer (&reader->buffer);
  PlaitScanStatus status = plait_json_scan_lead (&scan, run, g_string_truncate (self->name, 0));
  g_autofree char *name = NULL;
  gboolean matches = step->index == level.count;

  if (status == PLAIT_SCAN_OK && !plait_scan_skip_space (&scan))
    status = PLAIT_SCAN_CUT_SHORT;
  if (status != PLAIT_SCAN_OK)
    return wait_or_fail (reader, &scan, status, error);

  if (level.closer == '}')
    {
      name = plait_json_dup_text (plait_span_of_string (self->name));
      matches = plait_json_text_equal (plait_span_of_string (self->name), step->name);
    }
  if (matches && level.matched && self->found)
    return plait_reader_set_error (
        reader, error, PLAIT_ERROR_DATA, reader->buffer.place.line,
        _ ("A name on the ‘records’ path comes twice in one object, so it is not clear which is "
           "meant. Remove one of them."));

  PlaitCut result = matches ? follow_value (reader, &scan, error)
                            : pass_value (reader, &scan, name, error);
  if (result == PLAIT_CUT_AGAIN)
    g_array_index (self->levels, Level, index) = (Level){ level.closer, level.count + 1,
                                                          level.matched || matches };
  return result;
}

static void
json_start (PlaitReader *reader, const PlaitConfig *config)
{
  JsonReader *self = reader->state;

  self->records = plait_config_dup_path (config, "records");
  self->key_field = plait_config_dup_text (config, "key_field");
  self->levels = g_array_new (FALSE, FALSE, sizeof (Level));
  self->name = g_string_new (NULL);
  self->value = g_string_new (NULL);
  self->near_misses = g_string_new (NULL);
  self->offers = g_ptr_array_new_null_terminated (0, g_free, TRUE);
}

static PlaitCut
json_cut (PlaitReader *reader, PlaitChunk **chunk, GError **error)
{
  JsonReader *self = reader->state;
  PlaitScan scan = scan_buffer (&reader->buffer);
  gboolean has_text = plait_scan_skip_space (&scan);

  plait_read_buffer_skip_to (&reader->buffer, scan.at);
  if (!has_text && reader->buffer.ended && self->run.closer == '\0' && self->levels->len == 0)
    return PLAIT_CUT_END;
  if (!has_text)
    return wait_or_fail (reader, &scan, PLAIT_SCAN_CUT_SHORT, error);

  if (self->run.closer != '\0' || self->records == NULL)
    return cut_values (reader, chunk);
  if (self->levels->len == 0)
    return start_document (reader, error);
  if (*scan.at == g_array_index (self->levels, Level, self->levels->len - 1).closer)
    return close_level (reader, chunk, error);
  return walk_member (reader, error);
}

static void
json_clear (gpointer state)
{
  JsonReader *self = state;

  g_clear_pointer (&self->records, plait_path_free);
  g_free (self->key_field);
  g_array_unref (self->levels);
  g_string_free (self->name, TRUE);
  g_string_free (self->value, TRUE);
  g_string_free (self->near_misses, TRUE);
  g_ptr_array_unref (self->offers);
}

const PlaitReaderType plait_json_reader_type = {
  .state_size = sizeof (JsonReader),
  .start = json_start,
  .cut = json_cut,
  .parse = plait_json_parse_chunk,
  .clear = json_clear,
  .too_long = N_ ("A record is longer than the limit of 1 GiB. If it holds the records, set "
                  "‘records’ to the path of their array."),
};
