/* Drawing that the canvas and its cards share. Colours are those named in style.css and by
 * libadwaita, so they follow the system's style. */
#pragma once

#include <gtk/gtk.h>
#include <math.h>

GdkRGBA plait_color (GtkWidget *widget, const char *name);
GdkRGBA plait_color_faded (GtkWidget *widget, const char *name, float opacity);

/* A rounded box. @border may be NULL. */
void plait_paint_box (GtkSnapshot *snapshot,
                      const graphene_rect_t *bounds,
                      float radius,
                      const GdkRGBA *fill,
                      const GdkRGBA *border,
                      float border_width);

void plait_paint_text (GtkSnapshot *snapshot,
                       PangoLayout *layout,
                       graphene_point_t corner,
                       const GdkRGBA *color);

/* A layout in @widget's font at a size in pixels, which the caller unrefs. Cards have fixed
 * measures, so their text grows with the zoom alone. */
PangoLayout *plait_layout_new (GtkWidget *widget, const char *text, int size, PangoWeight weight);
