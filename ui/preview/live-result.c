#include "ui/preview/live-result.h"

#include <glib/gi18n.h>

#include "ui/preview/looks.h"
#include "ui/preview/match-bar.h"
#include "ui/preview/port-tabs.h"
#include "ui/preview/records-view.h"
#include "ui/preview/warning-bar.h"

struct _PlaitLiveResult
{
  AdwBin parent_instance;

  PlaitPreviewer *previewer;
  char *id;
  char *tab; /* The one that was chosen last, or NULL for the node's main output. */
  GSimpleAction *tab_action;

  GtkLabel *count;
  GtkWidget *spinner;
  GtkWidget *bars;
  PlaitMatchBar *bar_a;
  PlaitMatchBar *bar_b;
  PlaitWarningBar *warnings;
  PlaitPortTabs *port_tabs;
  PlaitRecordsView *records;
};

G_DEFINE_FINAL_TYPE (PlaitLiveResult, plait_live_result, ADW_TYPE_BIN)

/* A node without a main output, such as a sink, is counted by what it takes in. */
static char *
describe_count (const GPtrArray *feeds)
{
  const PlaitFeed *feed = plait_port_tabs_choose (feeds, NULL);
  guint64 n = feed != NULL ? feed->n_records : 0;

  if (feed == NULL || !plait_feed_is_sound (feed))
    return g_strdup (_ ("No result yet"));
  if (feed->state == PLAIT_RESULT_PENDING)
    return plait_count_format (ngettext ("%s record so far", "%s records so far", n), n);
  if (feed->is_input)
    return plait_count_format (ngettext ("%s record in", "%s records in", n), n);

  return plait_count_format (ngettext ("%s record out", "%s records out", n), n);
}

/* What is on show stays, dimmed, until the new figures are in, so that nothing jumps. */
static void
update_figures (PlaitLiveResult *self, PlaitPreview *preview, const GPtrArray *feeds)
{
  const PlaitNodeReport *report = plait_find_ready_report (preview, self->id);
  const PlaitFeed *main_feed = plait_port_tabs_choose (feeds, NULL);
  gboolean pending = main_feed != NULL && main_feed->state == PLAIT_RESULT_PENDING;
  g_autofree char *count = describe_count (feeds);

  gtk_widget_set_visible (self->spinner, pending);
  gtk_widget_set_sensitive (self->bars, !pending);
  gtk_widget_set_sensitive (GTK_WIDGET (self->warnings), !pending);
  gtk_widget_set_sensitive (GTK_WIDGET (self->count), !pending || main_feed->n_records > 0);
  if (gtk_widget_get_sensitive (GTK_WIDGET (self->count)))
    gtk_label_set_text (self->count, count);
  if (pending)
    return;

  plait_warning_bar_show (self->warnings, report);
  gtk_widget_set_visible (self->bars, report != NULL && report->is_join);
  if (report != NULL && report->is_join)
    {
      plait_match_bar_show (self->bar_a, plait_preview_get_pipeline (preview), self->id, report, 0);
      plait_match_bar_show (self->bar_b, plait_preview_get_pipeline (preview), self->id, report, 1);
    }
}

/* While the settings have a problem, which the dialog names, what arrives is more of a help. */
static PlaitFeed *
choose_feed (PlaitLiveResult *self, const GPtrArray *feeds)
{
  PlaitFeed *feed = plait_port_tabs_choose (feeds, self->tab);

  if (self->tab == NULL && feed != NULL && feed->state == PLAIT_RESULT_PROBLEM &&
      plait_feed_is_sound (g_ptr_array_index (feeds, 0)))
    return g_ptr_array_index (feeds, 0);
  return feed;
}

static void
update (PlaitLiveResult *self)
{
  PlaitPreview *preview = plait_previewer_get_preview (self->previewer);
  g_autoptr (GPtrArray) feeds = plait_feed_list (preview, self->id);
  PlaitFeed *feed = choose_feed (self, feeds);

  update_figures (self, preview, feeds);
  plait_port_tabs_update (self->port_tabs, feeds);
  plait_records_view_show (self->records, feed, plait_previewer_get_paused (self->previewer));

  if (feed != NULL)
    g_simple_action_set_state (self->tab_action, g_variant_new_take_string (plait_port_tab_name (
                                                     feed->is_input, feed->port->name)));
}

static void
on_tab (PlaitLiveResult *self, GVariant *tab)
{
  g_free (self->tab);
  self->tab = g_variant_dup_string (tab, NULL);
  update (self);
}

static void
stop_following (PlaitLiveResult *self)
{
  if (self->previewer != NULL)
    g_signal_handlers_disconnect_by_data (self->previewer, self);
  g_clear_object (&self->previewer);
  g_clear_pointer (&self->id, g_free);
}

void
plait_live_result_follow (PlaitLiveResult *self, PlaitPreviewer *previewer, const char *id)
{
  char *new_id = g_strdup (id);

  g_object_ref (previewer);
  stop_following (self);
  self->previewer = previewer;
  self->id = new_id;

  g_signal_connect_swapped (previewer, "changed", G_CALLBACK (update), self);
  update (self);
}

static void
plait_live_result_dispose (GObject *object)
{
  PlaitLiveResult *self = PLAIT_LIVE_RESULT (object);

  stop_following (self);
  g_clear_pointer (&self->tab, g_free);
  g_clear_object (&self->tab_action);

  G_OBJECT_CLASS (plait_live_result_parent_class)->dispose (object);
}

static void
plait_live_result_class_init (PlaitLiveResultClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_live_result_dispose;

  g_type_ensure (PLAIT_TYPE_MATCH_BAR);
  g_type_ensure (PLAIT_TYPE_PORT_TABS);
  g_type_ensure (PLAIT_TYPE_RECORDS_VIEW);
  g_type_ensure (PLAIT_TYPE_WARNING_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/preview/live-result.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, count);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, bars);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, bar_a);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, bar_b);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, warnings);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, port_tabs);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, records);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "records.find",
                                       NULL);
  gtk_widget_class_set_css_name (widget_class, "liveresult");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
plait_live_result_init (PlaitLiveResult *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  GtkWidget *widget = GTK_WIDGET (self);

  gtk_widget_init_template (widget);

  self->tab_action = g_simple_action_new_stateful ("tab", G_VARIANT_TYPE_STRING,
                                                   g_variant_new_string (""));
  g_signal_connect_swapped (self->tab_action, "activate", G_CALLBACK (on_tab), self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->tab_action));

  gtk_widget_insert_action_group (widget, "preview", G_ACTION_GROUP (actions));
  gtk_widget_insert_action_group (widget, "records",
                                  plait_records_view_get_actions (self->records));
}
