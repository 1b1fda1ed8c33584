#include "engine/nodes/common/idle-field.h"

#include "engine/base/message.h"

void
plait_stage_warn_of_idle_field (PlaitStage *stage, const PlaitPath *field)
{
  g_autoptr (PlaitColumns) columns = plait_stage_dup_input_columns (stage, 0);
  g_autofree char *name = plait_message_excerpt (plait_span_of_text (field->text));

  if (columns == NULL || plait_span_is_absent (plait_path_read (field, columns->model)))
    plait_stage_warn (stage,
                      _ ("No record has the field “%s”, so naming it did nothing. Check its "
                         "spelling."),
                      name);
}
