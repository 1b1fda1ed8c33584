/* Tells whether two normal texts (words.h) are the same but for a few slips of the hand: letters
 * that are added, dropped, changed or swapped. One slip spoils up to four grams, which is most of a
 * short name, so grams alone would miss such pairs. */
#pragma once

#include "engine/base/span.h"

#define PLAIT_MAX_SLIPS 3

/* One less the share of the letters that have slipped; or 0 if the texts differ in any other way. A
 * digit, an ideograph or a very short word never slips. */
float plait_slips_compare (PlaitSpan text, PlaitSpan other);
