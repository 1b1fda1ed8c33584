#include "engine/formats/xlsx/xlsx-cells.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/formats/workbook/cell-numbers.h"
#include "engine/formats/workbook/serial-dates.h"
#include "engine/formats/xlsx/xlsx-values.h"

static gboolean
may_be_placeholder (const PlaitXlsxCell *cell)
{
  return (cell->type == PLAIT_XLSX_NUMBER || cell->type == PLAIT_XLSX_TEXT) &&
         (plait_span_equal (cell->value, PLAIT_SPAN ("0")) ||
          plait_span_equal (cell->value, PLAIT_SPAN ("0.0")));
}

gboolean
plait_xlsx_note_results (gpointer has_results, const PlaitXlsxRow *row, GError **error)
{
  for (guint i = 0; i < row->n_cells; i++)
    if (row->cells[i].has_formula && row->cells[i].value.len > 0 &&
        !may_be_placeholder (&row->cells[i]))
      ((guint8 *) has_results)[row->cells[i].column] = TRUE;

  return TRUE;
}

/* Empty text is a result like any other. */
static gboolean
lacks_result (const PlaitXlsxDecoder *decoder, const PlaitXlsxCell *cell)
{
  if (cell->value.len == 0)
    return cell->type != PLAIT_XLSX_TEXT || plait_span_is_absent (cell->value);
  return decoder->has_results != NULL && !decoder->has_results[cell->column] &&
         may_be_placeholder (cell);
}

static PlaitSpan
trim (PlaitSpan text)
{
  while (text.len > 0 && g_ascii_isspace (text.data[0]))
    text = (PlaitSpan){ text.data + 1, text.len - 1 };
  while (text.len > 0 && g_ascii_isspace (text.data[text.len - 1]))
    text.len--;
  return text;
}

/* Gives @cell the value in the scratch. */
static void
keep_scratch (PlaitXlsxDecoder *decoder, PlaitCellType type, PlaitFilledCell *cell)
{
  cell->type = type;
  cell->value = plait_cell_rows_keep_text (decoder->rows, plait_span_of_string (decoder->scratch));
  g_string_truncate (decoder->scratch, 0);
}

/* Each of these starts from a cell of text, and leaves it so if it can make nothing of it. */

static void
decode_text (PlaitXlsxDecoder *decoder, PlaitFilledCell *cell)
{
  if (memchr (cell->value.data, '_', cell->value.len) == NULL)
    return;

  plait_xlsx_unescape (cell->value, decoder->scratch);
  keep_scratch (decoder, PLAIT_CELL_TYPE_TEXT, cell);
}

static void
decode_number (PlaitXlsxDecoder *decoder, PlaitShownAs shown_as, PlaitFilledCell *cell)
{
  gboolean is_date = shown_as != PLAIT_SHOWN_AS_NUMBER && shown_as != PLAIT_SHOWN_AS_PADDED;

  if (is_date &&
      plait_cell_append_serial (cell->value, shown_as, decoder->book->from_1904, decoder->scratch))
    keep_scratch (decoder, PLAIT_CELL_TYPE_DATE, cell);
  else if (plait_cell_is_plain_number (cell->value))
    cell->type = PLAIT_CELL_TYPE_NUMBER;
  else if (plait_cell_append_number (cell->value, decoder->scratch))
    keep_scratch (decoder, PLAIT_CELL_TYPE_NUMBER, cell);

  if (shown_as == PLAIT_SHOWN_AS_PADDED && cell->type == PLAIT_CELL_TYPE_NUMBER &&
      plait_number_format_append_padded (cell->format, cell->value, decoder->scratch))
    keep_scratch (decoder, PLAIT_CELL_TYPE_TEXT, cell);
}

static void
decode_boolean (PlaitFilledCell *cell)
{
  char first = g_ascii_tolower (cell->value.data[0]);

  cell->type = PLAIT_CELL_TYPE_BOOLEAN;
  cell->value = first == '1' || first == 't' ? PLAIT_SPAN ("true") : PLAIT_SPAN ("false");
}

/* Its value is empty if the cell is, and absent if it is a shared string that is not there. */
static PlaitFilledCell
decode_cell (PlaitXlsxDecoder *decoder, const PlaitXlsxCell *saved)
{
  PlaitXlsxStyle style = plait_xlsx_book_get_style (decoder->book, saved->style);
  PlaitFilledCell cell = {
    .column = saved->column,
    .type = PLAIT_CELL_TYPE_TEXT,
    .value = saved->type == PLAIT_XLSX_TEXT ? saved->value : trim (saved->value),
    .format = style.code,
  };

  if (cell.value.len == 0)
    return cell;

  switch (saved->type)
    {
    case PLAIT_XLSX_NUMBER:
      decode_number (decoder, style.shown_as, &cell);
      break;

    case PLAIT_XLSX_SHARED:
      cell.value = plait_xlsx_strings_get (decoder->book->strings,
                                           plait_xml_parse_count (cell.value, G_MAXUINT64));
      break;

    case PLAIT_XLSX_BOOLEAN:
      decode_boolean (&cell);
      break;

    case PLAIT_XLSX_ISO_DATE:
      if (plait_cell_append_iso (cell.value, style.shown_as, decoder->scratch))
        keep_scratch (decoder, PLAIT_CELL_TYPE_DATE, &cell);
      break;

    case PLAIT_XLSX_TEXT:
      decode_text (decoder, &cell);
      break;
    }

  return cell;
}

gboolean
plait_xlsx_decode_row (gpointer data, const PlaitXlsxRow *row, GError **error)
{
  PlaitXlsxDecoder *decoder = data;
  gsize n_bytes = 0;

  decoder->row_number = row->number > 0 ? row->number : decoder->row_number + 1;
  for (guint i = 0; i < row->n_cells; i++)
    {
      const PlaitXlsxCell *saved = &row->cells[i];
      gboolean is_wanted = plait_area_holds (&decoder->sheet->wanted, decoder->row_number,
                                             saved->column);

      /* A merged cell may bring a value in from outside. */
      if (!is_wanted && decoder->sheet->merged_areas->len == 0)
        continue;

      gboolean is_uncalculated = saved->has_formula && lacks_result (decoder, saved);
      decoder->notes->n_uncalculated += is_uncalculated && is_wanted;
      if (is_uncalculated || saved->value.len == 0)
        continue;

      PlaitFilledCell cell = decode_cell (decoder, saved);
      if (plait_span_is_absent (cell.value))
        return plait_archive_set_damaged (error);
      if (cell.value.len > 0)
        plait_cell_rows_add_cell (decoder->rows, cell);
      n_bytes += cell.value.len;
    }

  if (n_bytes > PLAIT_MAX_RECORD_BYTES)
    return plait_set_error (error, PLAIT_ERROR_LIMIT,
                            _ ("A row is longer than the limit of 1 GiB for a record. "
                               "Move some of its cells to another sheet."));

  PlaitCellRow *added = plait_cell_rows_end_row (decoder->rows, decoder->row_number);
  if (added != NULL)
    added->is_hidden = row->is_hidden;
  return TRUE;
}
