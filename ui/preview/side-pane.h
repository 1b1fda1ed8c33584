/* A pane that opens at the end of a GtkPaned, as wide as it was left. */
#pragma once

#include <gtk/gtk.h>

/* Keeps the width of @pane, the end child of a GtkPaned, in the setting @key, a static string. */
void plait_side_pane_remember_width (GtkWidget *pane, const char *key);
