/* The fields that reach one step of a node: an item of a list that is PLAIT_SETTING_IN_TURN. */
#pragma once

#include "engine/inspect/fields.h"
#include "engine/preview/preview.h"

/* Returns a new reference to @node with just its first @n_steps of @list, which passes over the
 * records that fail. */
PlaitNode *
plait_node_with_first_steps (const PlaitNode *node, const PlaitSetting *list, guint n_steps);

/* Blocks while @node takes the place of its namesake in @preview, on the first records of its
 * inputs, whose results should be ready. Returns the fields of what it gives, for the caller to
 * unref; or NULL if it cannot run. */
PlaitFields *
plait_fields_try_node (PlaitPreview *preview, PlaitNode *node, GCancellable *cancellable);
