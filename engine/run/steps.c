#include "engine/run/steps.h"

#include "engine/run/stage-private.h"

/* A longer timeout is as good as none, and would overflow the clock. */
#define MAX_TIMEOUT_SECONDS 1e9

typedef struct
{
  PlaitMapFunc map;
  gconstpointer state;
  PlaitBatch *batch;
  guint64 number;
  guint next;
} MapJob;

static gboolean
map_work (gpointer data, PlaitOutput *output)
{
  MapJob *job = data;

  job->next = job->map (job->state, job->batch, job->number, job->next, output);
  return job->next < job->batch->n_records;
}

static void
map_job_free (gpointer data)
{
  plait_batch_unref (((MapJob *) data)->batch);
  g_free (data);
}

void
plait_stage_submit_map (PlaitStage *stage,
                        PlaitBatch *batch,
                        guint64 number,
                        PlaitMapFunc map,
                        gconstpointer state)
{
  static const PlaitJobType type = { .work = map_work, .free = map_job_free };
  MapJob job = { map, state, plait_batch_ref (batch), number, 0 };

  plait_stage_submit (stage, &type, g_memdup2 (&job, sizeof job),
                      plait_batch_get_lines (batch).len);
}

PlaitStep
plait_stage_map (PlaitStage *stage, guint input, PlaitMapFunc map, gconstpointer state)
{
  g_autoptr (PlaitBatch) batch = plait_stage_take (stage, input);

  if (batch == NULL)
    return plait_stage_wait_or_settle (stage, input);

  plait_stage_submit_map (stage, batch, plait_stage_number_batch (stage, input, batch), map, state);
  return PLAIT_STEP_AGAIN;
}

PlaitStep
plait_stage_pass_on (PlaitStage *stage, gpointer state, GError **error)
{
  if (stage->n_inlets == 0)
    return PLAIT_STEP_DONE;

  g_autoptr (PlaitBatch) batch = plait_stage_take (stage, 0);

  if (batch == NULL)
    return plait_stage_wait_or_finish (stage, 0);

  if (stage->n_main_outlets > 0)
    plait_output_pass_batch (plait_stage_get_output (stage), batch, 0,
                             plait_stage_number_batch (stage, 0, batch));
  return PLAIT_STEP_AGAIN;
}

typedef struct
{
  PlaitTaskFunc func;
  gpointer state;
} Task;

static gboolean
task_work (gpointer job, PlaitOutput *output)
{
  const Task *task = job;
  GError *error = NULL;

  if (!task->func (task->state, &error))
    plait_output_take_error (output, error);
  return FALSE;
}

void
plait_stage_submit_task (PlaitStage *stage, PlaitTaskFunc task, gpointer state, gsize bytes)
{
  static const PlaitJobType task_type = { .work = task_work, .free = g_free };

  plait_stage_submit (stage, &task_type, g_memdup2 (&(Task){ task, state }, sizeof (Task)), bytes);
}

gint64
plait_deadline_after (double seconds)
{
  return g_get_monotonic_time () + (gint64) (MIN (seconds, MAX_TIMEOUT_SECONDS) * G_USEC_PER_SEC);
}

PlaitStep
plait_step_count_phase (PlaitStep outcome, guint *phase, guint n_phases)
{
  if (outcome != PLAIT_STEP_DONE)
    return outcome;
  return ++*phase < n_phases ? PLAIT_STEP_AGAIN : PLAIT_STEP_DONE;
}
