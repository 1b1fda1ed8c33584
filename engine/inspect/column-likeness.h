/* The signs that a column of a new file is one of an old file under another name. Each is from 0 to
 * 1. */
#pragma once

#include "engine/inspect/column-samples.h"
#include "engine/record/column-type.h"

/* By their letters and digits alone, in any case. "qty" is like "Quantity". */
double plait_likeness_of_names (const char *a, const char *b);

/* By the values that they share, and failing that by how the values look. */
double plait_likeness_of_values (const PlaitColumnSample *a, const PlaitColumnSample *b);

/* By their places, or by the neighbours that they share. */
double plait_likeness_of_places (const PlaitColumnSamples *old,
                                 const PlaitColumnSample *a,
                                 const PlaitColumnSamples *new,
                                 const PlaitColumnSample *b);

/* Whether all its values look like numbers, or like dates. FALSE for any other @kind. */
gboolean plait_column_looks_like (const PlaitColumnSample *column, PlaitColumnKind kind);
