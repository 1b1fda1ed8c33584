/* Reads a number as people write it in a table: 1,234.50 or 1.234,50 or 1 234,50. */
#pragma once

#include "engine/base/span.h"

/* Appends it as a JSON number with its digits kept, or returns FALSE and leaves @out as it was.
 * @decimal_mark is '.' or ','. The other of the two, a space or an apostrophe may part thousands,
 * but only where thousands are, so that 1,5 is never read as 15. */
gboolean plait_spelled_number_append (PlaitSpan text, char decimal_mark, GString *out);

/* Whether @text is a number with either decimal mark. */
gboolean plait_is_spelled_number (PlaitSpan text);
