/* Vectorised ways to do the commonest things to JSON, chosen for the processor when the program
 * starts. Each may decline, and the portable code then does the work, so only that has to handle
 * every case or say what is wrong. PLAIT_DEBUG_PORTABLE in the environment turns them off. */
#pragma once

#include "engine/base/span.h"

/* How many readable bytes must follow text that is to be scanned by a shortcut. */
#define PLAIT_SCAN_PADDING 128

typedef struct
{
  /* If @text starts with a whole, valid object or array, appends it to @out compacted and returns
   * the place after it. It declines with NULL, leaving @out as it was. */
  const char *(*scan) (PlaitSpan text, GString *out);

  /* Sets @value to where the last member of @object with the plain @name has its value, or to NULL
   * if it has none. It declines with FALSE. */
  gboolean (*find_member) (PlaitSpan object, PlaitSpan name, const char **value);

  /* Sets @ends to the place after each member of @object, and returns how many there are. It
   * declines with 0, as it does if there are more than @room. */
  guint (*split) (PlaitSpan object, const char **ends, guint room);
} PlaitShortcuts;

/* NULL if there are none. Only tests change it. */
extern const PlaitShortcuts *plait_shortcuts;
