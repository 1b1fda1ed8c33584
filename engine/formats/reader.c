#include "engine/formats/reader-type.h"

#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/formats/signature.h"

/* Up to this length, trying a cut afresh costs too little to put it off. */
#define SHORT_TEXT_BYTES ((gsize) 1 << 20)

PlaitInput *
plait_open_source_data (const PlaitConfig *config, const char *path, GError **error)
{
  g_autofree char *encoding = plait_config_dup_text (config, "encoding");
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (path != NULL)
    return plait_input_open (path, encoding, error);
  return plait_input_new_for_text (plait_json_text (plait_config_get (config, "text"), scratch));
}

PlaitInput *
plait_open_source_to_suggest (const PlaitConfig *config, const char *file)
{
  guint64 size;

  /* Reading a pipe would take its data from the run. */
  if (file != NULL ? plait_input_is_live (file, &size) : !plait_config_is_set (config, "text"))
    return NULL;
  return plait_open_source_data (config, file, NULL);
}

GStrv
plait_suggest_tables (const PlaitConfig *config, const char *file)
{
  const PlaitFormat *format = plait_config_get_format (config);

  g_return_val_if_fail (format != NULL, NULL);

  if (format->list_tables == NULL)
    return NULL;

  g_autoptr (PlaitInput) input = plait_open_source_to_suggest (config, file);
  return input != NULL ? format->list_tables (input) : NULL;
}

PlaitReader *
plait_reader_new (PlaitInput *input,
                  const char *name,
                  const PlaitConfig *config,
                  PlaitReadRequest request)
{
  const PlaitFormat *format = plait_config_get_format (config);

  g_return_val_if_fail (input != NULL && format != NULL, NULL);

  PlaitReader *reader = g_atomic_rc_box_new (PlaitReader);
  *reader = (PlaitReader){
    .input = input,
    .format = format,
    .state = g_malloc0 (format->reader->state_size),
    .request = request,
    .file_field = plait_config_dup_text (config, "file_field"),
    .name = g_strdup (name),
    .encoding = plait_config_dup_text (config, "encoding"),
  };
  if (reader->file_field != NULL)
    reader->file_value = plait_build_quote (name);
  plait_read_buffer_init (&reader->buffer, request.read_size);
  if (format->reader->start != NULL)
    format->reader->start (reader, config);
  return reader;
}

static void
reader_clear (gpointer data)
{
  PlaitReader *reader = data;

  if (reader->format->reader->clear != NULL)
    reader->format->reader->clear (reader->state);
  g_free (reader->state);
  plait_input_free (reader->input);
  plait_read_buffer_clear (&reader->buffer);
  plait_columns_unref (reader->columns);
  g_queue_clear_full (&reader->warnings, (GDestroyNotify) plait_problem_free);
  g_free (reader->file_field);
  g_free (reader->name);
  g_free (reader->encoding);
  g_free (reader->file_value);
  g_free (reader->sheet_field);
  g_free (reader->sheet);
  g_free (reader->sheet_value);
}

void
plait_reader_free (PlaitReader *reader)
{
  if (reader->format->reader->stop != NULL)
    reader->format->reader->stop (reader->state);
  g_atomic_rc_box_release_full (reader, reader_clear);
}

/* Refuses a file that is something else, and skips a byte order mark. */
static PlaitCut
begin (PlaitReader *reader, GError **error)
{
  PlaitReadBuffer *buffer = &reader->buffer;

  if (!buffer->ended && !plait_signature_is_whole (reader))
    return PLAIT_CUT_NEEDS_MORE;

  g_autoptr (GPtrArray) answers = NULL;
  const char *mismatch = plait_signature_find_mismatch (reader, &answers);

  if (mismatch != NULL)
    {
      plait_reader_set_error (reader, error, PLAIT_ERROR_DATA, 0, "%s", mismatch);
      plait_error_add_answers (error, answers);
      return PLAIT_CUT_FAILED;
    }

  if (strncmp (buffer->text.data, PLAIT_UTF8_MARK, strlen (PLAIT_UTF8_MARK)) == 0)
    plait_read_buffer_skip_to (buffer, buffer->text.data + strlen (PLAIT_UTF8_MARK));
  if (buffer->ended && buffer->text.len == 0)
    plait_reader_warn (reader, 0, _ ("It is empty, so it gives no records."));
  buffer->place.column = 1;
  reader->has_begun = TRUE;
  return PLAIT_CUT_AGAIN;
}

