#include "ui/preview/grid-painter.h"

static graphene_rect_t
to_rect (GdkRectangle box)
{
  return GRAPHENE_RECT_INIT ((float) box.x, (float) box.y, (float) box.width, (float) box.height);
}

void
plait_grid_painter_fill (const PlaitGridPainter *painter, GdkRectangle box, GdkRGBA color)
{
  graphene_rect_t rect = to_rect (box);

  gtk_snapshot_append_color (painter->snapshot, &color, &rect);
}

void
plait_grid_painter_push_clip (const PlaitGridPainter *painter, int left, int top)
{
  graphene_rect_t rect = to_rect (
      (GdkRectangle){ left, top, MAX (painter->width - left, 0), MAX (painter->height - top, 0) });

  gtk_snapshot_push_clip (painter->snapshot, &rect);
}

void
plait_grid_painter_set_text (const PlaitGridPainter *painter,
                             const char *text,
                             PangoAttribute *style,
                             gboolean at_right)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  if (style != NULL)
    pango_attr_list_insert (attributes, style);
  pango_layout_set_attributes (painter->text, attributes);
  pango_layout_set_text (painter->text, text, -1);
  pango_layout_set_alignment (painter->text, at_right ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
}

void
plait_grid_painter_draw_text (const PlaitGridPainter *painter, GdkRectangle box, GdkRGBA color)
{
  graphene_point_t origin;
  int height;
  int top;

  pango_layout_set_width (painter->text, MAX (box.width - 2 * PLAIT_CELL_PADDING, 1) * PANGO_SCALE);
  pango_layout_get_pixel_size (painter->text, NULL, &height);
  top = box.y + (box.height - height) / 2;
  graphene_point_init (&origin, (float) (box.x + PLAIT_CELL_PADDING), (float) top);

  gtk_snapshot_save (painter->snapshot);
  gtk_snapshot_translate (painter->snapshot, &origin);
  gtk_snapshot_append_layout (painter->snapshot, painter->text, &color);
  gtk_snapshot_restore (painter->snapshot);
}
