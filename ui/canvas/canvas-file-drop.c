/* Marks the source that would take a file which is being dragged over the canvas. */

#include <glib/gi18n.h>

#include "engine/inspect/source-reading.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/paint.h"

#define MARGIN 3.0F
#define RADIUS 15.0F
#define TEXT_SIZE 15

const char *
plait_canvas_aim_file (PlaitCanvas *self, const graphene_point_t *at)
{
  const PlaitCard *card = at != NULL ? plait_viewport_find_spot (self->viewport, *at).card : NULL;
  gboolean is_source = card != NULL && card->node != NULL && plait_node_is_source (card->node);
  const graphene_rect_t *goal = is_source ? &card->bounds : graphene_rect_zero ();

  if (!graphene_rect_equal (goal, &self->file_goal))
    gtk_widget_queue_draw (GTK_WIDGET (self));

  self->file_goal = *goal;
  return is_source ? card->key : NULL;
}

void
plait_canvas_draw_file_goal (PlaitCanvas *self, GtkSnapshot *snapshot)
{
  if (self->file_goal.size.width == 0)
    return;

  GtkWidget *widget = GTK_WIDGET (self);
  GdkRGBA fill = plait_color_faded (widget, "accent_bg_color", 0.15F);
  GdkRGBA accent = plait_color (widget, "accent_color");
  g_autoptr (PangoLayout) layout = plait_layout_new (widget, _ ("Replace File"), TEXT_SIZE,
                                                     PANGO_WEIGHT_BOLD);
  graphene_rect_t bounds;
  int width = 0;
  int height = 0;

  graphene_rect_inset_r (&self->file_goal, -MARGIN, -MARGIN, &bounds);
  pango_layout_get_pixel_size (layout, &width, &height);
  plait_paint_box (snapshot, &bounds, RADIUS, &fill, &accent, MARGIN);

  /* Above the card, since the dragged icon covers what is on it. */
  plait_paint_text (snapshot, layout,
                    GRAPHENE_POINT_INIT (bounds.origin.x + (bounds.size.width - (float) width) / 2,
                                         bounds.origin.y - (float) height - MARGIN),
                    &accent);
}
