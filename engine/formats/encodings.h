/* Offers the encodings that a file may be in, each with a sample as it would read. Plait never
 * chooses one by itself. Both add to @answers. */
#pragma once

#include "engine/base/answers.h"
#include "engine/base/span.h"

/* The likeliest few for @text, whose first byte that is not UTF-8 is @bad. Their samples are of a
 * line that tells them apart, if there is one. */
void plait_offer_encodings (GPtrArray **answers, PlaitSpan text, const char *bad);

/* The forms of Unicode that make sense of the @head of a file. */
void plait_offer_unicode_encodings (GPtrArray **answers, PlaitSpan head);

/* The start of @bytes in their likeliest encoding, for the caller to free. It is only for show.
 * NULL if they are UTF-8, or no text at all. */
char *plait_guess_text (PlaitSpan bytes);
