/* Picking a mark of a plot with the pointer or the keys, and telling its values. */
#include "engine/chart/wording.h"
#include "ui/chart/plot-private.h"
#include "ui/widgets/controls.h"

#define PAGE_STEPS 10

int
plait_plot_get_tipped_mark (PlaitPlot *self)
{
  return self->hovered == PLAIT_PLOT_NO_MARK && plait_plot_has_marks (self) &&
                 gtk_widget_is_focus (self->cursor)
             ? (int) self->chosen
             : self->hovered;
}

void
plait_plot_update_marks (PlaitPlot *self)
{
  const PlaitChart *chart = plait_plot_has_marks (self) ? self->image->drawing->chart : NULL;
  int tipped = plait_plot_get_tipped_mark (self);
  g_autofree char *spoken = chart != NULL ? plait_chart_describe_mark (chart, self->chosen, ", ")
                                          : NULL;
  g_autofree char *tip = chart != NULL && tipped != PLAIT_PLOT_NO_MARK
                             ? plait_chart_describe_mark (chart, (guint) tipped, "\n")
                             : NULL;

  gtk_widget_set_visible (self->cursor, chart != NULL);
  if (spoken != NULL)
    plait_name_control (self->cursor, spoken);
  gtk_widget_set_visible (self->tip, tip != NULL);
  gtk_label_set_text (GTK_LABEL (self->tip), tip);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
hover (PlaitPlot *self, int mark)
{
  if (mark == self->hovered)
    return;

  self->hovered = mark;
  plait_plot_update_marks (self);
}

static void
hover_at (PlaitPlot *self, double x, double y)
{
  hover (self, plait_plot_has_marks (self) ? plait_drawing_find_mark (self->image->drawing, x, y)
                                           : PLAIT_PLOT_NO_MARK);
}

/* GTK repeats the last motion after each layout, which must not take the tip from the keyboard. */
static void
on_motion (PlaitPlot *self, double x, double y)
{
  graphene_point_t pointer = GRAPHENE_POINT_INIT ((float) x, (float) y);

  if (!graphene_point_equal (&pointer, &self->pointer))
    hover_at (self, x, y);
  self->pointer = pointer;
}

static void
on_leave (PlaitPlot *self)
{
  self->pointer = GRAPHENE_POINT_INIT (-1, -1);
  hover (self, PLAIT_PLOT_NO_MARK);
}

static void
on_pressed (PlaitPlot *self, int n_presses, double x, double y)
{
  hover_at (self, x, y);
  if (self->hovered == PLAIT_PLOT_NO_MARK)
    return;

  self->chosen = (guint) self->hovered;
  gtk_widget_grab_focus (self->cursor);
  plait_plot_update_marks (self);
}

static gboolean
on_key (PlaitPlot *self, guint key, guint code, GdkModifierType modifiers)
{
  if (!plait_plot_has_marks (self) || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;

  const PlaitChart *chart = self->image->drawing->chart;
  gboolean is_end = key == GDK_KEY_Home || key == GDK_KEY_End;
  gboolean is_page = key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down;
  int direction = key == GDK_KEY_Left || key == GDK_KEY_Home || key == GDK_KEY_Page_Up ? -1 : 1;

  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    self->chosen = plait_chart_step_across (chart, self->chosen, key == GDK_KEY_Up ? -1 : 1);
  else if (is_end || is_page || key == GDK_KEY_Left || key == GDK_KEY_Right)
    self->chosen = plait_chart_step_along (chart, self->chosen,
                                           direction * (is_end    ? G_MAXINT
                                                        : is_page ? PAGE_STEPS
                                                                  : 1));
  else
    return GDK_EVENT_PROPAGATE;

  self->hovered = PLAIT_PLOT_NO_MARK;
  plait_plot_update_marks (self);
  return GDK_EVENT_STOP;
}

static void
listen (PlaitPlot *self, GtkEventController *controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

void
plait_plot_add_controllers (PlaitPlot *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();

  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  listen (self, motion, "motion", G_CALLBACK (on_motion));
  listen (self, GTK_EVENT_CONTROLLER (gtk_gesture_click_new ()), "pressed",
          G_CALLBACK (on_pressed));
  listen (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
}
