/* Suggests keys when "plait-cli merge" is given none. */
#pragma once

#include "engine/pipeline/pipeline.h"

/* Prints the flags that would give the join @id a good key. It prints nothing if a preview cannot
 * read the files, or finds no key. */
void plait_key_hint_say (PlaitPipeline *pipeline, const char *id);
