/* What a cell looks like, which is all that the table finder has to go by. Text need not be UTF-8.
 */
#pragma once

#include "engine/formats/tabular/cell-rows.h"

typedef enum
{
  PLAIT_SHAPE_WORDS,
  PLAIT_SHAPE_NUMBER, /* Or an amount, with its currency. */
  PLAIT_SHAPE_YEAR,   /* A number that may be a year. */
  PLAIT_SHAPE_DATE,   /* Or a time. */
  PLAIT_SHAPE_FILLER, /* Such as "-" or "n/a", which stands in columns of any kind. */
  PLAIT_N_SHAPES,
} PlaitShape;

/* A cell as something to add up. */
typedef struct
{
  double value;
  double unit; /* What its last digit is worth. */
} PlaitFigure;

/* It is static. */
typedef struct
{
  const char *source;
  GRegexCompileFlags flags;
  GRegex *regex; /* Compiled when first needed. */
} PlaitPattern;

/* @text is not empty, and has no spaces round it. */
PlaitShape plait_shape_of (PlaitCellType type, PlaitSpan text);

/* Reads a number, an amount or a duration, which becomes seconds. */
gboolean
plait_figure_read (PlaitCellType type, PlaitSpan text, char decimal_mark, PlaitFigure *figure);

/* Whether @text is short enough to be a value, and matches. The caller frees @match, which may be
 * NULL. */
gboolean plait_pattern_matches (PlaitPattern *pattern, PlaitSpan text, GMatchInfo **match);

static inline gboolean
plait_shape_is_value (PlaitShape shape)
{
  return shape != PLAIT_SHAPE_WORDS && shape != PLAIT_SHAPE_FILLER;
}
