/* Some whole rows of a sheet. A piece is reference-counted, and lasts no longer than its sheet. */
#pragma once

#include "engine/formats/workbook/workbook.h"

typedef struct
{
  GBytes *bytes;         /* What the format cut, or what it cut last. It is never empty. */
  PlaitCellRows *rows;   /* NULL until they are decoded. */
  PlaitSheetNotes notes; /* Likewise. */

  /*< private >*/
  GPtrArray *sources; /* The pieces that hold its cells' texts. */
  gboolean is_trimmed;
} PlaitSheetPiece;

/* Takes a reference to @bytes. */
PlaitSheetPiece *plait_sheet_piece_new (GBytes *bytes);
PlaitSheetPiece *plait_sheet_piece_ref (PlaitSheetPiece *piece);
void plait_sheet_piece_unref (PlaitSheetPiece *piece);

/* Keeps @source for as long as @piece, which has cells of it. */
void plait_sheet_piece_hold (PlaitSheetPiece *piece, PlaitSheetPiece *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSheetPiece, plait_sheet_piece_unref)
