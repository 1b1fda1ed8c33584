#include "engine/expr/expression.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/expr/bare-names.h"
#include "engine/expr/evaluator.h"
#include "engine/record/build.h"

static void
field_free (gpointer data)
{
  PlaitTermField *field = data;

  g_free (field->text);
  g_free (field->shape);
  plait_path_free (field->path);
  g_free (field);
}

PlaitExpression *
plait_expression_compile (const char *text,
                          const PlaitExpressionScope *scope,
                          guint *column,
                          GError **error)
{
  g_autoptr (PlaitExpression) expression = g_new0 (PlaitExpression, 1);
  g_autoptr (GError) cause = NULL;
  const char *fault = NULL;

  expression->text = g_utf8_make_valid (text, -1);
  expression->params = plait_span_dup (scope->params);
  expression->scope = *scope;
  expression->scope.params = plait_span_of_text (expression->params);
  expression->fields = g_ptr_array_new_with_free_func (field_free);
  if (plait_expression_parse (expression, &fault, &cause))
    return g_steal_pointer (&expression);

  guint place = (guint) g_utf8_pointer_to_offset (expression->text, fault) + 1;

  if (column != NULL)
    *column = place;
  /* Translators: %s is one or more whole sentences. */
  g_set_error (error, cause->domain, cause->code, _ ("At column %u: %s"), place, cause->message);
  return NULL;
}

void
plait_expression_free (PlaitExpression *expression)
{
  if (expression == NULL)
    return;

  g_clear_pointer (&expression->root, plait_term_free);
  g_ptr_array_unref (expression->fields);
  g_strfreev (expression->bare_names);
  g_free (expression->it_shape);
  g_free (expression->params);
  g_free (expression->text);
  g_free (expression);
}

PlaitExpression *
plait_expression_copy (const PlaitExpression *expression)
{
  PlaitExpression *copy = plait_expression_compile (expression->text, &expression->scope, NULL,
                                                    NULL);

  for (guint i = 0; i < copy->fields->len; i++)
    {
      const PlaitTermField *original = g_ptr_array_index (expression->fields, i);
      PlaitTermField *field = g_ptr_array_index (copy->fields, i);

      field->path->is_exact = original->path->is_exact;
    }

  return copy;
}

gboolean
plait_expression_makes_objects (const PlaitExpression *expression)
{
  return expression->makes_objects;
}

const char *
plait_expression_get_text (const PlaitExpression *expression)
{
  return expression->text;
}

GPtrArray *
plait_expression_list_paths (const PlaitExpression *expression, gboolean in_b)
{
  GPtrArray *paths = g_ptr_array_new ();

  for (guint i = 0; i < expression->fields->len; i++)
    {
      const PlaitTermField *field = g_ptr_array_index (expression->fields, i);

      if (field->in_b == in_b)
        g_ptr_array_add (paths, field->path);
    }

  return paths;
}

static void
note_bare_names (const PlaitExpression *expression, PlaitEvaluator *evaluator)
{
  g_autoptr (GString) records = g_string_new ("[");
  PlaitTree *trees[] = { evaluator->record, evaluator->b };

  for (guint i = 0; i < (expression->scope.both_inputs ? 2 : 1); i++)
    {
      PlaitSpan record = plait_tree_get_value (trees[i], plait_tree_get_root (trees[i]));

      if (!plait_span_is_absent (record))
        plait_build_element (records, record);
    }

  GStrv names = plait_bare_names_list (expression->text,
                                       plait_span_of_string (g_string_append_c (records, ']')));

  if (!g_atomic_pointer_compare_and_exchange ((GStrv *) &expression->bare_names, NULL, names))
    g_strfreev (names);
}

/* Each flag is written once, so threads that share the expression do not fight over its memory. */
gboolean
plait_expression_observe (const PlaitExpression *expression, PlaitEvaluator *evaluator)
{
  gboolean has_met_all = TRUE;

  if (!g_atomic_int_get (&expression->observed))
    g_atomic_int_set ((gint *) &expression->observed, TRUE);

  for (guint i = 0; i < expression->fields->len; i++)
    {
      PlaitTermField *field = g_ptr_array_index (expression->fields, i);
      PlaitTree *record = field->in_b ? evaluator->b : evaluator->record;

      if (g_atomic_int_get (&field->seen))
        continue;
      if (plait_span_is_absent (plait_tree_read (record, field->path)))
        has_met_all = FALSE;
      else
        g_atomic_int_set (&field->seen, TRUE);
    }

  if (!has_met_all && plait_expression_get_bare_names (expression) == NULL)
    note_bare_names (expression, evaluator);
  return has_met_all;
}

/* Adds each path, as after "it." or "*.", that was looked for in objects and never found. */
static void
add_unseen_steps (const PlaitTerm *term, GStrvBuilder *unseen)
{
  for (guint i = 0; i < term->operands->len; i++)
    add_unseen_steps (plait_term_get_operand (term, i), unseen);

  for (guint i = 0; term->paths != NULL && i < term->paths->len; i++)
    if (g_atomic_int_get (&term->sightings[i]) == PLAIT_SIGHTING_MISSED)
      g_strv_builder_add (unseen, ((const PlaitPath *) term->paths->pdata[i])->text);
}

GStrv
plait_expression_dup_unseen_fields (const PlaitExpression *expression)
{
  g_autoptr (GStrvBuilder) unseen = g_strv_builder_new ();

  for (guint i = 0; i < expression->fields->len; i++)
    {
      const PlaitTermField *field = g_ptr_array_index (expression->fields, i);

      if (g_atomic_int_get (&expression->observed) && !g_atomic_int_get (&field->seen))
        g_strv_builder_add (unseen, field->text);
    }

  add_unseen_steps (expression->root, unseen);
  return g_strv_builder_end (unseen);
}

PlaitSpan
plait_expression_evaluate (const PlaitExpression *expression,
                           PlaitEvaluator *evaluator,
                           GError **error)
{
  plait_expression_observe (expression, evaluator);
  plait_evaluator_begin (evaluator, expression);

  PlaitSpan value = plait_evaluate (evaluator, expression->root);

  if (plait_span_is_absent (value))
    {
      /* It is reworded in place, so that it keeps its clue. */
      GError *cause = g_steal_pointer (&evaluator->error);
      g_autofree char *why = cause->message;
      g_autofree char *text = plait_message_excerpt (plait_span_of_text (expression->text));

      /* Translators: the first %s is an expression, and the second is one or more sentences. */
      cause->message = g_strdup_printf (_ ("Cannot evaluate “%s”. %s"), text, why);
      g_propagate_error (error, cause);
    }

  return value;
}

gboolean
plait_expression_holds (const PlaitExpression *expression,
                        PlaitEvaluator *evaluator,
                        GError **error)
{
  PlaitSpan value = plait_expression_evaluate (expression, evaluator, error);

  if (plait_json_kind (value) != PLAIT_KIND_BOOLEAN && !plait_json_is_blank (value))
    g_atomic_int_set ((gint *) &expression->gave_no_answer, TRUE);
  return plait_value_is_true (value);
}

gboolean
plait_expression_gave_no_answer (const PlaitExpression *expression)
{
  return g_atomic_int_get (&expression->gave_no_answer);
}

const char *const *
plait_expression_get_bare_names (const PlaitExpression *expression)
{
  return (const char *const *) g_atomic_pointer_get ((GStrv *) &expression->bare_names);
}
