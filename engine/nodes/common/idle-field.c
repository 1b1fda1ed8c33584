#include "engine/nodes/common/idle-field.h"

#include "engine/base/message.h"
#include "engine/record/clue.h"

void
plait_stage_warn_of_idle_field (PlaitStage *stage, const PlaitPath *field)
{
  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);
  g_autofree char *name = plait_message_excerpt (plait_span_of_text (field->text));

  if (columns != NULL && !plait_span_is_absent (plait_path_read (field, columns->model)))
    return;

  PlaitProblem *warning = plait_problem_new (
      NULL,
      g_strdup_printf (
          _ ("No record has the field “%s”, so naming it did nothing. Check its spelling."), name));

  warning->clue = plait_clue_new (PLAIT_CLUE_FIELD, NULL, field->text, (const char *[]){ NULL });
  plait_stage_add_warning (stage, warning);
}
