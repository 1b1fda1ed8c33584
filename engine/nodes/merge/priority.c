/* priority: of the records that stand first in each input, takes the one that sorts first. */
#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/record/order.h"

typedef struct
{
  PlaitCursor cursor;
  PlaitSpan record; /* Absent until the next has come. */
  PlaitSpan value;
} Head;

typedef struct
{
  PlaitPath *order_by;
  gboolean descending;
  guint n_inputs;
  Head *heads;
  gboolean has_begun;
  gboolean has_seen_field;
} Priority;

static gboolean
priority_start (PlaitStage *stage, gpointer state, GError **error)
{
  Priority *self = state;

  self->order_by = plait_config_dup_path (plait_stage_get_config (stage), "order_by");
  self->descending = plait_config_get_flag (plait_stage_get_config (stage), "descending");
  self->n_inputs = plait_stage_get_n_inputs (stage);
  self->heads = g_new0 (Head, self->n_inputs);
  for (guint input = 0; input < self->n_inputs; input++)
    plait_stage_use_path (stage, input, self->order_by);
  return TRUE;
}

/* Returns whether every input that is still open has a record ready. */
static gboolean
fill_heads (Priority *self, PlaitStage *stage)
{
  gboolean are_ready = TRUE;

  for (guint input = 0; input < self->n_inputs; input++)
    {
      Head *head = &self->heads[input];

      if (!plait_span_is_absent (head->record))
        continue;

      head->record = plait_cursor_peek (&head->cursor, stage, input);
      head->value = plait_path_read (self->order_by, head->record);
      self->has_seen_field |= !plait_span_is_absent (head->value);
      are_ready &= !plait_span_is_absent (head->record) || plait_stage_input_ended (stage, input);
    }

  return are_ready;
}

/* NULL once every input has ended. */
static Head *
find_best (const Priority *self)
{
  Head *best = NULL;

  for (Head *head = self->heads; head < self->heads + self->n_inputs; head++)
    if (!plait_span_is_absent (head->record) &&
        (best == NULL || plait_order_compare (head->value, best->value, self->descending) < 0))
      best = head;
  return best;
}

static PlaitStep
priority_step (PlaitStage *stage, gpointer state, GError **error)
{
  Priority *self = state;

  while (fill_heads (self, stage))
    {
      Head *best = find_best (self);

      if (best == NULL && self->has_begun && !self->has_seen_field)
        plait_stage_warn_of_idle_field (stage, self->order_by);
      if (best == NULL)
        return PLAIT_STEP_DONE;

      PlaitOutput *output = plait_stage_get_output (stage);

      plait_output_cite (output, (guint) (best - self->heads), best->cursor.number);
      plait_output_add (output, 0, best->record);
      plait_cursor_advance (&best->cursor);
      best->record = PLAIT_ABSENT;
      self->has_begun = TRUE;
      if (plait_output_is_full (output))
        return PLAIT_STEP_AGAIN;
    }

  return PLAIT_STEP_WAIT;
}

static void
priority_clear (gpointer state)
{
  Priority *self = state;

  for (guint input = 0; input < self->n_inputs; input++)
    plait_cursor_clear (&self->heads[input].cursor);
  g_free (self->heads);
  plait_path_free (self->order_by);
}

static const PlaitSetting settings[] = {
  {
      .name = "order_by",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Order by"),
      .help = N_ ("The record with the least value here goes next."),
      .group = PLAIT_OUTPUT_GROUP,
  },
  {
      .name = "descending",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Descending"),
      .help = N_ ("The greatest value goes next instead."),
      .group = PLAIT_OUTPUT_GROUP,
      .default_json = "false",
  },
  { PLAIT_INPUT_NAMES_SETTING },
  { .name = NULL },
};

const PlaitMergeMethod plait_priority_method = {
  .name = "priority",
  .label = N_ ("Priority"),
  .help = N_ ("Always takes the record that comes first, so sorted inputs give sorted output."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (BLOCK, B, 7, 28, 9, 8),
                            PLAIT_SHAPE (BLOCK, A, 18, 22, 9, 14),
                            PLAIT_SHAPE (BLOCK, A, 29, 16, 9, 20),
                            PLAIT_SHAPE (BLOCK, C, 40, 9, 9, 27),
                            PLAIT_SHAPE (BLOCK, B, 51, 2, 9, 34)),
  .inputs = PLAIT_MERGE_MANY,
  .settings = settings,
  .summary_setting = "order_by",
  .behaviour = { sizeof (Priority), priority_start, priority_step, priority_clear,
                 plait_merge_unite_columns },
};
