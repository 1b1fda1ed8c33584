#include "ui/canvas/paint.h"

static const struct
{
  const char *icon;
  const char *color;
} marks[] = {
  [PLAIT_STATE_STALE] = { "plait-state-stale-symbolic", "plait_wire" },
  [PLAIT_STATE_RUNNING] = { "plait-state-running-symbolic", "accent_color" },
  [PLAIT_STATE_READY] = { "plait-state-ready-symbolic", "success_color" },
  [PLAIT_STATE_WARNING] = { "plait-state-warning-symbolic", "warning_color" },
  [PLAIT_STATE_PROBLEM] = { "plait-state-problem-symbolic", "error_color" },
  [PLAIT_STATE_FAILED] = { "plait-state-failed-symbolic", "error_color" },
};

const char *
plait_state_get_icon (PlaitState state)
{
  return marks[state].icon;
}

const char *
plait_state_get_color (PlaitState state)
{
  return marks[state].color;
}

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
plait_paint_icon (GtkWidget *widget,
                  GtkSnapshot *snapshot,
                  const char *name,
                  const graphene_rect_t *bounds,
                  const GdkRGBA *color)
{
  GtkIconTheme *theme = gtk_icon_theme_get_for_display (gtk_widget_get_display (widget));
  /* At twice the size, to stay sharp when zoomed in. */
  g_autoptr (GtkIconPaintable) icon =
      gtk_icon_theme_lookup_icon (theme, name, NULL, (int) bounds->size.width,
                                  2 * gtk_widget_get_scale_factor (widget), GTK_TEXT_DIR_LTR, 0);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &bounds->origin);
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot,
                                            bounds->size.width, bounds->size.height, color, 1);
  gtk_snapshot_restore (snapshot);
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
