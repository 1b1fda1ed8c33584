#include "ui/dialogs/editors.h"

const PlaitEditor *
plait_editor_for (const PlaitSetting *setting)
{
  if (setting->suggest != NULL)
    return &plait_suggestion_editor;
  if ((setting->flags & PLAIT_SETTING_NAMES_INPUTS) != 0)
    return &plait_input_names_editor;
  if ((setting->flags & PLAIT_SETTING_CONDITION) != 0)
    return &plait_condition_editor;
  if ((setting->flags & PLAIT_SETTING_DECISIONS) != 0)
    return &plait_decisions_editor;

  switch (setting->kind)
    {
    case PLAIT_SETTING_TEXT:
      return setting->choices != NULL ? &plait_suggestion_editor : &plait_text_editor;
    case PLAIT_SETTING_LONG_TEXT:
      return &plait_long_text_editor;
    case PLAIT_SETTING_TEXTS:
      return &plait_texts_editor;
    case PLAIT_SETTING_TEXT_SETS:
      return (setting->flags & PLAIT_SETTING_PER_FIELD) != 0 ? &plait_lineup_editor
                                                             : &plait_text_sets_editor;
    case PLAIT_SETTING_VALUES:
      return &plait_values_editor;
    case PLAIT_SETTING_FLAG:
      return &plait_flag_editor;
    case PLAIT_SETTING_COUNT:
    case PLAIT_SETTING_SECONDS:
      return &plait_number_editor;
    case PLAIT_SETTING_FRACTION:
      return &plait_fraction_editor;
    case PLAIT_SETTING_CHOICE:
      if (setting->choices[0].diagram == NULL)
        return &plait_choice_editor;
      return setting->group != NULL ? &plait_card_tile_editor : &plait_tile_editor;
    case PLAIT_SETTING_CHOICES:
      return &plait_choices_editor;
    case PLAIT_SETTING_PATHS:
      return (setting->flags & PLAIT_SETTING_PAIRED) != 0 ? &plait_path_editor
                                                          : &plait_checklist_editor;
    case PLAIT_SETTING_PATH:
    case PLAIT_SETTING_ARRAY_PATH:
      return &plait_path_editor;
    case PLAIT_SETTING_INPUT_FILE:
    case PLAIT_SETTING_OUTPUT_FILE:
    case PLAIT_SETTING_PIPELINE_FILE:
      return &plait_file_editor;
    case PLAIT_SETTING_PARAMS:
      return &plait_params_editor;
    case PLAIT_SETTING_SCHEMA:
      return &plait_schema_editor;
    case PLAIT_SETTING_EXPRESSION:
      return &plait_expression_editor;
    case PLAIT_SETTING_COMMAND:
      return &plait_command_editor;
    case PLAIT_SETTING_LIST:
      return (setting->flags & PLAIT_SETTING_PER_FIELD) != 0 ? &plait_table_editor
                                                             : &plait_list_editor;
    }

  g_assert_not_reached ();
}
