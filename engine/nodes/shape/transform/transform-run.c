/* Applies transform's steps to records, and to the model of their columns. */
#include "engine/nodes/shape/transform/step.h"
#include "engine/record/build.h"
#include "engine/record/spellings.h"
#include "engine/run/cite.h"
#include "engine/run/steps.h"

/* A job that stops early must wait for its turn to go on, so it stops only at this much growth. */
#define MAX_GROWTH 8

typedef struct
{
  GPtrArray *steps;
  PlaitColumns *input_columns; /* Those that the output's were last made from. */
  gboolean has_begun;          /* Jobs may be reading the steps. */
} Transform;

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  Transform *transform = state;

  transform->steps = plait_transform_steps_new (stage, error);
  return transform->steps != NULL;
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
      PlaitReason reason = plait_transform_step_apply (transform->steps->pdata[i], editor,
                                                       evaluator, error);

      if (*error != NULL)
        return reason;
      plait_tree_tidy (editor->record);
    }

  return PLAIT_REASON_NONE;
}

/* Returns how long it is. */
static gsize
send_result (PlaitFieldEditor *editor, PlaitOutput *output)
{
  GString *out = plait_output_begin (output, 0);
  gsize start = out->len;

  plait_tree_append (editor->record, out);

  gsize length = out->len - start;

  plait_output_end (output, 0);
  return length;
}

static guint
transform_batch (gconstpointer state,
                 PlaitBatch *batch,
                 guint64 number,
                 guint first,
                 PlaitOutput *output)
{
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  g_autoptr (PlaitFieldEditor) editor =
      plait_field_editor_new (plait_evaluator_get_record (evaluator));
  gsize n_made = 0;

  plait_evaluator_set_in_turn (evaluator, plait_output_is_in_turn (output));
  for (guint i = first; i < batch->n_records; i++)
    {
      PlaitSpan record = plait_batch_get (batch, i);
      g_autoptr (GError) error = NULL;

      plait_evaluator_set_record (evaluator, record);

      PlaitReason reason = apply_steps (state, editor, evaluator, &error);

      if (plait_error_puts_off (error))
        return i;

      plait_output_cite (output, 0, number + i);
      if (error != NULL)
        {
          PlaitNote note = plait_note_of_error (reason, 0, error);

          plait_output_fail (output, record, &note);
        }
      n_made += error != NULL ? record.len : send_result (editor, output);
      if (n_made / MAX_GROWTH > plait_batch_get_lines (batch).len && plait_output_is_full (output))
        return i + 1;
    }

  return batch->n_records;
}

/* A model says nothing of what arrays hold, and a record may have null where it has an object. Of
 * two spellings, a step may find one in a record and neither in the model. So only flat columns of
 * one spelling each, with steps that look no deeper, are sure to stay complete. */
static gboolean
stays_complete (const Transform *transform, const PlaitColumns *columns)
{
  g_autoptr (PlaitSpellings) spellings = plait_spellings_new ();
  gboolean complete = columns->complete && !plait_model_is_nested (columns->model);

  for (guint i = 0; i < transform->steps->len; i++)
    complete &= plait_transform_step_is_flat (transform->steps->pdata[i]);

  plait_spellings_add_members (spellings, columns->model);
  return complete && !plait_spellings_differ (spellings);
}

/* A new name beside a column of another letter case makes case variants of the two. */
static PlaitColumns *
find_renamed_case_variants (const Transform *transform, const PlaitColumns *input)
{
  g_autoptr (GString) names = g_string_new ("{");

  for (guint i = 0; i < transform->steps->len; i++)
    {
      const PlaitTransformStep *step = transform->steps->pdata[i];

      if (step->op == PLAIT_TRANSFORM_RENAME)
        plait_build_text_member (names, step->name, "");
      for (guint n = 0; step->names[n] != NULL; n++)
        plait_build_text_member (names, step->names[n], "");
    }

  PlaitColumns *renamed = plait_columns_new (plait_span_of_string (g_string_append_c (names, '}')),
                                             FALSE);

  if (input->settled)
    plait_columns_add_case_variants (renamed, renamed->model, input->model);
  return renamed;
}

