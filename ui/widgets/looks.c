#include "ui/widgets/looks.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "ui/widgets/controls.h"

/* Without a least width, GTK tries laying a text out a few letters to a line, which is slow. */
#define MIN_MESSAGE_CHARACTERS 30

GdkRGBA
plait_input_get_color (int input)
{
  static const char *const on_light[] = { "#1c71d8", "#9141ac", "#1b8553", "#c64600", "#865e3c" };
  static const char *const on_dark[] = { "#78aeed", "#dc8add", "#57e389", "#ffa348", "#cdab8f" };
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  GdkRGBA color;

  gdk_rgba_parse (&color, (dark ? on_dark : on_light)[(gsize) input % G_N_ELEMENTS (on_light)]);
  return color;
}

const char *
plait_blank_get_word (PlaitKind kind, const char *text)
{
  if (kind == PLAIT_KIND_ABSENT)
    return _ ("absent");
  if (kind == PLAIT_KIND_NULL)
    return "null";

  return *text == '\0' ? _ ("empty") : NULL;
}

GtkWidget *
plait_message_label_new (const char *text)
{
  GtkWidget *label = plait_paragraph_new (text, NULL);

  gtk_label_set_width_chars (GTK_LABEL (label), MIN_MESSAGE_CHARACTERS);
  return label;
}

GtkWidget *
plait_remark_new (const char *text)
{
  GtkWidget *label = plait_message_label_new (text);

  gtk_label_set_max_width_chars (GTK_LABEL (label), MIN_MESSAGE_CHARACTERS);
  gtk_widget_add_css_class (label, "caption");
  gtk_widget_add_css_class (label, "dim-label");
  return label;
}

GtkWidget *
plait_page_scroller_new (GtkWidget *child)
{
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", child, "hscrollbar-policy",
                       GTK_POLICY_NEVER, NULL);
}

void
plait_box_append_at_top (GtkWidget *box, GtkWidget *child)
{
  gtk_box_append (GTK_BOX (box), plait_vbox_new (0, child, NULL));
}

void
plait_box_empty (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}
