/* A chart laid out for a widget, and painted. */
#pragma once

#include <gtk/gtk.h>

#include "engine/chart/drawing.h"

typedef struct
{
  PlaitDrawing *drawing;
  int scale;
  gboolean is_dark;
  GdkTexture *texture; /* All but the captions. NULL until it is painted. */
} PlaitPlotImage;

/* In the font and the style that @widget has now. The caller frees it. */
PlaitPlotImage *plait_plot_image_new (PlaitChart *chart, GtkWidget *widget, int width, int height);
void plait_plot_image_free (PlaitPlotImage *image);

/* Thousands of marks take a while, so this is the work of a background task. It returns a painted
 * copy, which is of no use if it was cancelled. */
gpointer plait_plot_image_paint (gpointer unpainted, GCancellable *cancellable, GError **error);

/* For a painted one. */
void
plait_plot_image_snapshot (const PlaitPlotImage *image, GtkWidget *widget, GtkSnapshot *snapshot);
