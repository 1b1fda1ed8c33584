/* rows: stacks tables. Every record gets the columns of all the inputs, and no id may repeat. */
#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/repeats.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/survey.h"
#include "engine/nodes/merge/wide-row.h"
#include "engine/pipeline/input-names.h"
#include "engine/record/same-names.h"
#include "engine/run/steps.h"

typedef struct _Stack Stack;

typedef struct
{
  Stack *stack;
  PlaitKeyedInput *keyed; /* Its key is one path, or none if ids may repeat. */
  PlaitSpool *records;
  guint64 n_sent;
} Input;

/* A batch with its columns made one. */
typedef struct
{
  PlaitBatch *rows;
  PlaitSpanList *ids;
  PlaitSurvey *survey;
} Prepared;

struct _Stack
{
  PlaitSameNames *same_names;
  GStrv input_names;
  Input *inputs;
  guint n_inputs;
  guint n_read; /* Inputs. */
  guint n_sent;
  PlaitSurvey *survey;
  guint n_earlier_names; /* How many of its names are from the inputs that have been read. */
  PlaitRepeats *ids;     /* Its rows are those of all the inputs, in turn. */
  gboolean has_ids;
  PlaitColumns *columns; /* Of the inputs that have been read. */
  PlaitSpanList *layout;
};

/* Turns @row, numbered across all inputs, into its number in one input, and returns that input. */
static guint
locate_row (const Stack *self, guint64 *row)
{
  guint input = 0;

  for (; *row >= plait_spool_get_n_records (self->inputs[input].records); input++)
    *row -= plait_spool_get_n_records (self->inputs[input].records);
  return input;
}

static void
set_repeat_error (const Stack *self, PlaitRepeat repeat, GError **error)
{
  guint first_input = locate_row (self, &repeat.kept_row);
  guint input = locate_row (self, &repeat.row);
  g_autoptr (PlaitBatch) rows = plait_spool_read (self->inputs[input].records, repeat.row, error);

  if (rows == NULL)
    return;

  g_autofree char *id = plait_key_describe (self->inputs[input].keyed->paths,

                                            plait_batch_get (rows, 0));
  g_autofree char *first =
      plait_message_excerpt (plait_span_of_text (self->input_names[first_input]));
  g_autofree char *second = plait_message_excerpt (plait_span_of_text (self->input_names[input]));
  /* Translators: what a setting is set to when its entry is left empty. */
  g_autofree char *nothing = plait_message_either ("\"\"", _ ("nothing"));

  if (first_input == input)
    plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("The id %s repeats in “%s”. Remove the repeats, or set ‘id_field’ to %s to keep "
           "them. Only a column merge sets rows with the same id side by side."),
        id, first, nothing);
  else
    plait_set_error (
        error, PLAIT_ERROR_DATA,
        _ ("The id %s is in “%s”, and again in “%s”. To set rows with the same id side by side, "
           "use a column merge (‘method’ ‘columns’). To keep both, set ‘id_field’ to %s."),
        id, first, second, nothing);
  plait_error_add_answer (error, _ ("Keep Them All"), "{\"id_field\":\"\"}");
}

static gboolean
check_ids (const Stack *self, GError **error)
{
  const PlaitRepeat *repeat = plait_repeats_get_earliest (self->ids);

  if (repeat != NULL)
    set_repeat_error (self, *repeat, error);
  return repeat == NULL;
}

static gboolean
add_ids (Stack *self, const PlaitBatch *rows, PlaitSpan *ids, GError **error)
{
  for (guint i = 0; i < rows->n_records; i++)
    {
      if (plait_json_kind (plait_batch_get (rows, i)) != PLAIT_KIND_OBJECT)
        ids[i] = PLAIT_ABSENT;
      self->has_ids |= !plait_span_is_absent (ids[i]);
    }

  return plait_repeats_add (self->ids, ids, rows->n_records, error) && check_ids (self, error);
}

/* The id may be in a column that is made one, so the ids are read after that. */
static PlaitSpanList *
put_off_keys (gconstpointer state, const PlaitBatch *batch)
{
  return NULL;
}

static gpointer
prepare (gconstpointer state, const PlaitBatch *batch)
{
  const Input *input = state;
  Prepared *prepared = g_new (Prepared, 1);

  prepared->rows = plait_same_names_unite_rows (input->stack->same_names, (PlaitBatch *) batch);
  prepared->ids = plait_row_keys_encode (prepared->rows, input->keyed->paths, input->keyed->rules,
                                         PLAIT_ROW_KEYS_PLAIN);
  prepared->survey = plait_survey_prepare (NULL, prepared->rows);
  return prepared;
}

static void
prepared_free (gpointer data)
{
  Prepared *prepared = data;

  plait_batch_unref (prepared->rows);
  plait_span_list_free (prepared->ids);
  plait_survey_free (prepared->survey);
  g_free (prepared);
}