/* Returns a new reference. Before the first record, the steps learn from the columns too. */
static PlaitColumns *
make_columns (const Transform *transform, const PlaitColumns *input)
{
  g_autoptr (PlaitTree) model = plait_tree_new ();
  g_autoptr (PlaitFieldEditor) editor = plait_field_editor_new (model);
  g_autoptr (PlaitColumns) renamed = find_renamed_case_variants (transform, input);
  gboolean knows_all = TRUE;

  plait_tree_set_record (model, input->model);
  for (guint i = 0; i < transform->steps->len; i++)
    {
      PlaitTransformStep *step = transform->steps->pdata[i];

      if (!transform->has_begun)
        {
          plait_columns_fit_paths (input, step->paths);
          plait_transform_step_fit (step, renamed->case_variants, model);
        }
      knows_all &= plait_transform_step_apply_to_model (step, editor,
                                                        input->settled && !transform->has_begun);
    }

  PlaitColumns *output =
      plait_columns_new (plait_tree_get_value (model, plait_tree_get_root (model)),
                         knows_all && stays_complete (transform, input));

  output->settled = input->settled && knows_all;
  output->ordered = input->ordered;
  plait_columns_inherit_case_variants (output, input);
  plait_columns_inherit_case_variants (output, renamed);
  return output;
}

/* Before the first record, each step's value learns the types that reach it. */
static void
set_types (const Transform *transform, PlaitColumns *output, PlaitTypes types)
{
  g_autoptr (PlaitTypeIndex) index = plait_type_index_new (types);
  g_autoptr (PlaitFieldEditor) editor = plait_field_editor_new (index->shape);

  for (guint i = 0; i < transform->steps->len; i++)
    plait_transform_step_apply_to_types (transform->steps->pdata[i], editor, index,
                                         !transform->has_begun);

  types.others = index->types.others;
  types.shape = plait_tree_get_value (index->shape, plait_tree_get_root (index->shape));
  plait_columns_set_types (output, types);
}

static void
update_columns (Transform *transform, PlaitStage *stage, PlaitColumns *input)
{
  if (transform->has_begun && input == transform->input_columns)
    return;

  g_autoptr (PlaitColumns) output = plait_columns_know_fields (input)
                                        ? make_columns (transform, input)
                                        : plait_columns_new_of_types (PLAIT_UNKNOWN_TYPES);

  set_types (transform, output, plait_columns_get_types (input));
  plait_stage_set_columns (stage, 0, output);
  plait_stage_set_failure_columns (stage, 0, input);
  plait_columns_unref (transform->input_columns);
  transform->input_columns = plait_columns_ref (input);
}

static PlaitStep
run_step (PlaitStage *stage, gpointer state, GError **error)
{
  Transform *transform = state;

  if (!plait_stage_await_input (stage, 0))
    return PLAIT_STEP_WAIT;

  g_autoptr (PlaitColumns) input = plait_stage_dup_input_columns (stage, 0);

  update_columns (transform, stage, input);
  transform->has_begun = TRUE;

  PlaitStep result = plait_stage_map (stage, 0, transform_batch, transform);

  for (guint i = 0; result == PLAIT_STEP_DONE && i < transform->steps->len; i++)
    plait_transform_step_warn (g_ptr_array_index (transform->steps, i), stage);
  return result;
}

static void
clear (gpointer state)
{
  Transform *transform = state;

  g_clear_pointer (&transform->steps, g_ptr_array_unref);
  plait_columns_unref (transform->input_columns);
}

const PlaitBehaviour plait_transform_behaviour = { sizeof (Transform), start, run_step, clear,
                                                   NULL };
