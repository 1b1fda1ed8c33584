/* Paints a drawing. */
#pragma once

#include <gtk/gtk.h>

#include "engine/chart/drawing.h"

/* All but the captions, at @scale pixels to one. Thousands of marks take a while, so it may be
 * called on any thread. Returns a new reference, or NULL once @cancellable is cancelled. */
GdkTexture *plait_drawing_render (const PlaitDrawing *drawing,
                                  int scale,
                                  gboolean is_dark,
                                  GCancellable *cancellable);

/* In the font of @widget. */
void plait_drawing_snapshot_captions (const PlaitDrawing *drawing,
                                      GtkWidget *widget,
                                      GtkSnapshot *snapshot,
                                      gboolean is_dark);
