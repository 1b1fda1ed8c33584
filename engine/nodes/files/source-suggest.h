/* What a source's own data suggests for its settings. These are PlaitSuggestFuncs. */
#pragma once

#include "engine/pipeline/setting.h"

GStrv plait_source_suggest_arrays (const PlaitConfig *config, const char *file);
GStrv plait_source_suggest_sheets (const PlaitConfig *config, const char *file);
