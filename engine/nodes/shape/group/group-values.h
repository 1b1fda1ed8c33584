/* The values that a batch's records give to group's aggregates, worked out on any thread. */
#pragma once

#include "engine/base/span-list.h"
#include "engine/nodes/shape/group/group-table.h"

typedef struct
{
  /* Record by record, one for each aggregate. A value that is summed is a plain number. */
  PlaitSpanList *values;
  guint8 *classes;

  GError **errors; /* For each record, why it fails, or NULL. */
  guint n_records;
} PlaitGroupValues;

/* Returns NULL if a record was put off, which only happens unless @is_in_turn. */
PlaitGroupValues *
plait_group_values_new (const PlaitGroupPlan *plan, const PlaitBatch *batch, gboolean is_in_turn);
void plait_group_values_free (PlaitGroupValues *values);

/* Call for each batch in turn. Fails the records that bring a word to a min or max which has had a
 * number, in whatever group, since groups on disk cannot be asked. @met has the classes that each
 * aggregate has had so far. */
void
plait_group_values_fail_words (PlaitGroupValues *values, const PlaitGroupPlan *plan, guint8 *met);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitGroupValues, plait_group_values_free)
