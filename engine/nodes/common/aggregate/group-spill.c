#include "engine/nodes/common/aggregate/group-spill.h"

#include "engine/nodes/common/aggregate/median.h"
#include "engine/record/order.h"
#include "engine/run/partitions.h"
#include "engine/run/steps.h"
#include "engine/store/tape-set.h"

struct _PlaitGroupSpill
{
  const PlaitWorkspace *workspace;
  const PlaitGroupPlan *plan;
  gboolean is_traced;
  guint phase;

  PlaitPartitions *distinct;
  PlaitMedians *medians; /* NULL unless some are waiting. */

  GMutex lock; /* For the next two, while last pieces are added. */
  PlaitPartitions *pieces;
  GString *last_piece;

  /* A key here is a rank, if any. A value is an entry whose key lists bundles, and then a record.
   */
  PlaitTapeSet *records;
  PlaitMerger *merger;
};

PlaitGroupSpill *
plait_group_spill_new (const PlaitWorkspace *workspace,
                       const PlaitGroupPlan *plan,
                       gboolean is_traced)
{
  PlaitGroupSpill *spill = g_new0 (PlaitGroupSpill, 1);

  g_mutex_init (&spill->lock);
  spill->workspace = workspace;
  spill->plan = plan;
  spill->is_traced = is_traced;
  spill->distinct = plait_partitions_new (workspace);
  spill->pieces = plait_partitions_new (workspace);
  spill->last_piece = g_string_new (NULL);
  spill->records = plait_tape_set_new (workspace);
  return spill;
}

void
plait_group_spill_free (PlaitGroupSpill *spill)
{
  plait_partitions_free (spill->distinct);
  g_clear_pointer (&spill->medians, plait_medians_free);
  plait_partitions_free (spill->pieces);
  g_string_free (spill->last_piece, TRUE);
  g_clear_pointer (&spill->merger, plait_merger_free);
  plait_tape_set_free (spill->records);
  g_mutex_clear (&spill->lock);
  g_free (spill);
}

gboolean
plait_group_spill_add (gpointer spill, PlaitPieceKind kind, const PlaitEntry *piece, GError **error)
{
  PlaitGroupSpill *self = spill;

  if (kind != PLAIT_PIECE_MEDIAN)
    return plait_partitions_add (kind == PLAIT_PIECE_GROUP ? self->pieces : self->distinct, piece,
                                 error);

  if (self->medians == NULL)
    self->medians = plait_medians_new (self->workspace);
  return plait_medians_add (self->medians, piece, error);
}

static gboolean
add_result (gpointer state, const PlaitEntry *result, GError **error)
{
  PlaitGroupSpill *spill = state;
  PlaitEntry piece = plait_piece_of_result (result, spill->last_piece);

  return plait_partitions_add (spill->pieces, &piece, error);
}

static gboolean
find_medians (gpointer state, GError **error)
{
  PlaitGroupSpill *spill = state;
  gboolean is_done = plait_medians_finish (spill->medians, add_result, spill, error);

  g_clear_pointer (&spill->medians, plait_medians_free);
  return is_done;
}

/* Each of @owners is a group's key and a slot. */
static gboolean
save_counts (PlaitGroupSpill *spill, const PlaitNames *owners, const GArray *counts, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spill->lock);

  for (guint i = 0; i < counts->len; i++)
    if (!add_result (
            spill,
            &(PlaitEntry){ g_array_index (counts, guint, i), .key = plait_names_get (owners, i) },
            error))
      return FALSE;
  return TRUE;
}

static PlaitPartOutcome
count_values (gpointer state, const PlaitTape *part, GError **error)
{
  PlaitGroupSpill *spill = state;
  g_auto (PlaitTapeReader) reader = { .tape = part };
  g_autoptr (PlaitNames) values = plait_names_new ();
  g_autoptr (PlaitNames) owners = plait_names_new ();
  g_autoptr (GArray) counts = g_array_new (FALSE, TRUE, sizeof (guint));
  PlaitEntry entry;

  while (plait_tape_read (&reader, &entry))
    {
      guint n_values = plait_names_get_count (values);

      if (plait_names_add (values, entry.key) < n_values)
        continue;
      if (n_values > 0 &&
          plait_names_get_size (values) + plait_names_get_size (owners) > spill->workspace->share)
        return PLAIT_PART_TOO_LARGE;

      guint owner = plait_names_add (owners, (PlaitSpan){ entry.key.data, (gsize) entry.number });

      if (owner == counts->len)
        g_array_set_size (counts, owner + 1);
      g_array_index (counts, guint, owner)++;
    }

  if (!plait_tape_reader_check (&reader, error) || !save_counts (spill, owners, counts, error))
    return PLAIT_PART_FAILED;
  return PLAIT_PART_DONE;
}

static void
note_bundle (GPtrArray *bundles, guint group, guint64 bundle)
{
  if (group == bundles->len)
    g_ptr_array_add (bundles, g_byte_array_new ());
  g_byte_array_append (bundles->pdata[group], (const guint8 *) &bundle, sizeof bundle);
}

