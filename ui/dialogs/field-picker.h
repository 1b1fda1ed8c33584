/* A popover with the tree of the fields that a setting can name, their kinds and their samples.
 * What the node's panels suggest for the setting stands above it.
 *
 * It emits "picked" with a const PlaitField, which is one of the draft's fields for the setting. */
#pragma once

#include <gtk/gtk.h>

#include "ui/dialogs/node-draft.h"

#define PLAIT_TYPE_FIELD_PICKER (plait_field_picker_get_type ())
G_DECLARE_FINAL_TYPE (PlaitFieldPicker, plait_field_picker, PLAIT, FIELD_PICKER, GtkPopover)

GtkWidget *
plait_field_picker_new (PlaitNodeDraft *draft, PlaitScope scope, const PlaitSetting *setting);
