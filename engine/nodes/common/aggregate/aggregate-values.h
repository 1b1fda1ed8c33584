/* The values that a batch's records give to a node's aggregates. */
#pragma once

#include "engine/nodes/common/aggregate/tally.h"
#include "engine/nodes/common/keyed-input.h"

typedef struct
{
  /* Record by record, one for each aggregate. It is absent where the record is left out, and empty
   * where the whole record is the value. Otherwise it is JSON, but plain digits for a sum, mean or
   * median, and the inside of a text for a join. */
  PlaitSpanList *values;
  guint8 *classes;

  GError **errors; /* For each record, why it fails, or NULL. */
  guint n_records;
} PlaitAggregateValues;

/* For any thread. Returns NULL if a record must wait for its turn. */
PlaitAggregateValues *plait_aggregate_values_prepare (const PlaitAggregates *aggregates,
                                                      const PlaitBatch *batch);
void plait_aggregate_values_free (PlaitAggregateValues *values);

/* Call for each batch in turn, with what was prepared of it. It finishes *@values, which the caller
 * still owns, and returns them. */
const PlaitAggregateValues *plait_aggregate_values_settle (PlaitAggregateValues **values,
                                                           PlaitAggregates *aggregates,
                                                           const PlaitBatch *batch);

/* Cites and fails each record of @keyed that has an error, and makes its key absent. */
void plait_aggregate_values_fail (const PlaitAggregateValues *values,
                                  const PlaitKeyedBatch *keyed,
                                  PlaitOutput *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitAggregateValues, plait_aggregate_values_free)
