/* Puts dates of any spelling in order, for comparisons and for a min or max. */
#pragma once

#include "engine/record/date.h"

/* Whether the plain @text starts as 2026-04 does, and so needs no respelling. */
static inline gboolean
plait_text_starts_as_iso (PlaitSpan text)
{
  const char *at = text.data;

  return text.len > 6 && at[4] == '-' && at[0] >= '0' && at[0] <= '9' && at[1] >= '0' &&
         at[1] <= '9' && at[2] >= '0' && at[2] <= '9';
}

/* plait_date_read(), but 04.13.2026 is in doubt too: the other dotted dates of its column would be
 * taken the wrong way round. */
PlaitDateReading plait_date_read_for_order (const char *text, PlaitDate *date);

/* If the plain *@text is one date that is not in ISO form, makes it that form, held in @iso.
 * Otherwise it leaves both alone, and the result is ambiguous for a date in doubt. */
PlaitDateReading plait_date_respell (PlaitSpan *text, GString *iso);

/* Says that the plain @text is such a date, and returns FALSE. @field is its name, or NULL. */
gboolean plait_set_two_dates_error (GError **error, PlaitSpan text, const char *field);
