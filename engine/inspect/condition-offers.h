/* What a row of a condition offers for a field. */
#pragma once

#include "engine/expr/condition-rows.h"
#include "engine/inspect/fields.h"

typedef enum
{
  PLAIT_HOLDS_ANYTHING, /* Nothing is known, or its values differ in kind. */
  PLAIT_HOLDS_TEXT,
  PLAIT_HOLDS_NUMBERS,
  PLAIT_HOLDS_NUMERIC_TEXT,
  PLAIT_HOLDS_DATES,
  PLAIT_HOLDS_BOOLEANS,
  PLAIT_HOLDS_ARRAYS,
} PlaitHolds;

/* It owns nothing. */
typedef struct
{
  PlaitHolds holds;
  PlaitColumnType type;
  gboolean has_codes;     /* Some of its numbers start with a zero, as 007 does. */
  gboolean has_iso_dates; /* Its dates are spelled as 2026-04-03. */
} PlaitFieldTraits;

/* Of the field at @path in @row, going by its type and its samples. Either may be NULL. */
PlaitFieldTraits plait_field_get_traits (const PlaitField *row, const char *path);

/* The comparisons that suit, the likeliest first. They are static, and end in
 * PLAIT_N_COMPARISONS. */
const PlaitComparison *plait_comparisons_for (PlaitHolds holds);

/* Static and translated. It reads as a phrase between a field and a value. */
const char *plait_comparison_get_label (PlaitComparison comparison, PlaitHolds holds);
