/* Reads all of input 0, and gives its records to a node in order, partition by partition. A
 * partition is the records that have the same key; blanks agree with each other. Records that tie
 * keep their order, and one whose value could be two numbers fails. It spills past the budget, and
 * does its heavy work in jobs. */
#pragma once

#include "engine/nodes/common/sort-keys.h"
#include "engine/nodes/common/sorted-walk.h"

typedef struct _PlaitSortedInput PlaitSortedInput;

/* Call from start. @by and @order are the static names of a PLAIT_GROUP_BY_SETTING and a
 * PLAIT_ORDER_SETTING. If @by is NULL, each record is a partition of its own. */
PlaitSortedInput *plait_sorted_input_new (PlaitStage *stage,
                                          const char *by,
                                          const char *order,
                                          PlaitSortedFunc func,
                                          gconstpointer state);
void plait_sorted_input_free (PlaitSortedInput *input);

/* The node's whole step. It fails for a key that no record had, and warns of such a field in the
 * order. */
PlaitStep plait_sorted_input_step (PlaitSortedInput *input, PlaitStage *stage, GError **error);
