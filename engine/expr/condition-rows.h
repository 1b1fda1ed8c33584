/* A condition as rows of field, comparison and value, and the expression that says the same.
 *
 * No row fails a record for a blank or absent cell. Such a cell passes the rows that deny
 * something ("is not", "is none of", "does not contain") and no others, unless blank is among the
 * row's values. A word in a column of numbers fails an ordering, as in any expression: to pass over
 * it, put a row of PLAIT_COMPARISON_IS_NUMBER first. */
#pragma once

#include "engine/base/span.h"

typedef enum
{
  PLAIT_COMPARISON_IS,
  PLAIT_COMPARISON_IS_NOT,
  PLAIT_COMPARISON_ONE_OF,
  PLAIT_COMPARISON_NONE_OF,
  PLAIT_COMPARISON_LESS,
  PLAIT_COMPARISON_AT_MOST,
  PLAIT_COMPARISON_GREATER,
  PLAIT_COMPARISON_AT_LEAST,
  PLAIT_COMPARISON_BETWEEN, /* Both bounds are included. */
  PLAIT_COMPARISON_CONTAINS,
  PLAIT_COMPARISON_NOT_CONTAINS,
  PLAIT_COMPARISON_STARTS_WITH,
  PLAIT_COMPARISON_NOT_STARTS_WITH,
  PLAIT_COMPARISON_ENDS_WITH,
  PLAIT_COMPARISON_NOT_ENDS_WITH,
  PLAIT_COMPARISON_BLANK,
  PLAIT_COMPARISON_NOT_BLANK,
  PLAIT_COMPARISON_IS_NUMBER,
  PLAIT_COMPARISON_NOT_NUMBER,
  PLAIT_COMPARISON_IS_DATE,
  PLAIT_COMPARISON_NOT_DATE,
  PLAIT_COMPARISON_NULL,
  PLAIT_COMPARISON_NOT_NULL,
  PLAIT_N_COMPARISONS,
} PlaitComparison;

typedef enum
{
  PLAIT_TESTS_EQUALITY,
  PLAIT_TESTS_ORDER,
  PLAIT_TESTS_PART, /* Of a text or an array. */
  PLAIT_TESTS_KIND, /* Such as blank, or a number. */
} PlaitComparisonTests;

PlaitComparisonTests plait_comparison_tests (PlaitComparison comparison);

/* What a comparison takes after the field. */
typedef enum
{
  PLAIT_TAKES_NOTHING,
  PLAIT_TAKES_ONE, /* A value, or another field. */
  PLAIT_TAKES_TWO,
  PLAIT_TAKES_LIST,
} PlaitComparisonTakes;

PlaitComparisonTakes plait_comparison_takes (PlaitComparison comparison);

/* It owns its texts. */
typedef struct
{
  char *field; /* A path: see plait_path_quote_name(). Over both inputs it starts with a. or b. */
  PlaitComparison comparison;

  /* A compact JSON array, or NULL for none. Give a cell's value as it is: the text "007" equals
   * only that text, and the number 7 any spelling of seven. For "is", "is not" and the two lists,
   * null or "" stands for every blank cell. */
  char *values;
  char *other_field; /* A path that stands in place of the one value, or NULL. */
} PlaitConditionRow;

typedef struct
{
  gboolean needs_any; /* One row that holds is enough. Otherwise all must. */
  GPtrArray *rows;    /* Owns the PlaitConditionRows. */
} PlaitConditionRows;

PlaitConditionRows *plait_condition_rows_new (void);
void plait_condition_rows_free (PlaitConditionRows *rows);

/* Copies @field and @values, which may be NULL. The result belongs to @rows. */
PlaitConditionRow *plait_condition_rows_add (PlaitConditionRows *rows,
                                             const char *field,
                                             PlaitComparison comparison,
                                             const char *values);

/* Whether it has its field, and the values that its comparison takes. */
gboolean plait_condition_row_is_complete (const PlaitConditionRow *row);

/* Returns the expression of the complete rows, for the caller to free. It is empty if there are
 * none. */
char *plait_condition_rows_format (const PlaitConditionRows *rows);

/* Returns rows that hold for just the records that @expression holds for, for the caller to free;
 * or NULL if it has a mistake or is too rich for rows. An empty or NULL one has no rows. */
PlaitConditionRows *plait_condition_rows_parse (const char *expression);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitConditionRows, plait_condition_rows_free)
