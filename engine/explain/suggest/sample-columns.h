/* A sample split into columns, one for each field that could be a key, with its values numbered. */
#pragma once

#include "engine/explain/suggest/sample.h"
#include "engine/explain/suggest/value-looks.h"
#include "engine/record/key-rules.h"
#include "engine/record/names.h"

typedef struct
{
  guint row;
  guint value;
} PlaitSampleCell;

typedef struct
{
  char *path;
  GStrv words;   /* Of the path. */
  GArray *cells; /* Of PlaitSampleCell, for each row that fills it. */
  guint n_distinct;
  PlaitValueLooks looks;
} PlaitSampleColumn;

typedef struct
{
  const PlaitSample *sample;
  GStrv words;        /* Of the sample's name. */
  GPtrArray *columns; /* Of PlaitSampleColumn, in the order first seen. */
  guint n_rows;       /* Fewer than the sample's, if they are very wide. */
  gboolean is_cut;    /* The input has more. */
} PlaitSampleColumns;

/* Values are numbered in @values, as @rules see them. @sample must outlive the result. */
PlaitSampleColumns *
plait_sample_columns_new (const PlaitSample *sample, PlaitKeyRules rules, PlaitNames *values);
void plait_sample_columns_free (PlaitSampleColumns *columns);
