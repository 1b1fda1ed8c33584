#include "engine/nodes/common/stage-expression.h"

#include "engine/base/message.h"
#include "engine/expr/bare-names.h"
#include "engine/record/clue.h"

gboolean
plait_stage_compile (PlaitStage *stage,
                     const PlaitConfig *config,
                     const char *name,
                     PlaitExpression **expression,
                     GError **error)
{
  g_autofree char *text = plait_config_dup_text (config, name);

  *expression = NULL;
  if (text == NULL)
    return TRUE;

  const PlaitSetting *setting = plait_config_find (config, name);
  PlaitExpressionScope scope = {
    .params = plait_pipeline_get_member (plait_stage_get_home (stage), "params"),
    .both_inputs = (setting->flags & PLAIT_SETTING_BOTH_INPUTS) != 0,
    .has_it = setting->it_setting != NULL,
    .today = plait_stage_get_today (stage),
  };

  *expression = plait_expression_compile (text, &scope, NULL, error);
  for (guint input = 0; *expression != NULL && input < (scope.both_inputs ? 2 : 1); input++)
    {
      g_autoptr (GPtrArray) paths = plait_expression_list_paths (*expression, input > 0);

      for (guint i = 0; i < paths->len; i++)
        plait_stage_use_path (stage, input, paths->pdata[i]);
    }

  return *expression != NULL;
}

void
plait_stage_fit_expression (PlaitStage *stage, PlaitExpression *expression)
{
  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);
  g_autoptr (PlaitTypeIndex) types = plait_columns_index_types (columns);

  if (expression != NULL)
    plait_expression_fit (expression, types, FALSE);
}

/* A column that is known from a header is no spelling mistake, even if no record filled it. */
static void
observe_columns (PlaitStage *stage, const PlaitExpression *expression)
{
  gboolean has_b = plait_stage_get_n_inputs (stage) > 1;
  g_autoptr (PlaitColumns) a = plait_stage_dup_input_columns (stage, 0);
  g_autoptr (PlaitColumns) b = has_b ? plait_stage_dup_input_columns (stage, 1) : NULL;
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();

  plait_evaluator_set_record (evaluator, a != NULL ? a->model : PLAIT_ABSENT);
  plait_evaluator_set_b (evaluator, b != NULL ? b->model : PLAIT_ABSENT);
  plait_expression_observe (expression, evaluator);
}

static void
warn_of_unseen (PlaitStage *stage, const char *field)
{
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (field));
  PlaitProblem *warning = plait_problem_new (
      NULL, g_strdup_printf (_ ("No record has the field “%s”, so it was always null. "
                                "Check its spelling; if it is meant as text, put it in quotes."),
                             shown));

  warning->clue = plait_clue_new (PLAIT_CLUE_FIELD, NULL, field, (const char *[]){ NULL });
  plait_stage_add_warning (stage, warning);
}

void
plait_stage_warn_of_expression (PlaitStage *stage, const PlaitExpression *expression)
{
  if (expression == NULL)
    return;

  if (plait_expression_gave_no_answer (expression))
    plait_stage_warn (stage,
                      _ ("A condition gave values that are neither true nor false, and those did "
                         "not pass. Make it a comparison, as in active = 'true'."));

  g_auto (GStrv) suspects = plait_expression_dup_unseen_fields (expression);

  if (suspects[0] == NULL)
    return;

  observe_columns (stage, expression);

  g_auto (GStrv) fields = plait_expression_dup_unseen_fields (expression);

  for (guint i = 0; fields[i] != NULL; i++)
    {

      const char *name = plait_bare_names_find (plait_expression_get_bare_names (expression),
                                                fields[i]);
      g_autofree char *advice = name != NULL ? plait_bare_name_advise (name) : NULL;

      if (advice != NULL)
        plait_stage_warn (stage, "%s", advice);
      else
        warn_of_unseen (stage, fields[i]);
    }
}

void
plait_output_fail_expression (PlaitOutput *output, PlaitSpan record, const GError *error)
{
  PlaitNote note = plait_note_of_error (PLAIT_REASON_EXPRESSION, 0, error);

  plait_output_fail (output, record, &note);
}
