/* What the files of validate share. */
#pragma once

#include "engine/run/stage.h"
#include "engine/schema/schema.h"

extern const PlaitBehaviour plait_validate_behaviour;

/* The schema that the node names. It is absent if it names none, or one that @pipeline lacks. */
PlaitSpan plait_validate_find_schema (const PlaitConfig *config, const PlaitPipeline *pipeline);

/* A @remark on that schema, with the schema's name and the place in it. The caller frees it. */
char *plait_validate_word_remark (const PlaitConfig *config, const PlaitSchemaRemark *remark);
