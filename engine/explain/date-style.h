/* Tells at a glance whether keys may spell one date in two ways. If they cannot, the rule "dates"
 * has nothing to gain, and need not be tried. */
#pragma once

#include "engine/base/span.h"

/* One of these, or else a number that stands for one layout of ISO 8601. */
typedef guint64 PlaitDateStyle;

enum
{
  PLAIT_NO_DATES,
  PLAIT_DATES_IN_DIGITS, /* As 20260403, which that rule leaves as it is. */
  PLAIT_DATES_VARY,
};

/* The style of the dates among the @parts of a key. @scratch is overwritten. */
PlaitDateStyle plait_date_style_find (PlaitSpan parts, GString *scratch);

static inline PlaitDateStyle
plait_date_style_merge (PlaitDateStyle a, PlaitDateStyle b)
{
  if (a == PLAIT_NO_DATES || a == b)
    return b;
  return b == PLAIT_NO_DATES ? a : PLAIT_DATES_VARY;
}
