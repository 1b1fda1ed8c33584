/* Reads dates as people write them, the same in every locale and time zone. */
#pragma once

#include "engine/base/span.h"

/* A day of the Gregorian calendar, with the time and the offset from UTC that stood beside it. */
typedef struct
{
  int year;
  int month;
  int day;
  int hour;
  int minute;
  int second;
  PlaitSpan fraction; /* The second's decimals, which point into the text that was read. */
  gboolean has_offset;
  int offset; /* In minutes. */
} PlaitDate;

typedef enum
{
  PLAIT_DATE_READ,
  PLAIT_DATE_UNREADABLE,
  PLAIT_DATE_AMBIGUOUS,
  PLAIT_DATE_UNKNOWN_ZONE,
} PlaitDateReading;

/* Reads any spelling that has one reading. Months may be named, in English. */
PlaitDateReading plait_date_read (const char *text, PlaitDate *date);

/* Reads all of @text by a strftime() format. */
PlaitDateReading
plait_date_read_with_format (const char *text, const char *format, PlaitDate *date);

gboolean plait_date_is_valid (const PlaitDate *date);

/* Counts from 1, which is the first day of the year 1. */
long plait_date_get_day_number (const PlaitDate *date);

/* Appends it in ISO 8601 form: the date alone at midnight, unless it has an offset. */
void plait_date_append (const PlaitDate *date, GString *out);
