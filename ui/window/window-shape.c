/* Opens each window with the size and the panes that the last one had when it closed. */

#include <math.h>

#include "ui/document/settings.h"
#include "ui/widgets/controls.h"
#include "ui/window/window-private.h"

static gboolean
shows_preview (PlaitWindow *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->preview));
}

static void
save_shape (PlaitWindow *self)
{
  g_autoptr (GSettings) settings = plait_settings_new ();
  double divider = gtk_paned_get_position (self->paned);
  int width = 0;
  int height = 0;

  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
  g_settings_set_boolean (settings, "show-palette", gtk_revealer_get_reveal_child (self->sidebar));

  if (shows_preview (self) && plait_paned_is_divided (self->paned) && divider < self->last_height)
    g_settings_set_double (settings, "canvas-share", divider / self->last_height);
}

void
plait_window_divide (PlaitWindow *self, int height)
{
  g_autoptr (GSettings) settings = NULL;

  self->last_height = height;
  if (plait_paned_is_divided (self->paned) || !shows_preview (self))
    return;

  settings = plait_settings_new ();
  gtk_paned_set_position (self->paned,
                          (int) lround (height * g_settings_get_double (settings, "canvas-share")));
}

void
plait_window_init_shape (PlaitWindow *self)
{
  g_autoptr (GSettings) settings = plait_settings_new ();
  int width = 0;
  int height = 0;

  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), MAX (width, 1), MAX (height, 1));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
  gtk_revealer_set_reveal_child (self->sidebar, g_settings_get_boolean (settings, "show-palette"));

  g_signal_connect (self, "unmap", G_CALLBACK (save_shape), NULL);
}
