/* Lets the table of a records view change the pipeline: it adds the "table" actions to the view,
 * with their menus and forms. Each action is one undo step. */
#pragma once

#include "ui/document/document.h"
#include "ui/preview/records-view.h"

#define PLAIT_TYPE_TABLE_EDITOR (plait_table_editor_get_type ())
G_DECLARE_FINAL_TYPE (PlaitTableEditor, plait_table_editor, PLAIT, TABLE_EDITOR, GObject)

/* It holds references to both. Dispose of it before the view. */
PlaitTableEditor *plait_table_editor_new (PlaitRecordsView *view, PlaitDocument *document);
