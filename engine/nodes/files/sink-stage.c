/* A sink or tap at work. It writes records as they come if it can. Otherwise it spools them first:
 * to find a table's columns, to split them, or to survey a workbook's cells. */
#include "engine/base/error.h"
#include "engine/nodes/files/sink-delivery.h"
#include "engine/nodes/files/sink-names.h"
#include "engine/nodes/files/sink-split.h"
#include "engine/nodes/files/sink.h"
#include "engine/pipeline/params.h"

typedef enum
{
  PHASE_CHECKING,
  PHASE_CHOOSING,
  PHASE_SPOOLING,
  PHASE_SETTLING,
  PHASE_SURVEYING,
  PHASE_DELIVERING,
  PHASE_IDLE, /* In a preview, and in a tap that has given up, records only pass through. */
} Phase;

typedef struct
{
  Phase phase;
  gboolean is_tap;
  gboolean seeks_columns;
  GError *error;                 /* The first, from any of its parts. */
  PlaitDestination *destination; /* The run's. NULL if the path is at fault. */
  PlaitSinkRecords *records;
  GArray *portions;
  PlaitSplit *split;
  PlaitDelivery *delivery;

  /* How far the survey has come. */
  guint n_portions_surveyed;
  guint64 n_records_surveyed;
} Sink;

static gboolean
may_fail (PlaitStage *stage, const Sink *sink)
{
  return sink->is_tap &&
         plait_config_get_choice (plait_stage_get_config (stage), "on_error") == PLAIT_ON_ERROR_LOG;
}

static void
open_destination (PlaitStage *stage, Sink *sink, const char *own_path)
{
  sink->records = plait_sink_records_new (plait_stage_get_node (stage), own_path);
  sink->portions = plait_portions_new ();
  sink->destination = plait_destination_join (stage, own_path, sink->records,
                                              may_fail (stage, sink));

  const PlaitConfig *config = &sink->records->node->config;
  const char *path = plait_destination_get_path (sink->destination);
  gboolean is_split = plait_config_is_set (config, "split_by");
  const char *setting;
  const char *fault = plait_sink_find_naming_fault (config, path, &setting);

  if (!is_split && plait_sink_path_has_place (path))
    plait_stage_warn (
        stage,
        _ ("The {} in ‘path’ is taken as part of the file’s name. For a file for each value of a field, set ‘split_by’."));

  /* A parameter may have hidden the path from the check. */
  if (fault != NULL)
    plait_set_error (&sink->error, PLAIT_ERROR_FILE, "%s", fault);
  else if (!plait_destination_reserve (sink->destination, stage,
                                       is_split && plait_sink_path_has_place (path), &sink->error))
    return;
  else if (is_split)
    sink->split = plait_split_new (stage, sink->records, path, sink->portions, &sink->error);
  else
    plait_portions_add (sink->portions, sink->records, g_strdup (path),
                        plait_config_dup_text (config, "sheet"));
}

static gboolean
sink_start (PlaitStage *stage, gpointer state, GError **error)
{
  Sink *sink = state;

  sink->is_tap = plait_stage_get_node (stage)->type == &plait_tap_type;
  if (!plait_stage_may_act (stage))
    {
      sink->phase = PHASE_IDLE;
      return TRUE;
    }

  g_autofree char *setting = plait_config_dup_text (plait_stage_get_config (stage), "path");
  g_autofree char *path = plait_pipeline_resolve_path (plait_stage_get_home (stage), setting,
                                                       &sink->error);

  if (path != NULL)
    open_destination (stage, sink, path);
  if (sink->error == NULL || may_fail (stage, sink))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&sink->error));
  return FALSE;
}

static PlaitBatch *
take (PlaitStage *stage, const Sink *sink)
{
  PlaitBatch *batch = plait_stage_take (stage, 0);

  if (batch != NULL && sink->is_tap)
    plait_output_pass_batch (plait_stage_get_output (stage), batch, 0,
                             plait_stage_number_batch (stage, 0, batch));
  return batch;
}

