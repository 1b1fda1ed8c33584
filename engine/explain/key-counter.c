#include "engine/explain/key-counter.h"

#include "engine/run/partitions.h"

struct _PlaitKeyCounter
{
  const PlaitJoinPlan *plan;
  PlaitStage *stage;
  const PlaitWorkspace *workspace;
  gboolean keeps_apart;

  PlaitKeyTable *table; /* What has not spilled. */
  PlaitClaim claim;
  PlaitPartitions *spilled; /* NULL while all fits. */

  /* The round of visits that is under way. */
  PlaitKeyCounterVisitor visitor; /* NULL between rounds. */
  gpointer data;
  GMutex visiting;
  PlaitPartitions *visited; /* What is kept for the next round, or NULL. */
};

PlaitKeyCounter *
plait_key_counter_new (const PlaitJoinPlan *plan, PlaitStage *stage)
{
  PlaitKeyCounter *counter = g_new0 (PlaitKeyCounter, 1);

  counter->plan = plan;
  counter->stage = stage;
  counter->workspace = plait_stage_request_workspace (stage);
  counter->table = plait_key_table_new ();
  counter->claim.budget = plait_stage_get_budget (stage);
  g_mutex_init (&counter->visiting);
  return counter;
}

void
plait_key_counter_free (PlaitKeyCounter *counter)
{
  plait_key_table_free (counter->table);
  plait_claim_set (&counter->claim, 0);
  plait_partitions_free (counter->spilled);
  plait_partitions_free (counter->visited);
  g_mutex_clear (&counter->visiting);
  g_free (counter);
}

void
plait_key_counter_keep_apart (PlaitKeyCounter *counter)
{
  counter->keeps_apart = TRUE;
}

static void
group (const PlaitKeyCounter *counter, PlaitKeyTable *table)
{
  if (counter->keeps_apart)
    plait_key_table_keep_apart (table);
  else
    plait_key_table_group (table, counter->plan->key_rules, counter->workspace->cancellable);
}

/* An entry for each side of each key. It is filed under the family, and numbered by its first row
 * and its side. Its value is another entry: the count of rows, the key and its spelling. */
static gboolean
write_family (const PlaitKeyTable *table, guint family, PlaitPartitions *to, GError **error)
{
  g_autoptr (GString) value = g_string_new (NULL);
  guint key = g_array_index (table->families, PlaitFamily, family).first;

  for (; key != PLAIT_NO_NAME; key = plait_key_table_get (table, key)->next)
    for (guint side = 0; side < PLAIT_N_SIDES; side++)
      {
        const PlaitKeyCount *count = plait_key_table_get (table, key);

        if (count->rows[side] == 0)
          continue;

        PlaitEntry inner = { count->rows[side], plait_names_get (table->keys, key),
                             plait_span_of_text (plait_key_table_spell (table, count, side)) };

        plait_entry_append (g_string_truncate (value, 0), &inner);

        PlaitEntry outer = { count->first_row[side] * PLAIT_N_SIDES + side,
                             plait_names_get (table->family_keys, family),
                             plait_span_of_string (value) };

        if (!plait_partitions_add (to, &outer, error))
          return FALSE;
      }

  return TRUE;
}

static gboolean
write_table (const PlaitKeyTable *table, PlaitPartitions *to, GError **error)
{
  for (guint family = 0; family < table->families->len; family++)
    if (!write_family (table, family, to, error))
      return FALSE;
  return TRUE;
}

static gboolean
spill (PlaitKeyCounter *counter, GError **error)
{
  g_autoptr (PlaitKeyTable) full = counter->table;

  counter->table = plait_key_table_new ();
  plait_claim_set (&counter->claim, 0);
  if (counter->spilled == NULL)
    counter->spilled = plait_partitions_new (counter->workspace);

  group (counter, full);
  return write_table (full, counter->spilled, error);
}

gboolean
plait_key_counter_make_room (PlaitKeyCounter *counter, GError **error)
{
  return plait_claim_try (&counter->claim, plait_key_table_get_size (counter->table)) ||
         spill (counter, error);
}

