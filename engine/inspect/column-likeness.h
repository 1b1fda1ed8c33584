/* The signs that a column of a new file is one of an old file under another name. Each is from 0 to
 * 1. */
#pragma once

#include "engine/inspect/column-samples.h"
#include "engine/record/column-type.h"

/* @name without its case, accents, spaces and punctuation, for the caller to free. Signs such as %
 * and $ tell columns apart, so they stay. */
char *plait_column_name_fold (const char *name);

/* By their folded forms. "qty" is like "Quantity". */
double plait_likeness_of_names (const char *a, const char *b);

/* By the values that they share, and failing that by how the values look. */
double plait_likeness_of_values (const PlaitColumnSample *a, const PlaitColumnSample *b);

/* By their places, or by the neighbours that they share. */
double plait_likeness_of_places (const PlaitColumnSamples *old,
                                 const PlaitColumnSample *a,
                                 const PlaitColumnSamples *new,
                                 const PlaitColumnSample *b);

/* Whether the preview would read its values as @kind, which only numbers and dates can be. */
gboolean plait_column_looks_like (const PlaitColumnSample *column, PlaitColumnKind kind);
