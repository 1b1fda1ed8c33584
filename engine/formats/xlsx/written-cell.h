/* What a JSON value becomes in a workbook that is written. */
#pragma once

#include "engine/record/column-type.h"

typedef enum
{
  PLAIT_WRITTEN_TEXT,
  PLAIT_WRITTEN_DATE_AS_TEXT, /* An ISO date or time that a spreadsheet cannot hold exactly. */
  PLAIT_WRITTEN_BOOLEAN,
  PLAIT_WRITTEN_NUMBER,
  PLAIT_WRITTEN_SCIENTIFIC, /* A number that has an exponent, or more decimals than can be shown. */
  PLAIT_WRITTEN_DAY,
  PLAIT_WRITTEN_DAY_AND_TIME,
  PLAIT_WRITTEN_TIME,
  PLAIT_WRITTEN_DURATION,
  PLAIT_N_WRITTEN_KINDS,
} PlaitWrittenKind;

/* How finely a time is spelled. */
typedef enum
{
  PLAIT_CLOCK_MINUTES,
  PLAIT_CLOCK_SECONDS,
  PLAIT_CLOCK_MILLISECONDS,
} PlaitClockUnit;

typedef struct
{
  PlaitWrittenKind kind;
  PlaitSpan text; /* The value's plain text. */

  /* Of a number. */
  guint n_whole_digits;
  guint n_decimals;
  char decimal_mark; /* 0 if it has none. */

  /* Of a date or time. */
  gint64 milliseconds; /* From day 0 of the 1900 date system. */
  PlaitClockUnit unit;
} PlaitWrittenCell;

/* What a column's texts may be taken for. */
typedef struct
{
  PlaitColumnType type;
  gboolean reads_numbers;
  gboolean reads_dates;
} PlaitTextReading;

/* @value is not blank. The cell's text points into it, or into @scratch, which it overwrites. */
PlaitWrittenCell
plait_written_cell_read (PlaitSpan value, const PlaitTextReading *reading, GString *scratch);

/* Appends the element of the cell at @column and @row, which are spelled as in a reference. */
void plait_written_cell_append (const PlaitWrittenCell *cell,
                                PlaitSpan column,
                                PlaitSpan row,
                                guint style,
                                GString *out);
