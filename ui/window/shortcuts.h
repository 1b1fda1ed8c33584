/* The window that lists the editor's keys. */
#pragma once

#include <gtk/gtk.h>

/* Modal to @parent. */
void plait_show_shortcuts (GtkWindow *parent);
