/* How each comparison of a condition's rows is spelled. Private to this folder. */
#pragma once

#include "engine/expr/condition-rows.h"

typedef struct
{
  PlaitComparisonTests tests;
  PlaitComparisonTakes takes;
  gboolean denies;   /* It holds where the comparison before it does not. */
  const char *infix; /* What follows the field; or NULL, if it is an argument of @function. */
  const char *function;
} PlaitComparisonForm;

extern const PlaitComparisonForm plait_comparison_forms[PLAIT_N_COMPARISONS];
