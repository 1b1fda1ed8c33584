#include "ui/dialogs/frame.h"

#include <glib/gi18n.h>

#include "ui/widgets/controls.h"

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

static void
on_discard (GtkWindow *alert, const char *response, GtkWindow *dialog)
{
  GtkWindow *parent = gtk_window_get_transient_for (dialog);

  /* Or libadwaita 1.2 would still use the dialog as the alert goes. */
  gtk_window_set_transient_for (alert, NULL);
  gtk_window_destroy (dialog);

  /* A window manager hands the alert's focus to the dialog, which has gone too. */
  if (gtk_widget_get_visible (GTK_WIDGET (parent)))
    gtk_window_present (parent);
}

void
plait_dialog_ask_to_discard (GtkWindow *dialog)
{
  const char *heading = _ ("Discard Changes?");
  AdwMessageDialog *alert = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (dialog, heading, _ ("Your changes have not been applied.")));

  adw_message_dialog_add_responses (alert, "keep", _ ("_Keep Editing"), "discard", _ ("_Discard"),
                                    NULL);
  adw_message_dialog_set_response_appearance (alert, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (alert, "keep");
  adw_message_dialog_set_close_response (alert, "keep");
  gtk_window_set_title (GTK_WINDOW (alert), heading);
  g_signal_connect (alert, "response::discard", G_CALLBACK (on_discard), dialog);
  gtk_window_present (GTK_WINDOW (alert));
}

static GtkWidget *
button_new (const char *label, const char *action)
{
  return g_object_new (GTK_TYPE_BUTTON, "label", label, "use-underline", TRUE, "action-name",
                       action, NULL);
}

AdwHeaderBar *
plait_dialog_add_header_bar (AdwWindow *dialog)
{
  AdwHeaderBar *bar = g_object_new (ADW_TYPE_HEADER_BAR, "show-start-title-buttons", FALSE,
                                    "show-end-title-buttons", FALSE, NULL);
  GtkWidget *apply = button_new (_ ("_Apply"), "dialog.apply");

  gtk_widget_add_css_class (apply, "suggested-action");
  adw_header_bar_pack_start (bar, button_new (_ ("_Cancel"), "window.close"));
  adw_header_bar_pack_end (bar, apply);
  gtk_box_prepend (GTK_BOX (adw_window_get_content (dialog)), GTK_WIDGET (bar));
  gtk_window_set_default_widget (GTK_WINDOW (dialog), apply);

  /* Before a text view takes them for a line break. */
  plait_add_shortcut (GTK_WIDGET (dialog), GTK_PHASE_CAPTURE, "<Control>Return|<Control>KP_Enter",
                      "dialog.apply");
  return bar;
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

/* Whether a stray Enter on it would move, fold or remove something, or change a choice. */
static gboolean
is_risky (GtkWidget *widget)
{
  if (gtk_widget_has_css_class (widget, "expanded"))
    return TRUE;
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

GtkLabel *
plait_add_notices (GtkWidget *box)
{
  GtkWidget *label = plait_paragraph_new (NULL, "dialog-notices");

  g_object_set (label, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_box_append (GTK_BOX (box), label);
  return GTK_LABEL (label);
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
