#include "ui/dialogs/frame.h"

/* What a dialog leaves free of the screen, for panels and its own shadow. */
#define SCREEN_MARGIN 48

/* More than these would leave no room for the settings. The Problems tab has them all. */
#define MAX_NOTICES 4

void
plait_dialog_class_install_apply (GtkWidgetClass *klass, GtkWidgetActionActivateFunc apply)
{
  gtk_widget_class_install_action (klass, "dialog.apply", NULL, apply);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_Escape, 0, "window.close", NULL);
}

void
plait_dialog_add_apply_keys (GtkWidget *dialog)
{
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();
  GtkShortcutTrigger *keys =
      gtk_shortcut_trigger_parse_string ("<Control>Return|<Control>KP_Enter");

  /* Before a text view takes them for a line break. */
  gtk_event_controller_set_propagation_phase (shortcuts, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcuts),
      gtk_shortcut_new (keys, gtk_named_action_new ("dialog.apply")));
  gtk_widget_add_controller (dialog, shortcuts);
}

static void
fit_to_screen (GtkWindow *dialog, GdkSurface *parent)
{
  GdkMonitor *monitor = gdk_display_get_monitor_at_surface (gdk_surface_get_display (parent),
                                                            parent);
  GdkRectangle screen;
  int width;
  int height;

  if (monitor == NULL)
    return;

  gdk_monitor_get_geometry (monitor, &screen);
  gtk_window_get_default_size (dialog, &width, &height);
  gtk_window_set_default_size (dialog, MIN (width, screen.width - SCREEN_MARGIN),
                               MIN (height, screen.height - SCREEN_MARGIN));
}

void
plait_present_dialog (GtkWindow *dialog, GtkWindow *parent)
{
  if (gtk_widget_get_realized (GTK_WIDGET (parent)))
    fit_to_screen (dialog, gtk_native_get_surface (GTK_NATIVE (parent)));

  gtk_window_set_transient_for (dialog, parent);
  gtk_window_set_modal (dialog, TRUE);
  gtk_window_set_destroy_with_parent (dialog, TRUE);
  gtk_window_present (dialog);
}

/* Whether a stray Enter on it would move or remove something, or change a choice. */
static gboolean
is_risky (GtkWidget *widget)
{
  if (GTK_IS_TOGGLE_BUTTON (widget))
    return !gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (widget)) &&
           !GTK_IS_DROP_DOWN (gtk_widget_get_parent (widget));
  return GTK_IS_BUTTON (widget) && gtk_button_get_icon_name (GTK_BUTTON (widget)) != NULL;
}

/* GTK's own search goes by position, which widgets that were only just shown do not have yet. */
gboolean
plait_focus_first (GtkWidget *container)
{
  if (is_risky (container) || !gtk_widget_get_visible (container))
    return FALSE;

  for (GtkWidget *child = gtk_widget_get_first_child (container); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (plait_focus_first (child))
      return TRUE;

  return gtk_widget_get_focusable (container) && gtk_widget_grab_focus (container);
}

void
plait_show_notices (GtkLabel *label, const GPtrArray *sentences)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < MIN (sentences->len, MAX_NOTICES); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "",
                            (char *) g_ptr_array_index (sentences, i));

  gtk_label_set_text (label, text->str);
  gtk_widget_set_visible (GTK_WIDGET (label), sentences->len > 0);
}
