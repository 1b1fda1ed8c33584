/* The first rows of an input, as many as keys can be suggested from in a moment. Which they are
 * does not depend on how they were batched. */
#pragma once

#include "engine/record/batch.h"

typedef struct
{
  char *name;         /* What its rows are called, as "customers". */
  char *rows_path;    /* Of the array that they are in, for a sample taken from another's row. */
  GPtrArray *batches; /* They hold the rows. */
  guint n_rows;
  gsize n_bytes;
  gboolean is_full; /* It has left rows out. */
} PlaitSample;

PlaitSample *plait_sample_new (const char *name);
void plait_sample_free (PlaitSample *sample);

void plait_sample_add (PlaitSample *sample, PlaitBatch *rows);

/* If its one row is a whole document, adds to @samples, for the caller to free, one for each of the
 * first arrays of objects in that. */
void plait_sample_list_wrapped (const PlaitSample *sample, GPtrArray *samples);
