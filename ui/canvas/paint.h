/* Drawing that the canvas and its cards share. Colours are those named in style.css and by
 * libadwaita, so they follow the system's style. */
#pragma once

#include <gtk/gtk.h>
#include <math.h>

#include "ui/document/document-status.h"

GdkRGBA plait_color (GtkWidget *widget, const char *name);
GdkRGBA plait_color_faded (GtkWidget *widget, const char *name, float opacity);

/* A rounded box. @border may be NULL. */
void plait_paint_box (GtkSnapshot *snapshot,
                      const graphene_rect_t *bounds,
                      float radius,
                      const GdkRGBA *fill,
                      const GdkRGBA *border,
                      float border_width);

/* Each state has a shape of its own as well as a colour. Both names are static. */
const char *plait_state_get_icon (PlaitState state);
const char *plait_state_get_color (PlaitState state);

/* A symbolic icon in a square. */
void plait_paint_icon (GtkWidget *widget,
                       GtkSnapshot *snapshot,
                       const char *name,
                       const graphene_rect_t *bounds,
                       const GdkRGBA *color);

void plait_paint_text (GtkSnapshot *snapshot,
                       PangoLayout *layout,
                       graphene_point_t corner,
                       const GdkRGBA *color);

/* A layout in @widget's font at a size in pixels, which the caller unrefs. Cards have fixed
 * measures, so their text grows with the zoom alone. */
PangoLayout *plait_layout_new (GtkWidget *widget, const char *text, int size, PangoWeight weight);
