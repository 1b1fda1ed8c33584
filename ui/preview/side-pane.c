#include "ui/preview/side-pane.h"

#include "ui/document/settings.h"
#include "ui/widgets/controls.h"

static gboolean
place_divider (GtkWidget *pane, GdkFrameClock *clock, gpointer key)
{
  g_autoptr (GSettings) settings = plait_settings_new ();
  GtkPaned *paned = GTK_PANED (gtk_widget_get_parent (pane));
  int whole = gtk_widget_get_width (GTK_WIDGET (paned));
  int width = g_settings_get_int (settings, key);

  /* Once its divider has a place, a GtkPaned keeps the width itself. */
  if (width <= 0 || plait_paned_is_divided (paned) || !gtk_widget_get_mapped (pane))
    return G_SOURCE_REMOVE;
  if (whole == 0)
    return G_SOURCE_CONTINUE;

  gtk_paned_set_position (paned, MAX (whole - width, 0));
  return G_SOURCE_REMOVE;
}

/* A GtkPaned that appears together with @pane has no width until the next frame. */
static void
restore_width (GtkWidget *pane, gpointer key)
{
  gtk_widget_add_tick_callback (pane, place_divider, key, NULL);
}

static void
save_width (GtkWidget *pane, const char *key)
{
  g_autoptr (GSettings) settings = plait_settings_new ();
  GtkPaned *paned = GTK_PANED (gtk_widget_get_parent (pane));
  int width = gtk_widget_get_width (GTK_WIDGET (paned)) - gtk_paned_get_position (paned);

  if (width > 0 && plait_paned_is_divided (paned))
    g_settings_set_int (settings, key, width);
}

void
plait_side_pane_remember_width (GtkWidget *pane, const char *key)
{
  g_signal_connect (pane, "map", G_CALLBACK (restore_width), (gpointer) key);
  g_signal_connect (pane, "unmap", G_CALLBACK (save_width), (gpointer) key);
}
