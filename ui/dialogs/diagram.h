/* Draws the small pictures that choices declare. A NULL @diagram stands for a plain one. */
#pragma once

#include <gtk/gtk.h>

#include "engine/pipeline/diagram.h"

/* Returns a floating widget that shows the static @diagram. */
GtkWidget *plait_diagram_new (const PlaitDiagramShape *diagram);

/* Paints the same picture, in the inks for a light or a dark background. */
void plait_diagram_paint (cairo_t *cr, const PlaitDiagramShape *diagram, gboolean is_dark);
