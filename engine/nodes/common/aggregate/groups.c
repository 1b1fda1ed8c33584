#include "engine/nodes/common/aggregate/groups-private.h"

#include "engine/base/fetch.h"
#include "engine/record/build.h"

/* How many pieces are added between two looks at the budget. */
#define PIECES_AT_ONCE 16

PlaitGroups *
plait_groups_new (PlaitStage *stage, const PlaitGroupPlan *plan)
{
  PlaitGroups *groups = g_new (PlaitGroups, 1);

  *groups = (PlaitGroups){
    .plan = *plan,
    .workspace = plait_stage_request_workspace (stage),
    .is_traced = plait_stage_is_traced (stage),
    .first_record = plait_tree_new (),
    .claim.budget = plait_stage_get_budget (stage),
    .queue = plait_rank_queue_new (),
  };
  groups->table = plait_group_table_new (&groups->plan);
  return groups;
}

void
plait_groups_free (PlaitGroups *groups)
{
  g_clear_pointer (&groups->spill, plait_group_spill_free);
  g_clear_pointer (&groups->backlog, plait_group_backlog_free);
  plait_rank_queue_free (groups->queue);
  plait_group_table_free (groups->table);
  plait_claim_set (&groups->claim, 0);
  plait_tree_free (groups->first_record);
  g_free (groups);
}

GStrv
plait_groups_name_keys (const GPtrArray *paths)
{
  GStrv names = g_new0 (char *, paths->len + 1);

  for (guint i = 0; i < paths->len; i++)
    names[i] = g_strdup (plait_path_get_last_name (paths->pdata[i]));
  return names;
}

gboolean
plait_groups_are_flat (const PlaitGroups *groups, const PlaitColumns *columns)
{
  const PlaitGroupPlan *plan = &groups->plan;
  gboolean is_flat = plan->keys->len == 0 ||
                     (plait_columns_are_flat (columns) && plait_paths_are_flat (plan->keys));

  for (guint i = 0; i < plan->aggregates->count; i++)
    is_flat &= !plait_aggregate_may_give_objects (&plan->aggregates->items[i], columns);
  return is_flat;
}

static void
enqueue (PlaitGroups *groups, guint group)
{
  if (groups->plan.is_ranked)
    plait_rank_queue_push (groups->queue,
                           plait_group_key_get_rank (plait_names_get (groups->table->keys, group)),
                           group);
}

static void
open_group (PlaitGroups *groups, PlaitSpan record)
{
  GString *head = g_string_append_c (groups->table->heads->text, '{');

  plait_tree_set_record (groups->first_record, record);
  for (guint i = 0; i < groups->plan.keys->len; i++)
    {
      PlaitSpan value = plait_tree_read (groups->first_record, groups->plan.keys->pdata[i]);

      plait_build_name (head, groups->plan.key_names[i]);
      plait_append (head, plait_span_is_absent (value) ? PLAIT_SPAN ("null") : value);
    }

  g_string_append_c (head, '}');
  plait_batch_builder_end_record (groups->table->heads);
  enqueue (groups, plait_group_table_get_count (groups->table));
  plait_group_table_open (groups->table, groups->n_opened++);
}

void
plait_groups_open_if_empty (PlaitGroups *groups)
{
  if (groups->n_opened == 0)
    open_group (groups, PLAIT_ABSENT);
}

void
plait_groups_use_table (PlaitGroups *groups, PlaitGroupTable *table)
{
  groups->table = table;
  groups->n_sent = 0;
  plait_claim_set (&groups->claim, MIN (groups->claim.bytes, plait_group_table_get_size (table)));
  plait_rank_queue_empty (groups->queue);
  for (guint i = 0; i < plait_group_table_get_count (table); i++)
    enqueue (groups, i);
}

static gboolean
save_piece (gpointer data, PlaitPieceKind kind, const PlaitEntry *piece, GError **error)
{
  PlaitGroups *groups = data;

  if (!groups->plan.is_ranked)
    return plait_group_spill_add (groups->spill, kind, piece, error);
  return plait_group_key_get_rank (piece->key) < groups->sent_below ||
         plait_group_backlog_add (groups->backlog, kind, piece, error);
}

static gboolean
empty_table (PlaitGroups *groups, PlaitPieceFunc func, gpointer data, GError **error)
{
  g_autoptr (PlaitGroupTable) full = groups->table;

  plait_groups_use_table (groups, plait_group_table_new (&groups->plan));
  return plait_group_table_save (full, func, data, error);
}

gboolean
plait_groups_save_table (PlaitGroups *groups, GError **error)
{
  if (groups->plan.is_ranked && groups->backlog == NULL)
    groups->backlog = plait_group_backlog_new (groups->workspace);
  if (!groups->plan.is_ranked && groups->spill == NULL)
    groups->spill = plait_group_spill_new (groups->workspace, &groups->plan, groups->is_traced);

  return empty_table (groups, save_piece, groups, error);
}

