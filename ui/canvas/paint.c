#include "ui/canvas/paint.h"

GdkRGBA
plait_color (GtkWidget *widget, const char *name)
{
  GdkRGBA color = { 0, 0, 0, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), name, &color);

  return color;
}

GdkRGBA
plait_color_faded (GtkWidget *widget, const char *name, float opacity)
{
  GdkRGBA color = plait_color (widget, name);

  color.alpha *= opacity;

  return color;
}

void
plait_paint_box (GtkSnapshot *snapshot,
                 const graphene_rect_t *bounds,
                 float radius,
                 const GdkRGBA *fill,
                 const GdkRGBA *border,
                 float border_width)
{
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, bounds, radius);
  gtk_snapshot_push_rounded_clip (snapshot, &outline);
  gtk_snapshot_append_color (snapshot, fill, bounds);
  gtk_snapshot_pop (snapshot);

  if (border != NULL)
    {
      const float widths[] = { border_width, border_width, border_width, border_width };
      const GdkRGBA colors[] = { *border, *border, *border, *border };

      gtk_snapshot_append_border (snapshot, &outline, widths, colors);
    }
}

void
plait_paint_text (GtkSnapshot *snapshot,
                  PangoLayout *layout,
                  graphene_point_t corner,
                  const GdkRGBA *color)
{
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (roundf (corner.x), roundf (corner.y)));
  gtk_snapshot_append_layout (snapshot, layout, color);
  gtk_snapshot_restore (snapshot);
}

PangoLayout *
plait_layout_new (GtkWidget *widget, const char *text, int size, PangoWeight weight)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, text);
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_font_description_set_weight (font, weight);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_auto_dir (layout, FALSE);

  return layout;
}
