/* Offers the encodings that a file may be in, each with a sample as it would read. Plait never
 * chooses one by itself. Both add to @answers. */
#pragma once

#include "engine/base/answers.h"
#include "engine/base/span.h"

/* The likeliest few for the line of @text that has the byte @bad, the first that is not UTF-8. */
void plait_offer_encodings (GPtrArray **answers, PlaitSpan text, const char *bad);

/* The forms of Unicode that make sense of the @head of a file. */
void plait_offer_unicode_encodings (GPtrArray **answers, PlaitSpan head);
