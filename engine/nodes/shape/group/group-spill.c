/* A piece of a group is an entry whose value holds further entries: one whose key is the group's
 * head, and then one for each tally, with its count, its classes as the key, and what it saved.
 *
 * Distinct values cannot be counted piece by piece, and one group may have more than memory holds.
 * So they are divided by value as well, and counted first, and the counts come as last pieces. */
#include "engine/nodes/shape/group/group-spill.h"

#include "engine/run/partitions.h"
#include "engine/store/tape-set.h"

/* The number of a piece that has no head, and only a count of distinct values. */
#define COUNTS_ONLY G_MAXUINT64

struct _PlaitGroupSpill
{
  const PlaitWorkspace *workspace;
  const PlaitGroupPlan *plan;
  gboolean is_traced;

  /* A key here is a group's key, an aggregate's number and a value's key. An entry's number is the
   * length of the group's key. */
  PlaitPartitions *values;

  GMutex lock; /* For the next, while values are counted. */
  PlaitPartitions *pieces;
  PlaitTapeSet *records; /* A value here is an entry whose key lists bundles, and then a record. */
  PlaitMerger *merger;
};

PlaitGroupSpill *
plait_group_spill_new (PlaitStage *stage, const PlaitGroupPlan *plan)
{
  PlaitGroupSpill *spill = g_new0 (PlaitGroupSpill, 1);

  g_mutex_init (&spill->lock);
  spill->workspace = plait_stage_request_workspace (stage);
  spill->plan = plan;
  spill->is_traced = plait_stage_is_traced (stage);
  spill->values = plait_partitions_new (spill->workspace);
  spill->pieces = plait_partitions_new (spill->workspace);
  spill->records = plait_tape_set_new (spill->workspace);
  return spill;
}

void
plait_group_spill_free (PlaitGroupSpill *spill)
{

  plait_partitions_free (spill->values);
  plait_partitions_free (spill->pieces);
  g_clear_pointer (&spill->merger, plait_merger_free);
  g_clear_pointer (&spill->records, plait_tape_set_free);
  g_mutex_clear (&spill->lock);
  g_free (spill);
}

static gboolean
save_group (PlaitGroupSpill *spill,
            PlaitGroupTable *table,
            guint group,
            GString *bytes,
            GError **error)
{
  const PlaitTally *tallies = plait_group_table_get_tallies (table, group);

  g_string_truncate (bytes, 0);
  plait_entry_append (bytes, &(PlaitEntry){ .key = plait_batch_builder_get (table->heads, group) });
  for (guint i = 0; i < spill->plan->n_aggregates; i++)
    {
      PlaitAggregateOp op = spill->plan->ops[i];
      guint8 classes = (guint8) tallies[i].classes;
      PlaitEntry saved = { op != PLAIT_AGGREGATE_COUNT_DISTINCT ? (guint64) tallies[i].count : 0,
                           { (const char *) &classes, 1 },
                           plait_tally_save (&tallies[i], op, &table->scratch) };

      plait_entry_append (bytes, &saved);
    }

  PlaitEntry piece = { g_array_index (table->firsts, guint64, group),
                       plait_names_get (table->keys, group), plait_span_of_string (bytes) };

  return plait_partitions_add (spill->pieces, &piece, error);
}

static gboolean
save_value (PlaitGroupSpill *spill,
            const PlaitGroupTable *table,
            guint number,
            GString *bytes,
            GError **error)
{
  PlaitSpan value = plait_names_get (table->distinct, number);
  guint group;

  memcpy (&group, value.data, sizeof group);

  PlaitSpan key = plait_names_get (table->keys, group);

  plait_append (g_string_truncate (bytes, 0), key);
  plait_append (bytes, plait_span_between (value.data + sizeof group, plait_span_end (value)));
  return plait_partitions_add (
      spill->values, &(PlaitEntry){ key.len, .key = plait_span_of_string (bytes) }, error);
}

gboolean
plait_group_spill_add (PlaitGroupSpill *spill, PlaitGroupTable *table, GError **error)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  for (guint i = 0; i < plait_group_table_get_count (table); i++)
    if (!save_group (spill, table, i, bytes, error))
      return FALSE;

  for (guint i = 0; i < plait_names_get_count (table->distinct); i++)
    if (!save_value (spill, table, i, bytes, error))
      return FALSE;
  return TRUE;
}

