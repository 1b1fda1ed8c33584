/* The names that spreadsheets allow for a sheet. All of them are UTF-8. */
#pragma once

#include "engine/base/span.h"

/* Why @name cannot be one, as a static, translated sentence; NULL if it can. */
const char *plait_sheet_name_find_fault (const char *name);

/* Returns a name, for the caller to free, that has @value between @before and @after. The value is
 * shortened to fit, and has _ for what is not allowed. The rest must allow a value of one letter.
 */
char *plait_sheet_name_make (const char *before, PlaitSpan value, const char *after);

/* The length of plain @text as a spreadsheet counts it, which is in units of UTF-16. */
gsize plait_sheet_count_characters (PlaitSpan text);
