/* Rows of settings, in cards under their groups' headings. A group is visible while any of its
 * rows is, and the form while any of its groups is. */
#pragma once

#include "ui/dialogs/setting-row.h"

#define PLAIT_TYPE_SETTINGS_FORM (plait_settings_form_get_type ())
G_DECLARE_FINAL_TYPE (PlaitSettingsForm, plait_settings_form, PLAIT, SETTINGS_FORM, GtkBox)

/* Adds a row for one of the settings of @draft's node. A form serves one draft. */
void plait_settings_form_add (PlaitSettingsForm *self,
                              PlaitNodeDraft *draft,
                              const PlaitSetting *setting,
                              const PlaitEditor *editor);

/* Adds a row for the presets of its node's type, after the settings that have no group. */
void plait_settings_form_add_presets (PlaitSettingsForm *self, PlaitNodeDraft *draft);

/* Moves a node type's @groups, or its secondary ones, to the end in their order. */
void plait_settings_form_order_groups (PlaitSettingsForm *self, const char *const *groups);

/* The first row that applies and passes @test, or NULL. */
PlaitSettingRow *plait_settings_form_find (PlaitSettingsForm *self,
                                           gboolean (*test) (PlaitSettingRow *row));

/* The names of the settings that apply and are given, as a text for the caller to free. */
char *plait_settings_form_dup_summary (PlaitSettingsForm *self);
