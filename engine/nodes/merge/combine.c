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
  Combine *self = state;

  self->rows_path = plait_merge_dup_rows_path (config, PLAIT_A);
  self->field = plait_stage_dup_path (stage, PLAIT_A, config, "field");
  self->placement = plait_placement_new (
      NULL, plait_new_field_new (config, "insertion_key", plait_path_get_last_name (self->field)));

  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (self->field->text));
  self->missing_message = g_strdup_printf (_ ("The row has no field “%s” to combine."), shown);
  return TRUE;
}

static void
combine_derive_columns (PlaitColumnFlow *flow)
{
  const Combine *self = flow->state;
  g_autoptr (PlaitColumns) rows = plait_merge_dup_row_columns (flow->inputs[PLAIT_A],
                                                               self->rows_path);
  g_autoptr (PlaitTypeIndex) index = plait_columns_index_types (rows);

  if (rows == NULL)
    return;

  g_autoptr (PlaitColumns) values = plait_columns_new_of_types (
      plait_types_reshape (rows->types, plait_type_index_find (index, self->field)));

  flow->outputs[0] = plait_placement_make_columns (self->placement, values, NULL);
  flow->fails_input_rows = self->rows_path == NULL;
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
  Combine *self = state;
  g_autoptr (PlaitBatch) rows = NULL;
  PlaitStep step = plait_merge_take_rows (stage, self->rows_path, PLAIT_A, &rows, error);

  if (rows != NULL)
    add_values (self, rows, plait_stage_get_output (stage));
  if (step == PLAIT_STEP_DONE)
    plait_placement_finish (self->placement, stage);
  return step;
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

static const PlaitSetting settings[] = {
  { PLAIT_ROWS_A_SETTING, .flags = PLAIT_SETTING_SECONDARY, .label = N_ ("Input A rows") },
  {
      .name = "field",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Input A key"),
      .help = N_ ("The field whose values are gathered."),
      .group = PLAIT_INPUT_GROUP,
      .rows_setting = "rows_a",
      .input = "a",
  },
  { PLAIT_NEW_FIELD_SETTING },
  { PLAIT_SCHEMA_A_SETTING },
  { .name = NULL },
};

const PlaitMergeMethod plait_combine_method = {
  .name = "combine",
  .label = N_ ("Combine"),
  .help = N_ ("Gathers one field of every row into a single array."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (STROKE, PLAIN, 9, 8, 5, 8),
                            PLAIT_SHAPE (STROKE, PLAIN, 5, 8, 5, 30),
                            PLAIT_SHAPE (STROKE, PLAIN, 5, 30, 9, 30),
                            PLAIT_SHAPE (BLOCK, A, 12, 13, 12, 12),
                            PLAIT_SHAPE (BLOCK, A, 28, 13, 12, 12),
                            PLAIT_SHAPE (BLOCK, A, 44, 13, 12, 12),
                            PLAIT_SHAPE (STROKE, PLAIN, 59, 8, 63, 8),
                            PLAIT_SHAPE (STROKE, PLAIN, 63, 8, 63, 30),
                            PLAIT_SHAPE (STROKE, PLAIN, 63, 30, 59, 30)),
  .inputs = PLAIT_MERGE_ONLY_A,
  .settings = settings,
  .summary_setting = "field",
  .behaviour = { sizeof (Combine), combine_start, combine_step, combine_clear,
                 combine_derive_columns },
};
