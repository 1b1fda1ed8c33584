#include "ui/preview/port-tabs.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/preview/looks.h"
#include "ui/widgets/controls.h"

#define MAX_LABEL_CHARACTERS 20

/* Up to this width the tabs take room from whatever can shrink. Past it, they scroll. */
#define MAX_CLAIMED_WIDTH 320

char *
plait_port_tab_name (gboolean is_input, const char *port)
{
  return g_strconcat (is_input ? "input:" : "output:", port, NULL);
}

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

static void
show_feed (GtkWidget *tab, const PlaitFeed *feed)
{
  guint64 n = feed->n_records;
  g_autofree char *label = plait_message_shorten (plait_span_of_text (feed->port->label),
                                                  MAX_LABEL_CHARACTERS);
  g_autofree char *number = plait_count_to_text (n);
  g_autofree char *count = NULL;
  g_autofree char *spoken = NULL;

  if (feed->state == PLAIT_RESULT_READY)
    {
      count = g_strdup (number);
      spoken = g_strdup_printf (ngettext ("%s, %s record", "%s, %s records", n), label, number);
    }
  else if (feed->state == PLAIT_RESULT_PENDING)
    {
      count = g_strconcat (n > 0 ? number : "", "…", NULL);
      spoken = g_strdup_printf (_ ("%s, not counted yet"), label);
    }

  plait_tab_set_text (tab, label, count != NULL ? count : "", spoken != NULL ? spoken : label);
  plait_set_style (tab, "error", feed->port->role == PLAIT_PORT_FAIL && count != NULL && n > 0);
  gtk_widget_set_tooltip_text (tab, feed->is_input ? _ ("Records that arrive at this input")
                                                   : _ ("Records that leave by this output"));
}

static gboolean
is_tab_of (const PlaitFeed *feed, const char *tab)
{
  g_autofree char *name = plait_port_tab_name (feed->is_input, feed->port->name);

  return g_strcmp0 (name, tab) == 0;
}

static gboolean
has_tabs_of (GtkBox *box, const GPtrArray *feeds)
{
  guint i = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (box)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GVariant *name;

      if (!GTK_IS_ACTIONABLE (child))
        continue;

      name = gtk_actionable_get_action_target_value (GTK_ACTIONABLE (child));
      if (i == feeds->len || !is_tab_of (feeds->pdata[i++], g_variant_get_string (name, NULL)))
        return FALSE;
    }

  return i == feeds->len;
}

/* An arrow stands between the inputs and the outputs. */
static void
make_tabs (GtkBox *box, const GPtrArray *feeds)
{
  plait_box_empty (box);

  for (guint i = 0; i < feeds->len; i++)
    {
      const PlaitFeed *feed = feeds->pdata[i];
      g_autofree char *name = plait_port_tab_name (feed->is_input, feed->port->name);

      if (i > 0 && !feed->is_input && ((const PlaitFeed *) feeds->pdata[i - 1])->is_input)
        gtk_box_append (box, g_object_new (GTK_TYPE_IMAGE, "icon-name", "pan-end-symbolic",
                                           "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                           "opacity", 0.4, NULL));
      gtk_box_append (box, plait_tab_new (name));
    }
}

static void
claim_width (GtkWidget *box)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (box, GTK_TYPE_SCROLLED_WINDOW);
  int width;

  gtk_widget_measure (box, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  gtk_scrolled_window_set_min_content_width (GTK_SCROLLED_WINDOW (scroller),
                                             MIN (width, MAX_CLAIMED_WIDTH));
}

void
plait_port_tabs_update (GtkBox *box, const GPtrArray *feeds)
{
  guint i = 0;

  if (!has_tabs_of (box, feeds))
    make_tabs (box, feeds);

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (box)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_ACTIONABLE (child))
      show_feed (child, feeds->pdata[i++]);

  claim_width (GTK_WIDGET (box));
}

PlaitFeed *
plait_port_tabs_choose (const GPtrArray *feeds, const char *tab)
{
  PlaitFeed *main_output = NULL;

  for (guint i = 0; i < feeds->len; i++)
    {
      PlaitFeed *feed = feeds->pdata[i];

      if (is_tab_of (feed, tab))
        return feed;
      if (main_output == NULL && !feed->is_input && feed->port->role == PLAIT_PORT_MAIN)
        main_output = feed;
    }

  return main_output != NULL || feeds->len == 0 ? main_output : feeds->pdata[0];
}
