/* The rows of one area of a sheet, as its owner sees them: with nothing from outside the area or
 * from under a merged cell, and with a merged cell's value in each row that it covers. One thread
 * cuts them into pieces, which any thread may decode. No error's sentences name the file. */
#pragma once

#include "engine/formats/workbook/sheet-choice.h"
#include "engine/formats/workbook/sheet-piece.h"

typedef struct _PlaitAreaRows PlaitAreaRows;

/* @book must outlive the result. Unless it @copies_numbers, a merged number is in its first row
 * alone. */
PlaitAreaRows *plait_area_rows_new (PlaitWorkbook *book,
                                    const PlaitSheetChoice *choice,
                                    gboolean copies_numbers,
                                    GError **error);
void plait_area_rows_free (PlaitAreaRows *self);

/* Does a little work. With PLAIT_READ_SOME it may give the next @piece, of about @size bytes,
 * which the caller unrefs. */
PlaitRead
plait_area_rows_cut (PlaitAreaRows *self, gsize size, PlaitSheetPiece **piece, GError **error);

/* Makes the next piece the first again. */
gboolean plait_area_rows_rewind (PlaitAreaRows *self, GError **error);

/* Returns the rows of @piece, which it keeps, or NULL. There may be none. Their lines and columns
 * are the sheet's, and only the lines show a gap. It runs on any thread. */
const PlaitCellRows *
plait_area_rows_decode (const PlaitAreaRows *self, PlaitSheetPiece *piece, GError **error);

/* How many rows @piece has. It may stop at @limit. */
guint plait_area_rows_count (const PlaitAreaRows *self, PlaitSheetPiece *piece, guint limit);

/* The whole sheet. It is prepared once a piece has been cut. */
const PlaitSheet *plait_area_rows_get_sheet (const PlaitAreaRows *self);
