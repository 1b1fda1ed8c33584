/* How a workbook spells its numbers, dates and text. */
#pragma once

#include "engine/base/span.h"

#define PLAIT_XLSX_MAX_ROWS 1048576
#define PLAIT_XLSX_MAX_CHARACTERS 32767

/* How a cell's number format shows its number. */
typedef enum
{
  PLAIT_XLSX_NUMBER,
  PLAIT_XLSX_DATE,
  PLAIT_XLSX_TIME,
  PLAIT_XLSX_DURATION,
} PlaitXlsxStyle;

PlaitXlsxStyle plait_xlsx_style_of_builtin (guint64 id);
PlaitXlsxStyle plait_xlsx_style_of_code (const char *code);

/* Appends the number @text as JSON, the way that a spreadsheet shows it in full: to 15 digits.
 * FALSE if it is no number. */
gboolean plait_xlsx_append_number (const char *text, GString *out);

/* Appends the number @text as plain ISO 8601. FALSE if no date or time can be made of it. */
gboolean
plait_xlsx_append_date (const char *text, PlaitXlsxStyle style, gboolean from_1904, GString *out);

/* Whether a spreadsheet can hold the JSON @number exactly, which then is @value. */
gboolean plait_xlsx_holds_number (PlaitSpan number, double *value);

/* Characters that XML cannot carry are spelled _x000D_. Both append to @out. */
void plait_xlsx_escape (PlaitSpan text, GString *out);
void plait_xlsx_unescape (PlaitSpan text, GString *out);
