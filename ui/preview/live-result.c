#include "ui/preview/live-result.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/preview/port-tabs.h"
#include "ui/preview/question-bar.h"
#include "ui/preview/records-view.h"
#include "ui/preview/tab.h"
#include "ui/preview/warning-bar.h"

struct _PlaitLiveResult
{
  AdwBin parent_instance;

  PlaitPanels *panels;
  char *tab; /* The one that was chosen last, or NULL for the node's main output. */
  GSimpleAction *tab_action;

  GtkLabel *count;
  GtkWidget *spinner;
  PlaitQuestionBar *question;
  PlaitWarningBar *warnings;
  PlaitPortTabs *port_tabs;
  GtkWidget *view_buttons;
  GtkWidget *search_button;
  PlaitRecordsView *records;
};

G_DEFINE_FINAL_TYPE (PlaitLiveResult, plait_live_result, ADW_TYPE_BIN)

/* A node without a main output, such as a sink, is counted by what it takes in. */
static char *
describe_count (const GPtrArray *ports)
{
  const PlaitPortRecords *records = plait_port_tabs_choose (ports, NULL);
  guint64 n = records != NULL ? records->n_records : 0;

  if (records == NULL || !plait_port_records_is_sound (records))
    return g_strdup (_ ("No result yet"));
  if (records->state == PLAIT_RESULT_PENDING)
    return plait_count_format (ngettext ("%s record so far", "%s records so far", n), n);
  if (records->is_input)
    return plait_count_format (ngettext ("%s record in", "%s records in", n), n);

  return plait_count_format (ngettext ("%s record out", "%s records out", n), n);
}

/* What is on show stays, dimmed, until the new figures are in, so that nothing jumps. */
static void
update_count (PlaitLiveResult *self, PlaitPreview *preview, const PlaitShownResult *shown)
{
  const PlaitPortRecords *main_records = plait_port_tabs_choose (shown->ports, NULL);
  gboolean pending = main_records != NULL && main_records->state == PLAIT_RESULT_PENDING;
  gboolean is_known = shown->count != NULL ? !shown->is_behind
                                           : !pending || main_records->n_records > 0;
  g_autofree char *count = shown->count != NULL ? shown->count : describe_count (shown->ports);

  gtk_widget_set_visible (self->spinner, pending || shown->is_behind);
  gtk_widget_set_sensitive (GTK_WIDGET (self->count), is_known);
  if (is_known)
    gtk_label_set_text (self->count, count);

  gtk_widget_set_sensitive (GTK_WIDGET (self->warnings), !pending);
  if (!pending && !shown->hides_warnings)
    plait_warning_bar_show (self->warnings, preview, plait_panels_get_id (self->panels));
  if (shown->hides_warnings)
    gtk_widget_set_visible (GTK_WIDGET (self->warnings), FALSE);
}

/* While the settings have a problem, which the dialog already names, it shows the first input. */
static PlaitPortRecords *
choose_records (PlaitLiveResult *self, const GPtrArray *ports)
{
  PlaitPortRecords *records = plait_port_tabs_choose (ports, self->tab);

  if (self->tab == NULL && records != NULL && records->state == PLAIT_RESULT_PROBLEM &&
      plait_port_records_is_sound (g_ptr_array_index (ports, 0)))
    return g_ptr_array_index (ports, 0);
  return records;
}

static void
update (PlaitLiveResult *self)
{
  PlaitPreviewer *previewer = plait_panels_get_previewer (self->panels);
  PlaitPreview *preview = plait_previewer_get_preview (previewer);
  g_autoptr (GPtrArray) ports = plait_port_records_list (preview,
                                                         plait_panels_get_id (self->panels));
  PlaitPortRecords *chosen = choose_records (self, ports);
  PlaitShownResult shown = { .ports = ports, .tab = self->tab, .records = chosen };
  g_autofree char *tab = NULL;

  plait_panels_update (self->panels, &shown);
  update_count (self, preview, &shown);

  plait_port_tabs_update (self->port_tabs, ports);
  plait_records_view_show (self->records, shown.records, plait_previewer_get_paused (previewer));
  gtk_widget_set_visible (GTK_WIDGET (self->records), !shown.hides_records);
  gtk_widget_set_sensitive (self->view_buttons, !shown.hides_records);
  gtk_widget_set_sensitive (self->search_button, !shown.hides_records);

  /* Where a panel has replaced the records, the chosen tab is that panel's. */
  tab = chosen != NULL && shown.records == chosen
            ? plait_port_tab_name (chosen->is_input, chosen->port->name)
            : g_strdup (self->tab);
  if (tab != NULL)
    g_simple_action_set_state (self->tab_action, g_variant_new_string (tab));
}

static void
on_tab (PlaitLiveResult *self, GVariant *tab)
{
  g_free (self->tab);
  self->tab = g_variant_dup_string (tab, NULL);
  update (self);
}

void
plait_live_result_follow (PlaitLiveResult *self, PlaitPanels *panels)
{
  g_return_if_fail (PLAIT_IS_LIVE_RESULT (self) && self->panels == NULL);

  GtkWidget *const anchors[PLAIT_N_PANEL_PLACES] = {
    [PLAIT_PANEL_BANNER] = GTK_WIDGET (self->warnings),
    [PLAIT_PANEL_PAGE] = GTK_WIDGET (self->records),
    [PLAIT_PANEL_HEADLINE] = self->spinner,
    [PLAIT_PANEL_TAB] = self->search_button,
  };

  self->panels = g_object_ref (panels);
  plait_panels_attach (panels, anchors);
  g_signal_connect_swapped (panels, "changed", G_CALLBACK (update), self);
  update (self);
}

void
plait_live_result_ask (PlaitLiveResult *self, PlaitProposal *proposal)
{
  plait_question_bar_show (self->question, proposal);
}

void
plait_live_result_reveal (PlaitLiveResult *self, const char *const *names)
{
  plait_records_view_reveal (self->records, names);
}

static void
plait_live_result_dispose (GObject *object)
{
  PlaitLiveResult *self = PLAIT_LIVE_RESULT (object);

  if (self->panels != NULL)
    g_signal_handlers_disconnect_by_data (self->panels, self);
  g_clear_object (&self->panels);
  g_clear_pointer (&self->tab, g_free);
  g_clear_object (&self->tab_action);

  G_OBJECT_CLASS (plait_live_result_parent_class)->dispose (object);
}

static void
plait_live_result_class_init (PlaitLiveResultClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_live_result_dispose;

  g_type_ensure (PLAIT_TYPE_PORT_TABS);
  g_type_ensure (PLAIT_TYPE_QUESTION_BAR);
  g_type_ensure (PLAIT_TYPE_RECORDS_VIEW);
  g_type_ensure (PLAIT_TYPE_WARNING_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/preview/live-result.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, count);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, question);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, warnings);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, port_tabs);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, view_buttons);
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
  self->search_button = plait_search_button_new ();
  gtk_box_append (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (self->port_tabs))),
                  self->search_button);
  plait_add_view_buttons (GTK_BOX (self->view_buttons));

  self->tab_action = g_simple_action_new_stateful ("tab", G_VARIANT_TYPE_STRING,
                                                   g_variant_new_string (""));
  g_signal_connect_swapped (self->tab_action, "activate", G_CALLBACK (on_tab), self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->tab_action));

  gtk_widget_insert_action_group (widget, "preview", G_ACTION_GROUP (actions));
  gtk_widget_insert_action_group (widget, "records",
                                  plait_records_view_get_actions (self->records));
}
