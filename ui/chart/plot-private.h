/* What the files of a plot share. */
#pragma once

#include "ui/chart/plot-image.h"
#include "ui/chart/plot.h"

#define PLAIT_PLOT_NO_MARK (-1)

struct _PlaitPlot
{
  GtkWidget parent_instance;

  PlaitChart *chart;
  PlaitPlotImage *image; /* May be NULL, or of an earlier chart or size. */
  GCancellable *painting;
  gboolean is_stale; /* Something that its size does not show has changed, such as the font. */

  int hovered; /* Both are marks of the image. */
  guint chosen;
  graphene_point_t pointer;
  GtkWidget *cursor;
  GtkWidget *tip;
};

static inline gboolean
plait_plot_has_marks (PlaitPlot *self)
{
  return self->image != NULL && self->image->drawing->marks->len > 0;
}

/* The one whose values the tip shows, or PLAIT_PLOT_NO_MARK. */
int plait_plot_get_tipped_mark (PlaitPlot *self);

/* Shows the hovered and the chosen mark. */
void plait_plot_update_marks (PlaitPlot *self);

void plait_plot_add_controllers (PlaitPlot *self);
