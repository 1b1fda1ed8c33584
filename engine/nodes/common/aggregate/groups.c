#include "engine/nodes/common/aggregate/groups.h"

#include "engine/base/fetch.h"
#include "engine/nodes/common/aggregate/group-backlog.h"
#include "engine/nodes/common/aggregate/group-spill.h"
#include "engine/nodes/common/aggregate/rank-queue.h"
#include "engine/record/build.h"

#define GROUPS_PER_JOB 2048

/* How many pieces are added between two looks at the budget. */
#define PIECES_AT_ONCE 16

struct _PlaitGroups
{
  PlaitGroupPlan plan;
  const PlaitWorkspace *workspace;
  gboolean is_traced;
  guint64 n_opened;
  guint n_pieces;
  PlaitTree *first_record; /* Of the group that is being opened. */

  PlaitGroupTable *table;
  PlaitClaim claim;
  guint n_sent;          /* Of its groups, or given to a job that will. */
  PlaitRankQueue *queue; /* Of the others, if they are ranked. */
  guint64 sent_below;    /* The ranks below this have left. */

  PlaitPieceFunc pass_on; /* May be NULL. */
  gpointer pass_on_data;

  /* Each is NULL until it is needed. A table that fills goes to the spill, but ranked groups wait
   * in the backlog, and go on to a spill when they are to leave. */
  PlaitGroupSpill *spill;
  PlaitGroupBacklog *backlog;
  gint64 last_take; /* When the backlog was last taken from, */
  gint64 next_take; /* and when it next may be. */
};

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

/* Takes over @table in place of the present one, which the caller frees. */
static void
use_table (PlaitGroups *groups, PlaitGroupTable *table)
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

  use_table (groups, plait_group_table_new (&groups->plan));
  return plait_group_table_save (full, func, data, error);
}

static gboolean
save_table (PlaitGroups *groups, GError **error)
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
  return groups->pass_on != NULL ? plait_groups_flush (groups, error) : save_table (groups, error);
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

static gboolean
send_group (const PlaitGroupTable *table,
            guint group,
            PlaitTallyScratch *scratch,
            PlaitOutput *output,
            GError **error)
{
  if (!table->plan->write (table->plan->state, table, group, scratch,
                           plait_output_begin (output, 0), error))
    {
      plait_output_cancel (output, 0);
      return FALSE;
    }

  plait_output_cite_bundle (output, plait_group_table_get_serial (table, group));
  plait_output_end (output, 0);
  return TRUE;
}

typedef struct
{
  const PlaitGroupTable *table;
  guint next;
  guint end;
} SendJob;

static gboolean
send_some (gpointer data, PlaitOutput *output)
{
  SendJob *job = data;
  g_auto (PlaitTallyScratch) scratch;
  GError *error = NULL;

  plait_tally_scratch_init (&scratch);
  for (; job->next < job->end && !plait_output_is_full (output); job->next++)
    if (!send_group (job->table, job->next, &scratch, output, &error))
      plait_output_take_error (output, g_steal_pointer (&error));

  return job->next < job->end;
}

static PlaitStep
send_in_jobs (PlaitGroups *groups, PlaitStage *stage)
{
  static const PlaitJobType send_job = { .work = send_some, .free = g_free };
  guint count = MIN (plait_group_table_get_count (groups->table) - groups->n_sent, GROUPS_PER_JOB);
  SendJob job = { groups->table, groups->n_sent, groups->n_sent + count };

  if (count == 0)
    return PLAIT_STEP_DONE;

  groups->n_sent = job.end;
  plait_stage_submit (stage, &send_job, g_memdup2 (&job, sizeof job), count * sizeof (PlaitTally));
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
send_by_rank (PlaitGroups *groups, guint64 limit, PlaitStage *stage, GError **error)
{
  PlaitOutput *output = plait_stage_get_output (stage);

  for (; plait_rank_queue_get_least (groups->queue) < limit; groups->n_sent++)
    {
      if (plait_output_is_full (output))
        return PLAIT_STEP_AGAIN;
      if (!send_group (groups->table, plait_rank_queue_pop (groups->queue), &groups->table->scratch,
                       output, error))
        return PLAIT_STEP_FAILED;
    }

  /* Copying the rest only once they are the fewer keeps the cost in line with what has left. */
  groups->sent_below = limit;
  if (groups->n_sent > plait_group_table_get_count (groups->table) / 2)
    use_table (groups, plait_group_table_cut (groups->table, limit));
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
take_from_backlog (PlaitGroups *groups, guint64 limit, GError **error)
{
  groups->last_take = g_get_monotonic_time ();
  groups->spill = plait_group_spill_new (groups->workspace, &groups->plan, groups->is_traced);
  return save_table (groups, error) &&
                 plait_group_backlog_take (groups->backlog, limit, plait_group_spill_add,
                                           groups->spill, error)
             ? PLAIT_STEP_AGAIN
             : PLAIT_STEP_FAILED;
}

static PlaitStep
send_taken (PlaitGroups *groups, PlaitStage *stage, GError **error)
{
  PlaitStep outcome = plait_group_spill_send (groups->spill, stage, error);

  if (outcome != PLAIT_STEP_DONE)
    return outcome;

  /* Taking goes through all that waits, so it gets at most half of the time. */
  groups->next_take = 2 * g_get_monotonic_time () - groups->last_take;
  g_clear_pointer (&groups->spill, plait_group_spill_free);
  return PLAIT_STEP_AGAIN;
}

PlaitStep
plait_groups_send_below (PlaitGroups *groups, guint64 limit, PlaitStage *stage, GError **error)
{
  gboolean is_on_disk = groups->backlog != NULL &&
                        plait_group_backlog_get_least_rank (groups->backlog) < limit;

  if (groups->spill != NULL)
    return send_taken (groups, stage, error);
  if (!is_on_disk && plait_rank_queue_get_least (groups->queue) >= limit)
    return PLAIT_STEP_DONE;

  /* Nobody is waiting for the groups of a file, so those on disk are all taken at its end. */
  if (is_on_disk && limit < G_MAXUINT64 && !plait_stage_input_is_live (stage, 0))
    return PLAIT_STEP_DONE;
  if (is_on_disk && limit < G_MAXUINT64 && g_get_monotonic_time () < groups->next_take)
    {
      plait_stage_wait_until (stage, groups->next_take);
      return PLAIT_STEP_DONE;
    }

  /* With no job left, nothing is added while a rank is half sent. */
  if (plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;
  return is_on_disk ? take_from_backlog (groups, limit, error)
                    : send_by_rank (groups, limit, stage, error);
}

PlaitStep
plait_groups_send (PlaitGroups *groups, PlaitStage *stage, GError **error)
{
  if (groups->plan.is_ranked)
    return plait_groups_send_below (groups, G_MAXUINT64, stage, error);
  if (groups->spill == NULL)
    return send_in_jobs (groups, stage);
  if (plait_group_table_get_count (groups->table) > 0 && !save_table (groups, error))
    return PLAIT_STEP_FAILED;
  return plait_group_spill_send (groups->spill, stage, error);
}
