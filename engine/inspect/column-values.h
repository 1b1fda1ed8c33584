/* The different values of a column with their counts, to choose from. Call it off the UI thread. */
#pragma once

#include "engine/inspect/listing.h"

#define PLAIT_MAX_LISTED_VALUES 1000

typedef struct
{
  char *json; /* Equal numbers are one value, in their plainest spelling. */
  char *text; /* As a cell spells it. */
  guint64 count;
} PlaitColumnValue;

typedef struct
{
  guint64 rows;  /* All of the port's, whatever is searched for. */
  guint64 blank; /* Those that are absent, null or empty. They are not among the values. */
  char *least;   /* Of all the values, as a cell spells them; NULL if there are none. */
  char *greatest;

  guint64 n_found; /* How many different values hold what was searched for. */
  GArray *values;  /* Of PlaitColumnValue: the most common of those, in sorted order. */
} PlaitColumnValues;

/* It covers all of @listing's rows, whatever its own search. @search may be NULL. */
PlaitColumnValues *plait_column_values_new (const PlaitListing *listing,
                                            guint column,
                                            const char *search,
                                            GCancellable *cancellable,
                                            GError **error);

/* The same for the values at @path in a port's @records, or in the elements of their arrays at
 * @array, unless that is NULL. */
PlaitColumnValues *plait_column_values_new_for_path (PlaitPortRecords *records,
                                                     const PlaitPath *array,
                                                     const PlaitPath *path,
                                                     const char *search,
                                                     GCancellable *cancellable,
                                                     GError **error);
void plait_column_values_free (PlaitColumnValues *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitColumnValues, plait_column_values_free)
