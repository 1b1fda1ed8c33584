/* A sheet is unpacked twice, because its merged cells are listed after its rows. The first time,
 * the rows are only skimmed. A piece is the number of the row before it, and then the XML of rows.
 */
#include "engine/formats/xlsx/xlsx-sheet.h"

#include "engine/base/limits.h"
#include "engine/formats/xlsx/xlsx-cells.h"
#include "engine/formats/xlsx/xlsx-census.h"

#define SURVEY_STEP_BYTES (128 << 10)

typedef struct
{
  PlaitSheet base;
  const PlaitXlsxBook *book;
  PlaitXmlCutter *cutter;
  gboolean is_prepared;
  guint n_lists;       /* Of rows. */
  guint8 *has_results; /* For each column. NULL unless the workbook asks for recalculation. */

  guint64 row_number; /* Of the last row that was cut. */
  gboolean met_number;
} XlsxSheet;

static void
on_outline (gpointer data, const PlaitXmlElement *element)
{
  XlsxSheet *self = data;
  PlaitArea area;

  self->n_lists += g_str_equal (element->name, "sheetData");
  if (g_str_equal (element->name, "mergeCell") && plait_xlsx_get_area (element, &area))
    g_array_append_val (self->base.merged_areas, area);
}

PlaitSheet *
plait_xlsx_sheet_open (PlaitWorkbook *workbook, guint index, GError **error)
{
  static const PlaitXmlHandler outline = { .start = on_outline,
                                           .skipped = plait_xlsx_skipped_elements };
  const PlaitXlsxBook *book = (PlaitXlsxBook *) workbook;
  XlsxSheet *self = g_new0 (XlsxSheet, 1);

  self->cutter = plait_xml_cutter_open (book->archive, g_ptr_array_index (book->sheet_paths, index),
                                        "sheetData", &outline, self, error);
  if (self->cutter == NULL)
    {
      g_free (self);
      return NULL;
    }

  self->base = (PlaitSheet){ workbook, g_array_new (FALSE, FALSE, sizeof (PlaitArea)),
                             PLAIT_WHOLE_SHEET, plait_cell_census_new () };
  self->book = book;
  self->has_results = book->asks_for_recalculation ? g_new0 (guint8, PLAIT_MAX_COLUMNS) : NULL;
  return &self->base;
}

void
plait_xlsx_sheet_free (PlaitSheet *sheet)
{
  XlsxSheet *self = (XlsxSheet *) sheet;

  plait_xml_cutter_free (self->cutter);
  g_array_unref (sheet->merged_areas);
  plait_cell_census_free (sheet->census);
  g_free (self->has_results);
  g_free (self);
}

static PlaitXlsxRowReader
make_reader (const XlsxSheet *self, PlaitCellRows *keeper, PlaitXlsxRowFunc func, gpointer data)
{
  return (PlaitXlsxRowReader){ plait_xml_cutter_get_frame (self->cutter),
                               self->book->takes_shortcuts, keeper, func, data };
}

/* Damage is left for decoding to report, in its turn. */
static void
look_at_rows (XlsxSheet *self, PlaitSpan xml, PlaitXlsxRowFunc func, gpointer data)
{
  g_autoptr (PlaitCellRows) keeper = plait_cell_rows_new ();
  PlaitXlsxRowReader reader = make_reader (self, keeper, func, data);

  plait_xlsx_read_rows (&reader, xml, NULL);
}

static gboolean
may_have_formula (PlaitSpan xml)
{
  const char *end = plait_span_end (xml);

  for (const char *at = xml.data + 1; (at = memchr (at, 'f', (gsize) (end - at))) != NULL; at++)
    if (at[-1] == '<' || at[-1] == ':')
      return TRUE;

  return FALSE;
}

static gboolean
count_row (gpointer data, const PlaitXlsxRow *row, GError **error)
{
  XlsxSheet *self = data;

  self->met_number |= row->number > 0;
  self->row_number = row->number > 0 ? row->number : self->row_number + 1;
  return TRUE;
}

