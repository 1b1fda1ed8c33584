#include "ui/preview/live-result.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/explain/wording.h"
#include "ui/preview/advice-bar.h"
#include "ui/preview/forecast-view.h"
#include "ui/preview/key-suggestions.h"
#include "ui/preview/match-bar.h"
#include "ui/preview/near-miss-list.h"
#include "ui/preview/port-tabs.h"
#include "ui/preview/records-view.h"
#include "ui/preview/row-filter.h"
#include "ui/preview/tab.h"
#include "ui/preview/warning-bar.h"

#define NEAR_MISSES "near-misses"

struct _PlaitLiveResult
{
  AdwBin parent_instance;

  PlaitAdviser *adviser;
  char *tab; /* The one that was chosen last, or NULL for the node's main output. */
  GSimpleAction *tab_action;
  GtkWidget *misses_tab;

  GtkLabel *count;
  GtkLabel *cardinality;
  GtkWidget *spinner;
  GtkWidget *bars;
  PlaitMatchBar *bar_a;
  PlaitMatchBar *bar_b;
  GtkLabel *caveat;
  PlaitAdviceBar *advice;
  PlaitKeySuggestions *suggestions;
  PlaitWarningBar *warnings;
  PlaitPortTabs *port_tabs;
  GtkBox *page_tabs;
  GtkWidget *view_buttons;
  GtkWidget *search_button;
  PlaitRowFilter *filter;
  PlaitRecordsView *records;
  PlaitNearMissList *misses;
  PlaitForecastView *forecast;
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

static PlaitPreview *
get_preview (PlaitLiveResult *self)
{
  return plait_previewer_get_preview (plait_adviser_get_previewer (self->adviser));
}

/* NULL unless it has a forecast. */
static PlaitExplanation *
get_forecast (PlaitLiveResult *self)
{
  PlaitExplanation *explanation = plait_adviser_get_explanation (self->adviser);

  return explanation != NULL && explanation->has_forecast ? explanation : NULL;
}

/* A forecast is there sooner than the result, and counts rows even where they go into an array. */
static gboolean
counts_by_forecast (const PlaitExplanation *explanation, const PlaitPortRecords *main_records)
{
  if (explanation == NULL || main_records == NULL || main_records->state == PLAIT_RESULT_PROBLEM ||
      main_records->state == PLAIT_RESULT_FAILED)
    return FALSE;
  return !explanation->by_key_alone || main_records->state != PLAIT_RESULT_READY;
}

/* What is on show stays, dimmed, until the new figures are in, so that nothing jumps. */
static void
update_count (PlaitLiveResult *self, const GPtrArray *ports)
{
  const PlaitPortRecords *main_records = plait_port_tabs_choose (ports, NULL);
  const PlaitExplanation *explanation = get_forecast (self);
  gboolean pending = main_records != NULL && main_records->state == PLAIT_RESULT_PENDING;
  gboolean is_behind = plait_adviser_is_behind (self->adviser);
  gboolean by_forecast = counts_by_forecast (explanation, main_records);
  gboolean is_known = by_forecast ? !is_behind : !pending || main_records->n_records > 0;
  g_autofree char *count = by_forecast ? plait_explanation_describe_size (explanation)
                                       : describe_count (ports);

  gtk_widget_set_visible (self->spinner, pending || is_behind);
  gtk_widget_set_sensitive (GTK_WIDGET (self->count), is_known);
  if (is_known)
    gtk_label_set_text (self->count, count);

  gtk_widget_set_sensitive (GTK_WIDGET (self->warnings), !pending);
  if (!pending)
    plait_warning_bar_show (
        self->warnings,
        plait_find_ready_report (get_preview (self), plait_adviser_get_id (self->adviser)));
}

static void
update_bars (PlaitLiveResult *self)
{
  const PlaitExplanation *explanation = get_forecast (self);
  const PlaitPipeline *pipeline = plait_preview_get_pipeline (get_preview (self));
  const char *id = plait_adviser_get_id (self->adviser);

  gtk_widget_set_visible (self->bars, explanation != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->cardinality), explanation != NULL);
  gtk_widget_set_sensitive (self->bars, !plait_adviser_is_behind (self->adviser));
  if (explanation == NULL)
    return;

  const PlaitForecast *forecast = &explanation->forecast;

  plait_match_bar_show (self->bar_a, pipeline, id, PLAIT_A, &forecast->sides[PLAIT_A]);
  plait_match_bar_show (self->bar_b, pipeline, id, PLAIT_B, &forecast->sides[PLAIT_B]);
  g_object_set (self->cardinality, "label", plait_forecast_describe_cardinality (forecast), NULL);
  g_object_set (self->caveat, "label", plait_explanation_describe_caveat (explanation), "visible",
                explanation->by_key_alone, NULL);
}

/* Other keys are pressed on the user only where these lead nowhere. */
static void
update_advice (PlaitLiveResult *self)
{
  const PlaitExplanation *explanation = get_forecast (self);
  gboolean keys_work = explanation != NULL && (explanation->forecast.sides[PLAIT_A].matched > 0 ||
                                               explanation->fixes->len > 0);

  plait_advice_bar_show (self->advice, self->adviser);
  plait_key_suggestions_show (self->suggestions, keys_work ? NULL : self->adviser);
}