/* Each of @owners is a group's key and an aggregate's number. */
static gboolean
save_counts (PlaitGroupSpill *spill, const PlaitNames *owners, const GArray *counts, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&spill->lock);
  g_autoptr (GString) bytes = g_string_new (NULL);

  for (guint i = 0; i < counts->len; i++)
    {
      PlaitSpan key = plait_names_get (owners, i);
      guint aggregate;

      key.len -= sizeof aggregate;
      memcpy (&aggregate, plait_span_end (key), sizeof aggregate);
      g_string_truncate (bytes, 0);
      for (guint earlier = 0; earlier < aggregate; earlier++)
        plait_entry_append (bytes, &(PlaitEntry){ .number = 0 });
      plait_entry_append (bytes, &(PlaitEntry){ .number = g_array_index (counts, guint, i) });

      PlaitEntry piece = { COUNTS_ONLY, key, plait_span_of_string (bytes) };

      if (!plait_partitions_add (spill->pieces, &piece, error))
        return FALSE;
    }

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

      guint owner = plait_names_add (
          owners, (PlaitSpan){ entry.key.data, (gsize) entry.number + sizeof (guint) });

      if (owner == counts->len)
        g_array_set_size (counts, owner + 1);
      g_array_index (counts, guint, owner)++;
    }

  if (!plait_tape_reader_check (&reader, error) || !save_counts (spill, owners, counts, error))
    return PLAIT_PART_FAILED;
  return PLAIT_PART_DONE;
}

static gboolean
add_piece (PlaitGroupTable *table, guint group, const PlaitEntry *piece, GError **error)
{
  const char *at = piece->value.data;
  PlaitEntry saved;

  if (piece->number != COUNTS_ONLY)
    at = plait_entry_read (at, &saved);
  if (piece->number != COUNTS_ONLY && group == plait_group_table_get_count (table))
    {
      plait_batch_builder_add (table->heads, saved.key);
      plait_group_table_open (table, piece->number);
    }

  for (guint i = 0; at < plait_span_end (piece->value); i++)
    {
      at = plait_entry_read (at, &saved);
      if (saved.number > 0 &&
          !plait_tally_add (&plait_group_table_get_tallies (table, group)[i], table->plan->ops[i],
                            saved.value,
                            saved.key.len > 0 ? (guint8) saved.key.data[0] : PLAIT_VALUE_OTHER,
                            &table->plan->columns[i], (long) saved.number, &table->scratch, error))
        return FALSE;
    }

  return TRUE;
}

static void
note_bundle (GPtrArray *bundles, guint group, guint64 bundle)
{
  if (group == bundles->len)
    g_ptr_array_add (bundles, g_byte_array_new ());
  g_byte_array_append (bundles->pdata[group], (const guint8 *) &bundle, sizeof bundle);
}

/* Pieces came table by table, so the groups were opened in the order of their first records. */
static gboolean
write_records (PlaitGroupSpill *spill,
               PlaitGroupTable *table,
               const GPtrArray *bundles,
               GError **error)
{
  g_autoptr (PlaitTape) tape = plait_tape_set_begin (spill->records);
  g_autoptr (GString) bytes = g_string_new (NULL);

  for (guint i = 0; i < plait_group_table_get_count (table); i++)
    {
      const GByteArray *cited = spill->is_traced ? bundles->pdata[i] : &(GByteArray){ 0 };

      plait_entry_append (g_string_truncate (bytes, 0),
                          &(PlaitEntry){ .key = { (const char *) cited->data, cited->len } });
      plait_group_table_take_record (table, i, &table->scratch, bytes);

      PlaitEntry record = { g_array_index (table->firsts, guint64, i),
                            .value = plait_span_of_string (bytes) };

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

  while (plait_tape_read (&reader, &piece))
    {
      guint group = plait_names_add (table->keys, piece.key);

      if (!add_piece (table, group, &piece, error))
        return PLAIT_PART_FAILED;
      if (spill->is_traced && piece.number != COUNTS_ONLY)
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

PlaitStep
plait_group_spill_send (PlaitGroupSpill *spill, PlaitStage *stage, GError **error)
{
  PlaitStep outcome = plait_partitions_work (spill->values, stage, count_values, spill, error);

  if (outcome == PLAIT_STEP_DONE)
    outcome = plait_partitions_work (spill->pieces, stage, add_up_pieces, spill, error);
  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  if (spill->merger == NULL)
    spill->merger = plait_tape_set_merge (spill->records);

  PlaitOutput *output = plait_stage_get_output (stage);

  for (; plait_merger_peek (spill->merger) != NULL; plait_merger_advance (spill->merger))
    {
      if (plait_output_is_full (output))
        return PLAIT_STEP_AGAIN;
      send_record (plait_merger_peek (spill->merger), output);
    }

  return plait_merger_check (spill->merger, error) ? PLAIT_STEP_DONE : PLAIT_STEP_FAILED;
}
