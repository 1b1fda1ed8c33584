/* Finds where JSON values end, far faster than scanning them. It does not check the text, so it is
 * right only up to the first syntax error, which the scanner then reports. */
#pragma once

#include "engine/base/span.h"

/* How far it has looked. It starts as zeros, at the start of a value. */
typedef struct
{
  gsize searched;
  guint depth;
  gboolean in_text;
  gboolean escaping;

  gsize boundary;  /* The end of the last whole value, or 0. */
  gboolean closed; /* The boundary is just past the bracket that closes their container. */
} PlaitJsonBounds;

/* Goes on through @text, which is a read buffer's: longer each time, and padded. @separator stands
 * between the values. Once it gives a boundary, start afresh from there. */
void plait_json_bounds_find (PlaitJsonBounds *bounds, PlaitSpan text, char separator);
