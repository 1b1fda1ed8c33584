/* Gives the cells of a sheet their meaning. */
#pragma once

#include "engine/formats/xlsx/xlsx-book.h"
#include "engine/formats/xlsx/xlsx-rows.h"

/* It owns nothing. */
typedef struct
{
  const PlaitXlsxBook *book;
  const guint8 *has_results; /* See plait_xlsx_note_results(). NULL if every result is real. */
  const PlaitSheet *sheet;
  PlaitCellRows *rows;
  PlaitSheetNotes *notes;
  guint64 row_number; /* Of the last row. */
  GString *scratch;
} PlaitXlsxDecoder;

/* A PlaitXlsxRowFunc that adds the filled cells of @row to the rows of a PlaitXlsxDecoder. */
gboolean plait_xlsx_decode_row (gpointer decoder, const PlaitXlsxRow *row, GError **error);

/* A program that cannot calculate saves 0 for each formula, and asks for recalculation. Some that
 * can calculate ask too, so 0 is real in a column that has any other result. This PlaitXlsxRowFunc
 * marks such columns in @has_results, which has a byte for each of PLAIT_MAX_COLUMNS. */
gboolean plait_xlsx_note_results (gpointer has_results, const PlaitXlsxRow *row, GError **error);