gboolean
plait_key_counter_add_rows (PlaitKeyCounter *counter,
                            guint side,
                            const PlaitBatch *rows,
                            const PlaitSpanList *keys,
                            guint64 position,
                            GError **error)
{
  plait_key_table_add_rows (counter->table, counter->plan, side, rows, keys, position);
  return plait_key_counter_make_room (counter, error);
}

void
plait_key_counter_add_count (PlaitKeyCounter *counter,
                             guint side,
                             PlaitSpan key,
                             PlaitSpan spelling,
                             guint64 first_row,
                             guint64 n_rows)
{
  plait_key_table_add_count (counter->table, side, key, spelling, first_row, n_rows);
}

static PlaitPartOutcome
read_part (const PlaitKeyCounter *counter,
           const PlaitTape *part,
           PlaitKeyTable *table,
           GError **error)
{
  g_auto (PlaitTapeReader) reader = { .tape = part };
  g_autoptr (GString) first_family = NULL;
  gboolean has_several = FALSE;
  PlaitEntry entry;
  PlaitEntry inner;

  while (plait_tape_read (&reader, &entry))
    {
      if (first_family == NULL)
        first_family = g_string_new_len (entry.key.data, (gssize) entry.key.len);
      has_several |= !plait_span_equal (entry.key, plait_span_of_string (first_family));

      plait_entry_read (entry.value.data, &inner);
      plait_key_table_add_count (table, entry.number % PLAIT_N_SIDES, inner.key, inner.value,
                                 entry.number / PLAIT_N_SIDES, inner.number);
      if (has_several && plait_key_table_get_size (table) > counter->workspace->share)
        return PLAIT_PART_TOO_LARGE;
    }

  return plait_tape_reader_check (&reader, error) ? PLAIT_PART_DONE : PLAIT_PART_FAILED;
}

static PlaitPartOutcome
visit_part (gpointer state, const PlaitTape *part, GError **error)
{
  PlaitKeyCounter *counter = state;
  g_autoptr (PlaitKeyTable) table = plait_key_table_new ();
  PlaitPartOutcome outcome = read_part (counter, part, table, error);

  if (outcome != PLAIT_PART_DONE)
    return outcome;

  group (counter, table);
  g_mutex_lock (&counter->visiting);
  counter->visitor (counter->data, table);
  if (counter->visited != NULL && !write_table (table, counter->visited, error))
    outcome = PLAIT_PART_FAILED;
  g_mutex_unlock (&counter->visiting);
  return outcome;
}

static gboolean
visit_table (gpointer job, PlaitOutput *output)
{
  PlaitKeyCounter *counter = job;

  if (counter->table->families == NULL)
    group (counter, counter->table);
  counter->visitor (counter->data, counter->table);
  return FALSE;
}

static gboolean
begin_round (PlaitKeyCounter *counter, gboolean is_last, GError **error)
{
  static const PlaitJobType table_job = { .work = visit_table };

  if (counter->spilled == NULL)
    {
      plait_stage_submit (counter->stage, &table_job, counter,
                          plait_key_table_get_size (counter->table));
      return TRUE;
    }

  counter->visited = is_last ? NULL : plait_partitions_new (counter->workspace);
  return spill (counter, error);
}

PlaitStep
plait_key_counter_visit (PlaitKeyCounter *counter,
                         PlaitKeyCounterVisitor visitor,
                         gpointer data,
                         gboolean is_last,
                         GError **error)
{
  PlaitStep outcome;

  if (counter->visitor == NULL)
    {
      counter->visitor = visitor;
      counter->data = data;
      return begin_round (counter, is_last, error) ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
    }

  if (counter->spilled != NULL)
    outcome = plait_partitions_work (counter->spilled, counter->stage, visit_part, counter, error);
  else
    outcome = plait_stage_has_jobs (counter->stage) ? PLAIT_STEP_WAIT : PLAIT_STEP_DONE;

  if (outcome == PLAIT_STEP_DONE)
    {
      plait_partitions_free (counter->spilled);
      counter->spilled = g_steal_pointer (&counter->visited);
      counter->visitor = NULL;
    }

  return outcome;
}
