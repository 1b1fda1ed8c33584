/* Shows the records of a port as a table, as JSON or as a chart, with search and details, or else
 * says why there are none. Its commands are the "records" actions. It emits "changed" when what it
 * shows, or what is selected there, may have changed. */
#pragma once

#include <adwaita.h>

#include "ui/chart/chart-view.h"
#include "ui/preview/grid.h"
#include "ui/preview/trace-panel.h"

#define PLAIT_TYPE_RECORDS_VIEW (plait_records_view_get_type ())
G_DECLARE_FINAL_TYPE (PlaitRecordsView, plait_records_view, PLAIT, RECORDS_VIEW, AdwBin)

/* It holds a reference to @records, which is NULL if no node is selected. */
void plait_records_view_show (PlaitRecordsView *self, PlaitPortRecords *records, gboolean paused);

/* Adds the commands that trace the row at the cursor in @panel, which must last as long. */
void plait_records_view_offer_trace (PlaitRecordsView *self, PlaitTracePanel *panel);

/* Adds @cell_edits to the menu of a cell, and gives headings another menu. */
void plait_records_view_offer_edits (PlaitRecordsView *self,
                                     GMenuModel *cell_edits,
                                     GMenuModel *heading_menu);

/* The button for the action "table.add-output", which belongs to the view. */
GtkWidget *plait_records_view_get_output_button (PlaitRecordsView *self);

/* Both belong to the view. The listing is the one on show, or NULL while that is still of the
 * records from before an edit. */
PlaitGrid *plait_records_view_get_grid (PlaitRecordsView *self);
PlaitListing *plait_records_view_get_current (PlaitRecordsView *self);

/* Both show a notice over the records. The first takes over @toast. */
void plait_records_view_add_toast (PlaitRecordsView *self, AdwToast *toast);
void plait_records_view_tell (PlaitRecordsView *self, const char *text);

/* Shows the plain table, and puts the cursor on @row, from 0, once that has been read. */
void plait_records_view_go_to_row (PlaitRecordsView *self, guint64 row);

/* From now on it scrolls an output to the column that has the first of @names, or failing that to
 * those that a merge took from its later inputs. It copies @names. */
void plait_records_view_reveal (PlaitRecordsView *self, const char *const *names);

/* Returns FALSE if no rows are on show. */
gboolean plait_records_view_focus_rows (PlaitRecordsView *self);

/* The pane of details beside the rows, which belongs to the view. */
GtkWidget *plait_records_view_get_details (PlaitRecordsView *self);

/* It belongs to the view. */
PlaitChartView *plait_records_view_get_chart (PlaitRecordsView *self);

/* For a toolbar outside the view. It belongs to the view. */
GActionGroup *plait_records_view_get_actions (PlaitRecordsView *self);

/* Puts the commands that save and trace records at the top of @menu. */
void plait_records_view_fill_menu (PlaitRecordsView *self, GMenu *menu);
