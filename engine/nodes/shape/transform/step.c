#include "engine/nodes/shape/transform/step.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/nodes/common/idle-field.h"
#include "engine/nodes/common/stage-expression.h"
#include "engine/record/spellings.h"

static void
step_free (gpointer data)
{
  PlaitTransformStep *step = data;

  g_ptr_array_unref (step->paths);
  g_clear_pointer (&step->read_paths, g_ptr_array_unref);
  g_clear_pointer (&step->value, plait_expression_free);
  plait_path_free (step->column);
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

static PlaitPath *
make_path_of_name (const char *name)
{
  g_autofree char *quoted = plait_path_quote_name (name);

  return plait_path_parse (quoted, NULL);
}

static PlaitTransformStep *
step_new (PlaitStage *stage, const PlaitConfig *item)
{
  PlaitTransformStep *step = g_new0 (PlaitTransformStep, 1);

  g_mutex_init (&step->mutex);
  step->op = plait_config_get_choice (item, "op");
  step->name = plait_config_dup_text (item, "name");
  step->paths = plait_stage_dup_paths (stage, 0, item, "fields");
  if (step->paths->len == 0)
    g_ptr_array_add (step->paths, plait_stage_dup_path (stage, 0, item, "field"));
  step->seen = g_new0 (gint, step->paths->len);

  if (step->op == PLAIT_TRANSFORM_SET && plait_path_is_one_name (get_path (step)))
    step->column = make_path_of_name (get_path (step)->whole_name);
  return step;
}

static PlaitSpan
get_whole_name (const GPtrArray *paths, guint index)
{
  return plait_span_of_text (((const PlaitPath *) paths->pdata[index])->whole_name);
}

static void
add_spellings (PlaitSpellings *spellings, const GPtrArray *paths)
{
  for (guint i = 0; i < paths->len; i++)
    plait_spellings_add (spellings, get_whole_name (paths, i));
}

static void
make_exact_among (const GPtrArray *paths, PlaitSpellings *others)
{
  for (guint i = 0; i < paths->len; i++)
    if (plait_spellings_has_other (others, get_whole_name (paths, i)))
      ((PlaitPath *) paths->pdata[i])->is_exact = TRUE;
}

/* Adds the names that @step removes, or keeps beside another spelling of theirs. */
static void
add_names_set_apart (PlaitSpellings *apart, const PlaitTransformStep *step)
{
  g_autoptr (PlaitSpellings) own = plait_spellings_new ();

  add_spellings (own, step->paths);
  for (guint i = 0; i < step->paths->len; i++)
    if (step->op == PLAIT_TRANSFORM_REMOVE ||
        plait_spellings_has_other (own, get_whole_name (step->paths, i)))
      plait_spellings_add (apart, get_whole_name (step->paths, i));
}

/* Steps that set "name" from "Name", or set it and then remove "Name" or keep both, mean two
 * fields. Their paths are made exact, since matching in any letter case would lose one of the
 * values. */
static void
tell_spellings_apart (const GPtrArray *steps)
{
  g_autoptr (PlaitSpellings) apart = plait_spellings_new ();
  g_autoptr (PlaitSpellings) made = plait_spellings_new ();

  for (guint i = steps->len; i-- > 0;)
    {
      const PlaitTransformStep *step = steps->pdata[i];
      g_autoptr (PlaitSpellings) sources = plait_spellings_new ();

      add_spellings (sources, step->read_paths);
      if (step->op == PLAIT_TRANSFORM_SET)
        {
          make_exact_among (step->paths, sources);
          make_exact_among (step->paths, apart);
        }
      add_names_set_apart (apart, step);
    }

  for (guint i = 0; i < steps->len; i++)
    {
      const PlaitTransformStep *step = steps->pdata[i];

      if (step->op != PLAIT_TRANSFORM_SET && step->op != PLAIT_TRANSFORM_KEEP)
        make_exact_among (step->paths, made);

      if (step->op == PLAIT_TRANSFORM_SET && get_path (step)->is_exact)
        add_spellings (made, step->paths);
      else if (step->op == PLAIT_TRANSFORM_RENAME)
        plait_spellings_add (made, plait_span_of_text (step->name));
    }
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
      if (!plait_stage_compile (stage, item, "value", &step->value, error))
        return NULL;
      step->read_paths = step->value != NULL ? plait_expression_list_paths (step->value, FALSE)
                                             : g_ptr_array_new ();
    }

  tell_spellings_apart (steps);
  return g_steal_pointer (&steps);
}

