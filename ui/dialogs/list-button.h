/* A control for a list that may be long: it shows a summary, and opens to a popover. */
#pragma once

#include <adwaita.h>

#define PLAIT_TYPE_LIST_BUTTON (plait_list_button_get_type ())
G_DECLARE_FINAL_TYPE (PlaitListButton, plait_list_button, PLAIT, LIST_BUTTON, AdwBin)

/* Returns a floating widget, which takes over the floating @popover. */
PlaitListButton *plait_list_button_new (const char *name, gpointer popover);

gpointer plait_list_button_get_popover (PlaitListButton *self);
void plait_list_button_set_summary (PlaitListButton *self, const char *summary);