static PlaitStep
enter (Sink *sink, Phase phase)
{
  sink->phase = phase;
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
hand_in (Sink *sink)
{
  GArray *all = plait_destination_hand_in (sink->destination, sink->portions);

  if (all == NULL)
    return PLAIT_STEP_DONE;

  sink->delivery = plait_delivery_new (sink->destination, all, &sink->error);
  return enter (sink, PHASE_DELIVERING);
}

static gboolean
has_complete_columns (PlaitStage *stage)
{
  g_autoptr (PlaitColumns) known = plait_stage_dup_input_columns (stage, 0);

  return known != NULL && known->complete;
}

static PlaitStep
choose (PlaitStage *stage, Sink *sink)
{
  PlaitSinkRecords *records = sink->records;

  if (records->table != NULL && !plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  sink->seeks_columns = records->table != NULL && !has_complete_columns (stage);
  if (!sink->seeks_columns && sink->split == NULL && records->book == NULL)
    return plait_sink_records_settle (records, stage, &sink->error) ? hand_in (sink)
                                                                    : PLAIT_STEP_AGAIN;

  records->spool = plait_spool_new (plait_stage_get_budget (stage));
  return enter (sink, PHASE_SPOOLING);
}

static void
hold (Sink *sink, PlaitBatch *batch)
{
  const PlaitSinkRecords *records = sink->records;
  PlaitPortion *whole = &g_array_index (sink->portions, PlaitPortion, 0);

  whole->count += batch->n_records;
  if (records->book == NULL || records->book->check_row_count (whole->count, &sink->error))
    plait_spool_append (records->spool, batch, &sink->error);
}

static PlaitStep
spool (PlaitStage *stage, Sink *sink)
{
  if (sink->split != NULL && !plait_split_make_room (sink->split, stage))
    return PLAIT_STEP_WAIT;

  g_autoptr (PlaitBatch) batch = take (stage, sink);

  if (batch == NULL)
    return plait_stage_input_ended (stage, 0) ? enter (sink, PHASE_SETTLING) : PLAIT_STEP_WAIT;

  if (sink->split != NULL)
    plait_split_add (sink->split, batch);
  else
    hold (sink, batch);

  if (sink->seeks_columns)
    plait_sink_records_find_columns (sink->records, stage, batch, &sink->error);
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
settle (PlaitStage *stage, Sink *sink)
{
  if (plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;
  if ((sink->split != NULL && !plait_split_finish (sink->split, stage)) ||
      !plait_sink_records_settle (sink->records, stage, &sink->error))
    return PLAIT_STEP_AGAIN;
  if (sink->records->book == NULL)
    return hand_in (sink);

  plait_sink_records_renew_encoder (sink->records, NULL, &sink->error);
  return enter (sink, PHASE_SURVEYING);
}

static PlaitStep
end_survey (PlaitStage *stage, Sink *sink)
{
  return plait_stage_has_jobs (stage) ? PLAIT_STEP_WAIT : hand_in (sink);
}

static PlaitStep
survey (PlaitStage *stage, Sink *sink)
{
  if (sink->n_portions_surveyed == sink->portions->len)
    return end_survey (stage, sink);

  const PlaitPortion *portion = &g_array_index (sink->portions, PlaitPortion,
                                                sink->n_portions_surveyed);

  if (sink->n_records_surveyed == portion->count)
    {
      sink->n_portions_surveyed++;
      sink->n_records_surveyed = 0;
      return PLAIT_STEP_AGAIN;
    }

  g_autoptr (PlaitBatch) batch = plait_portion_read (portion, sink->n_records_surveyed,
                                                     &sink->error);

  if (batch != NULL)
    {
      plait_sink_records_survey (sink->records, stage, batch, sink->n_records_surveyed,
                                 &sink->error);
      sink->n_records_surveyed += batch->n_records;
    }

  return PLAIT_STEP_AGAIN;
}

static PlaitStep
deliver (PlaitStage *stage, Sink *sink)
{
  if (sink->records->spool != NULL || !plait_delivery_takes_records (sink->delivery))
    return plait_delivery_step (sink->delivery, stage);

  g_autoptr (PlaitBatch) batch = take (stage, sink);

  if (batch == NULL)
    return plait_stage_input_ended (stage, 0) ? plait_delivery_step (sink->delivery, stage)
                                              : PLAIT_STEP_WAIT;

  plait_delivery_add (sink->delivery, stage, batch);
  return PLAIT_STEP_AGAIN;
}

static PlaitStep
idle (PlaitStage *stage, const Sink *sink)
{
  g_autoptr (PlaitBatch) batch = take (stage, sink);

  return batch != NULL ? PLAIT_STEP_AGAIN : plait_stage_wait_or_finish (stage, 0);
}

/* The split stays to the end, since the stage may yet fit its path to the columns. */
static void
let_go (Sink *sink)
{
  g_clear_pointer (&sink->delivery, plait_delivery_free);
  g_clear_pointer (&sink->portions, g_array_unref);
  g_clear_pointer (&sink->records, plait_sink_records_unref);
  g_clear_error (&sink->error);
}

static void
sink_clear (gpointer state)
{
  Sink *sink = state;

  g_clear_pointer (&sink->split, plait_split_free);
  let_go (sink);
}

/* A tap cannot go on if that would cost a sink its workbook. */
static PlaitStep
give_up (PlaitStage *stage, Sink *sink, GError **error)
{
  if (sink->destination != NULL && !plait_destination_is_optional (sink->destination))
    {
      g_propagate_error (error, g_error_copy (sink->error));
      return PLAIT_STEP_FAILED;
    }
  if (plait_stage_has_jobs (stage))
    return PLAIT_STEP_WAIT;

  plait_stage_warn (stage, "%s", sink->error->message);
  let_go (sink);
  if (sink->destination != NULL)
    plait_destination_abandon (sink->destination, stage);
  return enter (sink, PHASE_IDLE);
}

static PlaitStep
sink_step (PlaitStage *stage, gpointer state, GError **error)
{
  Sink *sink = state;

  if (sink->delivery != NULL && sink->error == NULL &&
      !plait_delivery_catch_up (sink->delivery, stage))
    return PLAIT_STEP_WAIT;
  if (sink->error != NULL)
    return give_up (stage, sink, error);

  switch (sink->phase)
    {
    case PHASE_CHECKING:
      plait_destination_check_early (sink->destination, stage, &sink->error);
      return enter (sink, PHASE_CHOOSING);
    case PHASE_CHOOSING:
      return choose (stage, sink);
    case PHASE_SPOOLING:
      return spool (stage, sink);
    case PHASE_SETTLING:
      return settle (stage, sink);
    case PHASE_SURVEYING:
      return survey (stage, sink);
    case PHASE_DELIVERING:
      return deliver (stage, sink);
    default:
      return idle (stage, sink);
    }
}

const PlaitBehaviour plait_sink_behaviour = {
  .state_size = sizeof (Sink),
  .start = sink_start,
  .step = sink_step,
  .clear = sink_clear,
};
