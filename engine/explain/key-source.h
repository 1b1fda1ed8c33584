/* The column of a table that a join's key field is read from, and its date format. */
#pragma once

#include "engine/run/stage.h"

/* Returns the source whose column @key reaches the input @side of the join at @stage, if giving it
 * a date format would change just that key; else NULL. @format is set to the one that it has now,
 * or NULL, for the caller to free. */
const PlaitNode *
plait_key_find_source (PlaitStage *stage, guint side, const PlaitPath *key, char **format);
