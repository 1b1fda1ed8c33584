#include "ui/preview/tab.h"

#include <glib/gi18n.h>

#include "ui/chart/chart-view.h"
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
  GtkWidget *count = gtk_label_new (NULL);
  GtkWidget *content = plait_hbox_new (6, gtk_label_new (NULL), count, NULL);
  GtkWidget *tab = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "accessible-role", GTK_ACCESSIBLE_ROLE_TAB,
                                 "child", content, "has-frame", FALSE, NULL);

  gtk_widget_add_css_class (count, "count");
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

static void
prepend_view_button (GtkBox *box, const char *label, const char *view)
{
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", label, "has-frame", FALSE,
                                    "action-target", g_variant_new_string (view), "action-name",
                                    "records.view", NULL);

  gtk_widget_add_css_class (button, "preview-tab");
  gtk_box_prepend (box, button);
}

void
plait_add_view_buttons (GtkBox *box)
{
  prepend_view_button (box, _ ("Chart"), PLAIT_CHART_VIEW_NAME);
  prepend_view_button (box, _ ("JSON"), "json");
  prepend_view_button (box, _ ("Table"), "table");
}

GtkWidget *
plait_search_button_new (void)
{
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", "system-search-symbolic",
                                    "has-frame", FALSE, "action-name", "records.search",
                                    "tooltip-text", _ ("Search Records"), NULL);

  plait_name_control (button, _ ("Search Records"));
  return button;
}
