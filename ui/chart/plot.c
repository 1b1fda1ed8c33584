#include "ui/chart/plot.h"

#include <glib/gi18n.h>
#include <math.h>

#include "engine/chart/wording.h"
#include "ui/chart/plot-private.h"
#include "ui/document/background-task.h"
#include "ui/widgets/controls.h"

#define MIN_WIDTH 160
#define MIN_HEIGHT 72
#define RING_MARGIN 2
#define TIP_GAP 8

G_DEFINE_FINAL_TYPE (PlaitPlot, plait_plot, GTK_TYPE_WIDGET)

static void
on_painted (gpointer owner, gpointer result, const GError *error)
{
  PlaitPlot *self = owner;
  PlaitPlotImage *image = result;
  g_autofree char *summary = plait_chart_describe (image->drawing->chart);

  if (self->image == NULL || self->image->drawing->chart != image->drawing->chart)
    {
      self->hovered = PLAIT_PLOT_NO_MARK;
      self->chosen = 0;
    }

  g_clear_pointer (&self->image, plait_plot_image_free);
  self->image = image;
  plait_name_control (GTK_WIDGET (self), summary);
  plait_plot_update_marks (self);
}

/* While the pane is being resized, each image is finished before the next is begun. */
static void
paint_if_needed (PlaitPlot *self, int width, int height)
{
  static const PlaitBackgroundTaskType task = { plait_plot_image_paint, on_painted,
                                                (GDestroyNotify) plait_plot_image_free,
                                                (GDestroyNotify) plait_plot_image_free };
  const PlaitDrawing *shown = self->image != NULL ? self->image->drawing : NULL;

  if (self->chart == NULL || self->painting != NULL || width <= 0 || height <= 0 ||
      (shown != NULL && !self->is_stale && shown->width == width && shown->height == height))
    return;

  self->is_stale = FALSE;
  plait_background_task_start (&self->painting, &task,
                               plait_plot_image_new (self->chart, GTK_WIDGET (self), width, height),
                               self);
}

static void
repaint (PlaitPlot *self)
{
  plait_background_task_stop (&self->painting);
  self->is_stale = TRUE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
plait_plot_set_chart (PlaitPlot *self, PlaitChart *chart)
{
  g_return_if_fail (PLAIT_IS_PLOT (self));

  g_autoptr (PlaitChart) before = self->chart;

  self->chart = chart != NULL ? plait_chart_ref (chart) : NULL;
  if (chart == before)
    return;

  if (chart == NULL)
    {
      g_clear_pointer (&self->image, plait_plot_image_free);
      self->hovered = PLAIT_PLOT_NO_MARK;
      plait_plot_update_marks (self);
    }
  repaint (self);
}

gboolean
plait_plot_is_painting (PlaitPlot *self)
{
  return self->chart != NULL && (self->is_stale || self->painting != NULL);
}

static GtkAllocation
get_ring (PlaitPlot *self, guint mark)
{
  const PlaitBox *box = &plait_drawing_get_mark (self->image->drawing, mark)->box;

  return (GtkAllocation){ (int) round (box->x) - RING_MARGIN, (int) round (box->y) - RING_MARGIN,
                          (int) ceil (box->width) + 2 * RING_MARGIN,
                          (int) ceil (box->height) + 2 * RING_MARGIN };
}

/* Beside its mark, on the side that has room. */
static void
allocate_tip (PlaitPlot *self, int width, int height)
{
  GtkAllocation ring = get_ring (self, (guint) plait_plot_get_tipped_mark (self));
  GtkAllocation tip = { .x = ring.x + ring.width + TIP_GAP };
  int least;

  gtk_widget_measure (self->tip, GTK_ORIENTATION_HORIZONTAL, -1, &least, &tip.width, NULL, NULL);
  tip.width = MAX (least, MIN (tip.width, width));
  gtk_widget_measure (self->tip, GTK_ORIENTATION_VERTICAL, tip.width, NULL, &tip.height, NULL,
                      NULL);
  if (tip.x + tip.width > width)
    tip.x = MAX (ring.x - TIP_GAP - tip.width, 0);
  tip.y = MAX (MIN (ring.y - TIP_GAP, height - tip.height), 0);
  gtk_widget_size_allocate (self->tip, &tip, -1);
}

static void
plait_plot_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlaitPlot *self = PLAIT_PLOT (widget);

  paint_if_needed (self, width, height);
  if (!plait_plot_has_marks (self))
    return;

  GtkAllocation ring = get_ring (self, self->chosen);

  gtk_widget_measure (self->cursor, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate (self->cursor, &ring, -1);
  if (gtk_widget_get_visible (self->tip) && plait_plot_get_tipped_mark (self) != PLAIT_PLOT_NO_MARK)
    allocate_tip (self, width, height);
}

static void
plait_plot_measure (GtkWidget *widget,
                    GtkOrientation orientation,
                    int for_size,
                    int *minimum,
                    int *natural,
                    int *minimum_baseline,
                    int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? MIN_WIDTH : MIN_HEIGHT;
}

static void
snapshot_hover (PlaitPlot *self, GtkSnapshot *snapshot)
{
  GtkAllocation ring = get_ring (self, (guint) self->hovered);
  gboolean is_dot = plait_drawing_get_mark (self->image->drawing, (guint) self->hovered)->kind ==
                    PLAIT_FIGURE_DOT;
  GskRoundedRect outline;
  GdkRGBA ink;

  gdk_rgba_parse (&ink, plait_chart_get_color (PLAIT_CHART_INK_TEXT, self->image->is_dark));
  gsk_rounded_rect_init_from_rect (
      &outline,
      &GRAPHENE_RECT_INIT ((float) ring.x, (float) ring.y, (float) ring.width, (float) ring.height),
      is_dot ? (float) ring.width / 2 : RING_MARGIN);
  gtk_snapshot_append_border (snapshot, &outline, (float[]){ 1, 1, 1, 1 },
                              (GdkRGBA[]){ ink, ink, ink, ink });
}

static void
plait_plot_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlaitPlot *self = PLAIT_PLOT (widget);
  const PlaitPlotImage *image = self->image;

  if (image == NULL)
    return;

  plait_plot_image_snapshot (image, widget, snapshot);
  if (self->hovered != PLAIT_PLOT_NO_MARK)
    snapshot_hover (self, snapshot);

  GTK_WIDGET_CLASS (plait_plot_parent_class)->snapshot (widget, snapshot);
}

