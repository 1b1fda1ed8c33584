/* A row of tabs, one for each port, with its count. Each activates "preview.tab" with its name,
 * as "input:a" or "output:fail". Its accessible name is like "Success, 812 records". */
#pragma once

#include <gtk/gtk.h>

#include "engine/inspect/port-records.h"

#define PLAIT_TYPE_PORT_TABS (plait_port_tabs_get_type ())
G_DECLARE_FINAL_TYPE (PlaitPortTabs, plait_port_tabs, PLAIT, PORT_TABS, GtkWidget)

/* Shows the tabs of @ports, keeping those that are there already. A menu has those that do not fit.
 */
void plait_port_tabs_update (PlaitPortTabs *self, const GPtrArray *ports);

/* The caller frees the name. */
char *plait_port_tab_name (gboolean is_input, const char *port);

/* The one of @ports that @tab names; else the first main output, else the first; else NULL. */
PlaitPortRecords *plait_port_tabs_choose (const GPtrArray *ports, const char *tab);
