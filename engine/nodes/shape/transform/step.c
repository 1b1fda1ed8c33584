#include "engine/nodes/shape/transform/step.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/nodes/shape/transform/text-steps.h"

static void
step_free (gpointer data)
{
  PlaitTransformStep *step = data;

  g_ptr_array_unref (step->paths);
  g_clear_pointer (&step->read_paths, g_ptr_array_unref);
  g_clear_pointer (&step->value, plait_expression_free);
  g_clear_pointer (&step->each, plait_each_free);
  g_clear_pointer (&step->kind_step, plait_kind_step_free);
  g_clear_pointer (&step->before, plait_path_free);
  g_ptr_array_unref (step->columns);
  g_strfreev (step->names);
  g_string_free (step->separator, TRUE);
  plait_names_free (step->reserved);
  g_mutex_clear (&step->mutex);
  g_free (step->seen);
  g_free (step->name);
  g_free (step->numbered);
  g_free (step);
}

static PlaitPath *
get_path (const PlaitTransformStep *step)
{
  return g_ptr_array_index (step->paths, 0);
}

static gboolean
changes_each (const PlaitTransformStep *step)
{
  return step->op == PLAIT_TRANSFORM_EACH || step->op == PLAIT_TRANSFORM_TRIM ||
         step->op == PLAIT_TRANSFORM_CHANGE_CASE || step->op == PLAIT_TRANSFORM_REPLACE;
}

static gboolean
sets_fields (const PlaitTransformStep *step)
{
  return step->op == PLAIT_TRANSFORM_SET || changes_each (step);
}

static PlaitTransformStep *
step_new (PlaitStage *stage, const PlaitConfig *item)
{
  PlaitTransformStep *step = g_new0 (PlaitTransformStep, 1);
  PlaitSpan separator = plait_config_get (item, "separator");
  g_autoptr (GString) scratch = g_string_new (NULL);

  g_mutex_init (&step->mutex);
  step->op = plait_config_get_choice (item, "op");
  step->name = plait_config_dup_text (item, "name");
  step->names = plait_config_dup_texts (item, "names");
  step->separator = g_string_new (NULL);
  if (!plait_span_is_absent (separator))
    plait_append (step->separator, plait_json_text (separator, scratch));

  step->paths = plait_stage_dup_paths (stage, 0, item, "fields");
  if (step->paths->len == 0 && step->op != PLAIT_TRANSFORM_EACH)
    g_ptr_array_add (step->paths, plait_stage_dup_path (stage, 0, item, "field"));
  step->seen = g_new0 (gint, step->paths->len);
  if (plait_config_is_set (item, "before"))
    step->before = plait_stage_dup_path (stage, 0, item, "before");
  if (step->op == PLAIT_TRANSFORM_CHANGE_KIND)
    step->kind_step = plait_kind_step_new (item, step->paths);

  step->columns = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_path_free);
  for (guint i = 0; sets_fields (step) && i < step->paths->len; i++)
    {
      const PlaitPath *path = step->paths->pdata[i];

      g_ptr_array_add (step->columns, plait_path_is_one_name (path)
                                          ? plait_path_new_for_name (path->whole_name)
                                          : plait_path_parse (path->text, NULL));
    }

  return step;
}

static gboolean
compile_value (PlaitTransformStep *step, PlaitStage *stage, const PlaitConfig *item, GError **error)
{
  g_autofree char *implied = plait_text_step_dup_expression (item);

  if (implied == NULL)
    return plait_stage_compile (stage, item, "value", &step->value, error);

  step->value = plait_expression_compile (implied, &(PlaitExpressionScope){ .has_it = TRUE }, NULL,
                                          error);
  return step->value != NULL;
}

GPtrArray *
plait_transform_steps_new (PlaitStage *stage, GError **error)
{
  g_autoptr (GArray) items = plait_config_dup_items (plait_stage_get_config (stage), "steps");
  g_autoptr (GPtrArray) steps = g_ptr_array_new_with_free_func (step_free);

  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      PlaitTransformStep *step = step_new (stage, item);

      g_ptr_array_add (steps, step);
      if (!compile_value (step, stage, item, error))
        return NULL;
      step->read_paths = step->value != NULL ? plait_expression_list_paths (step->value, FALSE)
                                             : g_ptr_array_new ();
      if (changes_each (step))
        step->each = plait_each_new (step->value, step->paths, step->columns);
    }

  plait_transform_steps_tell_spellings_apart (steps);
  return g_steal_pointer (&steps);
}

