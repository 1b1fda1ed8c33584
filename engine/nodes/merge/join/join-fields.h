/* Cuts the rows of B down to the fields that a join is to bring across. */
#pragma once

#include "engine/record/tree.h"

/* Scratch space; each thread needs its own. What it returns is valid until its next use. */
typedef struct _PlaitFieldCutter PlaitFieldCutter;

/* The paths @fields must outlive it. */
PlaitFieldCutter *plait_field_cutter_new (const GPtrArray *fields);
void plait_field_cutter_free (PlaitFieldCutter *cutter);

/* An object keeps the fields that it has, nested as they were, after those at the paths @keys,
 * which may be NULL. An array gets a cell for each field. Any other @row stays as it is. */
PlaitSpan plait_field_cutter_cut (PlaitFieldCutter *cutter, PlaitSpan row, const GPtrArray *keys);

/* The same for each of an array of @rows. */
PlaitSpan plait_field_cutter_cut_each (PlaitFieldCutter *cutter, PlaitSpan rows);

/* The same for a model of columns, which does not say what is within a column's value. */
PlaitSpan plait_field_cutter_cut_model (PlaitFieldCutter *cutter, PlaitSpan model);
