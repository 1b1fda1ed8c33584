/* union: the rows of A, then those of B, as records or in one record's array. */
#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/placement.h"

typedef struct
{
  PlaitPath *rows_paths[PLAIT_N_SIDES];
  PlaitPlacement *placement;
  gboolean awaits_columns;
  guint64 n_rows[PLAIT_N_SIDES];
} Union;

/* Whether the records that leave are the inputs' own. */
static gboolean
keeps_records (const PlaitConfig *config)
{
  return !plait_config_is_set (config, "insertion_key") &&
         !plait_config_is_set (config, plait_merge_rows_settings[PLAIT_A]) &&
         !plait_config_is_set (config, plait_merge_rows_settings[PLAIT_B]);
}

static void
union_derive_columns (PlaitColumnFlow *flow)
{
  if (keeps_records (flow->config))
    plait_merge_unite_columns (flow);
}

static gboolean
union_start (PlaitStage *stage, gpointer state, GError **error)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  g_autofree char *field = plait_config_dup_text (config, "insertion_key");
  Union *self = state;

  self->placement = plait_placement_new (
      NULL, field != NULL ? plait_new_field_new (config, field, "insertion_key") : NULL);
  self->awaits_columns = keeps_records (config);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    self->rows_paths[side] = plait_merge_dup_rows_path (config, side);
  return TRUE;
}

static PlaitStep
union_step (PlaitStage *stage, gpointer state, GError **error)
{
  Union *self = state;

  if (self->awaits_columns && !plait_merge_await_columns (stage))
    return PLAIT_STEP_WAIT;
  self->awaits_columns = FALSE;

  guint side = plait_stage_input_ended (stage, PLAIT_A) ? PLAIT_B : PLAIT_A;
  g_autoptr (PlaitBatch) records = plait_stage_take (stage, side);
  g_autoptr (PlaitBatch) rows = NULL;

  if (records != NULL)
    {
      if (!plait_merge_take_rows (stage, self->rows_paths[side], side, records, &rows, error))
        return PLAIT_STEP_FAILED;
      if (rows == NULL)
        return PLAIT_STEP_AGAIN;

      plait_placement_add_rows (self->placement, plait_stage_get_output (stage), rows, side,
                                self->n_rows[side]);
      self->n_rows[side] += rows->n_records;
      return PLAIT_STEP_AGAIN;
    }

  if (!plait_stage_input_ended (stage, side))
    return PLAIT_STEP_WAIT;

  plait_placement_finish (self->placement, stage);
  return PLAIT_STEP_DONE;
}

static void
union_clear (gpointer state)
{
  Union *self = state;

  plait_path_free (self->rows_paths[PLAIT_A]);
  plait_path_free (self->rows_paths[PLAIT_B]);
  plait_placement_free (self->placement);
}

const PlaitBehaviour plait_union_behaviour = {
  .state_size = sizeof (Union),
  .start = union_start,
  .step = union_step,
  .clear = union_clear,
  .derive_columns = union_derive_columns,
};
