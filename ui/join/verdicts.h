/* A person's verdicts on pairs, as edits to a join's settings. */
#pragma once

#include "engine/nodes/common/decision-list.h"

typedef struct
{
  const char *a;
  const char *b;
  PlaitVerdict verdict;
} PlaitPairVerdict;

/* A PlaitNodeEdit that takes a PlaitPairVerdict. */
PlaitNode *plait_node_with_pair_verdict (const PlaitNode *node, gconstpointer pair);

/* Returns the other settings of @node, as an object for the caller to free. */
GString *plait_node_dup_all_but_decisions (const PlaitNode *node);
