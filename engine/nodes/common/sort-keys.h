/* Makes the keys by which records are sorted: partition by partition, and within each in an order.
 * A partition is the records that have the same key; blanks agree with each other. */
#pragma once

#include "engine/nodes/common/keyed-input.h"

extern const PlaitSetting plait_order_field_settings[];

/* The fields of a declaration of an order, to which a type adds its name and flags. */
#define PLAIT_ORDER_SETTING                                                                        \
  .kind = PLAIT_SETTING_LIST, .label = N_ ("Sort by"),                                             \
  .help = N_ ("Each field settles the ties of those before it."),                                  \
  .items = plait_order_field_settings

typedef struct _PlaitSortKeys PlaitSortKeys;

/* Call from start. @order names a PLAIT_ORDER_SETTING. The key of @partitions, which must outlive
 * the result, makes the partitions; with NULL there are none. */
PlaitSortKeys *
plait_sort_keys_new (PlaitStage *stage, const PlaitKeyedInput *partitions, const char *order);
void plait_sort_keys_free (PlaitSortKeys *keys);

/* For an order that users cannot see, and so could not find wrong: dates in any spelling go by
 * time, and one that could be two dates is in doubt. Call it from start. */
void plait_sort_keys_read_dates (PlaitSortKeys *keys);

/* Call once input 0 has been awaited, and before any key is made. */
void plait_sort_keys_fit (PlaitSortKeys *keys, PlaitStage *stage);

/* For any thread: returns one for each record, for the caller to free. It is absent where a value
 * is in doubt, as one is that could be two numbers. */
PlaitSpanList *plait_sort_keys_make (const PlaitSortKeys *keys, const PlaitBatch *batch);

/* Fails a @record whose key was absent. */
void plait_sort_keys_fail (const PlaitSortKeys *keys, PlaitSpan record, PlaitOutput *output);

/* Call once an input that had records has ended. It warns of each field that none had. */
void plait_sort_keys_warn (const PlaitSortKeys *keys, PlaitStage *stage);

/* Where there are partitions, a key is its partition's, the order's, and the length of the first.
 */
static inline PlaitSpan
plait_sort_key_get_partition (PlaitSpan key)
{
  guint32 length;

  memcpy (&length, plait_span_end (key) - sizeof length, sizeof length);
  return (PlaitSpan){ key.data, length };
}
