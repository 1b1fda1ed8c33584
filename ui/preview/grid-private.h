/* What the files of PlaitGrid share. */
#pragma once

#include "ui/preview/grid-layout.h"
#include "ui/preview/grid.h"

struct _PlaitGrid
{
  GtkWidget parent_instance;

  PlaitListing *wanted; /* The newest listing, of which there may be no page yet. */
  PlaitPage *page;
  GCancellable *fetching;

  PlaitGridLayout layout;
  GtkAdjustment *adjustments[2]; /* By GtkOrientation. */
  PlaitSelection selection;

  GtkWidget *cursor; /* It has the focus, and tells a screen reader which cell it is on. */
  GtkWidget *menu;

  int resized_column; /* During a drag of a header's edge; else -1. */
  int width_before_drag;
};

/* grid.c */
double plait_grid_get_scroll (PlaitGrid *self, GtkOrientation orientation);
PlaitPageArea plait_grid_get_area_in_view (PlaitGrid *self);
GdkRectangle plait_grid_get_cell_bounds (PlaitGrid *self, guint64 line, guint column);

/* grid-paint.c */
PangoLayout *plait_grid_create_text_layout (PlaitGrid *self);
void plait_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* grid-input.c */
void plait_grid_add_controllers (PlaitGrid *self);
void plait_grid_describe_cursor (PlaitGrid *self);
