/* Sets of field names that each stand for one field, which takes the first name of its set.
 * Many threads may share them. */
#pragma once

#include "engine/record/batch.h"
#include "engine/record/columns.h"

typedef struct
{
  PlaitNames *names; /* Set by set, each in its order. A name counts only where it first stands. */
  GArray *heads;     /* For each of those, the guint number of the first name of its set. */
} PlaitSameNames;

/* @sets is a JSON array of arrays of texts, or absent. */
PlaitSameNames *plait_same_names_new (PlaitSpan sets);
void plait_same_names_free (PlaitSameNames *self);

/* The first name of the set that has the plain @name, or else @name. */
PlaitSpan plait_same_names_get_head (const PlaitSameNames *self, PlaitSpan name);

/* Returns a new reference to @rows with one field for each set, where its first one stood. That has
 * the first value that is not blank. Any other that differs from it stays under its own name. */
PlaitBatch *plait_same_names_unite_rows (const PlaitSameNames *self, PlaitBatch *rows);

/* Returns a new reference to the columns of such rows. Their model lacks the names that may stay.
 * NULL gives NULL. */
PlaitColumns *plait_same_names_unite_columns (const PlaitSameNames *self, PlaitColumns *columns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSameNames, plait_same_names_free)
