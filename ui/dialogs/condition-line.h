/* The controls for one row of a condition: its field, its comparison and what that takes.
 *
 * It emits "changed" once it has edited the row, and "removed" when the row is to go. Neither has
 * arguments. */
#pragma once

#include "engine/expr/condition-rows.h"
#include "ui/dialogs/setting-row.h"

#define PLAIT_TYPE_CONDITION_LINE (plait_condition_line_get_type ())
G_DECLARE_FINAL_TYPE (PlaitConditionLine, plait_condition_line, PLAIT, CONDITION_LINE, GtkBox)

/* Returns a floating widget, which is to be a part of @row. @condition must outlive it, and is
 * number @number there, from 1. */
GtkWidget *
plait_condition_line_new (PlaitSettingRow *row, PlaitConditionRow *condition, guint number);

/* Offers the comparisons that suit what is now known of the field. */
void plait_condition_line_update (PlaitConditionLine *self);