/* For any step that changes which fields there are, or where. @value is what a "set" sets, and what
 * fills a split's new fields: all of them, unless there is a @separator. */
static gboolean
edit (const PlaitTransformStep *step,
      PlaitFieldEditor *editor,
      PlaitSpan value,
      PlaitSpan separator,
      GError **error)
{
  const PlaitPath *path = get_path (step);

  editor->reserved = step->reserved;
  switch (step->op)
    {
    case PLAIT_TRANSFORM_SET:
      return plait_field_editor_set (editor, path, step->columns->pdata[0], value, error);
    case PLAIT_TRANSFORM_RENAME:
      return plait_field_editor_rename (editor, path, plait_span_of_text (step->name), error);
    case PLAIT_TRANSFORM_FLATTEN:
      return plait_field_editor_flatten (editor, path, error);
    case PLAIT_TRANSFORM_SPLIT_TEXT:
      return plait_field_editor_split (editor, path, (const char *const *) step->names, separator,
                                       value, error);
    case PLAIT_TRANSFORM_KEEP:
      plait_field_editor_keep (editor, step->paths);
      return TRUE;
    case PLAIT_TRANSFORM_REMOVE:
      plait_field_editor_remove (editor, step->paths);
      return TRUE;
    case PLAIT_TRANSFORM_MOVE:
      plait_field_editor_move (editor, step->paths, step->before);
      return TRUE;
    default:
      g_assert_not_reached ();
    }
}

static void
note_numbered (PlaitTransformStep *step, GString *numbered)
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
note_seen_fields (PlaitTransformStep *step, PlaitTree *record)
{
  for (guint i = 0; step->op != PLAIT_TRANSFORM_SET && i < step->paths->len; i++)
    if (!g_atomic_int_get (&step->seen[i]) &&
        plait_tree_find (record, step->paths->pdata[i]) != NULL)
      g_atomic_int_set (&step->seen[i], TRUE);
}

PlaitReason
plait_transform_step_apply (PlaitTransformStep *step,
                            PlaitFieldEditor *editor,
                            PlaitEvaluator *evaluator,
                            GError **error)
{
  note_seen_fields (step, editor->record);
  if (step->each != NULL)
    return plait_each_apply (step->each, editor, evaluator, error);
  if (step->kind_step != NULL)
    return plait_kind_step_apply (step->kind_step, editor, error) ? PLAIT_REASON_NONE
                                                                  : PLAIT_REASON_MALFORMED;

  PlaitSpan value = step->value != NULL ? plait_expression_evaluate (step->value, evaluator, error)
                                        : PLAIT_SPAN ("null");

  if (plait_span_is_absent (value))
    return PLAIT_REASON_EXPRESSION;
  if (!edit (step, editor, value, plait_span_of_string (step->separator), error))
    return PLAIT_REASON_MALFORMED;
  if (editor->numbered->len > 0)
    note_numbered (step, editor->numbered);
  return PLAIT_REASON_NONE;
}

static void
fit_paths (const GPtrArray *paths, const PlaitNames *case_variants, PlaitTree *model)
{
  for (guint i = 0; case_variants != NULL && i < paths->len; i++)
    {
      PlaitPath *path = paths->pdata[i];

      if (plait_names_find (case_variants, path->steps[0].name) != PLAIT_NO_NAME &&
          plait_tree_find_child (model, plait_tree_get_root (model), &path->steps[0], FALSE) !=
              NULL)
        path->is_exact = TRUE;
    }
}

void
plait_transform_step_fit (PlaitTransformStep *step,
                          const PlaitNames *case_variants,
                          PlaitTree *model)
{
  fit_paths (step->paths, case_variants, model);
  fit_paths (step->read_paths, case_variants, model);
}

/* A row that lacks the column must gain that very field, in the column's letter case and with any
 * dots in its name. */
static void
find_column (PlaitTransformStep *step, guint index, PlaitTree *model)
{
  const PlaitTreeItem *found = plait_tree_find (model, step->paths->pdata[index]);

  if (found == NULL || plait_tree_item_get_parent (found) != plait_tree_get_root (model))
    return;

  g_autofree char *name = plait_json_dup_text (plait_tree_item_get_name (found));

  plait_path_free (step->columns->pdata[index]);
  step->columns->pdata[index] = plait_path_new_for_name (name);
}

