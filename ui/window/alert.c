#include "ui/window/alert.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/widgets/controls.h"

#define MAX_LIST_HEIGHT 260

/* A list would take the focus otherwise. libadwaita 1.2 has no default button until it is shown. */
static void
focus_default (GtkWindow *alert)
{
  GtkWidget *button = gtk_window_get_default_widget (alert);

  if (button != NULL)
    gtk_window_set_focus (alert, button);
}

AdwMessageDialog *
plait_alert_new (PlaitWindow *parent, GPtrArray *subject, const char *heading, const char *body)
{
  AdwMessageDialog *alert =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (parent), heading, body));

  g_signal_connect (alert, "notify::default-widget", G_CALLBACK (focus_default), NULL);
  adw_message_dialog_add_response (alert, "cancel", _ ("_Cancel"));
  adw_message_dialog_set_close_response (alert, "cancel");
  adw_message_dialog_set_default_response (alert, "cancel");
  gtk_window_set_title (GTK_WINDOW (alert), heading);
  g_object_set_data (G_OBJECT (alert), "parent", parent);
  if (subject != NULL)
    g_object_set_data_full (G_OBJECT (alert), "subject", g_ptr_array_ref (subject),
                            (GDestroyNotify) g_ptr_array_unref);

  return alert;
}

static void
on_response (GObject *alert, const char *id, PlaitAnswered answered)
{
  PlaitWindow *parent = g_object_get_data (alert, "parent");

  /* The answer may close the window, which libadwaita 1.2 still uses as the alert goes. */
  g_object_set_data_full (alert, "parent", g_object_ref (parent), g_object_unref);
  answered (parent, g_object_get_data (alert, "subject"));
}

void
plait_alert_add_answer (AdwMessageDialog *alert,
                        const char *id,
                        const char *label,
                        AdwResponseAppearance appearance,
                        PlaitAnswered answered)
{
  g_autofree char *signal = g_strconcat ("response::", id, NULL);

  adw_message_dialog_add_response (alert, id, label);
  adw_message_dialog_set_response_appearance (alert, id, appearance);
  g_signal_connect (alert, signal, G_CALLBACK (on_response), (gpointer) answered);
}

static GtkListBox *
ensure_list (AdwMessageDialog *alert)
{
  GtkWidget *list = g_object_get_data (G_OBJECT (alert), "list");
  GtkWidget *scroller;

  if (list != NULL)
    return GTK_LIST_BOX (list);

  list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "show-separators",
                       TRUE, NULL);
  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                           GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                           MAX_LIST_HEIGHT, "overlay-scrolling", FALSE, "overflow",
                           GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_add_css_class (scroller, "alert-list");
  adw_message_dialog_set_extra_child (alert, scroller);
  g_object_set_data (G_OBJECT (alert), "list", list);

  return GTK_LIST_BOX (list);
}

static GtkWidget *
line_new (const char *text, const char *style)
{
  g_autofree char *escaped = plait_message_shorten (plait_span_of_text (text), G_MAXSIZE);
  GtkWidget *label = plait_paragraph_new (escaped, style);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  /* A hyphen at a break would read as part of a path or a command. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  g_object_set (label, "attributes", attributes, "width-chars", 40, "max-width-chars", 40, NULL);

  return label;
}

void
plait_alert_add_item (AdwMessageDialog *alert,
                      const char *title,
                      const char *detail,
                      const char *style)
{
  GtkWidget *lines = plait_vbox_new (2, line_new (title, "heading"), line_new (detail, style),
                                     NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", lines, "activatable", FALSE, NULL);
  g_autofree char *both = g_strjoin (", ", title, detail, NULL);
  g_autofree char *name = plait_message_shorten (plait_span_of_text (both), G_MAXSIZE);

  plait_name_control (row, name);
  gtk_list_box_append (ensure_list (alert), row);
}
