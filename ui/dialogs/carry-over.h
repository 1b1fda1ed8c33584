/* Keeps the fields that a node compares when a dialog changes how it compares them. They move from
 * the settings flagged PLAIT_SETTING_COMPARED that applied, to those that apply now. */
#pragma once

#include "engine/inspect/fields.h"
#include "engine/pipeline/node.h"

/* The first such setting of @node that applies, or NULL. It leads those of other inputs. */
const PlaitSetting *plait_node_find_compared (const PlaitNode *node);

/* Returns a new reference to a copy of @node with the JSON text @choice as its setting @name.
 * @fields are those of the setting that leads in @node, or NULL if they are not known. */
PlaitNode *plait_node_with_choice_carried (const PlaitNode *node,
                                           const char *name,
                                           PlaitSpan choice,
                                           const PlaitFields *fields);
