/* Spells the numbers that workbooks store. */
#pragma once

#include "engine/base/span.h"

/* How many digits of a number a spreadsheet keeps. */
#define PLAIT_CELL_DIGITS 15

/* Appends the number @text as JSON, the way that a spreadsheet shows it in full; or returns FALSE
 * and leaves @out as it was. */
gboolean plait_cell_append_number (PlaitSpan text, GString *out);

/* Whether plait_cell_append_number() is sure to leave @text as it is. */
gboolean plait_cell_is_plain_number (PlaitSpan text);

/* Appends @count in at least @width digits, which is 1 to 20. It is much quicker than printf(). */
void plait_digits_append (guint64 count, int width, GString *out);

/* Adds one to the last digit of @text, or returns FALSE if they are all nines. */
gboolean plait_digits_round_up (char *text, gsize len);
