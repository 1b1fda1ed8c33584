/* What to tell someone who has asked to merge two files and named no key. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* Says which flags would give the join @id a good key. It says nothing if the files cannot be read
 * without acting, or suggest none. */
void plait_key_hint_say (PlaitPipeline *pipeline, const char *id);
