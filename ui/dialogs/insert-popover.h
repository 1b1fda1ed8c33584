/* Builds an expression by clicks: a list of the fields and functions, over a row of operators. It
 * stays open from one click to the next. */
#pragma once

#include "ui/dialogs/expression-view.h"

/* Returns a floating button that opens it. @view must outlive the button. */
GtkWidget *plait_insert_button_new (PlaitExpressionView *view);
