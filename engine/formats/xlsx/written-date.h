/* ISO 8601 dates and times, as the serial numbers that a workbook holds. */
#pragma once

#include "engine/formats/xlsx/written-cell.h"

/* Makes @cell a date or time if its text is one. With @reads_durations, the hours may pass 23. */
void plait_written_date_read (PlaitWrittenCell *cell, gboolean reads_durations);

/* Appends the serial number of such a cell. */
void plait_written_date_append (const PlaitWrittenCell *cell, GString *out);
