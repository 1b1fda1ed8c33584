/* The Problems and Run Log pages of the preview pane, and their tabs. */
#pragma once

#include "engine/inspect/port-records.h"
#include "ui/document/document.h"
#include "ui/preview/message-list.h"

/* The names of the pages, and of their tabs. */
#define PLAIT_PAGE_PROBLEMS "problems"
#define PLAIT_PAGE_RUN_LOG "run-log"

/* It is a part of the pane, which owns all that it points to. */
typedef struct
{
  PlaitMessageList *problems;
  PlaitMessageList *run_log;
  GtkWidget *problems_tab;
  GtkWidget *run_log_tab;
  gboolean shows_ended_run; /* The Run Log is on show, with all of a run that has ended. */
  gboolean shows_earlier_state;
} PlaitMessagePages;

/* Makes the tabs, at the end of @box. */
void plait_message_pages_add_tabs (PlaitMessagePages *pages, GtkBox *box);

/* Each fills its list only if that is the @shown page. @selected is as in message-rows.h. */
void plait_message_pages_update_problems (PlaitMessagePages *pages,
                                          PlaitPreview *preview,
                                          const PlaitPortRecords *selected,
                                          const char *shown);
void plait_message_pages_update_run_log (PlaitMessagePages *pages,
                                         PlaitDocument *document,
                                         const char *shown);
