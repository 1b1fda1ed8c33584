/* The editors for each kind of setting. */
#pragma once

#include "ui/dialogs/setting-row.h"

const PlaitEditor *plait_editor_for (const PlaitSetting *setting);

extern const PlaitEditor plait_text_editor;
extern const PlaitEditor plait_number_editor;
extern const PlaitEditor plait_fraction_editor;
extern const PlaitEditor plait_file_editor;
extern const PlaitEditor plait_command_editor;
extern const PlaitEditor plait_long_text_editor;
extern const PlaitEditor plait_texts_editor;
extern const PlaitEditor plait_text_sets_editor;
extern const PlaitEditor plait_lineup_editor;
extern const PlaitEditor plait_values_editor;
extern const PlaitEditor plait_input_names_editor;
extern const PlaitEditor plait_params_editor;
extern const PlaitEditor plait_suggestion_editor;
extern const PlaitEditor plait_flag_editor;
extern const PlaitEditor plait_choice_editor;
extern const PlaitEditor plait_choices_editor;
extern const PlaitEditor plait_tile_editor;
extern const PlaitEditor plait_card_tile_editor;
extern const PlaitEditor plait_path_editor;
extern const PlaitEditor plait_checklist_editor;
extern const PlaitEditor plait_schema_editor;
extern const PlaitEditor plait_expression_editor;
extern const PlaitEditor plait_condition_editor;
extern const PlaitEditor plait_list_editor;
extern const PlaitEditor plait_table_editor;
extern const PlaitEditor plait_decisions_editor;

/* Two rows for on_error: a switch for "route", and while that is off, the other choices. */
extern const PlaitEditor plait_manual_errors_editor;
extern const PlaitEditor plait_other_errors_editor;

/* Parts that editors share. */

/* A drop-down list of the labels of @choices. */
GtkWidget *plait_choice_drop_down_new (const PlaitChoice *choices);

/* A new item for @list, with the first of each choice that must be made. The caller frees it. */
GString *plait_list_item_new (const PlaitSetting *list);

/* The text editor's functions. They also serve a control that is a box starting with its entry. */
GtkWidget *plait_text_editor_build (PlaitSettingRow *row);
void plait_text_editor_show (PlaitSettingRow *row, PlaitSpan value);
void plait_text_editor_update (PlaitSettingRow *row);

/* Says what the one path that is set finds, so that a wrong pick is seen at once. */
void plait_path_editor_describe_field (PlaitSettingRow *row);