gboolean
plait_transform_step_apply_to_model (PlaitTransformStep *step,
                                     PlaitFieldEditor *editor,
                                     gboolean settles)
{
  g_autoptr (PlaitNames) clashes = plait_names_new ();
  gboolean makes_objects = step->value != NULL && plait_expression_makes_objects (step->value);

  for (guint i = 0; settles && i < step->columns->len; i++)
    find_column (step, i, editor->record);
  if (settles && step->each != NULL)
    plait_each_settle (step->each, editor->record);
  if (step->each != NULL)
    return plait_each_apply_to_model (step->each, editor->record) && !makes_objects;
  if (step->kind_step != NULL)
    return TRUE;

  editor->clashes = clashes;
  edit (step, editor, makes_objects ? PLAIT_SPAN ("{}") : PLAIT_SPAN ("null"), PLAIT_ABSENT, NULL);
  editor->clashes = NULL;

  /* A new name must avoid these columns even in a row that has no cell for them. */
  if (settles && plait_names_get_count (clashes) > 0)
    step->reserved = g_steal_pointer (&clashes);
  return !makes_objects;
}

void
plait_transform_step_apply_to_types (PlaitTransformStep *step,
                                     PlaitFieldEditor *editor,
                                     PlaitTypeIndex *types,
                                     gboolean fits)
{
  g_autoptr (GString) value = g_string_new (NULL);

  if (fits && step->each != NULL)
    plait_each_fit (step->each, types);
  else if (fits && step->value != NULL)
    plait_expression_fit (step->value, types, FALSE);

  if (step->op == PLAIT_TRANSFORM_SET)
    plait_expression_append_shape (step->value, types, value);
  else if (step->op == PLAIT_TRANSFORM_SPLIT_TEXT)
    plait_column_type_append (plait_column_type_of_edited (plait_column_type_parse (
                                  plait_type_index_find (types, get_path (step)))),
                              value);

  if (step->each != NULL)
    plait_each_apply_to_types (step->each, editor, types);
  else if (step->kind_step != NULL)
    plait_kind_step_apply_to_types (step->kind_step, editor, types, fits);
  else
    edit (step, editor, plait_span_of_string (value), PLAIT_ABSENT, NULL);
  plait_tree_tidy (editor->record);
}

gboolean
plait_transform_step_is_flat (const PlaitTransformStep *step)
{
  return plait_paths_are_flat (step->paths) && plait_paths_are_flat (step->read_paths);
}

/* It has a place for the step's field, and one for the name. */
static const char *
get_numbering_warning (const PlaitTransformStep *step)
{
  if (step->op == PLAIT_TRANSFORM_RENAME)
    return _ ("The new name of “%s” was in use, so it became “%s”. "
              "Choose another name, or remove the other field first.");
  if (step->op == PLAIT_TRANSFORM_SPLIT_TEXT)
    return _ ("Splitting “%s” met a name that was in use, so a piece became “%s”. "
              "Choose another name, or rename the other field first.");
  return _ ("Flattening “%s” met a name that was in use, so a member became “%s”. "
            "Rename the other field first to avoid that.");
}

void
plait_transform_step_warn (const PlaitTransformStep *step, PlaitStage *stage)
{
  gboolean made_any = plait_stage_get_report (stage)->records_out[0] > 0;

  for (guint i = 0; made_any && step->op != PLAIT_TRANSFORM_SET && i < step->paths->len; i++)
    if (!step->seen[i])
      plait_stage_warn_of_idle_field (stage, g_ptr_array_index (step->paths, i));

  plait_stage_warn_of_expression (stage, step->value);
  if (step->numbered == NULL)
    return;

  g_autofree char *field = plait_message_excerpt (plait_span_of_text (get_path (step)->text));
  g_autofree char *name = plait_message_excerpt (plait_span_of_text (step->numbered));

  plait_stage_warn (stage, get_numbering_warning (step), field, name);
  if (step->reserved == NULL)
    plait_stage_warn (stage,
                      _ ("Any record that lacks the other field has the value under that field’s "
                         "name, not “%s”."),
                      name);
}
