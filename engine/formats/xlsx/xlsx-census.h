/* Takes the census of a sheet's cells from their start tags, without looking at their values. */
#pragma once

#include "engine/formats/xlsx/xlsx-book.h"
#include "engine/formats/xlsx/xlsx-rows.h"

/* It owns nothing. */
typedef struct
{
  const PlaitXlsxBook *book;
  PlaitCellCensus *census;
  guint64 row_number; /* Of the row before. */
} PlaitXlsxCensusTaker;

/* A PlaitXlsxRowFunc, for a taker. */
gboolean plait_xlsx_count_cells (gpointer taker, const PlaitXlsxRow *row, GError **error);

/* A shortcut through whole rows, which is many times quicker than reading them. It declines at a
 * cell that does not start with its address in the usual way. */
gboolean plait_xlsx_skim_cells (const PlaitXlsxCensusTaker *taker, PlaitSpan xml);
