/* Divides a range of numbers at round values: the bins of a histogram, or the ticks of an axis.
 * Doubles only say where a value is drawn. An edge is an exact decimal. */
#pragma once

#include "engine/record/number.h"

/* A plain value. Edge i is (@first + i) * @step * 10 ^ @exponent, for i from 0 to @count. */
typedef struct
{
  gint64 first;
  int step; /* 1, 2 or 5. */
  int exponent;
  guint count; /* At least 1. */
} PlaitBins;

/* The nearest double. Returns FALSE for a number beyond 1e300, which cannot be drawn. */
gboolean plait_number_to_double (const PlaitNumber *number, double *value);

/* The narrowest bins, of which there are at most @wanted + 1, that hold every value from @least to
 * @greatest. A bin holds its lower edge and not its upper. If the values @are_whole, no bin is
 * narrower than 1. */
PlaitBins plait_bins_choose (double least, double greatest, guint wanted, gboolean are_whole);

/* From 0. A value outside the bins gets the nearest. */
guint plait_bins_find (const PlaitBins *bins, double value);

double plait_bins_get_edge (const PlaitBins *bins, guint edge);

/* As a JSON number, for the caller to free. The edges all have the same count of decimals. */
char *plait_bins_dup_edge_text (const PlaitBins *bins, guint edge);
