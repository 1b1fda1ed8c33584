/* Reads and edits the setting "pairs" as it is written. A pair is two JSON arrays of values. */
#pragma once

#include "engine/pipeline/node.h"

typedef enum
{
  PLAIT_UNDECIDED,
  PLAIT_ACCEPTED,
  PLAIT_REJECTED,
} PlaitVerdict;

/* Returns the plain text of each of @values, so that escapes and quotes make no difference. The
 * caller frees it. */
GString *plait_values_dup_spelling (PlaitSpan values);

/* Returns a copy of the JSON @list, for the caller to free, with one @verdict on a pair in place of
 * any that it had. It is empty if no decision is left. */
GString *
plait_decision_list_dup_with (PlaitSpan list, PlaitSpan a, PlaitSpan b, PlaitVerdict verdict);

/* The same, on a copy of @node. Returns a new reference. */
PlaitNode *
plait_node_with_verdict (const PlaitNode *node, const char *a, const char *b, PlaitVerdict verdict);

/* Returns a table of the verdicts of @node, for the caller to unref. */
GHashTable *plait_verdicts_new (const PlaitNode *node);
PlaitVerdict plait_verdicts_get (GHashTable *verdicts, const char *a, const char *b);
