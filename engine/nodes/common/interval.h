/* An amount or a length of time, as a setting spells it: "0.05", "90s" or "3 days". */
#pragma once

#include <glib.h>

#define PLAIT_SECONDS_PER_WEEK 604800

typedef struct
{
  char *digits; /* A decimal number, in seconds if it has a unit; NULL for none. */
  long unit;    /* In seconds, or 0. */
} PlaitInterval;

/* Any other @text, or NULL, gives no digits. The caller frees them. */
PlaitInterval plait_interval_parse (const char *text);