static void
plait_plot_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (plait_plot_parent_class)->system_setting_changed (widget, setting);
  repaint (PLAIT_PLOT (widget));
}

static void
plait_plot_dispose (GObject *object)
{
  PlaitPlot *self = PLAIT_PLOT (object);

  plait_background_task_stop (&self->painting);
  g_clear_pointer (&self->chart, plait_chart_unref);
  g_clear_pointer (&self->image, plait_plot_image_free);
  if (self->cursor != NULL)
    g_signal_handlers_disconnect_by_data (self->cursor, self);
  g_clear_pointer (&self->cursor, gtk_widget_unparent);
  g_clear_pointer (&self->tip, gtk_widget_unparent);

  G_OBJECT_CLASS (plait_plot_parent_class)->dispose (object);
}

static void
plait_plot_class_init (PlaitPlotClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_plot_dispose;
  widget_class->measure = plait_plot_measure;
  widget_class->size_allocate = plait_plot_size_allocate;
  widget_class->snapshot = plait_plot_snapshot;
  widget_class->system_setting_changed = plait_plot_system_setting_changed;

  gtk_widget_class_set_css_name (widget_class, "chartplot");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
}

static void
plait_plot_init (PlaitPlot *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->hovered = PLAIT_PLOT_NO_MARK;
  self->cursor = g_object_new (ADW_TYPE_BIN, "css-name", "cursor", "accessible-role",
                               GTK_ACCESSIBLE_ROLE_LIST_ITEM, "focusable", TRUE, "can-target",
                               FALSE, "visible", FALSE, NULL);
  self->tip = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "xalign", 0.0,
                            "can-target", FALSE, "visible", FALSE, NULL);
  gtk_widget_set_parent (self->cursor, widget);
  gtk_widget_set_parent (self->tip, widget);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  plait_name_control (widget, _ ("Chart"));
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
      _ ("Left and Right go from value to value, and Up and Down from series to series."), -1);

  plait_plot_add_controllers (self);
  g_signal_connect_swapped (self->cursor, "notify::has-focus", G_CALLBACK (plait_plot_update_marks),
                            self);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (repaint), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (repaint),
                           self, G_CONNECT_SWAPPED);
}
