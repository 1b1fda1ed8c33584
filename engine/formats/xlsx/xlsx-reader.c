/* Reads a sheet as a table. A zip archive's contents list is at its end, so the format seeks in the
 * packed workbook; the sheet is unpacked a little at a time, and parsed as it is cut. */
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/formats/tabular/table-finder.h"
#include "engine/formats/xlsx/xlsx-sheet.h"
#include "engine/formats/xlsx/xlsx.h"

#define READS_PER_CUT 1024

typedef struct
{
  PlaitTableSettings settings;
  char *sheet_name; /* NULL for the first. */

  PlaitXlsxBook *book;
  PlaitXlsxSheet *sheet;
  gboolean sheet_ended;
  gboolean has_failed;                             /* The last chunk says why. */
  GQueue held;                                     /* Rows that wait for the header to be known. */
  PlaitLeadingRow leading[PLAIT_MAX_LEADING_ROWS]; /* What each of those is like. */
  PlaitHeader *header;
  guint64 last_row; /* The number of the last that was used, dropped or held. */

  /* Rows that are arrays start at the first used column, which takes a pass of its own to find. */
  gboolean is_measuring;
  guint first_column;
} XlsxReader;

static void
xlsx_start (PlaitReader *reader, const PlaitConfig *config)
{
  XlsxReader *self = reader->state;

  plait_table_settings_init (&self->settings, config);
  self->sheet_name = plait_config_dup_text (config, "sheet");
}

static inline const PlaitXlsxCell *
get_cell (const PlaitXlsxRow *row, guint index)
{
  return &g_array_index (row->cells, PlaitXlsxCell, index);
}

static PlaitCut
fail_with (const PlaitReader *reader, const GError *cause, GError **error)
{
  return plait_reader_set_error (reader, error, cause->code, 0, "%s", cause->message);
}

static void
warn_of_other_sheets (PlaitReader *reader, const PlaitXlsxBook *book)
{
  g_autofree char *names = plait_message_list ((const char *const *) book->sheet_names->pdata);

  plait_reader_warn (reader, 0, _ ("Only its first sheet is read. Set ‘sheet’ to choose among %s."),
                     names);
}

static PlaitCut
open_sheet (PlaitReader *reader, GError **error)
{
  XlsxReader *self = reader->state;
  g_autoptr (GError) cause = NULL;
  const char *path = NULL;

  self->book = plait_xlsx_book_open (reader->buffer.text, &cause);
  if (self->book != NULL)
    path = plait_xlsx_book_find_sheet (self->book, self->sheet_name, &cause);
  if (path == NULL)
    return fail_with (reader, cause, error);

  if (self->sheet_name == NULL && plait_xlsx_book_has_more_data (self->book))
    warn_of_other_sheets (reader, self->book);
  self->sheet = plait_xlsx_sheet_new (self->book, path);
  self->is_measuring = !self->settings.header;
  self->first_column = self->is_measuring ? PLAIT_MAX_COLUMNS : 0;
  return PLAIT_CUT_AGAIN;
}

static void
note_leading_row (XlsxReader *self, const PlaitXlsxRow *row)
{
  PlaitLeadingRow *leading = &self->leading[self->held.length];

  leading->follows_gap = row->number > self->last_row + 1;
  for (guint i = 0; i < row->cells->len; i++)
    plait_leading_row_add (leading, get_cell (row, i)->column, get_cell (row, i)->value);
}

/* Takes over @row. */
static void
hold_row (PlaitReader *reader, PlaitXlsxRow *row)
{
  XlsxReader *self = reader->state;
  gboolean is_wanted = row->number >= self->settings.header_row;

  if (is_wanted && self->is_measuring)
    self->first_column = MIN (self->first_column, get_cell (row, 0)->column);
  if (!is_wanted || self->is_measuring)
    {
      plait_xlsx_row_free (row);
      return;
    }

  if (self->header == NULL)
    note_leading_row (self, row);
  reader->dropped += row->number - MIN (row->number, self->last_row + 1);
  self->last_row = row->number;
  g_queue_push_tail (&self->held, row);
}

