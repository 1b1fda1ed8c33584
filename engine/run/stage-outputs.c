/* Sends records out of a stage's ports, to their wires and watchers. */
#include "engine/run/stage-private.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"

gboolean
plait_stage_output_has_consumer (PlaitStage *stage, guint port)
{
  return stage->outlets[port].queues->len > 0;
}

gboolean
plait_stage_output_has_wire (const PlaitStage *stage, guint port)
{
  return stage->outlets[port].has_wire;
}

void
plait_stage_watch (PlaitStage *stage, guint port, PlaitWatchFunc watch, gpointer data)
{
  g_return_if_fail (port < stage->n_outlets && stage->scheduler->thread == NULL);

  stage->outlets[port].watch = watch;
  stage->outlets[port].watch_data = data;
}

static gboolean
check_record_sizes (const PlaitBatch *batch, GError **error)
{
  if (plait_batch_get_lines (batch).len <= PLAIT_MAX_RECORD_BYTES)
    return TRUE;

  for (guint i = 0; i < batch->n_records; i++)
    if (plait_batch_get (batch, i).len > PLAIT_MAX_RECORD_BYTES)
      {
        plait_set_record_size_error (error);
        return FALSE;
      }

  return TRUE;
}

gboolean
plait_stage_send (PlaitStage *stage, guint port, PlaitBatch *batch, GError **error)
{
  const PlaitOutlet *outlet = &stage->outlets[port];

  stage->report->records_out[port] += batch->n_records;
  if (!check_record_sizes (batch, error) ||
      !plait_policy_check_counts (&stage->policy, stage->report, FALSE, error))
    return FALSE;

  for (guint i = 0; i < outlet->queues->len; i++)
    if (!plait_queue_push (outlet->queues->pdata[i], batch, plait_stage_get_budget (stage), error))
      return FALSE;

  if (outlet->watch == NULL || stage->scheduler->had_enough)
    return TRUE;

  PlaitWatchAnswer answer = outlet->watch (batch, outlet->watch_data, error);

  stage->scheduler->had_enough = answer == PLAIT_WATCH_ENOUGH;
  return answer != PLAIT_WATCH_FAILED;
}
