/* combine: one record, whose array holds one field of every row. */
#include "engine/base/message.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/placement.h"

typedef struct
{
  PlaitPath *rows_path;
  PlaitPath *field;
  PlaitPlacement *placement;
  char *missing_message;
  guint64 n_rows;
} Combine;

static gboolean
combine_start (PlaitStage *stage, gpointer state, GError **error)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  g_autofree char *name = plait_config_dup_text (config, "insertion_key");
  g_autofree char *shown = NULL;
  Combine *self = state;

  self->rows_path = plait_merge_dup_rows_path (config, PLAIT_A);
  self->field = plait_stage_dup_path (stage, PLAIT_A, config, "field");
  self->placement = plait_placement_new (
      NULL,
      plait_new_field_new (config, name != NULL ? name : plait_path_get_last_name (self->field),
                           "insertion_key"));

  shown = plait_message_excerpt (plait_span_of_text (self->field->text));
  self->missing_message = g_strdup_printf (_ ("The row has no field “%s” to combine."), shown);
  return TRUE;
}

static void
add_values (Combine *self, const PlaitBatch *rows, PlaitOutput *output)
{
  PlaitNote missing = { .reason = PLAIT_REASON_MISSING_FIELD, .message = self->missing_message };

  for (guint i = 0; i < rows->n_records; i++)
    {
      PlaitSpan value = plait_path_read (self->field, plait_batch_get (rows, i));

      plait_output_cite (output, PLAIT_A, self->n_rows++);
      if (plait_span_is_absent (value))
        {
          plait_output_fail (output, plait_batch_get (rows, i), &missing);
          continue;
        }

      plait_append (plait_placement_begin_row (self->placement, output), value);
      plait_placement_end_row (self->placement, output);
    }
}

static PlaitStep
combine_step (PlaitStage *stage, gpointer state, GError **error)
{
  g_autoptr (PlaitBatch) records = plait_stage_take (stage, PLAIT_A);
  g_autoptr (PlaitBatch) rows = NULL;
  Combine *self = state;

  if (records == NULL && !plait_stage_input_ended (stage, PLAIT_A))
    return PLAIT_STEP_WAIT;

  if (self->rows_path == NULL)
    plait_merge_pass_failure_columns (stage);

  if (records == NULL)
    {
      plait_placement_finish (self->placement, stage);
      return PLAIT_STEP_DONE;
    }

  if (!plait_merge_take_rows (stage, self->rows_path, PLAIT_A, records, &rows, error))
    return PLAIT_STEP_FAILED;
  if (rows != NULL)
    add_values (self, rows, plait_stage_get_output (stage));
  return PLAIT_STEP_AGAIN;
}

static void
combine_clear (gpointer state)
{
  Combine *self = state;

  plait_path_free (self->rows_path);
  plait_path_free (self->field);
  plait_placement_free (self->placement);
  g_free (self->missing_message);
}

const PlaitBehaviour plait_combine_behaviour = {
  .state_size = sizeof (Combine),
  .start = combine_start,
  .step = combine_step,
  .clear = combine_clear,
};
