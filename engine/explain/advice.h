/* Takes an explanation's advice. Each "with" function returns a new reference to a changed copy of
 * the join @node. */
#pragma once

#include "engine/explain/explanation.h"

PlaitNode *plait_node_with_further_rules (const PlaitNode *node, PlaitKeyRules further);
PlaitNode *plait_node_with_suggestion (const PlaitNode *node, const PlaitSuggestion *suggestion);

/* Returns what @fix sets in @pipeline for the join @id, for the caller to free: an object that has,
 * under the id of each node to change, an object as for plait_node_with_settings(). */
char *plait_fix_dup_changes (const PlaitFix *fix, const PlaitPipeline *pipeline, const char *id);

/* Whether @node, of any type, is a join on equal keys that has been given none. */
gboolean plait_node_lacks_keys (const PlaitNode *node);

/* The first suggestion, if it is sound and no other comes near it; or NULL. */
const PlaitSuggestion *plait_explanation_get_clear_suggestion (const PlaitExplanation *explanation);

/* Whether the join @node matches on just these keys already. */
gboolean plait_node_follows_suggestion (const PlaitNode *node, const PlaitSuggestion *suggestion);

/* Has it match the text of its keys by similarity. */
PlaitNode *plait_node_with_similar_match (const PlaitNode *node);

/* Gives it a threshold of so many @hundredths, or for PLAIT_NO_THRESHOLD leaves that to the data.
 */
PlaitNode *plait_node_with_threshold (const PlaitNode *node, int hundredths);