static PlaitCut
read_row (PlaitReader *reader, GError **error)
{
  XlsxReader *self = reader->state;
  g_autoptr (GError) cause = NULL;
  PlaitXlsxRow *row;
  PlaitRead result = plait_xlsx_sheet_read (self->sheet, &row, &cause);

  if (result == PLAIT_READ_FAILED)
    return fail_with (reader, cause, error);
  if (row != NULL)
    hold_row (reader, row);

  self->sheet_ended = result == PLAIT_READ_END && !self->is_measuring;
  if (result == PLAIT_READ_END && self->is_measuring)
    {
      self->is_measuring = FALSE;
      plait_xlsx_sheet_rewind (self->sheet);
    }
  return PLAIT_CUT_AGAIN;
}

static PlaitXlsxRow *
take_header_row (PlaitReader *reader)
{
  XlsxReader *self = reader->state;
  PlaitTableStart start = plait_table_start_find (&self->settings, self->leading,
                                                  self->held.length);

  for (guint i = 0; i < start.n_titles; i++)
    plait_xlsx_row_free (g_queue_pop_head (&self->held));

  PlaitXlsxRow *row = g_queue_pop_head (&self->held);
  plait_table_start_report (start, reader, row->number);
  return row;
}

static PlaitCut
make_header (PlaitReader *reader, GError **error)
{
  XlsxReader *self = reader->state;
  g_autoptr (PlaitXlsxRow) row = self->settings.header ? take_header_row (reader) : NULL;
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (PlaitSpan));
  const PlaitSpan no_name = PLAIT_SPAN ("");

  for (guint i = 0; row != NULL && i < row->cells->len; i++)
    {
      while (names->len < get_cell (row, i)->column)
        g_array_append_vals (names, &no_name, 1);
      g_array_append_vals (names, &get_cell (row, i)->value, 1);
    }

  self->header = plait_header_new (reader, &self->settings, names, row != NULL ? row->number : 0,
                                   error);
  if (self->header == NULL)
    return PLAIT_CUT_FAILED;

  if (row != NULL)
    plait_header_set_columns (self->header, reader, get_cell (row, 0)->column, FALSE);
  return PLAIT_CUT_AGAIN;
}

/* Appends @row after an opening bracket. Returns its first cell that should be a number and is
 * not, which it leaves as text, or NULL. */
static const PlaitXlsxCell *
append_cells (XlsxReader *self, const PlaitXlsxRow *row, GString *out)
{
  gboolean has_names = self->settings.header;
  const PlaitXlsxCell *bad = NULL;
  guint next = 0;

  for (guint i = 0; i < row->cells->len && out->len <= PLAIT_MAX_RECORD_BYTES; i++)
    {
      const PlaitXlsxCell *cell = get_cell (row, i);
      guint column = cell->column - self->first_column;

      for (; !has_names && next < column; next++)
        plait_build_element (out, PLAIT_SPAN ("null"));
      next++;

      plait_header_widen (self->header, column + 1);
      plait_build_element (out, plait_header_get_lead (self->header, column));
      if (!cell->is_text)
        {
          plait_append (out, plait_header_is_null (self->header, cell->value) ? PLAIT_SPAN ("null")
                                                                              : cell->value);
        }
      else if (!plait_header_append_cell (self->header, column, cell->value, out))
        {
          plait_build_text (out, cell->value);
          bad = bad != NULL ? bad : cell;
        }
    }

  return bad;
}