static PlaitSpan
get_rank (const PlaitGroupTable *table, guint group)
{
  return (PlaitSpan){ plait_names_get (table->keys, group).data,
                      table->plan->is_ranked ? PLAIT_RANK_BYTES : 0 };
}

/* Returns the groups' numbers by rank, for the caller to free, or NULL if they have no ranks. */
static gsize *
sort_by_rank (const PlaitGroupTable *table)
{
  guint count = table->plan->is_ranked ? plait_group_table_get_count (table) : 0;
  g_autofree PlaitSpan *ranks = g_new (PlaitSpan, count);

  for (guint i = 0; i < count; i++)
    ranks[i] = get_rank (table, i);
  return plait_order_sort_keys (ranks, count, NULL);
}

/* Pieces came table by table, so the groups were opened in the order of their serials. */
static gboolean
write_records (PlaitGroupSpill *spill,
               PlaitGroupTable *table,
               const GPtrArray *bundles,
               GError **error)
{
  g_autoptr (PlaitTape) tape = plait_tape_set_begin (spill->records);
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autofree gsize *order = sort_by_rank (table);

  for (guint i = 0; i < plait_group_table_get_count (table); i++)
    {
      guint group = order != NULL ? (guint) order[i] : i;
      const GByteArray *cited = spill->is_traced ? bundles->pdata[group] : &(GByteArray){ 0 };

      plait_entry_append (g_string_truncate (bytes, 0),
                          &(PlaitEntry){ .key = { (const char *) cited->data, cited->len } });
      if (!spill->plan->write (spill->plan->state, table, group, &table->scratch, bytes, error))
        return FALSE;

      PlaitEntry record = { plait_group_table_get_serial (table, group), get_rank (table, group),
                            plait_span_of_string (bytes) };

      if (!plait_tape_append (tape, &record, error))
        return FALSE;
    }

  return plait_tape_set_add (spill->records, g_steal_pointer (&tape), error);
}

static PlaitPartOutcome
add_up_pieces (gpointer state, const PlaitTape *part, GError **error)
{
  PlaitGroupSpill *spill = state;
  g_auto (PlaitTapeReader) reader = { .tape = part };
  g_autoptr (PlaitGroupTable) table = plait_group_table_new (spill->plan);
  g_autoptr (GPtrArray) bundles =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_byte_array_unref);
  PlaitEntry piece;
  guint group;

  while (plait_tape_read (&reader, &piece))
    {
      if (!plait_group_table_add_piece (table, &piece, &group, error))
        return PLAIT_PART_FAILED;
      if (spill->is_traced && piece.number != PLAIT_LAST_PIECE)
        note_bundle (bundles, group, piece.number);
      if (plait_group_table_get_count (table) > 1 &&
          plait_group_table_get_size (table) > spill->workspace->share)
        return PLAIT_PART_TOO_LARGE;
    }

  if (!plait_tape_reader_check (&reader, error) || !write_records (spill, table, bundles, error))
    return PLAIT_PART_FAILED;
  return PLAIT_PART_DONE;
}

static void
send_record (const PlaitEntry *entry, PlaitOutput *output)
{
  PlaitEntry cited;
  const char *record = plait_entry_read (entry->value.data, &cited);
  guint64 bundle;

  for (gsize at = 0; at < cited.key.len; at += sizeof bundle)
    {
      memcpy (&bundle, cited.key.data + at, sizeof bundle);
      plait_output_cite_bundle (output, bundle);
    }

  plait_output_add (output, 0, plait_span_between (record, plait_span_end (entry->value)));
}

static PlaitStep
work_medians (PlaitGroupSpill *spill, PlaitStage *stage, GError **error)
{
  if (plait_stage_has_jobs (stage) || spill->medians == NULL)
    return plait_stage_settle (stage);

  plait_stage_submit_task (stage, find_medians, spill, spill->workspace->share);
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
work_distinct (PlaitGroupSpill *spill, PlaitStage *stage, GError **error)
{
  return plait_partitions_work (spill->distinct, stage, count_values, spill, error);
}

static PlaitStep
work_pieces (PlaitGroupSpill *spill, PlaitStage *stage, GError **error)
{
  return plait_partitions_work (spill->pieces, stage, add_up_pieces, spill, error);
}

static PlaitStep
send_records (PlaitGroupSpill *spill, PlaitStage *stage, GError **error)
{
  PlaitOutput *output = plait_stage_get_output (stage);

  if (spill->merger == NULL)
    spill->merger = plait_tape_set_merge (spill->records);

  for (; plait_merger_peek (spill->merger) != NULL; plait_merger_advance (spill->merger))
    {
      if (plait_output_is_full (output))
        return PLAIT_STEP_AGAIN;
      send_record (plait_merger_peek (spill->merger), output);
    }

  return plait_merger_check (spill->merger, error) ? PLAIT_STEP_DONE : PLAIT_STEP_FAILED;
}

PlaitStep
plait_group_spill_send (PlaitGroupSpill *spill, PlaitStage *stage, GError **error)
{
  static PlaitStep (*const phases[]) (PlaitGroupSpill *, PlaitStage *,
                                      GError **) = { work_medians, work_distinct, work_pieces,
                                                     send_records };

  return PLAIT_STEP_THROUGH (phases, &spill->phase, spill, stage, error);
}
