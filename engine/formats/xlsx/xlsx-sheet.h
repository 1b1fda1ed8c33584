/* Reads the rows of one sheet, after the strings that its cells share. */
#pragma once

#include "engine/formats/xlsx/xlsx-book.h"

typedef struct
{
  guint column;     /* From 0. */
  gboolean is_text; /* Plain text, and never empty. Otherwise a JSON number or boolean. */
  PlaitSpan value;
} PlaitXlsxCell;

typedef struct
{
  guint64 number;      /* From 1. */
  GArray *cells;       /* Of the filled PlaitXlsxCells, from left to right. */
  GStringChunk *texts; /* What the values point into, but for shared strings. */
} PlaitXlsxRow;

void plait_xlsx_row_free (PlaitXlsxRow *row);

typedef struct _PlaitXlsxSheet PlaitXlsxSheet;

/* @book must outlive it, and it must outlive its rows. */
PlaitXlsxSheet *plait_xlsx_sheet_new (const PlaitXlsxBook *book, const char *path);
void plait_xlsx_sheet_free (PlaitXlsxSheet *sheet);

/* Does a little work. With PLAIT_READ_SOME it may give the next @row that has a filled cell, for
 * the caller to free. The error's sentences do not name the file. */
PlaitRead plait_xlsx_sheet_read (PlaitXlsxSheet *sheet, PlaitXlsxRow **row, GError **error);

/* Once it has ended, starts again at the first row. */
void plait_xlsx_sheet_rewind (PlaitXlsxSheet *sheet);

/* How many formulas it has met whose result was not saved. */
guint64 plait_xlsx_sheet_count_uncalculated (const PlaitXlsxSheet *sheet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitXlsxRow, plait_xlsx_row_free)
