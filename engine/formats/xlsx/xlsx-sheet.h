/* The functions of a PlaitWorkbookType that read the sheets of a PlaitXlsxBook. */
#pragma once

#include "engine/formats/workbook/workbook.h"

PlaitSheet *plait_xlsx_sheet_open (PlaitWorkbook *book, guint index, GError **error);
void plait_xlsx_sheet_free (PlaitSheet *sheet);
PlaitRead plait_xlsx_sheet_prepare (PlaitSheet *sheet, GError **error);
PlaitRead plait_xlsx_sheet_cut (PlaitSheet *sheet, gsize size, GBytes **piece, GError **error);
gboolean plait_xlsx_sheet_rewind (PlaitSheet *sheet, GError **error);
gboolean plait_xlsx_sheet_decode (const PlaitSheet *sheet,
                                  GBytes *piece,
                                  PlaitCellRows *rows,
                                  PlaitSheetNotes *notes,
                                  GError **error);
