/* priority: of the records that stand first in each input, takes the one that sorts first. */
#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/record/numeric-text.h"
#include "engine/record/order.h"

typedef struct
{
  PlaitCursor cursor;
  PlaitSpan record;       /* Absent until the next has come. */
  GString *key;           /* Its place in the order. */
  gboolean is_in_doubt;   /* Its value could be two numbers. */
  PlaitTypedField column; /* Its name is NULL until the first record. */
} Head;

typedef struct
{
  PlaitPath *order_by;
  gboolean descending;
  guint n_inputs;
  Head *heads;
  GString *scratch;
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
  self->scratch = g_string_new (NULL);
  plait_stage_require_fail_wire (stage, PLAIT_REASON_EXPRESSION);
  for (guint input = 0; input < self->n_inputs; input++)
    {
      self->heads[input].key = g_string_new (NULL);
      plait_stage_use_path (stage, input, self->order_by);
    }

  return TRUE;
}

static void
make_key (Priority *self, PlaitStage *stage, guint input)
{
  Head *head = &self->heads[input];
  PlaitSpan value = plait_path_read (self->order_by, head->record);

  if (head->column.name == NULL)
    {
      g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, input);

      head->column = (PlaitTypedField){ self->order_by->text,
                                        plait_columns_get_type (columns, self->order_by) };
      plait_stage_set_failure_columns (stage, input, columns);
    }

  self->has_seen_field |= !plait_span_is_absent (value);
  head->is_in_doubt = !plait_order_append_key (value, &head->column.type,
                                               self->descending ? PLAIT_ORDER_DESCENDING : 0,
                                               self->scratch, g_string_truncate (head->key, 0));

  /* It fails at once. */
  if (head->is_in_doubt)
    g_string_truncate (head->key, 0);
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
      if (!plait_span_is_absent (head->record))
        make_key (self, stage, input);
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
        (best == NULL || plait_span_compare (plait_span_of_string (head->key),
                                             plait_span_of_string (best->key)) < 0))
      best = head;
  return best;
}

static void
send_head (const Priority *self, const Head *head, PlaitOutput *output)
{
  guint input = (guint) (head - self->heads);
  g_autoptr (GError) error = NULL;

  plait_output_cite (output, input, head->cursor.number);
  if (!head->is_in_doubt)
    {
      plait_output_add (output, 0, head->record);
      return;
    }

  plait_set_two_numbers_error (&error, plait_path_read (self->order_by, head->record),
                               &head->column);

  PlaitNote note = plait_note_of_error (PLAIT_REASON_EXPRESSION, input, error);

  plait_output_fail (output, head->record, &note);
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

      send_head (self, best, output);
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
    {
      plait_cursor_clear (&self->heads[input].cursor);
      g_string_free (self->heads[input].key, TRUE);
    }

  g_string_free (self->scratch, TRUE);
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