static gboolean
note_rows (gpointer state, const PlaitKeyedBatch *keyed, PlaitOutput *output, GError **error)
{
  const Input *input = state;
  const Prepared *prepared = keyed->prepared;
  Stack *self = input->stack;

  if (!plait_spool_append (input->records, prepared->rows, error) ||
      (keyed->input->paths->len > 0 &&
       !add_ids (self, prepared->rows, prepared->ids->items, error)))
    return FALSE;

  plait_survey_add_survey (self->survey, prepared->survey);
  return plait_check_column_count (plait_names_get_count (self->survey->names), error);
}

static gboolean
stack_start (PlaitStage *stage, gpointer state, GError **error)
{
  static const PlaitKeyedReader reader = {
    .may_lack_key = TRUE,
    .make_keys = put_off_keys,
    .prepare = prepare,
    .free_prepared = prepared_free,
    .collect = note_rows,
  };
  Stack *self = state;

  self->same_names =
      plait_same_names_new (plait_config_get (plait_stage_get_config (stage), "same_columns"));
  self->input_names = plait_node_dup_input_names (plait_stage_get_node (stage));
  self->n_inputs = plait_stage_get_n_inputs (stage);
  self->inputs = g_new (Input, self->n_inputs);
  for (guint i = 0; i < self->n_inputs; i++)
    self->inputs[i] =
        (Input){ self, plait_keyed_input_new (stage, i, "id_field", &reader, &self->inputs[i]),
                 plait_spool_new (plait_stage_get_budget (stage)), 0 };

  self->survey = plait_survey_new ();
  self->ids = plait_repeats_new (stage, PLAIT_KEEP_FIRST);
  return TRUE;
}

static guint
widen_rows (gconstpointer state, PlaitBatch *batch, guint64 number, guint next, PlaitOutput *output)
{
  const Stack *self = ((const Input *) state)->stack;
  guint input = (guint) ((const Input *) state - self->inputs);
  g_autoptr (PlaitWideRow) row = plait_wide_row_new (self->layout);

  for (; next < batch->n_records && !plait_output_is_full (output); next++)
    {
      PlaitSpan record = plait_batch_get (batch, next);

      plait_output_cite (output, input, number + next);
      if (plait_json_kind (record) != PLAIT_KIND_OBJECT)
        {
          plait_wide_row_refuse (output, record, input);
          continue;
        }

      plait_wide_row_fill (row, record, self->survey->names, NULL);
      plait_wide_row_send (row, output);
    }

  return next;
}

static PlaitStep
read_input (Stack *self, PlaitStage *stage, GError **error)
{
  PlaitStep reading = plait_keyed_input_read (self->inputs[self->n_read].keyed, stage, error);

  if (reading != PLAIT_STEP_DONE)
    return reading;

  g_autoptr (PlaitColumns) given = plait_stage_dup_input_columns (stage, self->n_read++);
  g_autoptr (PlaitColumns) columns = plait_same_names_unite_columns (self->same_names, given);
  g_autoptr (PlaitColumns) earlier = self->columns;

  self->columns = self->n_read > 1 ? plait_columns_union (earlier, columns)
                                   : plait_columns_ref (columns);
  plait_survey_follow_columns (self->survey, self->n_earlier_names, columns);
  self->n_earlier_names = plait_names_get_count (self->survey->names);
  return PLAIT_STEP_AGAIN;
}

static void
warn_of_rivals (const Stack *self, PlaitStage *stage)
{
  for (guint i = 0; i < plait_names_get_count (self->survey->names); i++)
    {
      PlaitSpan name = plait_names_get (self->survey->names, i);
      PlaitSpan head = plait_same_names_get_head (self->same_names, name);

      if (plait_span_equal (name, head))
        continue;

      g_autofree char *one = plait_message_excerpt (head);
      g_autofree char *other = plait_message_excerpt (name);

      plait_stage_warn (
          stage,
          _ ("Some rows have different values in “%s” and “%s”, so the second stays a column of its own for those. If they are not the same, change ‘same_columns’."),
          one, other);
    }
}

static PlaitStep
lay_out (Stack *self, PlaitStage *stage, GError **error)
{
  PlaitStep settling = plait_repeats_settle (self->ids, stage, error);

  if (settling != PLAIT_STEP_DONE)
    return settling;
  if (!check_ids (self, error))
    return PLAIT_STEP_FAILED;

  warn_of_rivals (self, stage);
  self->layout = plait_wide_layout_new (stage, self->survey->names,
                                        plait_columns_get_types (self->columns));
  return PLAIT_STEP_AGAIN;
}

