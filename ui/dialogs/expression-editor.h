/* The expression editor's parts, for an editor that builds on it. */
#pragma once

#include "ui/dialogs/setting-row.h"

/* That editor's state must start with this. The row owns the widgets. */
typedef struct
{
  GtkWidget *area; /* What building returns. While it is hidden, so are its buttons. */
  GtkWidget *view;
  GtkWidget *insert;
  GtkWidget *mend;
  GtkWidget *call_help; /* NULL until it is first needed. */
} PlaitExpressionEditor;

GtkWidget *plait_expression_editor_build (PlaitSettingRow *row);
void plait_expression_editor_show (PlaitSettingRow *row, PlaitSpan value);
void plait_expression_editor_update (PlaitSettingRow *row);
