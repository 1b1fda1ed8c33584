#include "ui/canvas/picture.h"

#include "ui/canvas/chips.h"
#include "ui/canvas/paint.h"
#include "ui/canvas/tiles.h"
#include "ui/canvas/wires.h"

#define FRAME_RADIUS 12

/* What the kept picture depends on, besides the model. */
typedef struct
{
  GdkRGBA border;
  guint font_serial;
  int scale;

  float zoom;
  graphene_size_t size;
  graphene_point_t moved;

  const PlaitLink *hovered;
  const PlaitLink *crossed;
} Conditions;

struct _PlaitPicture
{
  GtkWidget *widget;
  PlaitCanvasModel *model;
  const PlaitViewport *viewport;
  const PlaitDrag *drag;

  PlaitChipPainter *painter;
  PlaitTiles *tiles;
  Conditions conditions;
};

static void
draw_frames (PlaitPicture *self, GtkSnapshot *snapshot, const graphene_rect_t *area)
{
  float zoom = self->viewport->zoom;

  for (const PlaitCard *card = self->model->scene->cards; card->key != NULL; card++)
    {
      if (card->members == NULL)
        continue;

      graphene_rect_t box = { plait_viewport_to_widget (self->viewport, card->area.origin),
                              { card->area.size.width * zoom, card->area.size.height * zoom } };
      GdkRGBA fill = plait_color (self->widget, "plait_frame");
      GdkRGBA border = plait_color (self->widget, card->selected ? "accent_color" : "borders");

      graphene_rect_round_extents (&box, &box);
      if (plait_rects_meet (&box, area))
        plait_paint_box (snapshot, &box, FRAME_RADIUS * zoom, &fill, &border,
                         card->selected ? 2 : 1);
    }
}

static void
draw (PlaitPicture *self,
      GtkSnapshot *snapshot,
      const graphene_rect_t *area,
      const PlaitNodePlace *loose)
{
  draw_frames (self, snapshot, area);
  plait_draw_wires (self->widget, snapshot, area, self->model, self->viewport, self->drag, loose);
  if (self->model->overview != NULL)
    plait_chip_painter_draw (self->painter, snapshot, area);
}

static void
draw_tile (GtkSnapshot *snapshot, const graphene_rect_t *area, gpointer data)
{
  PlaitPicture *self = data;
  GdkRGBA paper = plait_color (self->widget, "plait_paper");

  gtk_snapshot_append_color (snapshot, &paper, area);
  draw (self, snapshot, area, NULL);
}

PlaitPicture *
plait_picture_new (GtkWidget *widget,
                   PlaitCanvasModel *model,
                   const PlaitViewport *viewport,
                   const PlaitDrag *drag)
{
  PlaitPicture *self = g_new (PlaitPicture, 1);

  *self = (PlaitPicture){ .widget = widget, .model = model, .viewport = viewport, .drag = drag };
  self->painter = plait_chip_painter_new (widget, model, viewport);
  self->tiles = plait_tiles_new (widget, draw_tile, self);

  return self;
}

void
plait_picture_free (PlaitPicture *self)
{
  plait_picture_forget_scene (self);
  plait_chip_painter_free (self->painter);
  plait_tiles_free (self->tiles);
  g_free (self);
}

void
plait_picture_invalidate (PlaitPicture *self)
{
  plait_tiles_clear (self->tiles);
}

void
plait_picture_forget_scene (PlaitPicture *self)
{
  g_clear_pointer (&self->model->overview, plait_overview_free);
  plait_picture_invalidate (self);
}

static void
follow_conditions (PlaitPicture *self)
{
  const Conditions old = self->conditions;
  const Conditions now = {
    .border = plait_color (self->widget, "borders"),
    .font_serial = pango_context_get_serial (gtk_widget_get_pango_context (self->widget)),
    .scale = gtk_widget_get_scale_factor (self->widget),
    .zoom = self->viewport->zoom,
    .size = GRAPHENE_SIZE_INIT (gtk_widget_get_width (self->widget),
                                gtk_widget_get_height (self->widget)),
    .moved = self->drag->moved,
    .hovered = self->drag->hovered.link,
    .crossed = self->drag->crossed,
  };
  gboolean is_restyled = !gdk_rgba_equal (&old.border, &now.border) ||
                         old.font_serial != now.font_serial || old.scale != now.scale;

  if (is_restyled)
    plait_chip_painter_reset (self->painter);
  if (is_restyled || old.zoom != now.zoom || !graphene_size_equal (&old.size, &now.size) ||
      !graphene_point_equal (&old.moved, &now.moved))
    plait_picture_forget_scene (self);
  if (old.hovered != now.hovered || old.crossed != now.crossed)
    plait_picture_invalidate (self);

  self->conditions = now;
}

void
plait_picture_snapshot (PlaitPicture *self, GtkSnapshot *snapshot, const PlaitNodePlace *loose)
{
  const Conditions *now = &self->conditions;
  gboolean is_zoomed_out = self->viewport->zoom < PLAIT_DETAIL_ZOOM;

  follow_conditions (self);
  if (is_zoomed_out && self->model->overview == NULL)
    {
      PlaitFontWidths font = plait_chip_painter_get_widths (self->painter);
      graphene_size_t view = { now->size.width, now->size.height - PLAIT_VIEW_FOOT };

      self->model->overview = plait_overview_new (self->model->scene, now->zoom, view, &font);
    }

  /* Zoomed out, a thousand cards may be in view, and drawing them for each step of a pan is slow.
   */
  if (is_zoomed_out && self->drag->mode != PLAIT_DRAG_WIRE && loose == NULL)
    plait_tiles_snapshot (self->tiles, snapshot, self->viewport->origin);
  else
    draw (self, snapshot, &(graphene_rect_t){ .size = now->size }, loose);
}
