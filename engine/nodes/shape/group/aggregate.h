/* One aggregate's running result in each group. Groups are numbered from 0. */
#pragma once

#include "engine/base/span.h"

/* In the order of an aggregate's "op" choices. */
typedef enum
{
  PLAIT_AGGREGATE_COUNT,
  PLAIT_AGGREGATE_COUNT_DISTINCT,
  PLAIT_AGGREGATE_SUM,
  PLAIT_AGGREGATE_MEAN,
  PLAIT_AGGREGATE_MIN,
  PLAIT_AGGREGATE_MAX,
  PLAIT_AGGREGATE_FIRST,
  PLAIT_AGGREGATE_LAST,
  PLAIT_AGGREGATE_COLLECT,
} PlaitAggregateOp;

typedef struct _PlaitAggregate PlaitAggregate;

PlaitAggregate *plait_aggregate_new (PlaitAggregateOp op);
void plait_aggregate_free (PlaitAggregate *aggregate);

/* Whether @value can be added. Any thread may ask. @scratch is overwritten. */
gboolean plait_aggregate_check (const PlaitAggregate *aggregate,
                                PlaitSpan value,
                                GString *scratch,
                                GError **error);

/* Says that @group will soon be added to, which among many groups hides the wait for memory. */
void plait_aggregate_prefetch (const PlaitAggregate *aggregate, guint group);

/* Adds a JSON @value that passed the check. Fails only if the result outgrows a record. */
gboolean
plait_aggregate_add (PlaitAggregate *aggregate, guint group, PlaitSpan value, GError **error);

/* The same for a count or a collection of whole records, where even a blank one counts. */
gboolean plait_aggregate_add_record (PlaitAggregate *aggregate,
                                     guint group,
                                     PlaitSpan record,
                                     GError **error);

/* Appends the group's result as JSON. It can be taken once. */
void plait_aggregate_take_result (PlaitAggregate *aggregate, guint group, GString *out);
