/* Reads the parts of an ISO 8601 date or time. Each function moves @text past what it reads, and
 * may move it if it fails. They are lenient, and say enough of the spelling for a caller to be
 * strict. */
#pragma once

#include "engine/base/span.h"

/* It starts as zeros. */
typedef struct
{
  GDate day;
  int hours; /* They may pass 23. */
  int minutes;
  int seconds; /* They may be 60. */
  gboolean has_seconds;
  PlaitSpan fraction;   /* With its point or comma, or empty. */
  gboolean lacks_marks; /* As 20260403 and 0800 do. */
} PlaitIsoTime;

/* Takes any one of @marks. It does not move if it fails. */
static inline gboolean
plait_iso_take_mark (PlaitSpan *text, const char *marks)
{
  if (text->len == 0 || text->data[0] == '\0' || strchr (marks, text->data[0]) == NULL)
    return FALSE;

  *text = (PlaitSpan){ text->data + 1, text->len - 1 };
  return TRUE;
}

gboolean plait_iso_take_day (PlaitSpan *text, PlaitIsoTime *time);

/* The hours have two digits, or up to @max_hour_digits before a colon. */
gboolean plait_iso_take_clock (PlaitSpan *text, gsize max_hour_digits, PlaitIsoTime *time);

/* Returns a point or comma and any digits after it, or an empty span. */
PlaitSpan plait_iso_take_fraction (PlaitSpan *text);

/* Z, +02, +0200 or +02:00. */
gboolean plait_iso_take_offset (PlaitSpan *text, int *minutes);
