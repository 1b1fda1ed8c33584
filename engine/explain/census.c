#include "engine/explain/census.h"

#include "engine/run/partitions.h"

struct _PlaitCensus
{
  const PlaitJoinPlan *plan;
  PlaitStage *stage;
  const PlaitWorkspace *workspace;

  PlaitKeyTable *table; /* What has not spilled. */
  PlaitClaim claim;
  PlaitPartitions *spilled; /* NULL while all fits. */

  /* The round of visits that is under way. */
  PlaitCensusVisitor visitor; /* NULL between rounds. */
  gpointer data;
  GMutex visiting;
  PlaitPartitions *visited; /* What is kept for the next round, or NULL. */
};

PlaitCensus *
plait_census_new (const PlaitJoinPlan *plan, PlaitStage *stage)
{
  PlaitCensus *census = g_new0 (PlaitCensus, 1);

  census->plan = plan;
  census->stage = stage;
  census->workspace = plait_stage_request_workspace (stage);
  census->table = plait_key_table_new ();
  census->claim.budget = plait_stage_get_budget (stage);
  g_mutex_init (&census->visiting);
  return census;
}

void
plait_census_free (PlaitCensus *census)
{
  plait_key_table_free (census->table);
  plait_claim_set (&census->claim, 0);
  plait_partitions_free (census->spilled);
  plait_partitions_free (census->visited);
  g_mutex_clear (&census->visiting);
  g_free (census);
}

static void
group (const PlaitCensus *census, PlaitKeyTable *table)
{
  if (table->families == NULL)
    plait_key_table_group (table, census->plan->key_rules, census->workspace->cancellable);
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

static void
read_entry (PlaitKeyTable *table, const PlaitEntry *outer)
{
  PlaitEntry inner;

  plait_entry_read (outer->value.data, &inner);
  plait_key_table_add_count (table, outer->number % PLAIT_N_SIDES, inner.key, inner.value,
                             outer->number / PLAIT_N_SIDES, inner.number);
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
spill (PlaitCensus *census, GError **error)
{
  g_autoptr (PlaitKeyTable) full = census->table;

  census->table = plait_key_table_new ();
  plait_claim_set (&census->claim, 0);
  if (census->spilled == NULL)
    census->spilled = plait_partitions_new (census->workspace);

  group (census, full);
  return write_table (full, census->spilled, error);
}

gboolean
plait_census_add_rows (PlaitCensus *census,
                       guint side,
                       const PlaitBatch *rows,
                       const PlaitSpanList *keys,
                       guint64 position,
                       GError **error)
{
  plait_key_table_add_rows (census->table, census->plan, side, rows, keys, position);
  return plait_claim_try (&census->claim, plait_key_table_get_size (census->table)) ||
         spill (census, error);
}

static PlaitPartOutcome
read_part (const PlaitCensus *census, const PlaitTape *part, PlaitKeyTable *table, GError **error)
{
  g_auto (PlaitTapeReader) reader = { .tape = part };
  g_autoptr (GString) first_family = NULL;
  gboolean has_several = FALSE;
  PlaitEntry entry;

  while (plait_tape_read (&reader, &entry))
    {
      if (first_family == NULL)
        first_family = g_string_new_len (entry.key.data, (gssize) entry.key.len);
      has_several |= !plait_span_equal (entry.key, plait_span_of_string (first_family));

      read_entry (table, &entry);
      if (has_several && plait_key_table_get_size (table) > census->workspace->share)
        return PLAIT_PART_TOO_LARGE;
    }

  return plait_tape_reader_check (&reader, error) ? PLAIT_PART_DONE : PLAIT_PART_FAILED;
}

static PlaitPartOutcome
visit_part (gpointer state, const PlaitTape *part, GError **error)
{
  PlaitCensus *census = state;
  g_autoptr (PlaitKeyTable) table = plait_key_table_new ();
  PlaitPartOutcome outcome = read_part (census, part, table, error);

  if (outcome != PLAIT_PART_DONE)
    return outcome;

  group (census, table);
  g_mutex_lock (&census->visiting);
  census->visitor (census->data, table);
  if (census->visited != NULL && !write_table (table, census->visited, error))
    outcome = PLAIT_PART_FAILED;
  g_mutex_unlock (&census->visiting);
  return outcome;
}

static gboolean
visit_table (gpointer job, PlaitOutput *output)
{
  PlaitCensus *census = job;

  group (census, census->table);
  census->visitor (census->data, census->table);
  return FALSE;
}

static gboolean
begin_round (PlaitCensus *census, gboolean is_last, GError **error)
{
  static const PlaitJobType table_job = { .work = visit_table };

  if (census->spilled == NULL)
    {
      plait_stage_submit (census->stage, &table_job, census,
                          plait_key_table_get_size (census->table));
      return TRUE;
    }

  census->visited = is_last ? NULL : plait_partitions_new (census->workspace);
  return spill (census, error);
}

PlaitStep
plait_census_visit (PlaitCensus *census,
                    PlaitCensusVisitor visitor,
                    gpointer data,
                    gboolean is_last,
                    GError **error)
{
  PlaitStep outcome;

  if (census->visitor == NULL)
    {
      census->visitor = visitor;
      census->data = data;
      return begin_round (census, is_last, error) ? PLAIT_STEP_AGAIN : PLAIT_STEP_FAILED;
    }

  if (census->spilled != NULL)
    outcome = plait_partitions_work (census->spilled, census->stage, visit_part, census, error);
  else
    outcome = plait_stage_has_jobs (census->stage) ? PLAIT_STEP_WAIT : PLAIT_STEP_DONE;

  if (outcome == PLAIT_STEP_DONE)
    {
      plait_partitions_free (census->spilled);
      census->spilled = g_steal_pointer (&census->visited);
      census->visitor = NULL;
    }

  return outcome;
}
