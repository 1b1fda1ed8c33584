/* Adds up the columns of a table, to see whether its last row holds their sums. */
#pragma once

#include "engine/formats/tabular/row-sample.h"

typedef struct _PlaitTotals PlaitTotals;

typedef struct
{
  guint n_figures;
  guint n_sums;        /* Figures that are their column's sum. */
  guint n_telling;     /* Figures, other than zero, that add up several rows or their subtotals. */
  guint64 fewest_rows; /* That any of the sums is made of. */
} PlaitTotalsResult;

/* @row has the figures, and must outlive the result. */
PlaitTotals *plait_totals_new (const PlaitSampledRow *row);
void plait_totals_free (PlaitTotals *totals);

void plait_totals_add (PlaitTotals *totals, guint column, PlaitCellType type, PlaitSpan text);

PlaitTotalsResult plait_totals_compare (const PlaitTotals *totals);
