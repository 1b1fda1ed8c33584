/* Shows the records of a feed as a table or as JSON, with search and details, or else says why
 * there are none. Its commands are the "records" actions. */
#pragma once

#include <adwaita.h>

#include "engine/insight/feed.h"

#define PLAIT_TYPE_RECORDS_VIEW (plait_records_view_get_type ())
G_DECLARE_FINAL_TYPE (PlaitRecordsView, plait_records_view, PLAIT, RECORDS_VIEW, AdwBin)

/* It holds a reference to @feed, which is NULL if no node is selected. */
void plait_records_view_show (PlaitRecordsView *self, PlaitFeed *feed, gboolean paused);

/* For a toolbar outside the view. Both belong to the view. */
GActionGroup *plait_records_view_get_actions (PlaitRecordsView *self);
GMenuModel *plait_records_view_get_save_menu (PlaitRecordsView *self);
