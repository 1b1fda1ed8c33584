/* Turns the serial numbers in which workbooks count days into ISO 8601, and back. A function that
 * appends to @out may return FALSE instead, and leave it as it was. */
#pragma once

#include "engine/formats/workbook/number-format.h"
#include "engine/record/iso-time.h"

/* A spreadsheet shows no finer a time, and below it a serial holds only rounding errors. */
#define PLAIT_MS_PER_DAY 86400000

/* The serial number of @day, counted from 1900. */
gint64 plait_serial_of_day (const GDate *day);

/* The clock of @time, in milliseconds. */
gint64 plait_serial_count_milliseconds (const PlaitIsoTime *time);

/* A count of days from the start of 1900 or of 1904, as plain ISO 8601 to the millisecond. */
gboolean
plait_cell_append_serial (PlaitSpan text, PlaitShownAs shown_as, gboolean from_1904, GString *out);

/* The same for an ISO 8601 date, time or duration of any precision, such as PT1H30M. */
gboolean plait_cell_append_iso (PlaitSpan text, PlaitShownAs shown_as, GString *out);
