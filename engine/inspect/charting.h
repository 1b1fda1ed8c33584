/* Charts of a listing: what its columns are good for, which chart to propose, and the chart itself.
 * Whatever takes a cancellable reads the data, so call it off the UI thread. */
#pragma once

#include "engine/chart/chart.h"
#include "engine/inspect/listing.h"

/* What a sample of the rows says of a column. */
typedef struct
{
  char *name;
  char *path;
  PlaitScale scale;
  guint n_filled;
  guint n_distinct; /* It stops counting where they are too many for categories. */
  double greatest;  /* Of its numbers, without their signs. */
  gboolean has_numbers;
  gboolean has_fractions;
  gboolean is_label; /* Its numbers name things, as ids and years do, so their sum means nothing. */
} PlaitChartColumn;

/* Returns an array of PlaitChartColumn, for the caller to unref. */
GArray *plait_listing_survey_for_chart (const PlaitListing *listing,
                                        GCancellable *cancellable,
                                        GError **error);

/* The column that @path names, or NULL. @path may be NULL. */
const PlaitChartColumn *plait_chart_columns_find (const GArray *columns, const char *path);

/* Both return what the caller frees. The first chooses the kind too. The second keeps those fields
 * of @earlier that suit @kind. */
PlaitChartSpec *plait_chart_propose (const GArray *columns);
PlaitChartSpec *plait_chart_propose_kind (const GArray *columns,
                                          const PlaitChartSpec *earlier,
                                          PlaitChartKind kind);

/* Gives @spec the @op, and if that needs a y which it lacks, the likeliest. */
void plait_chart_propose_op (const GArray *columns, PlaitChartSpec *spec, PlaitChartOp op);

/* Makes the rows of @spec those that @listing shows: its records, or the array that one wraps. */
void plait_chart_spec_fit_listing (PlaitChartSpec *spec, const PlaitListing *listing);

/* Of the rows that the listing's search found, or else of all, whatever their order on show. */
PlaitChart *plait_listing_make_chart (const PlaitListing *listing,
                                      const PlaitChartSpec *spec,
                                      GCancellable *cancellable,
                                      GError **error);
