/* Reads all of input 0, and gives its records to a node in order, partition by partition. A
 * partition is the records that have the same key; blanks agree with each other. Records that tie
 * keep their order, and one whose value could be two numbers fails. It spills past the budget, and
 * does its heavy work in jobs. */
#pragma once

#include "engine/run/stage.h"

extern const PlaitSetting plait_order_field_settings[];

/* The fields of a declaration of an order, to which a type adds its name and flags. */
#define PLAIT_ORDER_SETTING                                                                        \
  .kind = PLAIT_SETTING_LIST, .label = N_ ("Sort by"),                                             \
  .help = N_ ("Each field settles the ties of those before it."),                                  \
  .items = plait_order_field_settings

typedef struct _PlaitSortedInput PlaitSortedInput;

/* Walks some whole partitions. They come in the order of their keys' encodings, which is the same
 * in every run, but means nothing to a user. */
typedef struct
{
  PlaitSpan record; /* Valid until the cursor moves. */
  guint64 position; /* In its partition, from 0. */
  GString *carried; /* What the node keeps from record to record. Empty at position 0. */

  /*< private >*/
  const PlaitSortedInput *input;
  guint64 next;
  guint64 end;
  guint64 next_position;
  GString *partition; /* The key of the present one. */
} PlaitSortedCursor;

/* Runs on any thread, so it only reads @state. It moves @cursor for as long as that goes, and is
 * called again if the cursor stopped only because @output was full. That can be in the middle of a
 * partition, so a running total belongs in the cursor's @carried, never in a local variable. */
typedef void (*PlaitSortedFunc) (gconstpointer state,
                                 PlaitSortedCursor *cursor,
                                 PlaitOutput *output);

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

/* Goes to the next record and cites it, so the caller has only to add, drop or fail it. Returns
 * FALSE if there is none, or @output is full. */
gboolean plait_sorted_cursor_next (PlaitSortedCursor *cursor, PlaitOutput *output);
