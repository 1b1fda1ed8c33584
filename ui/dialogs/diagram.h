/* The small pictures that choices name in their declarations. */
#pragma once

#include <gtk/gtk.h>

/* The picture for the tile that leads to further choices. */
#define PLAIT_DIAGRAM_MORE "more"

/* Returns a floating widget that shows the picture @name, which must exist. */
GtkWidget *plait_diagram_new (const char *name);
