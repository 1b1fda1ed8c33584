#include "ui/preview/tab.h"

#include "ui/widgets/controls.h"

static void
on_toggled (GtkToggleButton *tab)
{
  gtk_accessible_update_state (GTK_ACCESSIBLE (tab), GTK_ACCESSIBLE_STATE_SELECTED,
                               gtk_toggle_button_get_active (tab), -1);
}

GtkWidget *
plait_tab_new (const char *name)
{
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *tab = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "accessible-role", GTK_ACCESSIBLE_ROLE_TAB,
                                 "child", content, "has-frame", FALSE, NULL);
  GtkWidget *count = gtk_label_new (NULL);

  gtk_widget_add_css_class (count, "count");
  gtk_box_append (GTK_BOX (content), gtk_label_new (NULL));
  gtk_box_append (GTK_BOX (content), count);

  gtk_widget_add_css_class (tab, "preview-tab");
  g_signal_connect (tab, "toggled", G_CALLBACK (on_toggled), NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (tab), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (tab), "preview.tab");

  return tab;
}

void
plait_tab_set_text (GtkWidget *tab, const char *label, const char *count, const char *spoken)
{
  GtkWidget *content = gtk_button_get_child (GTK_BUTTON (tab));
  GtkWidget *count_label = gtk_widget_get_last_child (content);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (content)), label);
  gtk_label_set_text (GTK_LABEL (count_label), count);
  gtk_widget_set_visible (count_label, *count != '\0');
  plait_name_control (tab, spoken);
}

void
plait_tab_add_to_menu (GtkWidget *tab, GMenu *menu)
{
  GtkWidget *content = gtk_button_get_child (GTK_BUTTON (tab));
  const char *label = gtk_label_get_text (GTK_LABEL (gtk_widget_get_first_child (content)));
  const char *count = gtk_label_get_text (GTK_LABEL (gtk_widget_get_last_child (content)));
  GVariant *name = gtk_actionable_get_action_target_value (GTK_ACTIONABLE (tab));
  g_autofree char *text = g_strjoin (" · ", label, *count != '\0' ? count : NULL, NULL);

  plait_menu_append_plain (menu, text, "preview.tab", g_variant_get_string (name, NULL));
}
