/* What the look of a field's values says about whether another field may share them by chance. */
#pragma once

#include "engine/base/span.h"

/* It starts as zeros. Each count is of cells. */
typedef struct
{
  guint n_counters;     /* A small whole number, which any two fields may share. */
  guint n_descriptions; /* An amount, a date or a phrase. */
  guint n_wholes;       /* A whole number of any size. */
  guint n_amounts;      /* A number with a fraction. */
  guint n_figures;      /* Any other digits and punctuation, such as a date or a time. */
  GArray *endings;      /* The numbers that the values end in, until it is finished. */
  gboolean is_serial;   /* They were counted off, as 1, 2, 3 or R10, R20, R30 are. */
} PlaitValueLooks;

/* @value is the JSON of a text or a number. */
void plait_value_looks_add (PlaitValueLooks *looks, PlaitSpan value);

/* Sets is_serial, for a field of @n_distinct values, and frees what adding them took. */
void plait_value_looks_finish (PlaitValueLooks *looks, guint n_distinct);