/* @value is what a "set" sets. */
static gboolean
edit (const PlaitTransformStep *step, PlaitFieldEditor *editor, PlaitSpan value, GError **error)
{
  const PlaitPath *path = get_path (step);

  editor->reserved = step->reserved;
  switch (step->op)
    {
    case PLAIT_TRANSFORM_SET:
      return plait_field_editor_set (editor, path, step->column != NULL ? step->column : path,
                                     value, error);
    case PLAIT_TRANSFORM_RENAME:
      return plait_field_editor_rename (editor, path, plait_span_of_text (step->name), error);
    case PLAIT_TRANSFORM_FLATTEN:
      return plait_field_editor_flatten (editor, path, error);
    case PLAIT_TRANSFORM_KEEP:
      plait_field_editor_keep (editor, step->paths);
      return TRUE;
    case PLAIT_TRANSFORM_REMOVE:
      plait_field_editor_remove (editor, step->paths);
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
  PlaitSpan value = step->value != NULL ? plait_expression_evaluate (step->value, evaluator, error)
                                        : PLAIT_SPAN ("null");

  if (plait_span_is_absent (value))
    return PLAIT_REASON_EXPRESSION;

  note_seen_fields (step, editor->record);
  if (!edit (step, editor, value, error))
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
find_column (PlaitTransformStep *step, PlaitTree *model)
{
  const PlaitTreeItem *found = plait_tree_find (model, get_path (step));

  if (found == NULL || plait_tree_item_get_parent (found) != plait_tree_get_root (model))
    return;

  g_autofree char *name = plait_json_dup_text (plait_tree_item_get_name (found));

  plait_path_free (step->column);
  step->column = make_path_of_name (name);
}

void
plait_transform_step_apply_to_model (PlaitTransformStep *step,
                                     PlaitFieldEditor *editor,
                                     gboolean settles)
{
  g_autoptr (PlaitNames) clashes = plait_names_new ();

  if (settles && step->op == PLAIT_TRANSFORM_SET)
    find_column (step, editor->record);

  editor->clashes = clashes;
  edit (step, editor, PLAIT_SPAN ("null"), NULL);
  editor->clashes = NULL;

  /* A new name must avoid these columns even in a row that has no cell for them. */
  if (settles && plait_names_get_count (clashes) > 0)
    step->reserved = g_steal_pointer (&clashes);
}

void
plait_transform_step_apply_to_types (const PlaitTransformStep *step,
                                     PlaitFieldEditor *editor,
                                     PlaitTypeIndex *types)
{
  g_autoptr (GString) value = g_string_new (NULL);

  if (step->value != NULL)
    plait_expression_append_shape (step->value, types, value);
  edit (step, editor, value->len > 0 ? plait_span_of_string (value) : PLAIT_SPAN ("null"), NULL);
  plait_tree_tidy (editor->record);
}

static gboolean
are_flat (const GPtrArray *paths)
{
  for (guint i = 0; i < paths->len; i++)
    if (((const PlaitPath *) paths->pdata[i])->n_steps > 1)
      return FALSE;
  return TRUE;
}

gboolean
plait_transform_step_is_flat (const PlaitTransformStep *step)
{
  return are_flat (step->paths) && are_flat (step->read_paths);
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

  plait_stage_warn (stage,
                    step->op == PLAIT_TRANSFORM_RENAME
                        ? _ ("The new name of “%s” was in use, so it became “%s”. "
                             "Choose another name, or remove the other field first.")
                        : _ ("Flattening “%s” met a name that was in use, so a member became “%s”. "
                             "Rename the other field first to avoid that."),
                    field, name);
  if (step->reserved == NULL)
    plait_stage_warn (stage,
                      _ ("Any record that lacks the other field has the value under that field’s "
                         "name, not “%s”."),
                      name);
}