void
plait_groups_pass_on (PlaitGroups *groups, PlaitPieceFunc func, gpointer data)
{
  groups->pass_on = func;
  groups->pass_on_data = data;
}

gboolean
plait_groups_flush (PlaitGroups *groups, GError **error)
{
  return plait_group_table_get_count (groups->table) == 0 ||
         empty_table (groups, groups->pass_on, groups->pass_on_data, error);
}

static gboolean
keep_to_budget (PlaitGroups *groups, GError **error)
{
  guint64 size = plait_group_table_get_size (groups->table) +
                 plait_rank_queue_get_size (groups->queue);

  if (plait_workspace_claim (groups->workspace, &groups->claim, size))
    return TRUE;
  return groups->pass_on != NULL ? plait_groups_flush (groups, error)
                                 : plait_groups_save_table (groups, error);
}

gboolean
plait_groups_add_piece (PlaitGroups *groups, const PlaitEntry *piece, GError **error)
{
  PlaitEntry numbered = { groups->n_opened, piece->key, piece->value };
  guint count = plait_group_table_get_count (groups->table);
  guint group;

  if (!plait_group_table_add_piece (groups->table, &numbered, &group, error))
    return FALSE;

  groups->n_opened += group == count;
  if (group == count)
    enqueue (groups, group);
  return ++groups->n_pieces % PIECES_AT_ONCE != 0 || keep_to_budget (groups, error);
}

static gboolean
add_row (PlaitGroupTable *table,
         const PlaitGroupRows *rows,
         guint row,
         guint group,
         guint place,
         GError **error)
{
  const PlaitAggregates *aggregates = table->plan->aggregates;
  guint record = rows->records != NULL ? rows->records[row] : row;
  gsize first = (gsize) record * aggregates->count;

  for (guint i = 0; i < aggregates->count; i++)
    {
      const PlaitAggregate *aggregate = &aggregates->items[i];
      PlaitSpan value = rows->values->values->items[first + i];

      if (plait_span_is_absent (value) ||
          (aggregate->op == PLAIT_AGGREGATE_COUNT_DISTINCT &&
           !plait_group_table_add_distinct (table, group,
                                            rows->columns != NULL ? rows->columns[row] : i, value)))
        continue;
      if (!plait_tally_add (plait_group_table_get_tally (table, place + i), aggregate,
                            value.len > 0 ? value : plait_batch_get (rows->batch, record),
                            rows->values->classes[first + i], 1, &table->scratch, error))
        return FALSE;
    }

  return TRUE;
}

G_ALWAYS_INLINE static inline void
fetch_burst (const PlaitGroupTable *table, const guint *places, guint count)
{
  for (guint i = 0; i < MIN (count, PLAIT_FETCH_BURST); i++)
    if (places[i] != PLAIT_NO_NAME)
      plait_fetch ((PlaitSpan){ (const char *) plait_group_table_get_tally (table, places[i]),
                                table->plan->aggregates->count * sizeof (PlaitTally) });
}

/* Sets @numbers to the group of each row, and opens those that are new. */
static void
find_groups (PlaitGroups *groups, const PlaitGroupRows *rows, guint *numbers, PlaitOutput *output)
{
  plait_names_add_many (groups->table->keys, rows->keys, rows->count, numbers);
  for (guint i = 0; i < rows->count; i++)
    {
      guint record = rows->records != NULL ? rows->records[i] : i;

      if (numbers[i] == plait_group_table_get_count (groups->table))
        open_group (groups, plait_batch_get (rows->batch, record));
      if (numbers[i] != PLAIT_NO_NAME && plait_output_is_traced (output))
        {
          plait_output_cite (output, 0, rows->first + record);
          plait_output_gather (output, plait_group_table_get_serial (groups->table, numbers[i]));
        }
    }
}

gboolean
plait_groups_add (PlaitGroups *groups,
                  const PlaitGroupRows *rows,
                  PlaitOutput *output,
                  GError **error)
{
  g_autofree guint *numbers = g_new (guint, rows->count);
  g_autofree guint *places = g_new (guint, rows->count);
  PlaitGroupTable *table = groups->table;

  find_groups (groups, rows, numbers, output);
  plait_group_table_find (table, numbers, rows->columns, rows->count, places);
  for (guint i = 0; i < rows->count; i++)
    {
      if (i % PLAIT_FETCH_BURST == 0)
        fetch_burst (table, places + i, rows->count - i);
      if (numbers[i] != PLAIT_NO_NAME && !add_row (table, rows, i, numbers[i], places[i], error))
        return FALSE;
    }

  return keep_to_budget (groups, error);
}
