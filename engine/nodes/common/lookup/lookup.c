#include "engine/nodes/common/lookup/lookup-private.h"

PlaitLookup *
plait_lookup_new (PlaitStage *stage, PlaitLookupMode mode)
{
  PlaitLookup *lookup = g_new0 (PlaitLookup, 1);

  g_mutex_init (&lookup->lock);
  lookup->workspace = plait_stage_request_workspace (stage);
  lookup->mode = mode;
  lookup->marks.claim.budget = lookup->workspace->budget;
  lookup->claim.budget = lookup->workspace->budget;
  lookup->index = plait_row_index_new ();
  lookup->batch_starts = g_array_new (FALSE, FALSE, sizeof (guint));
  lookup->first_repeat = PLAIT_NO_NUMBER;
  return lookup;
}

void
plait_lookup_free (PlaitLookup *lookup)
{
  g_clear_pointer (&lookup->index, plait_row_index_free);
  g_array_unref (lookup->batch_starts);
  g_free (lookup->n_asks);
  g_free (lookup->first_unused);
  plait_claim_set (&lookup->claim, 0);

  g_clear_pointer (&lookup->rows, plait_spool_unref);
  plait_partitions_free (lookup->partitions);
  g_clear_pointer (&lookup->merger, plait_merger_free);
  g_clear_pointer (&lookup->answers, plait_tape_set_free);
  g_clear_pointer (&lookup->large_groups, plait_spill_file_unref);
  g_clear_pointer (&lookup->first_unused_filed, g_hash_table_unref);

  plait_marks_clear (&lookup->marks);
  g_mutex_clear (&lookup->lock);
  g_free (lookup);
}

static gboolean
divide_group (PlaitLookup *lookup, const PlaitRowIndex *index, guint group, GError **error)
{
  PlaitEntry entry = { .number = plait_row_index_get_first (index, group),
                       .key = plait_names_get (index->keys, group) };

  while (entry.number != PLAIT_NO_ROW)
    {
      const PlaitIndexedRow *row = plait_row_index_get_row (index, (guint) entry.number);

      entry.value = (PlaitSpan){ row->text, row->length };
      if (!plait_partitions_add (lookup->partitions, &entry, error))
        return FALSE;
      entry.number = row->next;
    }

  return TRUE;
}

static gboolean
spill (PlaitLookup *lookup, GError **error)
{
  PlaitRowIndex *index = lookup->index;
  g_autoptr (GPtrArray) batches = g_steal_pointer (&index->arena.batches);

  lookup->rows = plait_spool_new (lookup->workspace->budget);
  lookup->partitions = plait_partitions_new (lookup->workspace);
  lookup->answers = plait_tape_set_new (lookup->workspace);
  lookup->large_groups = plait_spill_file_new (lookup->workspace->budget);
  lookup->first_unused_filed = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  for (guint group = 0; group < index->groups->len; group++)
    if (!divide_group (lookup, index, group, error))
      return FALSE;

  /* The spool keeps in memory what the index did, so nothing is written twice at once. */
  g_clear_pointer (&lookup->index, plait_row_index_free);
  plait_claim_set (&lookup->claim, 0);
  for (guint i = 0; batches != NULL && i < batches->len; i++)
    if (!plait_spool_append (lookup->rows, batches->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
add_to_index (PlaitLookup *lookup, PlaitBatch *rows, const PlaitSpan *keys, GError **error)
{
  PlaitRowIndex *index = lookup->index;
  gsize for_each_group = sizeof *lookup->n_asks + sizeof *lookup->first_unused;

  g_array_append_val (lookup->batch_starts, index->rows->len);
  plait_row_index_add (index, rows, keys);
  return plait_claim_try (&lookup->claim, plait_row_index_get_size (index) +
                                              (guint64) index->groups->len * for_each_group) ||
         spill (lookup, error);
}

gboolean
plait_lookup_add (PlaitLookup *lookup, PlaitBatch *rows, const PlaitSpan *keys, GError **error)
{
  guint64 first = lookup->n_rows;

  lookup->n_rows += rows->n_records;
  plait_marks_make_room (&lookup->marks, lookup->n_rows);
  for (guint i = 0; i < rows->n_records; i++)
    if (plait_span_is_absent (keys[i]))
      plait_marks_add (&lookup->marks, first + i, PLAIT_MARK_KEYLESS);

  if (lookup->index != NULL && plait_row_index_has_room (lookup->index, rows))
    return add_to_index (lookup, rows, keys, error);
  if (lookup->index != NULL && !spill (lookup, error))
    return FALSE;

  return plait_partitions_add_keys (lookup->partitions, first, keys, rows->n_records, rows,
                                    error) &&
         plait_spool_append (lookup->rows, rows, error);
}

guint64
plait_lookup_get_n_rows (const PlaitLookup *lookup)
{
  return lookup->n_rows;
}

gboolean
plait_lookup_has_spilled (const PlaitLookup *lookup)
{
  return lookup->index == NULL;
}

gboolean
plait_lookup_ask (PlaitLookup *lookup, const PlaitSpan *keys, guint count, GError **error)
{
  g_return_val_if_fail (plait_lookup_has_spilled (lookup), FALSE);

  guint64 first = lookup->n_asked;

  lookup->n_asked += count;
  return plait_partitions_add_keys (lookup->partitions, first, keys, count, NULL, error);
}

PlaitStep
plait_lookup_resolve (PlaitLookup *lookup, PlaitStage *stage, GError **error)
{
  PlaitStep working = PLAIT_STEP_DONE;

  if (lookup->partitions != NULL)
    working = plait_partitions_work (lookup->partitions, stage, plait_lookup_answer_part, lookup,
                                     error);
  if (working == PLAIT_STEP_DONE)
    plait_lookup_rewind (lookup);
  return working;
}

void
plait_lookup_rewind (PlaitLookup *lookup)
{
  lookup->n_answered = 0;
  lookup->next_group = 0;
  g_clear_pointer (&lookup->n_asks, g_free);
  g_clear_pointer (&lookup->merger, plait_merger_free);

  if (lookup->index != NULL)
    lookup->n_asks = g_new0 (guint8, lookup->index->groups->len);
  else
    lookup->merger = plait_tape_set_merge (lookup->answers);
}

guint64
plait_lookup_get_first_repeat (const PlaitLookup *lookup)
{
  if (lookup->index != NULL && lookup->index->first_repeat != PLAIT_NO_ROW)
    return lookup->index->first_repeat;
  return lookup->first_repeat;
}

PlaitMarks *
plait_lookup_get_marks (PlaitLookup *lookup)
{
  return &lookup->marks;
}

PlaitBatch *
plait_lookup_read_rows (PlaitLookup *lookup, guint64 first, GError **error)
{
  g_return_val_if_fail (first < lookup->n_rows, NULL);

  if (lookup->index == NULL)
    return plait_spool_read (lookup->rows, first, error);

  const guint *starts = &g_array_index (lookup->batch_starts, guint, 0);
  guint low = 0;

  for (guint count = lookup->batch_starts->len; count > 1; count -= count / 2)
    if (starts[low + count / 2] <= first)
      low += count / 2;

  PlaitBatch *batch = lookup->index->arena.batches->pdata[low];
  guint skipped = (guint) first - starts[low];

  return plait_batch_slice (batch, skipped, batch->n_records - skipped);
}
