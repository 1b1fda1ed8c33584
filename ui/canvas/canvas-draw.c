/* Draws the canvas from back to front: grid, frames, wires, cards, and the marks of a drag. */

#include "ui/canvas/canvas-private.h"
#include "ui/canvas/paint.h"

#define DOT_SIZE 2
#define HALO_RADIUS 10.0F
#define GOAL_RADIUS 13.0F

/* One column of dots is built, and then repeated. Each dot is on whole pixels. */
static void
draw_grid (PlaitCanvas *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GdkRGBA color = plait_color_faded (widget, "window_fg_color", 0.13F);
  GtkSnapshot *dots = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) column = NULL;
  graphene_point_t origin = self->viewport->origin;
  float pitch = 2 * PLAIT_GRID_STEP * self->viewport->zoom;
  int n_columns = (int) ((float) gtk_widget_get_width (widget) / pitch) + 2;
  int n_rows = (int) ((float) gtk_widget_get_height (widget) / pitch) + 2;

  for (int row = 0; row < n_rows; row++)
    {
      float y = roundf (fmodf (origin.y, pitch) + (float) row * pitch);

      gtk_snapshot_append_color (dots, &color, &GRAPHENE_RECT_INIT (-1, y - 1, DOT_SIZE, DOT_SIZE));
    }

  column = gtk_snapshot_free_to_node (dots);
  for (int i = 0; i < n_columns; i++)
    {
      float x = roundf (fmodf (origin.x, pitch) + (float) i * pitch);

      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, 0));
      gtk_snapshot_append_node (snapshot, column);
      gtk_snapshot_restore (snapshot);
    }
}

static void
draw_halo (PlaitCanvas *self, GtkSnapshot *snapshot, const PlaitStub *stub, float radius)
{
  GdkRGBA fill = plait_color_faded (GTK_WIDGET (self), "accent_bg_color", 0.25F);
  GdkRGBA border = plait_color (GTK_WIDGET (self), "accent_color");
  graphene_rect_t bounds = plait_square_around (plait_stub_get_point (stub), radius);

  plait_paint_box (snapshot, &bounds, radius, &fill, &border, 1.5F);
}

static void
draw_fitting_stubs (PlaitCanvas *self, GtkSnapshot *snapshot, const PlaitWireDrag *drag)
{
  graphene_rect_t visible = plait_viewport_get_visible (self->viewport);

  for (const PlaitStub *stub = self->model.scene->stubs; stub->card != NULL; stub++)
    if (plait_rects_meet (&stub->card->bounds, &visible) &&
        plait_stubs_fit (drag->anchor, drag->barred, stub))
      draw_halo (self, snapshot, stub, stub == drag->goal ? GOAL_RADIUS : HALO_RADIUS);
}

static void
draw_band (PlaitCanvas *self, GtkSnapshot *snapshot, const graphene_rect_t *band)
{
  GdkRGBA fill = plait_color_faded (GTK_WIDGET (self), "accent_bg_color", 0.15F);
  GdkRGBA border = plait_color (GTK_WIDGET (self), "accent_color");

  plait_paint_box (snapshot, band, 0, &fill, &border, 1 / self->viewport->zoom);
}

void
plait_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  /* PLAIT_CANVAS() would make this file and canvas.c depend on each other. */
  PlaitCanvas *self = (PlaitCanvas *) widget;
  const PlaitDrag *drag = self->drag;

  if (self->viewport->zoom >= PLAIT_DETAIL_ZOOM)
    draw_grid (self, snapshot);

  plait_picture_snapshot (self->picture, snapshot, plait_popovers_get_loose_wire (self->popovers));
  gtk_widget_snapshot_child (widget, GTK_WIDGET (self->plane), snapshot);

  plait_viewport_enter_scene (self->viewport, snapshot);
  plait_canvas_draw_file_goal (self, snapshot);
  if (drag->mode == PLAIT_DRAG_WIRE)
    draw_fitting_stubs (self, snapshot, &drag->wire);
  else if (drag->mode == PLAIT_DRAG_BAND)
    draw_band (self, snapshot, &drag->band);
  else if (drag->hovered.stub != NULL)
    draw_halo (self, snapshot, drag->hovered.stub, HALO_RADIUS);
  gtk_snapshot_restore (snapshot);
}
