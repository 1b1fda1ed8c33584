/* union: the rows of A, then those of B, as records or in one record's array. */
#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/placement.h"

typedef struct
{
  PlaitPath *rows_paths[PLAIT_N_SIDES];
  PlaitPlacement *placement;
  gboolean has_begun;
  guint64 n_rows[PLAIT_N_SIDES];
} Union;

static void
union_derive_columns (PlaitColumnFlow *flow)
{
  const Union *self = flow->state;
  g_autoptr (PlaitColumns) a = plait_merge_dup_row_columns (flow->inputs[PLAIT_A],
                                                            self->rows_paths[PLAIT_A]);
  g_autoptr (PlaitColumns) b = plait_merge_dup_row_columns (flow->inputs[PLAIT_B],
                                                            self->rows_paths[PLAIT_B]);
  g_autoptr (PlaitColumns) rows = plait_columns_union (a, b);

  flow->outputs[0] = plait_placement_make_columns (self->placement, rows, NULL);
}

static gboolean
union_start (PlaitStage *stage, gpointer state, GError **error)
{
  const PlaitConfig *config = plait_stage_get_config (stage);
  Union *self = state;

  self->placement = plait_placement_new (NULL, plait_new_field_new (config, "insertion_key", NULL));
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    self->rows_paths[side] = plait_merge_dup_rows_path (config, side);
  return TRUE;
}

static PlaitStep
union_step (PlaitStage *stage, gpointer state, GError **error)
{
  Union *self = state;

  if (!self->has_begun && !plait_merge_await_columns (stage))
    return PLAIT_STEP_WAIT;
  self->has_begun = TRUE;

  guint side = plait_stage_input_ended (stage, PLAIT_A) ? PLAIT_B : PLAIT_A;
  g_autoptr (PlaitBatch) rows = NULL;
  PlaitStep step = plait_merge_take_rows (stage, self->rows_paths[side], side, &rows, error);

  if (rows != NULL)
    {
      plait_placement_add_rows (self->placement, plait_stage_get_output (stage), rows, side,
                                self->n_rows[side]);
      self->n_rows[side] += rows->n_records;
    }

  if (step == PLAIT_STEP_DONE)
    plait_placement_finish (self->placement, stage);
  return step;
}

static void
union_clear (gpointer state)
{
  Union *self = state;

  plait_path_free (self->rows_paths[PLAIT_A]);
  plait_path_free (self->rows_paths[PLAIT_B]);
  plait_placement_free (self->placement);
}

static const PlaitSetting settings[] = {
  { PLAIT_ROWS_A_SETTING, .label = N_ ("Input A key") },
  { PLAIT_ROWS_B_SETTING, .label = N_ ("Input B key") },
  {
      PLAIT_INSERTION_KEY_SETTING,
      .help = N_ ("Gives one record, with all the rows in an array of this name."),
      .default_help = N_ ("A record for each row"),
  },
  { PLAIT_SCHEMA_A_SETTING },
  { PLAIT_SCHEMA_B_SETTING },
  { .name = NULL },
};

const PlaitMergeMethod plait_union_method = {
  .name = "union",
  .label = N_ ("Union"),
  .help = N_ ("Gives all the rows of A, then all the rows of B."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (BLOCK, A, 14, 2, 40, 7),
                            PLAIT_SHAPE (BLOCK, A, 14, 11, 40, 7),
                            PLAIT_SHAPE (BLOCK, B, 14, 20, 40, 7),
                            PLAIT_SHAPE (BLOCK, B, 14, 29, 40, 7)),
  .settings = settings,
  .behaviour = { sizeof (Union), union_start, union_step, union_clear, union_derive_columns },
};