static void
add_record (PlaitReader *reader, const PlaitXlsxRow *row, PlaitParsedChunk *parsed)
{
  XlsxReader *self = reader->state;
  GString *out = parsed->records->text;

  g_string_append_c (out, self->settings.header ? '{' : '[');
  const PlaitXlsxCell *bad = append_cells (self, row, out);
  if (out->len > PLAIT_MAX_RECORD_BYTES)
    {
      plait_reader_refuse_long_record (reader, row->number, &parsed->error);
      return;
    }

  g_string_append_c (out, self->settings.header ? '}' : ']');
  if (bad == NULL)
    {
      if (reader->request.notes_lines)
        plait_parsed_chunk_note_line (parsed, row->number);
      plait_reader_end_record (reader, parsed);
      return;
    }

  g_autofree char *cause =
      plait_header_describe_bad_number (self->header, bad->column - self->first_column, bad->value);
  g_autofree char *message = plait_reader_say (reader, row->number, cause);
  plait_parsed_chunk_fail (parsed, plait_batch_builder_get_unfinished (parsed->records),
                           row->number, message);
}

static PlaitCut
finish (PlaitReader *reader, GError **error)
{
  XlsxReader *self = reader->state;
  guint64 count = plait_xlsx_sheet_count_uncalculated (self->sheet);

  if (self->header == NULL && self->settings.header_row > 1)
    return plait_reader_refuse_header_row (reader, self->settings.header_row, error);

  if (count > 0)
    plait_reader_warn (reader, 0,
                       ngettext ("%ju formula has no saved result, so its cell is read as empty. "
                                 "Open the workbook in a spreadsheet and save it.",
                                 "%ju formulas have no saved result, so their cells are read as "
                                 "empty. Open the workbook in a spreadsheet and save it.",
                                 count),
                       (uintmax_t) count);
  return PLAIT_CUT_END;
}

static PlaitCut
advance (PlaitReader *reader, PlaitParsedChunk *parsed, GError **error)
{
  XlsxReader *self = reader->state;
  gboolean holds_enough =
      self->header != NULL
          ? self->held.length > 0
          : plait_table_start_find (&self->settings, self->leading, self->held.length).is_sure;

  if (!self->sheet_ended && !holds_enough)
    return read_row (reader, error);
  if (self->held.length == 0)
    return PLAIT_CUT_END;
  if (self->header == NULL)
    return make_header (reader, error);

  g_autoptr (PlaitXlsxRow) row = g_queue_pop_head (&self->held);
  add_record (reader, row, parsed);
  return PLAIT_CUT_AGAIN;
}

static PlaitCut
xlsx_cut (PlaitReader *reader, PlaitChunk **chunk, GError **error)
{
  XlsxReader *self = reader->state;
  PlaitCut result = PLAIT_CUT_AGAIN;

  if (self->sheet == NULL)
    return open_sheet (reader, error);
  if (self->has_failed)
    return PLAIT_CUT_END;
  if (self->sheet_ended && self->held.length == 0)
    return finish (reader, error);

  PlaitParsedChunk *parsed = plait_parsed_chunk_new (0);
  for (guint i = 0;
       i < READS_PER_CUT && result == PLAIT_CUT_AGAIN && !plait_parsed_chunk_is_full (parsed); i++)
    result = advance (reader, parsed, &parsed->error);

  *chunk = plait_chunk_new (reader);
  (*chunk)->parsed = parsed;
  self->has_failed = parsed->error != NULL;
  return PLAIT_CUT_AGAIN;
}

static void
xlsx_clear (gpointer state)
{
  XlsxReader *self = state;

  g_queue_clear_full (&self->held, (GDestroyNotify) plait_xlsx_row_free);
  g_clear_pointer (&self->header, plait_header_free);
  g_clear_pointer (&self->sheet, plait_xlsx_sheet_free);
  g_clear_pointer (&self->book, plait_xlsx_book_free);
  plait_table_settings_clear (&self->settings);
  g_free (self->sheet_name);
}

const PlaitReaderType plait_xlsx_reader_type = {
  .state_size = sizeof (XlsxReader),
  .start = xlsx_start,
  .cut = xlsx_cut,
  .clear = xlsx_clear,
  .counts_rows = TRUE,
  .too_long = N_ ("The workbook is larger than the limit of 1 GiB. Save the sheet as CSV."),
};