/* Tables need not have the default id, but one that was asked for is surely meant to be there. */
static PlaitStep
finish (const Stack *self, PlaitStage *stage)
{
  const GPtrArray *id = self->inputs[0].keyed->paths;
  g_autofree guint *column = plait_survey_find_paths (self->survey, id);

  if (id->len > 0 && self->survey->has_objects && !self->has_ids && *column == PLAIT_NO_NAME &&
      plait_config_is_set (plait_stage_get_config (stage), "id_field"))
    plait_stage_warn_of_idle_field (stage, id->pdata[0]);
  return PLAIT_STEP_DONE;
}

static PlaitStep
stack_step (PlaitStage *stage, gpointer state, GError **error)
{
  Stack *self = state;

  if (self->n_read < self->n_inputs)
    return read_input (self, stage, error);
  if (self->layout == NULL)
    return lay_out (self, stage, error);

  while (self->n_sent < self->n_inputs &&
         plait_spool_is_drained (self->inputs[self->n_sent].records))
    self->n_sent++;
  if (self->n_sent == self->n_inputs)
    return finish (self, stage);

  Input *input = &self->inputs[self->n_sent];
  g_autoptr (PlaitBatch) records = plait_spool_take (input->records, error);

  if (records == NULL)
    return PLAIT_STEP_FAILED;

  plait_stage_submit_map (stage, records, input->n_sent, widen_rows, input);
  input->n_sent += records->n_records;
  return PLAIT_STEP_AGAIN;
}

static void
stack_clear (gpointer state)
{
  Stack *self = state;

  for (guint i = 0; i < self->n_inputs; i++)
    {
      plait_keyed_input_free (self->inputs[i].keyed);
      plait_spool_unref (self->inputs[i].records);
    }

  g_free (self->inputs);
  g_strfreev (self->input_names);
  plait_same_names_free (self->same_names);
  plait_survey_free (self->survey);
  plait_columns_unref (self->columns);
  plait_repeats_free (self->ids);
  g_clear_pointer (&self->layout, plait_span_list_free);
}

static void
check (const PlaitNode *node, PlaitNodeCheck *found)
{
  PlaitJsonIter set = plait_json_iter (plait_config_get (&node->config, "same_columns"));
  g_autoptr (PlaitNames) seen = plait_names_new ();
  g_autoptr (GString) scratch = g_string_new (NULL);

  while (plait_json_iter_next (&set))
    for (PlaitJsonIter iter = plait_json_iter (set.value); plait_json_iter_next (&iter);)
      {
        PlaitSpan name = plait_json_text (iter.value, scratch);
        guint n_seen = plait_names_get_count (seen);

        if (plait_names_add (seen, name) == n_seen)
          continue;

        g_autofree char *shown = plait_message_excerpt (name);

        plait_node_check_add (
            found, "same_columns",
            _ ("‘same_columns’ has “%s” twice. List all the names of a column together, once each."),
            shown);
        return;
      }
}

static const PlaitSetting settings[] = {
  {
      .name = "same_columns",
      .kind = PLAIT_SETTING_TEXT_SETS,
      .flags = PLAIT_SETTING_PER_FIELD,
      .label = N_ ("Columns made one"),
      .help = N_ ("Sets of names that mean the same column. It takes the first name of its set."),
  },
  {
      .name = "id_field",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_MAY_BE_EMPTY,
      .label = N_ ("Id field"),
      .help = N_ ("No two rows may have the same value here. Leave it empty to allow any."),
      .group = PLAIT_INPUT_GROUP,
      .default_json = "\"id\"",
  },
  { PLAIT_INPUT_NAMES_SETTING },
  { .name = NULL },
};

const PlaitMergeMethod plait_rows_method = {
  .name = "rows",
  .label = N_ ("Stack rows"),
  .help = N_ ("Stacks any number of tables, and gives every row all of their columns."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (BLOCK, A, 8, 2, 16, 10),
                            PLAIT_SHAPE (BLOCK, A, 26, 2, 16, 10),
                            PLAIT_SHAPE (OUTLINE, A, 45, 3, 14, 8),
                            PLAIT_SHAPE (BLOCK, B, 8, 14, 16, 10),
                            PLAIT_SHAPE (BLOCK, B, 26, 14, 16, 10),
                            PLAIT_SHAPE (BLOCK, B, 44, 14, 16, 10),
                            PLAIT_SHAPE (BLOCK, C, 8, 26, 16, 10),
                            PLAIT_SHAPE (OUTLINE, C, 27, 27, 14, 8),
                            PLAIT_SHAPE (BLOCK, C, 44, 26, 16, 10)),
  .inputs = PLAIT_MERGE_MANY,
  .settings = settings,
  .summary_setting = "id_field",
  .check = check,
  .behaviour = { sizeof (Stack), stack_start, stack_step, stack_clear, NULL },
};