static PlaitCut
cut (PlaitReader *reader, PlaitChunk **chunk, GError **error)
{
  if (!reader->has_begun)
    return begin (reader, error);
  if ((reader->format->seeks || reader->buffer.text.len < reader->wanted) && !reader->buffer.ended)
    return PLAIT_CUT_NEEDS_MORE;

  reader->wanted = 0;
  return reader->format->reader->cut (reader, chunk, error);
}

static PlaitCut
refuse_full_buffer (const PlaitReader *reader, GError **error)
{
  guint64 line = reader->format->seeks ? 0 : reader->buffer.place.line;
  const char *message = reader->format->reader->too_long;

  if (message == NULL)
    return plait_reader_refuse_long_record (reader, line, error);
  return plait_reader_set_error (reader, error, PLAIT_ERROR_LIMIT, line, "%s", _ (message));
}

/* When a pipe pauses, the format gets one more cut before the wait. */
static PlaitRead
fill (PlaitReader *reader, GError **error)
{
  PlaitRead result = plait_read_buffer_fill (&reader->buffer, reader->input, error);
  gboolean had_paused = reader->has_paused;

  reader->has_paused = result == PLAIT_READ_WAIT;
  return reader->has_paused && !had_paused ? PLAIT_READ_SOME : result;
}

PlaitRead
plait_reader_next (PlaitReader *reader, PlaitChunk **chunk, GError **error)
{
  *chunk = NULL;
  PlaitCut result = cut (reader, chunk, error);
  if (result == PLAIT_CUT_NEEDS_MORE && reader->buffer.text.len > PLAIT_MAX_RECORD_BYTES)
    result = refuse_full_buffer (reader, error);

  switch (result)
    {
    case PLAIT_CUT_NEEDS_MORE:
      g_assert (!reader->buffer.ended);
      return fill (reader, error);
    case PLAIT_CUT_AGAIN:
      return PLAIT_READ_SOME;
    case PLAIT_CUT_END:
      return PLAIT_READ_END;
    default:
      return PLAIT_READ_FAILED;
    }
}

gboolean
plait_reader_collect (PlaitReader *reader, const PlaitTableWatch *watch, GError **error)
{
  const PlaitReaderType *type = reader->format->reader;

  return type->collect == NULL || type->collect (reader, watch, error);
}

gboolean
plait_reader_rewind (PlaitReader *reader, GError **error)
{
  plait_read_buffer_clear (&reader->buffer);
  plait_read_buffer_init (&reader->buffer, reader->request.read_size);
  reader->has_begun = FALSE;
  reader->wanted = 0;
  return plait_input_rewind (reader->input, error);
}

gboolean
plait_reader_end_table (PlaitReader *reader)
{
  const PlaitReaderType *type = reader->format->reader;

  if (type->end_table == NULL || !type->end_table (reader))
    return FALSE;

  g_clear_pointer (&reader->columns, plait_columns_unref);
  return TRUE;
}

void
plait_reader_set_sheet (PlaitReader *reader, const char *name)
{
  g_free (reader->sheet);
  g_free (reader->sheet_value);
  reader->sheet = g_strdup (name);
  reader->sheet_value = name != NULL && reader->sheet_field != NULL ? plait_build_quote (name)
                                                                    : NULL;
}

PlaitCut
plait_reader_retry_with_more (PlaitReader *reader)
{
  if (reader->buffer.text.len > SHORT_TEXT_BYTES)
    reader->wanted = MIN (reader->buffer.text.len * 2, PLAIT_MAX_RECORD_BYTES);
  return PLAIT_CUT_NEEDS_MORE;
}

PlaitChunk *
plait_chunk_new (PlaitReader *reader)
{
  PlaitChunk *chunk = g_new0 (PlaitChunk, 1);

  chunk->reader = g_atomic_rc_box_acquire (reader);
  chunk->place = reader->buffer.place;
  return chunk;
}

PlaitChunk *
plait_chunk_copy (const PlaitChunk *chunk)
{
  g_return_val_if_fail (chunk->state == NULL && chunk->block != NULL, NULL);

  g_atomic_rc_box_acquire (chunk->reader);
  g_atomic_rc_box_acquire (chunk->block);
  return g_memdup2 (chunk, sizeof *chunk);
}

