/* What a number format, in Excel's notation, makes of a cell's number. */
#pragma once

#include "engine/base/span.h"

typedef enum
{
  PLAIT_SHOWN_AS_NUMBER,
  PLAIT_SHOWN_AS_PADDED, /* A code whose leading zeros count, under 00000 or 000-0000. */
  PLAIT_SHOWN_AS_DATE,   /* With or without a time. */
  PLAIT_SHOWN_AS_TIME,
  PLAIT_SHOWN_AS_DURATION,
} PlaitShownAs;

/* NULL stands for General. */
PlaitShownAs plait_number_format_classify (const char *code);

/* Appends what a @code that is PLAIT_SHOWN_AS_PADDED shows for the JSON @number, or returns FALSE
 * and leaves @out as it was. */
gboolean plait_number_format_append_padded (const char *code, PlaitSpan number, GString *out);

/* Whether numbers that have the format @other mean the same under @code: they may lose a currency
 * sign or a unit, but neither gain one nor change their scale. */
gboolean plait_number_format_can_replace (const char *code, const char *other);

/* The static code of a format that workbooks know by its @id alone. NULL for General. */
const char *plait_number_format_get_builtin (guint64 id);

/* The id of the built-in format that has @code, or 0. A spreadsheet shows some of these the way
 * of its user's country, but only if it is given the id. None is returned that would change the
 * currency. */
guint plait_number_format_find_builtin (const char *code);