/* Returns whether they are on show. */
static gboolean
update_near_misses (PlaitLiveResult *self)
{
  PlaitExplanation *explanation = get_forecast (self);
  gboolean has_some = explanation != NULL && explanation->near_misses->len > 0;
  gboolean on_show = has_some && g_strcmp0 (self->tab, NEAR_MISSES) == 0;

  gtk_widget_set_visible (self->misses_tab, has_some);
  gtk_widget_set_visible (GTK_WIDGET (self->misses), on_show);
  if (on_show)
    plait_near_miss_list_show (self->misses, explanation);
  return on_show;
}

/* While the settings have a problem, which the dialog names, what arrives is more of a help. */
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
update_pages (PlaitLiveResult *self, const GPtrArray *ports)
{
  PlaitPortRecords *filtered = plait_row_filter_follow (self->filter, self->adviser, ports,
                                                        self->tab);
  gboolean shows_misses = update_near_misses (self);
  PlaitPortRecords *records = filtered != NULL || shows_misses ? filtered
                                                               : choose_records (self, ports);
  gboolean shows_forecast = plait_forecast_view_show (self->forecast, self->adviser, records);
  gboolean shows_records = !shows_misses && !shows_forecast;
  g_autofree char *tab = records != NULL && filtered == NULL
                             ? plait_port_tab_name (records->is_input, records->port->name)
                             : g_strdup (self->tab);

  plait_port_tabs_update (self->port_tabs, ports);
  plait_records_view_show (
      self->records, records,
      plait_previewer_get_paused (plait_adviser_get_previewer (self->adviser)));
  gtk_widget_set_visible (GTK_WIDGET (self->records), shows_records);
  gtk_widget_set_sensitive (self->view_buttons, shows_records);
  gtk_widget_set_sensitive (self->search_button, shows_records);
  if (tab != NULL)
    g_simple_action_set_state (self->tab_action, g_variant_new_string (tab));
}

static void
update (PlaitLiveResult *self)
{
  g_autoptr (GPtrArray) ports = plait_port_records_list (get_preview (self),
                                                         plait_adviser_get_id (self->adviser));

  update_count (self, ports);
  update_bars (self);
  update_advice (self);
  update_pages (self, ports);
}

static void
on_tab (PlaitLiveResult *self, GVariant *tab)
{
  g_free (self->tab);
  self->tab = g_variant_dup_string (tab, NULL);
  update (self);
}

void
plait_live_result_follow (PlaitLiveResult *self, PlaitAdviser *adviser)
{
  self->adviser = g_object_ref (adviser);
  g_signal_connect_swapped (adviser, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->filter, "changed", G_CALLBACK (update), self);
  update (self);
}

static void
plait_live_result_dispose (GObject *object)
{
  PlaitLiveResult *self = PLAIT_LIVE_RESULT (object);

  if (self->adviser != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->adviser, self);
      g_signal_handlers_disconnect_by_data (self->filter, self);
    }
  g_clear_object (&self->adviser);
  g_clear_pointer (&self->tab, g_free);
  g_clear_object (&self->tab_action);

  G_OBJECT_CLASS (plait_live_result_parent_class)->dispose (object);
}

static void
plait_live_result_class_init (PlaitLiveResultClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_live_result_dispose;

  g_type_ensure (PLAIT_TYPE_ADVICE_BAR);
  g_type_ensure (PLAIT_TYPE_FORECAST_VIEW);
  g_type_ensure (PLAIT_TYPE_KEY_SUGGESTIONS);
  g_type_ensure (PLAIT_TYPE_MATCH_BAR);
  g_type_ensure (PLAIT_TYPE_NEAR_MISS_LIST);
  g_type_ensure (PLAIT_TYPE_PORT_TABS);
  g_type_ensure (PLAIT_TYPE_RECORDS_VIEW);
  g_type_ensure (PLAIT_TYPE_ROW_FILTER);
  g_type_ensure (PLAIT_TYPE_WARNING_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/preview/live-result.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, count);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, cardinality);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, bars);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, bar_a);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, bar_b);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, caveat);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, advice);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, suggestions);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, warnings);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, port_tabs);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, page_tabs);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, view_buttons);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, search_button);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, filter);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, records);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, misses);
  gtk_widget_class_bind_template_child (widget_class, PlaitLiveResult, forecast);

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

  self->misses_tab = plait_tab_new (NEAR_MISSES);
  plait_tab_set_text (self->misses_tab, _ ("Near Misses"), "", _ ("Near Misses"));
  gtk_box_append (self->page_tabs, self->misses_tab);

  self->tab_action = g_simple_action_new_stateful ("tab", G_VARIANT_TYPE_STRING,
                                                   g_variant_new_string (""));
  g_signal_connect_swapped (self->tab_action, "activate", G_CALLBACK (on_tab), self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->tab_action));

  gtk_widget_insert_action_group (widget, "preview", G_ACTION_GROUP (actions));
  gtk_widget_insert_action_group (widget, "records",
                                  plait_records_view_get_actions (self->records));
}
