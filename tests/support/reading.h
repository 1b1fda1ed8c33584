/* Reads bytes with a reader, outside any run. */
#pragma once

#include "engine/formats/read-options.h"

/* A source's defaults for @format. */
PlaitReadOptions plait_read_defaults (PlaitFormat format);

/* Returns, for the caller to free, the records as JSON Lines. After them come "failed: " and the
 * message of each failed record, "warning: " and each warning, and "error: " and any error.
 * It takes over what @options holds. With @rand, the bytes come down a pipe a few at a time. */
char *plait_read_bytes (PlaitSpan bytes, PlaitReadOptions *options, GRand *rand);
