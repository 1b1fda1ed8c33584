/* A short list of JSON values as one line to read and type, as in: Inc, Incorporated. A text that
 * would be misread there keeps its quotes, and any other value its spelling. */
#pragma once

#include "engine/base/span.h"

typedef enum
{
  PLAIT_LINE_OF_TEXTS,
  PLAIT_LINE_OF_VALUES, /* What reads as JSON is that value, so 7 is a number. */
} PlaitLineKind;

/* The caller frees each result. */

/* A value that is no array stands for itself, and an absent one for nothing. */
char *plait_value_line_format (PlaitSpan values, PlaitLineKind kind);

/* Returns a JSON array, or NULL if the line has no values. */
char *plait_value_line_parse (const char *line, PlaitLineKind kind);
