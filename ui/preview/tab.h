/* The tabs and buttons above a preview. A tab has a label and a count, and activates "preview.tab"
 * with its name. */
#pragma once

#include <gtk/gtk.h>

/* Returns a floating widget. */
GtkWidget *plait_tab_new (const char *name);

/* @count may be empty. @spoken is the tab's accessible name. */
void plait_tab_set_text (GtkWidget *tab, const char *label, const char *count, const char *spoken);

/* Appends an item that stands for @tab. */
void plait_tab_add_to_menu (GtkWidget *tab, GMenu *menu);

/* Puts a button for each view of the records at the start of @box. They activate "records.view". */
void plait_add_view_buttons (GtkBox *box);

/* Returns a floating button that activates "records.search". */
GtkWidget *plait_search_button_new (void);
