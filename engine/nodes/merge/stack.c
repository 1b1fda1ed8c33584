/* rows: stacks tables. Every record gets the columns of all the inputs, and no id may repeat. */
#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/common/keyed-input.h"
#include "engine/nodes/common/repeats.h"
#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/stack-names.h"
#include "engine/nodes/merge/wide-row.h"
#include "engine/pipeline/input-names.h"
#include "engine/record/build.h"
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
  PlaitSurvey *own_names; /* Before that. NULL if no columns are made one. */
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
  GPtrArray *own_names;  /* A PlaitSurvey of each input, before columns are made one. */
  guint n_earlier_names; /* How many of its names are from the inputs that have been read. */
  PlaitRepeats *ids;     /* Its rows are those of all the inputs, in turn. */
  gboolean has_ids;
  PlaitColumns *columns; /* Of the inputs that have been read. */
  PlaitSpanList *layout;
  gboolean names_input; /* In its last column. */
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
  prepared->own_names = prepared->rows != batch ? plait_survey_prepare (NULL, batch) : NULL;
  return prepared;
}

static void
prepared_free (gpointer data)
{
  Prepared *prepared = data;

  plait_batch_unref (prepared->rows);
  plait_span_list_free (prepared->ids);
  plait_survey_free (prepared->survey);
  g_clear_pointer (&prepared->own_names, plait_survey_free);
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

  if (prepared->own_names != NULL)
    plait_survey_add_survey (self->own_names->pdata[input - self->inputs], prepared->own_names);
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

  self->own_names = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_survey_free);
  while (self->own_names->len < self->n_inputs)
    g_ptr_array_add (self->own_names, plait_survey_new ());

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
  g_autofree char *json = plait_build_quote (self->input_names[input]);
  PlaitSpan input_name = plait_span_of_text (json);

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
      if (self->names_input)
        row->values[self->layout->count - 1] = input_name;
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

  plait_survey_add_columns (self->own_names->pdata[self->n_read - 1], given);
  self->columns = self->n_read > 1 ? plait_columns_union (earlier, columns)
                                   : plait_columns_ref (columns);
  plait_survey_follow_columns (self->survey, self->n_earlier_names, columns);
  self->n_earlier_names = plait_names_get_count (self->survey->names);
  return PLAIT_STEP_AGAIN;
}

static gboolean
add_input_column (Stack *self, PlaitStage *stage, GError **error)
{
  g_autofree char *name = plait_config_dup_text (plait_stage_get_config (stage), "input_field");
  guint n_names = plait_names_get_count (self->survey->names);

  self->names_input = name != NULL && *name != '\0';
  if (!self->names_input)
    return TRUE;
  if (plait_names_add (self->survey->names, plait_span_of_text (name)) == n_names)
    return plait_check_column_count (n_names + 1, error);

  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (name));

  return plait_set_error (
      error, PLAIT_ERROR_DATA,
      _ ("An input has a column “%s” already. Give another name in ‘input_field’."), shown);
}

static PlaitStep
lay_out (Stack *self, PlaitStage *stage, GError **error)
{
  PlaitStep settling = plait_repeats_settle (self->ids, stage, error);

  if (settling != PLAIT_STEP_DONE)
    return settling;

  plait_stack_warn_of_rivals (stage, self->same_names, self->survey->names);
  if (!check_ids (self, error) ||
      !plait_stack_check_names (stage, self->same_names, self->own_names, error) ||
      !add_input_column (self, stage, error))
    return PLAIT_STEP_FAILED;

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
  g_ptr_array_unref (self->own_names);
  plait_survey_free (self->survey);
  plait_columns_unref (self->columns);
  plait_repeats_free (self->ids);
  g_clear_pointer (&self->layout, plait_span_list_free);
}

/* The default id is one that the rows may well not have. */
static char *
summarise (const PlaitConfig *config)
{
  return plait_config_is_set (config, "id_field") ? plait_config_dup_text (config, "id_field")
                                                  : NULL;
}

static const PlaitSetting settings[] = {
  {
      .name = "input_field",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Column for the input’s name"),
      .help = N_ ("Adds a last column that says which input each row came from."),
      .default_help = N_ ("None"),
  },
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
      .flags = PLAIT_SETTING_MAY_BE_EMPTY | PLAIT_SETTING_SECONDARY,
      .label = N_ ("Id field"),
      .help = N_ (
          "If the rows have this field, no two may have the same value in it. Leave it empty to allow any."),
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
  .summarise = summarise,
  .check = plait_stack_check_sets,
  .behaviour = { sizeof (Stack), stack_start, stack_step, stack_clear, NULL },
};