PlaitChunk *
plait_reader_cut_to (PlaitReader *reader, const char *end)
{
  PlaitReadBuffer *buffer = &reader->buffer;
  PlaitChunk *chunk = plait_chunk_new (reader);

  chunk->text = plait_span_between (buffer->text.data, end);
  chunk->block = plait_read_buffer_share (buffer);
  plait_read_buffer_skip_to (buffer, end);
  chunk->is_last = buffer->ended && buffer->text.len == 0;
  return chunk;
}

void
plait_chunk_free (PlaitChunk *chunk)
{
  if (chunk->clear_state != NULL)
    chunk->clear_state (chunk->state);
  g_atomic_rc_box_release_full (chunk->reader, reader_clear);
  g_clear_pointer (&chunk->block, g_atomic_rc_box_release);
  g_free (chunk->state);
  g_free (chunk);
}

gsize
plait_chunk_get_size (const PlaitChunk *chunk)
{
  return chunk->text.len;
}

void
plait_chunk_skip_to (PlaitChunk *chunk, const char *at)
{
  plait_place_advance (&chunk->place, plait_span_between (chunk->text.data, at));
  chunk->text = plait_span_between (at, plait_span_end (chunk->text));
}

PlaitParsedChunk *
plait_chunk_parse (PlaitChunk *chunk)
{
  const PlaitFormat *format = chunk->reader->format;
  gsize growth = format->is_table && chunk->text.len < SHORT_TEXT_BYTES ? 3 : 1;
  PlaitParsedChunk *parsed = plait_parsed_chunk_new (chunk->text.len * growth + 1);
  const char *stop = format->reader->parse (chunk, parsed);

  if (parsed->error != NULL || stop == plait_span_end (chunk->text))
    chunk->text.len = 0;
  else
    plait_chunk_skip_to (chunk, stop);
  return parsed;
}

static void
add_field (const PlaitReader *reader,
           const char *setting,
           const char *name,
           const char *value,
           PlaitParsedChunk *parsed)
{
  PlaitSpan record = plait_batch_builder_get_unfinished (parsed->records);
  PlaitKind kind = plait_json_kind (record);
  GString *out = parsed->records->text;

  if (!plait_span_is_absent (plait_json_member (record, plait_span_of_text (name))))
    {
      g_autofree char *shown = plait_message_excerpt (plait_span_of_text (name));

      plait_reader_set_error (reader, &parsed->error, PLAIT_ERROR_DATA, 0,
                              _ ("It has a field “%s” already. Choose another name for ‘%s’."),
                              shown, setting);
      return;
    }

  if (kind == PLAIT_KIND_OBJECT || kind == PLAIT_KIND_ARRAY)
    g_string_truncate (out, out->len - 1);
  else
    g_string_insert (out, record.data - out->str, "{\"value\":");

  if (kind == PLAIT_KIND_ARRAY)
    plait_build_comma (out);
  else
    plait_build_name (out, name);
  g_string_append (out, value);
  g_string_append_c (out, kind == PLAIT_KIND_ARRAY ? ']' : '}');
}

void
plait_reader_end_record (const PlaitReader *reader, PlaitParsedChunk *parsed)
{
  if (G_UNLIKELY (reader->sheet_value != NULL))
    add_field (reader, "sheet_field", reader->sheet_field, reader->sheet_value, parsed);
  if (G_UNLIKELY (reader->file_value != NULL) && parsed->error == NULL)
    add_field (reader, "file_field", reader->file_field, reader->file_value, parsed);

  if (G_LIKELY (parsed->error == NULL))
    plait_batch_builder_end_record (parsed->records);
}

void
plait_chunk_fail_text (PlaitChunk *chunk,
                       PlaitParsedChunk *parsed,
                       PlaitSpan text,
                       const char *fault,
                       const char *cause,
                       const char *clue)
{
  g_autoptr (GString) record = g_string_new (NULL);

  plait_chunk_skip_to (chunk, text.data);

  /* The lines that follow help to tell which encoding it is. */
  if (plait_text_find_bad_byte (text) != NULL &&
      !plait_reader_check_text (chunk->reader, chunk->text, chunk->place, &parsed->error))
    return;

  plait_build_text (record, text);
  plait_chunk_skip_to (chunk, fault);
  g_autofree char *message = plait_reader_say (chunk->reader, chunk->place.line, cause);
  plait_parsed_chunk_fail (parsed, plait_span_of_string (record), chunk->place.line, message, clue);
}
