/* What every fuzz target defines, and what several of them check. */
#pragma once

#include <stdint.h>

#include "engine/base/span.h"

/* libFuzzer's name. It returns 0, or ends the process. */
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* @value must be one compact JSON value. */
void plait_fuzz_check_value (PlaitSpan value);

/* So must each record of @result, which is from plait_read_bytes(), and the rest must be UTF-8. */
void plait_fuzz_check_reading (const char *result);

/* Whether such a result ends in an error. */
gboolean plait_fuzz_has_failed (const char *result);
