/* Reads CSV and TSV: first what stands above the records, then the records in chunks. */
#include "engine/formats/csv/csv-list.h"
#include "engine/formats/csv/csv.h"

static void
csv_start (PlaitReader *reader, const PlaitConfig *config)
{
  PlaitCsvReader *self = reader->state;

  plait_table_settings_init (&self->settings.table, config);
  self->settings.dialect.separator = plait_csv_get_separator (config);
  self->settings.dialect.is_tsv = reader->format == &plait_tsv_format;
  self->settings.protect_formulas = plait_config_get_flag (config, "protect_formulas");
  self->settings.dialect.unwraps_formulas = self->settings.protect_formulas;
  self->settings.dialect.escape = (PlaitCsvEscape) (plait_config_get_choice (config, "escape") + 1);
}

static PlaitCut
cut_rows (gpointer data, PlaitChunk **chunk, GError **error)
{
  PlaitReader *reader = data;
  PlaitCsvReader *self = reader->state;
  PlaitReadBuffer *buffer = &reader->buffer;
  guint64 n_above = self->table->body_line - MIN (self->table->body_line, buffer->place.line);

  /* The top comes again after a rewind. */
  buffer->place.returns_end_lines = TRUE;
  plait_read_buffer_skip_to (buffer, plait_csv_pass_lines (buffer->text, !buffer->ended, &n_above));
  if (n_above > 0 && !buffer->ended)
    return plait_reader_retry_with_more (reader);

  PlaitSpan text = buffer->text;
  gsize whole = buffer->ended ? text.len
                              : plait_csv_bounds_find (&self->bounds, text, self->dialect);
  if (self->unconfirmed != NULL && (whole > 0 || buffer->ended) &&
      !plait_csv_confirm_top (reader, (PlaitSpan){ text.data, whole }, error))
    return PLAIT_CUT_FAILED;
  if (whole == 0 && buffer->ended)
    return PLAIT_CUT_END;
  if (whole == 0)
    return plait_csv_has_lone_quotes (self->dialect) ? plait_reader_retry_with_more (reader)
                                                     : PLAIT_CUT_NEEDS_MORE;

  *chunk = plait_reader_cut_to (reader, text.data + whole);
  self->bounds = (PlaitCsvBounds){ 0 };
  return PLAIT_CUT_AGAIN;
}

static guint
count_rows (const PlaitChunk *chunk, guint limit)
{
  const PlaitCsvReader *self = chunk->reader->state;
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitCsvCursor cursor = plait_csv_cursor_make (chunk->text, self->dialect, FALSE, scratch);

  return plait_csv_count_rows (&cursor, limit);
}

static void
list_rows (const PlaitChunk *chunk, PlaitCellRows *rows)
{
  const PlaitCsvReader *self = chunk->reader->state;
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitCsvCursor cursor = plait_csv_cursor_make (chunk->text, self->dialect, FALSE, scratch);
  PlaitPlace place = chunk->place;

  while (cursor.at < cursor.end)
    plait_csv_list_row (&cursor, &place, rows);
}

static gboolean
rewind_rows (gpointer data, GError **error)
{
  return plait_reader_rewind (data, error);
}

static const PlaitRowSource file_rows = { cut_rows, count_rows, list_rows, rewind_rows };
static const PlaitRowSource pipe_rows = { cut_rows, count_rows, list_rows, NULL };

static PlaitCut
csv_cut (PlaitReader *reader, PlaitChunk **chunk, GError **error)
{
  PlaitCsvReader *self = reader->state;

  if (self->header == NULL)
    return plait_csv_read_top (reader, error);

  if (self->finder == NULL)
    self->finder = plait_table_finder_new (
        reader, plait_input_can_rewind (reader->input) ? &file_rows : &pipe_rows, reader,
        self->table, &self->skipped);
  return plait_table_finder_cut (self->finder, chunk, error);
}

static gboolean
csv_collect (PlaitReader *reader, const PlaitTableWatch *watch, GError **error)
{
  return plait_table_finder_collect (((PlaitCsvReader *) reader->state)->finder, watch, error);
}

static gboolean
csv_end_table (PlaitReader *reader)
{
  PlaitCsvReader *self = reader->state;

  if (self->finder != NULL)
    plait_table_finder_finish (self->finder);
  return FALSE;
}

static void
csv_stop (gpointer state)
{
  g_clear_pointer (&((PlaitCsvReader *) state)->finder, plait_table_finder_free);
}

static void
csv_clear (gpointer state)
{
  PlaitCsvReader *self = state;

  plait_table_settings_clear (&self->settings.table);
  g_clear_pointer (&self->table, plait_table_layout_free);
  g_clear_pointer (&self->header, plait_header_free);
  if (self->unconfirmed != NULL)
    g_string_free (self->unconfirmed, TRUE);
}

const PlaitReaderType plait_csv_reader_type = {
  .state_size = sizeof (PlaitCsvReader),
  .start = csv_start,
  .cut = csv_cut,
  .parse = plait_csv_parse_rows,
  .collect = csv_collect,
  .end_table = csv_end_table,
  .stop = csv_stop,
  .clear = csv_clear,
};
