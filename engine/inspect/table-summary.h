/* How well each column of a listing is filled, and its total. Call it off the UI thread. A summary
 * is immutable and reference-counted. */
#pragma once

#include "engine/inspect/listing.h"

typedef struct
{
  guint64 counts[PLAIT_N_CELL_STATES]; /* They add up to the listing's rows. */
  char *sum; /* The exact total as a JSON number, if the column is read as numbers. Else NULL. */
} PlaitColumnSummary;

typedef struct
{
  PlaitListing *listing;
  PlaitColumnSummary *columns; /* One for each of its columns. */
} PlaitTableSummary;

/* @listing is a table. */
PlaitTableSummary *
plait_table_summary_new (PlaitListing *listing, GCancellable *cancellable, GError **error);
PlaitTableSummary *plait_table_summary_ref (PlaitTableSummary *summary);
void plait_table_summary_unref (PlaitTableSummary *summary);

/* The counts of @column's @summary in words, for the caller to free. */
char *plait_column_summary_describe (const PlaitColumnSummary *summary, const PlaitColumn *column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTableSummary, plait_table_summary_unref)
