/* Applies transform's steps to records, and to the model of their columns. */
#include "engine/base/message.h"
#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/shape/transform/field-editor.h"
#include "engine/nodes/shape/transform/transform.h"
#include "engine/run/steps.h"

/* A job that stops early must wait for its turn to go on, so it stops only at this much growth. */
#define MAX_GROWTH 8

typedef struct
{
  PlaitTransformOp op;
  GPtrArray *paths; /* Its field, or its fields. */
  gint *seen;       /* Atomic: for each of @paths, whether any record had it. */
  PlaitFieldList *fields;
  PlaitPath *whole; /* What a "set" adds, if the dots in its field are part of one name. */
  PlaitExpression *value;
  char *name;
  char *columns; /* The model of the columns that reach it, if its new name is in use there. */

  /* Of the names that it had to number, the least: the same whichever thread came first. */
  GMutex mutex;
  char *numbered;
} Step;

typedef struct
{
  GPtrArray *steps;
  PlaitColumns *input_columns; /* Those that the output's were last made from. */
  gboolean has_begun;          /* Jobs may be reading the steps. */
} Transform;

static void
step_free (gpointer data)
{
  Step *step = data;

  g_clear_pointer (&step->fields, plait_field_list_free);
  g_clear_pointer (&step->paths, g_ptr_array_unref);
  g_clear_pointer (&step->whole, plait_path_free);
  g_clear_pointer (&step->value, plait_expression_free);
  g_mutex_clear (&step->mutex);
  g_free (step->seen);
  g_free (step->name);
  g_free (step->columns);
  g_free (step->numbered);
  g_free (step);
}

/* A row that lacks a dotted column must gain that very field, and not an object of its own. */
static void
find_whole_name (Step *step, PlaitSpan model)
{
  const PlaitPath *path = g_ptr_array_index (step->paths, 0);

  if (step->op != PLAIT_TRANSFORM_SET || path->n_steps == 1 || step->whole != NULL)
    return;

  g_autofree char *quoted = plait_path_quote_name (path->whole_name);
  PlaitSpan column = plait_json_member (model, plait_span_of_text (path->whole_name));

  if (plait_path_is_one_name (path) ||
      (!plait_span_is_absent (column) && plait_path_locate (path, model).data == column.data))
    step->whole = plait_path_parse (quoted, NULL);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  Transform *transform = state;
  g_autoptr (GArray) items = plait_config_dup_items (plait_stage_get_config (stage), "steps");

  transform->steps = g_ptr_array_new_with_free_func (step_free);
  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      Step *step = g_new0 (Step, 1);

      g_ptr_array_add (transform->steps, step);
      g_mutex_init (&step->mutex);
      step->op = plait_config_get_choice (item, "op");
      step->name = plait_config_dup_text (item, "name");
      step->paths = plait_config_dup_paths (item, "fields");
      if (step->paths->len == 0)
        g_ptr_array_add (step->paths, plait_config_dup_path (item, "field"));
      step->seen = g_new0 (gint, step->paths->len);
      step->fields = plait_field_list_new (step->paths);
      find_whole_name (step, PLAIT_SPAN ("{}"));
      if (!plait_stage_compile (stage, item, "value", &step->value, error))
        return FALSE;
    }

  return TRUE;
}

/* @value is what a "set" sets. */
static gboolean
apply_step (const Step *step, PlaitFieldEditor *editor, PlaitSpan value, GError **error)
{
  const PlaitPath *path = g_ptr_array_index (step->paths, 0);

  editor->columns = plait_span_of_text (step->columns);
  switch (step->op)
    {
    case PLAIT_TRANSFORM_SET:
      if (step->whole != NULL && plait_span_is_absent (plait_path_locate (path, editor->record)))
        path = step->whole;
      return plait_field_editor_set (editor, path, value, error);
    case PLAIT_TRANSFORM_RENAME:
      return plait_field_editor_rename (editor, path, plait_span_of_text (step->name), error);
    case PLAIT_TRANSFORM_FLATTEN:
      return plait_field_editor_flatten (editor, path, error);
    case PLAIT_TRANSFORM_KEEP:
      plait_field_editor_keep (editor, step->fields);
      return TRUE;
    case PLAIT_TRANSFORM_REMOVE:
      plait_field_editor_remove (editor, step->fields);
      return TRUE;
    default:
      g_assert_not_reached ();
    }
}

static void
note_numbered (Step *step, GString *numbered)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&step->mutex);

  if (step->numbered == NULL || strcmp (numbered->str, step->numbered) < 0)
    {
      g_free (step->numbered);
      step->numbered = g_strdup (numbered->str);
    }

  g_string_truncate (numbered, 0);
}

static void
note_seen_fields (Step *step, PlaitSpan record)
{
  for (guint i = 0; step->op != PLAIT_TRANSFORM_SET && i < step->paths->len; i++)
    {
      const PlaitPath *path = g_ptr_array_index (step->paths, i);

      if (g_atomic_int_get (&step->seen[i]))
        continue;
      if (!plait_span_is_absent (step->op == PLAIT_TRANSFORM_KEEP
                                     ? plait_path_read (path, record)
                                     : plait_path_locate (path, record)))
        g_atomic_int_set (&step->seen[i], TRUE);
    }
}

/* Returns why the editor's record failed, if it did. */
static PlaitReason
apply_steps (const Transform *transform,
             PlaitFieldEditor *editor,
             PlaitEvaluator *evaluator,
             GError **error)
{
  for (guint i = 0; i < transform->steps->len; i++)
    {
      Step *step = g_ptr_array_index (transform->steps, i);
      PlaitSpan value = PLAIT_SPAN ("null");

      note_seen_fields (step, editor->record);
      if (step->value != NULL)
        value = plait_expression_evaluate (step->value, evaluator, editor->record, PLAIT_ABSENT,
                                           error);
      if (plait_span_is_absent (value))
        return PLAIT_REASON_EXPRESSION;
      if (!apply_step (step, editor, value, error))
        return PLAIT_REASON_MALFORMED;
      if (editor->numbered->len > 0)
        note_numbered (step, editor->numbered);
    }

  return PLAIT_REASON_NONE;
}

