/* What group's declaration and its work share. */
#pragma once

#include "engine/run/stage.h"

/* The output's fields: the keys' last names, then the aggregates'. The caller frees the list. */
GStrv plait_group_dup_field_names (const PlaitConfig *config);

extern const PlaitBehaviour plait_group_behaviour;