/* The last row nearly always says its number, and then the others need not be read. */
static void
count_rows (XlsxSheet *self, const PlaitXmlPiece *piece)
{
  guint64 before = self->row_number;

  self->met_number = FALSE;
  if (piece->last_item.len > 0)
    look_at_rows (self, piece->last_item, count_row, self);
  if (self->met_number)
    return;

  self->row_number = before;
  look_at_rows (self, piece->items, count_row, self);
}

static void
survey_piece (XlsxSheet *self, const PlaitXmlPiece *piece)
{
  PlaitXlsxCensusTaker taker = { self->book, self->base.census, self->row_number };

  if (self->book->takes_shortcuts && plait_xlsx_skim_cells (&taker, piece->items))
    count_rows (self, piece);
  else
    {
      look_at_rows (self, piece->items, plait_xlsx_count_cells, &taker);
      self->row_number = taker.row_number;
    }

  if (self->has_results != NULL && may_have_formula (piece->items))
    look_at_rows (self, piece->items, plait_xlsx_note_results, self->has_results);
}

static PlaitRead
survey (XlsxSheet *self, GError **error)
{
  PlaitXmlPiece piece;
  PlaitRead result = plait_xml_cutter_next (self->cutter, SURVEY_STEP_BYTES, &piece, error);

  if (piece.items.len > 0)
    survey_piece (self, &piece);
  if (result != PLAIT_READ_END)
    return result;

  self->is_prepared = self->n_lists <= 1 ? plait_xlsx_sheet_rewind (&self->base, error)
                                         : plait_archive_set_damaged (error);
  return self->is_prepared ? PLAIT_READ_END : PLAIT_READ_FAILED;
}

PlaitRead
plait_xlsx_sheet_prepare (PlaitSheet *sheet, GError **error)
{
  XlsxSheet *self = (XlsxSheet *) sheet;
  PlaitRead result = plait_xlsx_strings_load (self->book->strings, error);

  return result != PLAIT_READ_END || self->is_prepared ? result : survey (self, error);
}

gboolean
plait_xlsx_sheet_rewind (PlaitSheet *sheet, GError **error)
{
  XlsxSheet *self = (XlsxSheet *) sheet;

  self->row_number = 0;
  return plait_xml_cutter_rewind (self->cutter, error);
}

PlaitRead
plait_xlsx_sheet_cut (PlaitSheet *sheet, gsize size, GBytes **piece, GError **error)
{
  XlsxSheet *self = (XlsxSheet *) sheet;
  PlaitXmlPiece cut;
  PlaitRead result = plait_xml_cutter_next (self->cutter, size, &cut, error);

  *piece = NULL;
  if (cut.items.len == 0)
    return result;

  char *bytes = g_malloc (sizeof self->row_number + cut.items.len);
  memcpy (bytes, &self->row_number, sizeof self->row_number);
  memcpy (bytes + sizeof self->row_number, cut.items.data, cut.items.len);
  *piece = g_bytes_new_take (bytes, sizeof self->row_number + cut.items.len);
  count_rows (self, &cut);
  return PLAIT_READ_SOME;
}

gboolean
plait_xlsx_sheet_decode (const PlaitSheet *sheet,
                         GBytes *piece,
                         PlaitCellRows *rows,
                         PlaitSheetNotes *notes,
                         GError **error)
{
  const XlsxSheet *self = (const XlsxSheet *) sheet;
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitXlsxDecoder decoder = { self->book, self->has_results, sheet, rows, notes, 0, scratch };
  PlaitXlsxRowReader reader = make_reader (self, rows, plait_xlsx_decode_row, &decoder);
  gsize size;
  const char *bytes = g_bytes_get_data (piece, &size);

  memcpy (&decoder.row_number, bytes, sizeof decoder.row_number);
  return plait_xlsx_read_rows (
      &reader, plait_span_between (bytes + sizeof decoder.row_number, bytes + size), error);
}
