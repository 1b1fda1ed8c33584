/* The stated limits. Whatever passes one is refused with PLAIT_ERROR_LIMIT. */
#pragma once

#include <glib.h>

#define PLAIT_MAX_DEPTH 512
#define PLAIT_MAX_RECORD_BYTES ((gsize) 1 << 30)
#define PLAIT_MAX_COLUMNS 16384
#define PLAIT_MAX_PIPELINE_BYTES ((gsize) 16 << 20)
#define PLAIT_MAX_NODES 10000
#define PLAIT_MAX_SPLIT_VALUES 10000
#define PLAIT_MAX_INDEXED_ROWS 2000000000
#define PLAIT_MAX_DIGITS 1000
#define PLAIT_MAX_EXPRESSION_DEPTH 256
#define PLAIT_MAX_NESTED_VISITS 10000000
