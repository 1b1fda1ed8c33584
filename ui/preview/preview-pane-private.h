/* What the files of the preview pane share. */
#pragma once

#include "ui/preview/message-pages.h"
#include "ui/preview/panels.h"
#include "ui/preview/port-tabs.h"
#include "ui/preview/preview-pane.h"
#include "ui/preview/question-bar.h"
#include "ui/preview/trace-panel.h"
#include "ui/preview/warning-bar.h"

struct _PlaitPreviewPane
{
  AdwBin parent_instance;

  PlaitDocument *document;
  GSimpleActionGroup *actions;
  char *node; /* The shown node and port when the selection was last followed. */
  char *port;
  PlaitPanels *panels; /* Of that node. */
  char *inside;        /* The node within it whose records are shown in its place, or NULL. */
  char *tab;           /* The one that was chosen last, or NULL for the node's main output. */
  gboolean revealing;  /* The selection is changing because a message was clicked. */

  GtkLabel *title;
  GtkMenuButton *inside_button;
  PlaitPortTabs *port_tabs;
  GtkBox *page_tabs;
  GtkWidget *record_tools;
  GMenu *menu;
  GtkStack *pages;
  PlaitQuestionBar *question;
  PlaitWarningBar *warnings;
  PlaitRecordsView *records;
  PlaitMessagePages messages;
  PlaitTracePanel *trace;
};

/* Rather than Problems or the Run Log. */
gboolean plait_preview_pane_shows_records (PlaitPreviewPane *self);

void plait_preview_pane_follow_preview (PlaitPreviewPane *self);
void plait_preview_pane_update_run_log (PlaitPreviewPane *self);

/* NULL stands for the node's main output. */
void plait_preview_pane_choose_tab (PlaitPreviewPane *self, const char *tab);

void plait_preview_pane_class_add_actions (GtkWidgetClass *widget_class);
void plait_preview_pane_add_actions (PlaitPreviewPane *self);
