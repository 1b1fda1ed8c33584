#include "engine/nodes/common/keyed-input.h"

PlaitKeyedInput *
plait_keyed_input_new (PlaitStage *stage,
                       guint input,
                       const char *setting,
                       const PlaitKeyedReader *reader,
                       gpointer state)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  PlaitKeyedInput *keyed = g_new0 (PlaitKeyedInput, 1);

  keyed->paths = plait_stage_dup_paths (stage, input, config, setting);
  keyed->input = input;
  keyed->rules = plait_config_get_choices (config, "key_rules");
  keyed->check = plait_key_check_new (keyed->paths, plait_stage_get_input_name (stage, input),
                                      setting);
  keyed->reader = reader;
  keyed->state = state;
  return keyed;
}

void
plait_keyed_input_free (PlaitKeyedInput *keyed)
{
  plait_key_check_free (keyed->check);
  g_ptr_array_unref (keyed->paths);
  g_free (keyed);
}

static gboolean
encode_keys (gpointer job, PlaitOutput *output)
{
  PlaitKeyedBatch *keyed = job;
  const PlaitKeyedInput *input = keyed->input;

  if (input->reader->make_keys != NULL)
    keyed->keys = input->reader->make_keys (input->state, keyed->batch);
  else
    keyed->keys = plait_row_keys_encode (keyed->batch, input->paths, input->rules,
                                         input->reader->flags);
  if (input->reader->prepare != NULL)
    keyed->prepared = input->reader->prepare (input->state, keyed->batch);
  return FALSE;
}

static gboolean
collect_keys (gpointer job, PlaitOutput *output, GError **error)
{
  const PlaitKeyedBatch *keyed = job;

  return keyed->input->reader->collect (keyed->input->state, keyed, output, error);
}

static void
keyed_batch_free (gpointer job)
{
  PlaitKeyedBatch *keyed = job;

  if (keyed->prepared != NULL)
    keyed->input->reader->free_prepared (keyed->prepared);
  g_clear_pointer (&keyed->keys, plait_span_list_free);
  plait_batch_unref (keyed->batch);
  g_free (keyed);
}

static void
submit (PlaitKeyedInput *keyed, PlaitStage *stage, PlaitBatch *batch, guint64 first)
{
  static const PlaitJobType job_type = { encode_keys, collect_keys, keyed_batch_free, FALSE };
  PlaitKeyedBatch job = { .input = keyed, .batch = plait_batch_ref (batch), .first = first };

  plait_stage_submit (stage, &job_type, g_memdup2 (&job, sizeof job),
                      plait_batch_get_lines (batch).len);
}

PlaitStep
plait_keyed_input_read (PlaitKeyedInput *keyed, PlaitStage *stage, GError **error)
{
  if (keyed->is_read)
    return PLAIT_STEP_DONE;

  g_autoptr (PlaitBatch) batch = plait_stage_take (stage, keyed->input);

  if (batch == NULL)
    {
      if (plait_stage_wait_or_settle (stage, keyed->input) == PLAIT_STEP_WAIT)
        return PLAIT_STEP_WAIT;

      g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, keyed->input);

      keyed->is_read = TRUE;
      return keyed->reader->may_lack_key || plait_key_check_finish (keyed->check, columns, error)
                 ? PLAIT_STEP_DONE
                 : PLAIT_STEP_FAILED;
    }

  if (!keyed->reader->may_lack_key)
    plait_key_check_add (keyed->check, batch);
  submit (keyed, stage, batch, plait_stage_number_batch (stage, keyed->input, batch));
  return PLAIT_STEP_AGAIN;
}
