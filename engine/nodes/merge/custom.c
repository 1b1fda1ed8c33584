/* custom: hands each input to a program on a pipe of its own, and passes on what it prints. */
#include "engine/base/error.h"
#include "engine/io/child.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/printout.h"
#include "engine/pipeline/params.h"

/* An input's records on their way into its pipe. */
typedef struct
{
  PlaitBatch *batch;
  PlaitSpan unwritten;
} Pending;

typedef struct
{
  PlaitChild *child;
  guint n_inputs;
  Pending *pending;
  PlaitPrintout printout;
} Custom;

static gboolean
custom_start (PlaitStage *stage, gpointer state, GError **error)
{
  Custom *self = state;

  self->n_inputs = plait_stage_get_n_inputs (stage);
  self->pending = g_new0 (Pending, self->n_inputs);
  self->printout.text = g_string_new (NULL);
  plait_stage_set_live (stage);

  if (plait_stage_may_act (stage))
    return TRUE;

  g_set_error_literal (error, PLAIT_ERROR, PLAIT_ERROR_NEEDS_RUN,
                       _ ("A preview starts no program, so a custom merge needs a run."));
  return FALSE;
}

/* Only in the first step, so that nothing is started in a run whose other nodes cannot start. */
static gboolean
start_program (Custom *self, PlaitStage *stage, GError **error)
{
  const PlaitPipeline *home = plait_stage_get_home (stage);
  g_auto (GStrv) command = plait_pipeline_dup_command (home, plait_stage_get_config (stage),
                                                       "command");
  const char *folder = plait_pipeline_get_folder (home);

  self->child = plait_child_start ((const char *const *) command, folder, self->n_inputs, error);
  if (self->child == NULL)
    return FALSE;

  plait_child_close_input (self->child, 0);
  return TRUE;
}

/* Returns whether anything moved. */
static gboolean
write_input (Custom *self, PlaitStage *stage, guint input)
{
  Pending *pending = &self->pending[input];
  guint pipe = input + 1;

  if (pending->batch == NULL && (pending->batch = plait_stage_take (stage, input)) != NULL)
    pending->unwritten = plait_batch_get_lines (pending->batch);

  if (pending->batch == NULL)
    {
      if (plait_stage_input_ended (stage, input))
        plait_child_close_input (self->child, pipe);
      return FALSE;
    }

  gsize before = pending->unwritten.len;

  plait_child_write (self->child, pipe, &pending->unwritten);
  if (pending->unwritten.len == 0)
    g_clear_pointer (&pending->batch, plait_batch_unref);
  else
    plait_stage_wait_for_fd (stage, plait_child_get_input_fd (self->child, pipe), G_IO_OUT);
  return pending->unwritten.len < before;
}

static PlaitStep
custom_step (PlaitStage *stage, gpointer state, GError **error)
{
  Custom *self = state;
  gboolean moved = FALSE;

  if (self->child == NULL && !start_program (self, stage, error))
    return PLAIT_STEP_FAILED;

  for (guint input = 0; input < self->n_inputs; input++)
    moved |= write_input (self, stage, input);

  /* Asked before reading, so that whatever it printed before it exited is in the pipe by then. */
  gboolean has_exited = plait_child_has_exited (self->child);
  gboolean has_printed = plait_child_read_output (self->child, self->printout.text) > 0;
  gboolean is_over = has_exited && !has_printed;

  plait_child_read_errors (self->child);
  if (is_over && !plait_child_check_exit (self->child, error))
    return PLAIT_STEP_FAILED;
  if (!plait_printout_send (&self->printout, stage, has_printed, is_over, error))
    return PLAIT_STEP_FAILED;
  if (is_over)
    return PLAIT_STEP_DONE;

  for (guint i = 0; i < PLAIT_CHILD_N_OUTPUTS; i++)
    plait_stage_wait_for_fd (stage, plait_child_get_output_fd (self->child, i), G_IO_IN);
  return moved || has_printed ? PLAIT_STEP_AGAIN : PLAIT_STEP_WAIT;
}

static void
custom_clear (gpointer state)
{
  Custom *self = state;

  for (guint input = 0; input < self->n_inputs; input++)
    g_clear_pointer (&self->pending[input].batch, plait_batch_unref);
  g_free (self->pending);
  g_clear_pointer (&self->child, plait_child_free);
  g_string_free (self->printout.text, TRUE);
}

static char *
name_program (const PlaitConfig *config)
{
  g_auto (GStrv) command = plait_config_dup_texts (config, "command");

  return g_strdup (command[0]);
}

static const PlaitSetting settings[] = {
  {
      .name = "command",
      .kind = PLAIT_SETTING_COMMAND,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Command"),
      .help = N_ (
          "It gets one more argument for each input: the path of a pipe of JSON Lines. What "
          "it prints, as JSON Lines, is the result."),
  },
  { PLAIT_INPUT_NAMES_SETTING },
  { .name = NULL },
};

const PlaitMergeMethod plait_custom_method = {
  .name = "custom",
  .label = N_ ("Custom"),
  .help = N_ ("Hands the inputs to a program, and passes on what it prints."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (LINE, A, 3, 6, 22, 15),
                            PLAIT_SHAPE (LINE, B, 3, 32, 22, 23),
                            PLAIT_SHAPE (OUTLINE, PLAIN, 23, 6, 32, 26),
                            PLAIT_SHAPE (STROKE, PLAIN, 30, 14, 35, 19),
                            PLAIT_SHAPE (STROKE, PLAIN, 35, 19, 30, 24),
                            PLAIT_SHAPE (STROKE, PLAIN, 39, 24, 47, 24),
                            PLAIT_SHAPE (LINE, BOTH, 56, 19, 66, 19)),
  .inputs = PLAIT_MERGE_ONE_OR_MORE,
  .settings = settings,
  .summarise = name_program,
  .behaviour = { sizeof (Custom), custom_start, custom_step, custom_clear, NULL },
};