static guint
transform_batch (gconstpointer state,
                 PlaitBatch *batch,
                 guint64 number,
                 guint first,
                 PlaitOutput *output)
{
  g_autoptr (PlaitFieldEditor) editor = plait_field_editor_new ();
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  gsize n_made = 0;

  for (guint i = first; i < batch->n_records; i++)
    {
      g_autoptr (GError) error = NULL;

      editor->record = plait_batch_get (batch, i);

      PlaitReason reason = apply_steps (state, editor, evaluator, &error);

      plait_output_cite (output, 0, number + i);
      if (error == NULL)
        plait_output_add (output, 0, editor->record);
      else
        plait_output_fail (output, plait_batch_get (batch, i),
                           &(PlaitNote){ .reason = reason, .message = error->message });

      n_made += editor->record.len;
      if (n_made / MAX_GROWTH > plait_batch_get_lines (batch).len && plait_output_is_full (output))
        return i + 1;
    }

  return batch->n_records;
}

/* A model says nothing of what arrays hold, and a record may have null where it has an object.
 * So only flat columns, with steps that look no deeper, are sure to stay complete. */
static gboolean
stays_complete (const Transform *transform, const PlaitColumns *columns)
{
  gboolean complete = columns->complete && !plait_model_is_nested (columns->model);

  for (guint i = 0; i < transform->steps->len; i++)
    {
      const Step *step = g_ptr_array_index (transform->steps, i);

      complete &= step->value == NULL || !plait_expression_reads_nested (step->value);
      for (guint j = 0; j < step->paths->len; j++)
        complete &= ((const PlaitPath *) g_ptr_array_index (step->paths, j))->n_steps == 1;
    }

  return complete;
}

/* With @settles, a name that is in use among the columns is in use for every record, so that the
 * newcomer of a row with an empty cell does not land in that cell's column. */
static void
apply_to_columns (Step *step, PlaitFieldEditor *editor, gboolean settles)
{
  g_autofree char *before = settles ? plait_span_dup (editor->record) : NULL;

  if (settles)
    find_whole_name (step, editor->record);

  g_string_truncate (editor->numbered, 0);
  apply_step (step, editor, PLAIT_SPAN ("null"), NULL);
  if (settles && editor->numbered->len > 0)
    step->columns = g_steal_pointer (&before);
}

static void
update_columns (Transform *transform, PlaitStage *stage)
{
  g_autoptr (PlaitColumns) input = plait_stage_dup_input_columns (stage, 0);

  if (input == NULL || input == transform->input_columns)
    return;

  g_autoptr (PlaitFieldEditor) editor = plait_field_editor_new ();

  editor->record = input->model;
  for (guint i = 0; i < transform->steps->len; i++)
    apply_to_columns (g_ptr_array_index (transform->steps, i), editor,
                      input->settled && !transform->has_begun);

  g_autoptr (PlaitColumns) output = plait_columns_new (editor->record,
                                                       stays_complete (transform, input));

  output->settled = input->settled;
  output->ordered = input->ordered;
  plait_stage_set_columns (stage, 0, output);
  plait_stage_set_failure_columns (stage, 0, input);
  plait_columns_unref (transform->input_columns);
  transform->input_columns = g_steal_pointer (&input);
}

static void
give_warnings (const Step *step, PlaitStage *stage)
{
  gboolean made_any = plait_stage_get_report (stage)->records_out[0] > 0;

  for (guint i = 0; made_any && step->op != PLAIT_TRANSFORM_SET && i < step->paths->len; i++)
    if (!step->seen[i])
      plait_stage_warn_of_idle_field (stage, g_ptr_array_index (step->paths, i));

  plait_stage_warn_of_expression (stage, step->value);
  if (step->numbered == NULL)
    return;

  const PlaitPath *path = g_ptr_array_index (step->paths, 0);
  g_autofree char *field = plait_message_excerpt (plait_span_of_text (path->text));
  g_autofree char *name = plait_message_excerpt (plait_span_of_text (step->numbered));

  plait_stage_warn (stage,
                    step->op == PLAIT_TRANSFORM_RENAME
                        ? _ ("The new name of “%s” was in use, so it became “%s”. "
                             "Choose another name, or remove the other field first.")
                        : _ ("Flattening “%s” met a name that was in use, so a member became “%s”. "
                             "Rename the other field first to avoid that."),
                    field, name);
  if (step->columns == NULL)
    plait_stage_warn (stage,
                      _ ("Any record that lacks the other field has the value under that field’s "
                         "name, not “%s”."),
                      name);
}

static PlaitStep
run_step (PlaitStage *stage, gpointer state, GError **error)
{
  Transform *transform = state;

  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  update_columns (transform, stage);
  transform->has_begun = TRUE;

  PlaitStep result = plait_stage_map (stage, 0, transform_batch, transform);

  for (guint i = 0; result == PLAIT_STEP_DONE && i < transform->steps->len; i++)
    give_warnings (g_ptr_array_index (transform->steps, i), stage);
  return result;
}

static void
clear (gpointer state)
{
  Transform *transform = state;

  g_clear_pointer (&transform->steps, g_ptr_array_unref);
  plait_columns_unref (transform->input_columns);
}

const PlaitBehaviour plait_transform_behaviour = { sizeof (Transform), start, run_step, clear };
