/* Knows, by their first bytes, the files that people mistake for data that Plait reads. */
#pragma once

#include "engine/formats/read-options.h"

/* No signature is longer. */
#define PLAIT_SIGNATURE_BYTES 16

/* If a file that starts with @head cannot be what @options say, returns static, translated
 * sentences on what it is and what to do. Otherwise NULL. */
const char *plait_signature_object (PlaitSpan head, const PlaitReadOptions *options);
