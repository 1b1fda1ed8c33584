/* Reads bytes with a reader, outside any run. */
#pragma once

#include "engine/base/span.h"

/* Returns, for the caller to free, the records as JSON Lines. After them come "failed: " and the
 * message of each failed record, "warning: " and each warning, and "error: " and any error.
 * @settings are a source's, as JSON in which ' stands for ".
 * With @rand, the bytes come down a pipe a few at a time. */
char *plait_read_bytes (PlaitSpan bytes, const char *settings, GRand *rand);
