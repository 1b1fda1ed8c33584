/* The small pictures that choices name in their declarations. */
#pragma once

#include <gtk/gtk.h>

#define PLAIT_DIAGRAM_WIDTH 68
#define PLAIT_DIAGRAM_HEIGHT 38

/* The picture for the tile that leads to further choices. */
#define PLAIT_DIAGRAM_MORE "more"

/* Returns a floating widget that shows the picture @name, which must exist. */
GtkWidget *plait_diagram_new (const char *name);

/* Paints the same picture, in the inks for a light or a dark background. */
void plait_diagram_paint (cairo_t *cr, const char *name, gboolean is_dark);
