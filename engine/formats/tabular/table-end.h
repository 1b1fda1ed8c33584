/* Judges the last rows of a table: which are notes, and whether one may be a total. */
#pragma once

#include "engine/formats/tabular/table-top.h"
#include "engine/formats/tabular/total-row.h"

/* How many filled rows the end is judged by. */
#define PLAIT_END_ROWS 32

/* Rows are given by their places, and the count of all rows stands for none. */
typedef struct
{
  guint notes; /* The first of them. */
  PlaitDoubt doubt;
  guint rival;

  guint total; /* Only the sums of the rows above it can settle this. */
  PlaitTotalRow total_row;
} PlaitTableEnd;

/* @rows are some of the first rows under the header, and then the last ones, from @first_last on.
 * The header has @n_names, or 0 if there is none. */
PlaitTableEnd plait_table_end_find (const PlaitSampledRow *rows,
                                    guint n_rows,
                                    guint first_last,
                                    guint n_names,
                                    gboolean may_have_notes);
