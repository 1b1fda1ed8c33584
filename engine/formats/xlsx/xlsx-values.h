/* How much a workbook holds, and how it spells text. */
#pragma once

#include "engine/base/span.h"

#define PLAIT_XLSX_MAX_ROWS 1048576
#define PLAIT_XLSX_MAX_CHARACTERS 32767

/* Appends plain @text as XML, with _x0007_ for a character that XML cannot carry. */
void plait_xlsx_escape (PlaitSpan text, GString *out);

/* Appends @text with those characters put back. */
void plait_xlsx_unescape (PlaitSpan text, GString *out);
