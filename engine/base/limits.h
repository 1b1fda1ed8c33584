/* The stated limits. Whatever passes one is refused with PLAIT_ERROR_LIMIT. */
#pragma once

#include <glib.h>

#define PLAIT_MAX_DEPTH 512
#define PLAIT_MAX_RECORD_BYTES ((gsize) 1 << 30)
#define PLAIT_MAX_COLUMNS 16384
#define PLAIT_MAX_PIPELINE_BYTES ((gsize) 16 << 20)
#define PLAIT_MAX_NODES 10000
#define PLAIT_MAX_SUB_PIPELINE_DEPTH 32
#define PLAIT_MAX_SUB_PIPELINE_PORTS 256
#define PLAIT_MAX_SUB_PIPELINE_BYTES ((gsize) 64 << 20)
#define PLAIT_MAX_SPLIT_VALUES 10000
#define PLAIT_MAX_INDEXED_ROWS 2000000000
#define PLAIT_MAX_OVERLAPPING_WINDOWS 20000
#define PLAIT_MAX_DIGITS 1000

/* Of a power before it is rounded. Thirty years of daily interest fit. */
#define PLAIT_MAX_POWER_DIGITS 250000
#define PLAIT_MAX_EXPRESSION_DEPTH 256
#define PLAIT_MAX_NESTED_VISITS 10000000

/* What an expression's loops make for one record: these bytes, or that many times its size. */
#define PLAIT_MAX_LOOP_BYTES ((gsize) 128 << 20)
#define PLAIT_MAX_LOOP_GROWTH 16
