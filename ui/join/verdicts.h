/* What a person has decided of pairs, as a join's settings hold it. A pair is two JSON arrays. */
#pragma once

#include "engine/pipeline/node.h"

typedef enum
{
  PLAIT_UNDECIDED,
  PLAIT_ACCEPTED,
  PLAIT_REJECTED,
} PlaitVerdict;

typedef struct
{
  const char *a;
  const char *b;
  PlaitVerdict verdict;
} PlaitRuling;

/* A PlaitNodeEdit that takes a PlaitRuling. */
PlaitNode *plait_node_with_ruling (const PlaitNode *node, gconstpointer ruling);

/* Returns a table of the decisions of @node, for the caller to unref. */
GHashTable *plait_verdicts_new (const PlaitNode *node);
PlaitVerdict plait_verdicts_get (GHashTable *verdicts, const char *a, const char *b);

/* Returns the other settings of @node, as an object for the caller to free. */
GString *plait_node_dup_all_but_decisions (const PlaitNode *node);
