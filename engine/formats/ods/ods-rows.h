/* Keeps a sheet's filled cells in compressed blocks, in about the room that the file takes. */
#pragma once

#include "engine/formats/workbook/workbook.h"

/* It owns all that it points to. */
typedef struct
{
  GPtrArray *blocks;    /* Of GBytes, each of whole rows. It is whole once it is finished. */
  GArray *merged_areas; /* Of PlaitArea. */

  /*< private >*/
  GString *block; /* The unfinished one. */
  gsize n_block_cells;
  GString *row; /* Likewise. */
  guint n_row_cells;
} PlaitOdsRows;

PlaitOdsRows *plait_ods_rows_new (void);
void plait_ods_rows_free (PlaitOdsRows *rows);

/* Adds @cell to the unfinished row, in @count columns. Its value is copied, and its format must
 * outlive the blocks. An empty value stands for a formula that has no result. */
void plait_ods_rows_add_cell (PlaitOdsRows *rows, const PlaitFilledCell *cell, guint count);

/* Ends the unfinished row, which stands in @count lines from @line on. */
void plait_ods_rows_end_row (PlaitOdsRows *rows, guint line, guint count, gboolean is_hidden);

void plait_ods_rows_finish (PlaitOdsRows *rows);

/* Adds the rows of @block to @rows, and to @notes what lies in @wanted. It runs on any thread. */
void plait_ods_block_decode (GBytes *block,
                             const PlaitArea *wanted,
                             PlaitCellRows *rows,
                             PlaitSheetNotes *notes);
