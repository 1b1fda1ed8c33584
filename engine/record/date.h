/* Reads dates as people write them, the same in every locale and time zone. */
#pragma once

#include "engine/base/span.h"

/* Which of a day and a month, both in digits and before the year, stood first. */
typedef enum
{
  PLAIT_DATE_ANY_ORDER, /* It was spelled another way, or makes no difference. */
  PLAIT_DATE_DAY_FIRST,
  PLAIT_DATE_MONTH_FIRST,
} PlaitDateOrder;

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

  /* How it was spelled, if it was read without a format. */
  PlaitDateOrder order;
  gboolean is_dotted;
} PlaitDate;

typedef enum
{
  PLAIT_DATE_READ,
  PLAIT_DATE_UNREADABLE,
  PLAIT_DATE_AMBIGUOUS,
  PLAIT_DATE_UNKNOWN_ZONE,
} PlaitDateReading;

/* Reads any spelling that has one reading, and 12.02.2026 as day first. Months may be named, in
 * English. */
PlaitDateReading plait_date_read (const char *text, PlaitDate *date);

/* Whether the plain @text is one date or could be several, or starts as an ISO month or week does.
 */
gboolean plait_text_is_date (PlaitSpan text);

/* Reads all of @text by a strftime() format. */
PlaitDateReading
plait_date_read_with_format (const char *text, const char *format, PlaitDate *date);

gboolean plait_date_is_valid (const PlaitDate *date);

/* Counts from 1, which is the first day of the year 1. */
long plait_date_get_day_number (const PlaitDate *date);

/* Appends it in ISO 8601 form: the date alone at midnight, unless it has an offset. */
void plait_date_append (const PlaitDate *date, GString *out);
