/* Shows the records of a port as a table or as JSON, with search and details, or else says why
 * there are none. Its commands are the "records" actions. */
#pragma once

#include <adwaita.h>

#include "ui/preview/trace-panel.h"

#define PLAIT_TYPE_RECORDS_VIEW (plait_records_view_get_type ())
G_DECLARE_FINAL_TYPE (PlaitRecordsView, plait_records_view, PLAIT, RECORDS_VIEW, AdwBin)

/* It holds a reference to @records, which is NULL if no node is selected. */
void plait_records_view_show (PlaitRecordsView *self, PlaitPortRecords *records, gboolean paused);

/* Adds the commands that trace the row at the cursor in @panel, which must last as long. */
void plait_records_view_offer_trace (PlaitRecordsView *self, PlaitTracePanel *panel);

/* Shows the plain table, and puts the cursor on @row, from 0, once that has been read. */
void plait_records_view_go_to_row (PlaitRecordsView *self, guint64 row);

/* Returns FALSE if no rows are on show. */
gboolean plait_records_view_focus_rows (PlaitRecordsView *self);

/* The pane of details beside the rows, which belongs to the view. */
GtkWidget *plait_records_view_get_details (PlaitRecordsView *self);

/* For a toolbar outside the view. It belongs to the view. */
GActionGroup *plait_records_view_get_actions (PlaitRecordsView *self);

/* Puts the commands that save and trace records at the top of @menu. */
void plait_records_view_fill_menu (PlaitRecordsView *self, GMenu *menu);
