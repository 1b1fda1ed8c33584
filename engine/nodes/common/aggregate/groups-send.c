/* Sends groups from memory or from disk: all at the end, or ranked ones as they close. */
#include "engine/nodes/common/aggregate/groups-private.h"

#define GROUPS_PER_JOB 2048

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
    plait_groups_use_table (groups, plait_group_table_cut (groups->table, limit));
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
take_from_backlog (PlaitGroups *groups, guint64 limit, GError **error)
{
  groups->last_take = g_get_monotonic_time ();
  groups->spill = plait_group_spill_new (groups->workspace, &groups->plan, groups->is_traced);
  return plait_groups_save_table (groups, error) &&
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
  if (plait_group_table_get_count (groups->table) > 0 && !plait_groups_save_table (groups, error))
    return PLAIT_STEP_FAILED;
  return plait_group_spill_send (groups->spill, stage, error);
}
