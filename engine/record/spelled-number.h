/* Reads a number as people write it in a table: 1,234.50 or 1.234,50 or 1 234,50. */
#pragma once

#include "engine/record/column-type.h"

typedef enum
{
  PLAIT_SPELLS_NO_NUMBER,
  PLAIT_SPELLS_ONE_NUMBER,
  PLAIT_SPELLS_TWO_NUMBERS, /* As 1.200 may. Only a decimal mark can settle it. */
} PlaitNumberSpelling;

/* Appends it as a JSON number with its digits kept, or returns FALSE and leaves @out as it was.
 * @decimal_mark is '.' or ','. The other of the two, a space or an apostrophe may part thousands,
 * but only where thousands are, so that 1,5 is never read as 15. */
gboolean plait_spelled_number_append (PlaitSpan text, char decimal_mark, GString *out);

/* Reads the plain @text of a column of @type. With one number, it is appended as above.
 *
 * Declared text is no number, and a chosen decimal mark decides. Otherwise either mark will do.
 * Where both do, 1.200 has decimals except in a file separated by semicolons, and 1,200 has none in
 * a file separated by commas. The rest could be two numbers. */
PlaitNumberSpelling
plait_spelled_number_read (PlaitSpan text, const PlaitColumnType *type, GString *out);

/* The same, but it also takes a currency sign on either side, and (4.50) or 4.50- as negative. */
PlaitNumberSpelling
plait_spelled_amount_read (PlaitSpan text, const PlaitColumnType *type, GString *out);

/* Whether @text is a number with either decimal mark. */
gboolean plait_is_spelled_number (PlaitSpan text);
