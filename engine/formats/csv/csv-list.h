/* Lists the rows of CSV as cells, for the table finder. Making records takes a quicker way. */
#pragma once

#include "engine/formats/csv/csv-cells.h"
#include "engine/formats/tabular/cell-rows.h"
#include "engine/formats/text.h"

/* Reads the row at @cursor, which starts at @place, and moves both past it. It adds the row to
 * @rows, and returns it, unless it is empty. The cells may point into the cursor's text. */
PlaitCellRow *plait_csv_list_row (PlaitCsvCursor *cursor, PlaitPlace *place, PlaitCellRows *rows);

/* Counts the filled rows from @cursor on, up to @limit. */
guint plait_csv_count_rows (PlaitCsvCursor *cursor, guint limit);
