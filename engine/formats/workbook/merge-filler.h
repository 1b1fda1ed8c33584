/* Copies the value of a merged cell into each row that it covers, in its first column. It must
 * get a sheet's pieces in order, until it is done. */
#pragma once

#include "engine/formats/workbook/sheet-piece.h"

typedef struct _PlaitMergeFiller PlaitMergeFiller;

/* @areas are those of several rows, from the top down, and must outlive the filler. */
PlaitMergeFiller *plait_merge_filler_new (const GArray *areas, gboolean copies_numbers);
void plait_merge_filler_free (PlaitMergeFiller *filler);

/* Whether it has given all its rows, and no merged cell reaches further. */
gboolean plait_merge_filler_is_done (const PlaitMergeFiller *filler);

/* Whether it has used the last piece, and so needs the next decoded one, or NULL at the end. */
gboolean plait_merge_filler_needs_piece (const PlaitMergeFiller *filler);
void plait_merge_filler_add_piece (PlaitMergeFiller *filler, PlaitSheetPiece *piece);

/* Returns a decoded piece of the next rows, for the caller to unref. */
PlaitSheetPiece *plait_merge_filler_take (PlaitMergeFiller *filler);
