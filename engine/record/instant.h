/* ISO 8601 times that carry an offset from UTC, which are ordered by the instant that they name. */
#pragma once

#include "engine/base/span.h"

typedef struct
{
  char text[64];
} PlaitInstant;

/* Returns the same time in UTC, as 2026-04-03T08:00:00.5 with no zeros at the end, held in
 * @instant; or an absent span if the plain @text is no such time. Results order by their bytes. */
PlaitSpan plait_instant_read (PlaitSpan text, PlaitInstant *instant);

/* The same for a plain @text that starts as 13.01.2026 does, with or without a time. */
PlaitSpan plait_instant_read_dotted (PlaitSpan text, PlaitInstant *instant);

/* The same, for a time without an offset too, so that both kinds can be put in one order. */
PlaitSpan plait_instant_read_assuming_utc (PlaitSpan text, PlaitInstant *instant);
