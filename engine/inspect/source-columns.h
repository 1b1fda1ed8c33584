/* The kinds that a source gives its columns. */
#pragma once

#include "engine/pipeline/node.h"

#define PLAIT_COLUMNS_SETTING "columns"

/* The item of that setting which is about @column; it is absent if there is none. */
PlaitSpan plait_source_find_column (const PlaitNode *source, const char *column);

/* Returns a new reference to a copy of @source that reads its @column as dates in @format. */
PlaitNode *
plait_source_with_date_format (const PlaitNode *source, const char *column, const char *format);
