/* How the functions on dates read their arguments and give their results. Private to this folder.
 */
#pragma once

#include "engine/expr/function.h"
#include "engine/record/date.h"

/* For a call whose first argument is read as a date without a format, and for one whose first two
 * are. */
gboolean plait_prepare_date (PlaitTerm *term, PlaitExpression *expression, GError **error);
gboolean plait_prepare_two_dates (PlaitTerm *term, PlaitExpression *expression, GError **error);

/* An argument without the space around it, as a C string. One that holds a NUL is empty. */
const char *plait_call_get_string (const PlaitCall *call, guint index);

/* Reads such an argument. Only the second also takes a column that is declared to be text. */
gboolean plait_call_get_date (const PlaitCall *call, guint index, PlaitDate *date);
gboolean plait_call_read_as_date (const PlaitCall *call, guint index, PlaitDate *date);

/* Fails for a @date that is not valid, as one past the year 9999 is not. */
PlaitSpan plait_call_make_date (const PlaitCall *call, const PlaitDate *date);
