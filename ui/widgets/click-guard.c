#include "ui/widgets/click-guard.h"

#include <math.h>

/* When the widget was last shown, and where the pointer was in its surface. */
typedef struct
{
  gint64 time;
  double x;
  double y;
} Showing;

static void
on_map (GtkWidget *widget, Showing *showing)
{
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (widget));
  GdkDevice *pointer = seat != NULL ? gdk_seat_get_pointer (seat) : NULL;
  GdkSurface *surface = gtk_native_get_surface (gtk_widget_get_native (widget));

  if (pointer != NULL &&
      gdk_surface_get_device_position (surface, pointer, &showing->x, &showing->y, NULL))
    showing->time = g_get_monotonic_time ();
}

static gboolean
on_event (GtkEventController *controller, GdkEvent *event, const Showing *showing)
{
  int milliseconds;
  int distance;
  double x;
  double y;

  if (gdk_event_get_event_type (event) != GDK_BUTTON_PRESS ||
      !gdk_event_get_position (event, &x, &y))
    return GDK_EVENT_PROPAGATE;

  g_object_get (gtk_widget_get_settings (gtk_event_controller_get_widget (controller)),
                "gtk-double-click-time", &milliseconds, "gtk-double-click-distance", &distance,
                NULL);
  return g_get_monotonic_time () - showing->time < milliseconds * G_TIME_SPAN_MILLISECOND &&
         hypot (x - showing->x, y - showing->y) <= distance;
}

void
plait_guard_against_double_click (GtkWidget *widget)
{
  GtkEventController *controller = gtk_event_controller_legacy_new ();
  Showing *showing = g_new0 (Showing, 1);

  g_object_set_data_full (G_OBJECT (widget), "plait-showing", showing, g_free);
  g_signal_connect (widget, "map", G_CALLBACK (on_map), showing);
  g_signal_connect (controller, "event", G_CALLBACK (on_event), showing);
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (widget, controller);
}
