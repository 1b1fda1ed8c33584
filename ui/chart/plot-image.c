#include "ui/chart/plot-image.h"

#include <adwaita.h>
#include <math.h>

static double
measure_text (const char *text, gpointer layout)
{
  int width;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

PlaitPlotImage *
plait_plot_image_new (PlaitChart *chart, GtkWidget *widget, int width, int height)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  PlaitPlotImage *image = g_new0 (PlaitPlotImage, 1);
  int text_height;

  pango_layout_get_pixel_size (layout, NULL, &text_height);
  image->drawing = plait_drawing_new (
      chart,
      &(PlaitPaper){ width, height, text_height + 2, measure_text, layout, .stands_alone = FALSE });
  image->scale = gtk_widget_get_scale_factor (widget);
  image->is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  return image;
}

void
plait_plot_image_free (PlaitPlotImage *image)
{
  plait_drawing_unref (image->drawing);
  g_clear_object (&image->texture);
  g_free (image);
}

static GdkRGBA
get_color (int ink, double opacity, gboolean is_dark)
{
  GdkRGBA color;

  gdk_rgba_parse (&color, plait_chart_get_color (ink, is_dark));
  color.alpha = (float) opacity;
  return color;
}

static void
trace_line (cairo_t *cr, const PlaitDrawing *drawing, guint series)
{
  for (guint i = 0; i < drawing->marks->len; i++)
    {
      const PlaitFigure *mark = plait_drawing_get_mark (drawing, i);

      if (mark->series == series)
        cairo_line_to (cr, mark->box.x + mark->box.width / 2, mark->box.y + mark->box.height / 2);
    }
}

static void
paint_figure (cairo_t *cr, const PlaitDrawing *drawing, const PlaitFigure *figure, gboolean is_dark)
{
  GdkRGBA color = get_color (figure->ink, figure->opacity, is_dark);
  const PlaitBox *box = &figure->box;

  gdk_cairo_set_source_rgba (cr, &color);
  switch (figure->kind)
    {
    case PLAIT_FIGURE_BOX:
      cairo_rectangle (cr, box->x, box->y, box->width, box->height);
      cairo_fill (cr);
      break;
    case PLAIT_FIGURE_DOT:
      cairo_arc (cr, box->x + box->width / 2, box->y + box->height / 2, box->width / 2, 0,
                 2 * G_PI);
      cairo_fill (cr);
      break;
    case PLAIT_FIGURE_LINE:
      trace_line (cr, drawing, figure->series);
      cairo_stroke (cr);
      break;
    }
}

static void
paint_figures (cairo_t *cr,
               const PlaitDrawing *drawing,
               const GArray *figures,
               gboolean is_dark,
               GCancellable *cancellable)
{
  for (guint i = 0; i < figures->len && !g_cancellable_is_cancelled (cancellable); i++)
    if (g_array_index (figures, PlaitFigure, i).opacity > 0)
      paint_figure (cr, drawing, &g_array_index (figures, PlaitFigure, i), is_dark);
}

static GdkTexture *
render (const PlaitDrawing *drawing, int scale, gboolean is_dark, GCancellable *cancellable)
{
  int width = (int) drawing->width * scale;
  int height = (int) drawing->height * scale;
  int stride = cairo_format_stride_for_width (CAIRO_FORMAT_ARGB32, width);
  gsize size = (gsize) stride * (gsize) height;
  guchar *pixels = g_malloc0 (size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, size);
  cairo_surface_t *surface = cairo_image_surface_create_for_data (pixels, CAIRO_FORMAT_ARGB32,
                                                                  width, height, stride);
  cairo_t *cr = cairo_create (surface);

  cairo_scale (cr, scale, scale);
  cairo_set_line_width (cr, PLAIT_CHART_LINE_WIDTH);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  paint_figures (cr, drawing, drawing->figures, is_dark, cancellable);
  paint_figures (cr, drawing, drawing->marks, is_dark, cancellable);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  return g_cancellable_is_cancelled (cancellable)
             ? NULL
             : gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, bytes, (gsize) stride);
}

gpointer
plait_plot_image_paint (gpointer unpainted, GCancellable *cancellable, GError **error)
{
  PlaitPlotImage *image = g_memdup2 (unpainted, sizeof *image);

  plait_drawing_ref (image->drawing);
  image->texture = render (image->drawing, image->scale, image->is_dark, cancellable);
  return image;
}

static void
snapshot_caption (const PlaitCaption *caption,
                  GtkWidget *widget,
                  GtkSnapshot *snapshot,
                  gboolean is_dark)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, caption->text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  GdkRGBA color = get_color (caption->ink, 1, is_dark);
  PangoRectangle extent;

  if (caption->is_heading)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_width (layout, (int) (MAX (caption->room, 1) * PANGO_SCALE));
  pango_layout_get_pixel_extents (layout, NULL, &extent);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT ((float) round (caption->x), (float) round (caption->y)));
  gtk_snapshot_rotate (snapshot, (float) caption->angle);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT ((float) -round (extent.x + caption->align * extent.width),
                                      (float) -round (extent.height / 2.0)));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

void
plait_plot_image_snapshot (const PlaitPlotImage *image, GtkWidget *widget, GtkSnapshot *snapshot)
{
  const PlaitDrawing *drawing = image->drawing;

  gtk_snapshot_append_texture (
      snapshot, image->texture,
      &GRAPHENE_RECT_INIT (0, 0, (float) drawing->width, (float) drawing->height));
  for (guint i = 0; i < drawing->captions->len; i++)
    snapshot_caption (&g_array_index (drawing->captions, PlaitCaption, i), widget, snapshot,
                      image->is_dark);
}
