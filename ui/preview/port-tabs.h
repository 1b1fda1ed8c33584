/* A row of tabs, one for each port, with its count. Each activates "preview.tab" with its name,
 * as "input:a" or "output:fail". To a screen reader it is called as "Success, 812 records". */
#pragma once

#include <gtk/gtk.h>

#include "engine/insight/feed.h"

/* Makes the children of @box the tabs of @feeds, keeping those that are there already.
 * The box is in a scrolled window. */
void plait_port_tabs_update (GtkBox *box, const GPtrArray *feeds);

/* The caller frees the name. */
char *plait_port_tab_name (gboolean is_input, const char *port);

/* The one of @feeds that @tab names; else the first main output, else the first; else NULL. */
PlaitFeed *plait_port_tabs_choose (const GPtrArray *feeds, const char *tab);

/* One tab, which may be for something else. @count is text, and may be empty. */
GtkWidget *plait_tab_new (const char *name);
void plait_tab_set_text (GtkWidget *tab, const char *label, const char *count, const char *spoken);
