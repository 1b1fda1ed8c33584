/* Makes records of a sheet's rows. */
#pragma once

#include "engine/formats/tabular/cell-rows.h"
#include "engine/formats/tabular/header.h"

/* What is known of a table before its first record. Threads may share it. */
typedef struct
{
  PlaitHeader *header;
  guint first_column; /* The sheet's column that is the header's first. */
  gboolean refuses_merged_numbers;
} PlaitSheetTable;

/* Adds the record of @row, one of @rows, to @parsed; or a failure, or an error. */
void plait_sheet_table_add_record (const PlaitSheetTable *table,
                                   const PlaitReader *reader,
                                   const PlaitCellRows *rows,
                                   const PlaitCellRow *row,
                                   PlaitParsedChunk *parsed);
