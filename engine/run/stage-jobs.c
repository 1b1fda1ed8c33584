/* A stage's jobs: worked in any order, and delivered in the order that they were submitted. */
#include "engine/run/stage-private.h"

/* Waking another thread costs more than working a job this small. */
#define SMALL_JOB_BYTES 4096

/* How many jobs a stage may have beyond one for each thread, so that no thread runs dry. */
#define SPARE_JOBS 3

/* A source has a few reads in its jobs, and CSV triples as it becomes JSON. */
#define READS_PER_SHARE 8

static PlaitOutput *
make_output (PlaitStage *stage, gsize input_bytes)
{
  PlaitOutput *output = plait_output_new (&stage->policy, stage->n_outlets);

  if (input_bytes >= SMALL_JOB_BYTES)
    output->expected_bytes = CLAMP (stage->last_output_bytes, input_bytes, 4 * PLAIT_BATCH_BYTES);

  output->n_messages_due = plait_node_report_count_room (stage->report);
  if (stage->scheduler->options.keeps_messages || stage->policy.explains_failures)
    output->n_messages_due = G_MAXUINT64;
  if (stage->recorder != NULL)
    output->head.citations = g_array_new (FALSE, FALSE, sizeof (PlaitCitation));
  return output;
}

static void
job_free (gpointer data)
{
  PlaitJob *job = data;

  if (job->type != NULL && job->type->free != NULL)
    job->type->free (job->data);
  g_clear_pointer (&job->output, plait_output_free);
  g_free (job);
}

void
plait_stage_free_jobs (PlaitStage *stage)
{
  g_queue_clear_full (&stage->jobs, job_free);
}

PlaitOutput *
plait_stage_get_output (PlaitStage *stage)
{
  if (stage->step_output == NULL)
    {
      g_return_val_if_fail (plait_stage_is_in (stage, PLAIT_IN_START | PLAIT_IN_STEP), NULL);

      PlaitJob *job = g_new (PlaitJob, 1);

      stage->step_output = make_output (stage, 0);
      *job = (PlaitJob){ .output = stage->step_output, .is_worked = TRUE };
      g_queue_push_tail (&stage->jobs, job);
    }

  return stage->step_output;
}

static void
launch (PlaitStage *stage, PlaitJob *job)
{
  job->output = make_output (stage, MIN (job->bytes, 2 * PLAIT_BATCH_BYTES));
  job->output->is_in_turn = job->type->in_turn || job == g_queue_peek_head (&stage->jobs);
  job->is_worked = FALSE;

  if (job->type->in_turn)
    return;

  /* Work on this thread gets no more rights than it would have on another. */
  PlaitStageCall call = stage->call;

  stage->call = PLAIT_IN_NOTHING;
  if (job->bytes < SMALL_JOB_BYTES)
    plait_job_work (job);
  else
    plait_pool_push (stage->scheduler->pool, job);
  stage->call = call;
}

void
plait_stage_submit (PlaitStage *stage, const PlaitJobType *type, gpointer data, gsize bytes)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_STEP | PLAIT_IN_COLLECT));

  PlaitJob *job = g_new (PlaitJob, 1);

  *job = (PlaitJob){ .type = type, .data = data, .bytes = bytes, .home = stage->input_maker };
  job->is_in_english = plait_stage_is_in_english (stage);
  stage->step_output = NULL;
  stage->n_submitted++;
  g_queue_push_tail (&stage->jobs, job);
  launch (stage, job);
}

gboolean
plait_stage_has_jobs (PlaitStage *stage)
{
  return stage->n_submitted > 0;
}

PlaitStep
plait_stage_settle (PlaitStage *stage)
{
  return plait_stage_has_jobs (stage) ? PLAIT_STEP_WAIT : PLAIT_STEP_DONE;
}

/* A job counts for at most the largest batch: a larger one reads a spilled part, which has memory
 * of its own. Half of the share is left for what the jobs make. */
gboolean
plait_stage_has_room_for_job (const PlaitStage *stage)
{
  gsize most = stage->n_inlets > 0 ? stage->largest_batch : G_MAXSIZE;
  gsize held = 0;

  for (const GList *link = stage->jobs.head; link != NULL; link = link->next)
    held += MIN (((const PlaitJob *) link->data)->bytes, most);
  return stage->jobs.length < stage->scheduler->options.jobs + SPARE_JOBS &&
         held <= stage->scheduler->share / 2;
}

gsize
plait_stage_get_read_size (PlaitStage *stage)
{
  return stage->scheduler->share / READS_PER_SHARE;
}

static gboolean
deliver (PlaitStage *stage, PlaitOutput *output, GError **error)
{
  g_autoptr (PlaitBatch) failures = output->failures != NULL
                                        ? plait_batch_builder_finish (output->failures)
                                        : NULL;

  if (stage->recorder != NULL)
    plait_lineage_recorder_add_citations (stage->recorder, output->head.citations);

  stage->report->dropped += output->n_dropped;
  plait_output_seal (output);
  for (guint i = 0; i < output->parcels->len; i++)
    {
      const PlaitParcel *parcel = &g_array_index (output->parcels, PlaitParcel, i);

      if (!plait_stage_send (stage, parcel->port, parcel->batch, error))
        return FALSE;
    }

  /* Errors come after the records, so they do not count if a watcher has ended the run by now. */
  if (stage->scheduler->had_enough)
    return TRUE;
  if (failures != NULL && !plait_stage_deliver_failures (stage, failures, error))
    return FALSE;
  if (output->error == NULL)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&output->error));
  return FALSE;
}

static gboolean
collect_job (PlaitStage *stage, PlaitJob *job, GError **error)
{
  g_autoptr (PlaitOutput) output = g_steal_pointer (&job->output);
  gint64 start = g_get_monotonic_time ();

  /* Work that was cancelled may have been cut short. */
  if (g_cancellable_set_error_if_cancelled (stage->scheduler->workspace.cancellable, error))
    return FALSE;

  if (job->type != NULL)
    stage->last_output_bytes = output->n_bytes;
  if (job->type != NULL && job->type->collect != NULL &&
      !job->type->collect (job->data, output, error))
    return FALSE;

  stage->report->microseconds += job->microseconds + g_get_monotonic_time () - start;
  return deliver (stage, output, error);
}

gboolean
plait_stage_collect (PlaitStage *stage, GError **error)
{
  gboolean collected = FALSE;
  PlaitJob *job;

  while ((job = g_queue_peek_head (&stage->jobs)) != NULL && !plait_stage_is_held (stage))
    {
      if (job->type != NULL && job->type->in_turn)
        plait_job_work (job);
      if (!g_atomic_int_get (&job->is_worked))
        break;

      collected = TRUE;
      if (!collect_job (stage, job, error))
        break;

      /* One piece at a time, so that an endless job still lets the run be cancelled. */
      if (job->has_more)
        {
          launch (stage, job);
          break;
        }

      stage->n_submitted -= job->type != NULL;
      job_free (g_queue_pop_head (&stage->jobs));
    }

  return collected;
}
