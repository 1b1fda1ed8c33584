#include "engine/formats/workbook/sheet-piece.h"

#include "engine/base/ref-counting.h"

PlaitSheetPiece *
plait_sheet_piece_new (GBytes *bytes)
{
  PlaitSheetPiece *piece = g_atomic_rc_box_new0 (PlaitSheetPiece);

  piece->bytes = g_bytes_ref (bytes);
  piece->sources = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_sheet_piece_unref);
  return piece;
}

static void
piece_clear (gpointer data)
{
  PlaitSheetPiece *piece = data;

  g_bytes_unref (piece->bytes);
  g_clear_pointer (&piece->rows, plait_cell_rows_free);
  g_ptr_array_unref (piece->sources);
}

PLAIT_DEFINE_REF_COUNTING (PlaitSheetPiece, plait_sheet_piece, piece_clear)

void
plait_sheet_piece_hold (PlaitSheetPiece *piece, PlaitSheetPiece *source)
{
  g_ptr_array_add (piece->sources, plait_sheet_piece_ref (source));
}
