#include "engine/nodes/common/stage-expression.h"

#include "engine/base/message.h"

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

  PlaitExpressionScope scope = {
    .params = plait_pipeline_get_member (plait_stage_get_pipeline (stage), "params"),
    .both_inputs = (plait_config_find (config, name)->flags & PLAIT_SETTING_BOTH_INPUTS) != 0,
  };

  *expression = plait_expression_compile (text, &scope, NULL, error);
  return *expression != NULL;
}

void
plait_stage_warn_of_unseen_fields (PlaitStage *stage, const PlaitExpression *expression)
{
  if (expression == NULL)
    return;

  g_auto (GStrv) fields = plait_expression_dup_unseen_fields (expression);

  for (guint i = 0; fields[i] != NULL; i++)
    {
      g_autofree char *field = plait_message_excerpt (plait_span_of_text (fields[i]));

      plait_stage_warn (stage,
                        _ ("No record has the field “%s”, so it was always null. "
                           "Check its spelling; if it is meant as text, put it in quotes."),
                        field);
    }
}

void
plait_output_fail_expression (PlaitOutput *output, PlaitSpan record, const GError *error)
{
  PlaitNote note = { .reason = PLAIT_REASON_EXPRESSION, .message = error->message };

  plait_output_fail (output, record, &note);
}
