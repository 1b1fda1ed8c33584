/* The first date that showed whether one argument of one call puts the day or the month first.
 * Later dates may not go against it. Private to this folder. */
#pragma once

#include "engine/record/date.h"

/* It starts as zeros. Dotted dates have a custom of their own, so they are judged apart. */
typedef struct
{
  /*< private >*/
  char *examples[2][2]; /* Atomic, and set once: by whether it is dotted, and is month first. */
} PlaitDatePrecedent;

void plait_date_precedent_clear (PlaitDatePrecedent *precedent);

/* Checks a @date that was read from @text, on any thread. Only a record whose turn it is may set
 * the precedent: any other that would do so gets G_IO_ERROR_WOULD_BLOCK. */
gboolean plait_date_precedent_check (PlaitDatePrecedent *precedent,
                                     const PlaitDate *date,
                                     PlaitSpan text,
                                     gboolean is_in_turn,
                                     GError **error);
