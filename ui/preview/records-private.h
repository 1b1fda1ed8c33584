/* What the files of PlaitRecordsView share. */
#pragma once

#include "engine/formats/format.h"
#include "ui/preview/grid.h"
#include "ui/preview/inspector.h"
#include "ui/preview/lister.h"
#include "ui/preview/records-view.h"
#include "ui/preview/status.h"

struct _PlaitRecordsView
{
  AdwBin parent_instance;

  PlaitLister lister;
  gboolean paused;
  guint spinner_delay; /* Until this timer ends, the records from before an edit stay on show. */
  GSimpleActionGroup *actions;

  gboolean is_seeking; /* The cursor has yet to go to @sought_row. */
  guint64 sought_row;

  GStrv made_names; /* NULL outside a dialog. */
  int made_column;  /* The one that was last brought into view, or -1. */

  PlaitTracePanel *trace_panel; /* Borrowed. NULL where rows cannot be traced. */

  PlaitListing *summarised; /* The one whose summary has been asked for, or NULL. */
  GCancellable *summarising;

  char *chart_node;        /* The id of the chart node on show, or NULL. */
  char *view_before_chart; /* Which comes back once another node is shown. */

  GMenu *save_menu;
  PlaitListing *to_save; /* With @save_format, from choosing a format until choosing a file. */
  const PlaitFormat *save_format;
  GCancellable *saving;
  AdwToast *saving_toast;
  GCancellable *copying;

  AdwToastOverlay *toasts;
  GtkSearchBar *search_bar;
  GtkEditable *search_entry;
  GtkLabel *search_count;
  GtkWidget *wrap_bar;
  GtkLabel *wrap_label;
  GtkButton *wrap_button;
  GtkStack *stack;
  PlaitStatus *status;
  PlaitGrid *grid;
  GMenuModel *grid_menu;
  GMenuModel *heading_menu;
  GtkWidget *totals_bar;
  GtkLabel *sums;
  GtkLabel *filling;
  GtkMenuButton *columns_button;
  GtkWidget *output_button;
  PlaitInspector *inspector;
  PlaitChartView *chart_view;
};

/* records-view.c */
void plait_records_view_requery (PlaitRecordsView *self);

/* records-reveal.c */
void plait_records_view_follow_made (PlaitRecordsView *self);

/* records-status.c: returns FALSE if there are records to show instead. */
gboolean plait_records_view_show_status (PlaitRecordsView *self);

/* records-actions.c */
void plait_records_view_add_actions (PlaitRecordsView *self);
void plait_records_view_update_actions (PlaitRecordsView *self);

/* records-totals.c */
void plait_records_view_update_totals (PlaitRecordsView *self);
void plait_records_view_stop_totals (PlaitRecordsView *self);

/* records-chart.c: updating returns whether the chart is the chosen view. */
void plait_records_view_add_chart_actions (PlaitRecordsView *self);
gboolean plait_records_view_update_chart (PlaitRecordsView *self);
void plait_records_view_choose_view_for (PlaitRecordsView *self, const PlaitNode *node);

/* records-export.c */
void plait_records_view_add_export_actions (PlaitRecordsView *self);
void plait_records_view_stop_exports (PlaitRecordsView *self);
