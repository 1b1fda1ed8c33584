/* Lays a widget's children out in a row at their natural sizes, and goes on in another row where
 * they do not fit. Unlike a GtkFlowBox, it makes no columns, and adds no stops for the focus. */
#pragma once

#include <gtk/gtk.h>

/* The caller owns it. Use CSS margins for the space between the children. */
GtkLayoutManager *plait_wrap_layout_new (void);
