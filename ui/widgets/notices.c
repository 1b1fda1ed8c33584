#include "ui/widgets/notices.h"

#include <glib/gi18n.h>

#include "ui/document/wording.h"

#define TOAST_CHARACTERS 52
#define TOAST_LINES 3

static gboolean
present_if_laid_out (GtkWidget *parent, GdkFrameClock *clock, gpointer alert)
{
  if (gtk_widget_get_width (parent) == 0)
    return G_SOURCE_CONTINUE;

  /* This makes it read the parent's size afresh. */
  gtk_window_set_transient_for (alert, NULL);
  gtk_window_set_transient_for (alert, GTK_WINDOW (parent));
  gtk_window_present (alert);
  return G_SOURCE_REMOVE;
}

/* libadwaita 1.2 arranges the buttons by the parent's width. If the alert is laid out before its
 * parent, as it can be at the start, it may draw none of them. */
void
plait_present_alert (AdwMessageDialog *alert)
{
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (alert)));

  if (parent != NULL && gtk_widget_get_visible (parent) && gtk_widget_get_width (parent) == 0)
    gtk_widget_add_tick_callback (parent, present_if_laid_out, g_object_ref (alert),
                                  g_object_unref);
  else
    gtk_window_present (GTK_WINDOW (alert));
}

void
plait_show_message (GtkWidget *widget, const char *heading, const char *body)
{
  GtkWindow *parent = GTK_WINDOW (gtk_widget_get_root (widget));
  g_autofree char *text = plait_node_label_message (NULL, body);
  GtkWidget *dialog = adw_message_dialog_new (parent, heading, text);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_set_title (GTK_WINDOW (dialog), heading);
  plait_present_alert (ADW_MESSAGE_DIALOG (dialog));
}

AdwToast *
plait_toast_new (const char *text)
{
  g_autofree char *worded = plait_node_label_message (NULL, text);
  /* A toast's own title is cut at the end of one line. */
  GtkWidget *title = g_object_new (GTK_TYPE_LABEL, "label", worded, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", TOAST_LINES,
                                   "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                                   TOAST_CHARACTERS, NULL);

  gtk_widget_add_css_class (title, "heading");
  return g_object_new (ADW_TYPE_TOAST, "custom-title", title, NULL);
}
