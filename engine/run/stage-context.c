/* What a stage may ask of the run around it. */
#include "engine/run/stage-private.h"

#include "engine/pipeline/flat.h"

const PlaitNode *
plait_stage_get_node (PlaitStage *stage)
{
  return stage->node;
}

const PlaitConfig *
plait_stage_get_config (PlaitStage *stage)
{
  return &stage->node->config;
}

const PlaitPipeline *
plait_stage_get_pipeline (PlaitStage *stage)
{
  return stage->scheduler->pipeline;
}

const PlaitPipeline *
plait_stage_get_home (PlaitStage *stage)
{
  return plait_node_get_home (stage->node, stage->scheduler->pipeline);
}

guint32
plait_stage_get_today (PlaitStage *stage)
{
  return stage->scheduler->options.today;
}

PlaitBudget *
plait_stage_get_budget (PlaitStage *stage)
{
  return stage->scheduler->options.budget;
}

const PlaitWorkspace *
plait_stage_request_workspace (PlaitStage *stage)
{
  g_return_val_if_fail (stage->may_spill || plait_stage_is_in (stage, PLAIT_IN_START), NULL);

  stage->may_spill = TRUE;
  return &stage->scheduler->workspace;
}

PlaitNodeReport *
plait_stage_get_report (PlaitStage *stage)
{
  return stage->report;
}

gpointer
plait_stage_get_stand_in_data (PlaitStage *stage)
{
  return stage->stand_in_data;
}

gboolean
plait_stage_may_act (PlaitStage *stage)
{
  return !stage->scheduler->options.preview;
}

gboolean
plait_stage_translates_pictures (PlaitStage *stage)
{
  return stage->scheduler->options.translates_pictures;
}

void
plait_stage_add_warning (PlaitStage *stage, PlaitProblem *warning)
{
  GPtrArray *warnings = stage->report->warnings;

  if (warning->node == NULL)
    warning->node = g_strdup (stage->node->id);

  if (plait_names_add (stage->warnings, plait_span_of_text (warning->message)) == warnings->len)
    g_ptr_array_add (warnings, warning);
  else
    plait_problem_free (warning);
}

void
plait_stage_warn (PlaitStage *stage, const char *format, ...)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_ANY));

  va_list arguments;

  va_start (arguments, format);
  plait_stage_add_warning (
      stage, plait_problem_new (stage->node->id, g_strdup_vprintf (format, arguments)));
  va_end (arguments);
}

void
plait_stage_alert (PlaitStage *stage, const char *warning)
{
  const PlaitRunOptions *options = &stage->scheduler->options;

  if (options->alert != NULL)
    options->alert (stage->node->id, warning, options->user_data);
}

void
plait_stage_log (PlaitStage *stage, const char *line)
{
  const PlaitRunOptions *options = &stage->scheduler->options;

  if (options->log != NULL)
    options->log (stage->node->id, line, options->user_data);
}

void
plait_stage_set_typed (PlaitStage *stage)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_START));

  stage->is_typed = TRUE;
}

void
plait_stage_set_live (PlaitStage *stage)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_START));

  stage->is_live = TRUE;
  if (stage->n_inlets == 0 && stage->scheduler->options.meter != NULL)
    plait_meter_set_open_ended (stage->scheduler->options.meter);
}

void
plait_stage_wait_for_fd (PlaitStage *stage, int fd, GIOCondition condition)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_STEP));

  GPollFD awaited = { .fd = fd, .events = (gushort) condition };

  if (fd >= 0)
    g_array_append_val (stage->awaited_fds, awaited);
}

void
plait_stage_wait_until (PlaitStage *stage, gint64 time)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_STEP));

  if (stage->awaited_time == 0 || time < stage->awaited_time)
    stage->awaited_time = time;
}

void
plait_stage_keep_target (PlaitStage *stage, PlaitTarget *target)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_ANY) && plait_stage_may_act (stage));

  g_ptr_array_add (stage->scheduler->targets, target);
}

void
plait_stage_abandon_target (PlaitStage *stage, PlaitTarget *target)
{
  g_ptr_array_remove (stage->scheduler->targets, target);
}

void
plait_stage_share (PlaitStage *stage, const char *key, gpointer data, GDestroyNotify free_data)
{
  g_return_if_fail (plait_stage_is_in (stage, PLAIT_IN_ANY));

  g_datalist_set_data_full (&stage->scheduler->shared, key, data, free_data);
}

gpointer
plait_stage_find_shared (PlaitStage *stage, const char *key)
{
  return g_datalist_id_get_data (&stage->scheduler->shared, g_quark_try_string (key));
}

void
plait_stage_add_progress (PlaitStage *stage, guint64 expected, guint64 done)
{
  if (stage->scheduler->options.meter != NULL)
    plait_meter_add (stage->scheduler->options.meter, expected, done);
}

PlaitLineageRecorder *
plait_stage_record_lineage (PlaitStage *stage)
{
  return stage->recorder = plait_lineage_recorder_new (stage->node, plait_stage_get_budget (stage));
}

gboolean
plait_stage_is_traced (PlaitStage *stage)
{
  return stage->recorder != NULL;
}

void
plait_stage_note_rows (PlaitStage *stage, guint input, const GArray *ends)
{
  guint start = 0;

  for (guint i = 0; stage->recorder != NULL && i < ends->len; i++)
    {
      guint end = g_array_index (ends, guint, i);

      plait_lineage_recorder_add_holder (stage->recorder, input, end - start);
      start = end;
    }
}

void
plait_stage_note_file (PlaitStage *stage, const char *path, const char *sheet)
{
  if (stage->recorder == NULL)
    return;

  g_ptr_array_add (stage->recorder->files, g_strdup (path));
  g_ptr_array_add (stage->recorder->sheets, g_strdup (sheet));
}
