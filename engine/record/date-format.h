/* Writes a date by a strftime() format, the same in every locale and time zone. */
#pragma once

#include "engine/record/date.h"

/* Appends the valid @date. It fails for a @format that has an unknown code, or none at all. */
gboolean plait_date_format (const PlaitDate *date, PlaitSpan format, GString *out, GError **error);
