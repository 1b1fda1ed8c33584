/* The panels that say why a join's rows match or miss. They hide while a merge is no join. */
#include <glib/gi18n.h>

#include "engine/explain/advice.h"
#include "engine/explain/explain.h"
#include "engine/explain/wording.h"
#include "engine/nodes/common/key-pair.h"
#include "engine/pipeline/members.h"
#include "ui/join/advice-bar.h"
#include "ui/join/forecast-view.h"
#include "ui/join/key-suggestions.h"
#include "ui/join/match-bar.h"
#include "ui/join/review.h"
#include "ui/join/row-filter.h"
#include "ui/join/threshold-panel.h"
#include "ui/preview/port-tabs.h"
#include "ui/preview/tab.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/looks.h"

#define REVIEW "review"
#define MAX_OFFERED_KEYS 2

typedef struct
{
  PlaitPanels *panels;
  PlaitAdviser adviser;
  PlaitExplanation *explanation; /* The one on show, or NULL. */

  PlaitAdviceBar *advice;
  gboolean has_advice;
  AdwBin *forecast;

  /* Only a dialog has the rest. */
  GtkWidget *cardinality;
  GtkWidget *bars;
  PlaitMatchBar *match_bars[PLAIT_N_SIDES];
  GtkWidget *caveat;
  PlaitKeySuggestions *suggestions;
  PlaitThresholdPanel *threshold;
  GtkWidget *review_tab;
  PlaitReview *review;
  gboolean is_review_chosen;
  PlaitRowFilter filter;
} Join;

static void
init (gpointer state, PlaitPanels *panels)
{
  Join *self = state;

  self->panels = panels;
  self->adviser.panels = panels;
}

static void
clear (gpointer state)
{
  Join *self = state;

  plait_adviser_clear (&self->adviser);
  plait_row_filter_clear (&self->filter);
  plait_explanation_set (&self->explanation, NULL);
}

static void
follow_preview (gpointer state)
{
  plait_adviser_follow_preview (&((Join *) state)->adviser);
}

static void
on_fix (Join *self, GVariant *index)
{
  PlaitPreview *preview = plait_previewer_get_preview (plait_panels_get_previewer (self->panels));

  if (self->explanation == NULL || g_variant_get_uint32 (index) >= self->explanation->fixes->len)
    return;

  g_autofree char *changes = plait_fix_dup_changes (
      &g_array_index (self->explanation->fixes, PlaitFix, g_variant_get_uint32 (index)),
      plait_preview_get_pipeline (preview), plait_panels_get_id (self->panels));

  g_signal_emit_by_name (self->panels, "set", changes);
}

static void
take_keys (Join *self, guint index)
{
  const PlaitExplanation *explanation = self->adviser.explanation;

  if (explanation != NULL && index < explanation->suggestions->len)
    g_signal_emit_by_name (self->panels, "edit", plait_node_with_suggestion,
                           &g_array_index (explanation->suggestions, PlaitSuggestion, index));
}

static void
on_keys (Join *self, GVariant *index)
{
  take_keys (self, g_variant_get_uint32 (index));
}

static void
propose (gpointer state)
{
  take_keys (state, 0);
}

static PlaitNode *
with_similar_match (const PlaitNode *node, gconstpointer data)
{
  return plait_node_with_similar_match (node);
}

static void
on_similar (Join *self)
{
  /* The button is about to go. */
  gtk_widget_grab_focus (self->review_tab);
  g_signal_emit_by_name (self->panels, "edit", with_similar_match, NULL);
}

/* Lets the buttons of @widget activate the "advice" actions, and returns it. */
static GtkWidget *
add_advice_actions (Join *self, gpointer widget)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  plait_add_action (actions, "fix", "u", G_CALLBACK (on_fix), self);
  plait_add_action (actions, "keys", "u", G_CALLBACK (on_keys), self);
  plait_add_action (actions, "similar", NULL, G_CALLBACK (on_similar), self);
  gtk_widget_insert_action_group (widget, "advice", G_ACTION_GROUP (actions));

  return widget;
}

static GtkWidget *
advice_widget_new (Join *self, GType type)
{
  return add_advice_actions (self, g_object_new (type, NULL));
}

static AdwBin *
add_page (Join *self, const char *css_name)
{
  return plait_panels_add (
      self->panels, PLAIT_PANEL_PAGE,
      g_object_new (ADW_TYPE_BIN, "css-name", css_name, "vexpand", TRUE, NULL));
}

static void
build_figures (Join *self)
{
  self->cardinality = plait_panels_add (self->panels, PLAIT_PANEL_HEADLINE,
                                        plait_line_new (NULL, "dim-label"));
  gtk_widget_set_valign (self->cardinality, GTK_ALIGN_BASELINE);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    self->match_bars[side] = g_object_new (PLAIT_TYPE_MATCH_BAR, NULL);
  self->caveat = plait_remark_new (NULL);
  self->bars = plait_vbox_new (14, self->match_bars[PLAIT_A], self->match_bars[PLAIT_B],
                               self->caveat, NULL);
  plait_panels_add (self->panels, PLAIT_PANEL_BANNER, self->bars);
  self->threshold = plait_panels_add (self->panels, PLAIT_PANEL_BANNER,
                                      GTK_WIDGET (plait_threshold_panel_new (&self->adviser)));
}

static void
build_review (Join *self)
{
  GtkWidget *tabs = g_object_new (GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_TAB_LIST,
                                  NULL);

  self->review_tab = plait_tab_new (REVIEW);
  plait_name_control (tabs, _ ("Explanation"));
  gtk_box_append (GTK_BOX (tabs), self->review_tab);
  plait_panels_add (self->panels, PLAIT_PANEL_TAB, tabs);
  self->review = plait_panels_add (self->panels, PLAIT_PANEL_PAGE,
                                   add_advice_actions (self, plait_review_new (&self->adviser)));
}

static void
build (gpointer state, gboolean in_dialog)
{
  Join *self = state;

  if (in_dialog)
    build_figures (self);

  self->advice = plait_panels_add (self->panels, PLAIT_PANEL_BANNER,
                                   advice_widget_new (self, PLAIT_TYPE_ADVICE_BAR));
  self->forecast = add_page (self, "forecast");
  if (!in_dialog)
    {
      plait_advice_bar_make_compact (self->advice);
      return;
    }

  self->suggestions = plait_panels_add (self->panels, PLAIT_PANEL_BANNER,
                                        advice_widget_new (self, PLAIT_TYPE_KEY_SUGGESTIONS));
  plait_panels_add (self->panels, PLAIT_PANEL_PAGE,
                    plait_row_filter_init (&self->filter, &self->adviser));
  build_review (self);
}

/* A forecast is there sooner than the result, and counts rows even where they go into an array. */
static gboolean
counts_by_forecast (const PlaitExplanation *explanation, const PlaitPortRecords *main_records)
{
  if (main_records == NULL || main_records->state == PLAIT_RESULT_PROBLEM ||
      main_records->state == PLAIT_RESULT_FAILED)
    return FALSE;
  return !explanation->by_key_alone || main_records->state != PLAIT_RESULT_READY;
}

static void
update_figures (Join *self, const PlaitExplanation *explanation, PlaitShownResult *shown)
{
  PlaitPreview *preview = plait_previewer_get_preview (plait_panels_get_previewer (self->panels));

  gtk_widget_set_visible (self->bars, explanation != NULL);
  gtk_widget_set_visible (self->cardinality, explanation != NULL);
  gtk_widget_set_sensitive (self->bars, !shown->is_behind);
  if (explanation == NULL)
    return;

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    plait_match_bar_show (self->match_bars[side], plait_preview_get_pipeline (preview),
                          plait_panels_get_id (self->panels), side, explanation);
  g_object_set (self->cardinality, "label",
                plait_forecast_describe_cardinality (&explanation->forecast), NULL);
  g_object_set (self->caveat, "label", plait_explanation_describe_caveat (explanation), "visible",
                explanation->by_key_alone, NULL);

  if (counts_by_forecast (explanation, plait_port_tabs_choose (shown->ports, NULL)))
    shown->count = plait_explanation_describe_size (explanation);
}

/* Shows or hides @page. Returns whether it is on show but empty, as after a new explanation. */
static gboolean
show_page (AdwBin *page, gboolean on_show, PlaitShownResult *shown)
{
  gtk_widget_set_visible (GTK_WIDGET (page), on_show);
  shown->hides_records |= on_show;

  return on_show && adw_bin_get_child (page) == NULL;
}

/* Returns whether the review is on show. */
static gboolean
update_review (Join *self, const PlaitExplanation *explanation, PlaitShownResult *shown)
{
  const char *title = explanation != NULL && explanation->match == PLAIT_MATCH_SIMILAR
                          ? _ ("Review")
                          : _ ("Near Misses");
  gboolean has_content = plait_review_has_content (self->review);
  gboolean was_chosen = self->is_review_chosen;

  self->is_review_chosen = g_strcmp0 (shown->tab, REVIEW) == 0;
  plait_tab_set_text (self->review_tab, title, "", title);
  gtk_widget_set_visible (self->review_tab, has_content);
  gtk_widget_set_visible (GTK_WIDGET (self->review), has_content && self->is_review_chosen);
  if (!has_content || !self->is_review_chosen)
    return FALSE;

  shown->hides_records = shown->hides_warnings = TRUE;
  plait_review_update (self->review);
  if (!was_chosen)
    plait_review_focus_pair (self->review);
  return TRUE;
}

static void
update_dialog (Join *self, PlaitShownResult *shown)
{
  const PlaitExplanation *explanation = plait_adviser_get_forecast (&self->adviser);
  gboolean keys_work = explanation != NULL && (explanation->forecast.sides[PLAIT_A].matched > 0 ||
                                               explanation->fixes->len > 0);
  PlaitPortRecords *filtered = plait_row_filter_follow (&self->filter, shown->ports, shown->tab);
  gboolean shows_review = update_review (self, explanation, shown);

  update_figures (self, explanation, shown);
  plait_threshold_panel_update (self->threshold);

  /* The review has an advice bar of its own. */
  gtk_widget_set_visible (GTK_WIDGET (self->advice), self->has_advice && !shows_review);

  /* Other keys are suggested only where these match nothing and no fix would help. */
  plait_key_suggestions_show (self->suggestions, keys_work ? NULL : self->explanation);

  if (filtered != NULL || shows_review)
    shown->records = filtered;
}

static void
add_key_answer (GPtrArray **answers, const PlaitNode *join, const PlaitSuggestion *suggestion)
{
  g_autoptr (PlaitNode) keyed = plait_node_with_suggestion (join, suggestion);
  g_autofree char *keys = plait_suggestion_describe (suggestion);
  /* Translators: the key fields, as "customer = id". */
  g_autofree char *label = g_strdup_printf (_ ("Match on %s"), keys);
  g_autoptr (GString) settings = plait_members_copy (keyed->config.json);

  if (!plait_member_exists (keyed->config.json, plait_key_pair_settings[PLAIT_B]))
    plait_member_set (settings, plait_key_pair_settings[PLAIT_B], PLAIT_SPAN ("null"));
  plait_answers_add (answers, label, settings->str)->sample =
      plait_suggestion_describe_matches (suggestion);
}

/* Outside a dialog, the suggested keys are the answers to a join that has none. */
static void
offer_keys (Join *self, const PlaitShownResult *shown)
{
  PlaitPortRecords *records = plait_port_tabs_choose (shown->ports, NULL);

  if (self->explanation == NULL || shown->is_behind || records == NULL ||
      records->answers != NULL || records->state != PLAIT_RESULT_PROBLEM ||
      plait_config_is_set (&records->node->config, plait_key_pair_settings[PLAIT_A]))
    return;

  for (guint i = 0; i < MIN (self->explanation->suggestions->len, MAX_OFFERED_KEYS); i++)
    add_key_answer (&records->answers, records->node,
                    &g_array_index (self->explanation->suggestions, PlaitSuggestion, i));
}

static gboolean
was_stopped (const PlaitPortRecords *records)
{
  return records != NULL && !records->is_input && records->state == PLAIT_RESULT_STOPPED;
}

static void
update (gpointer state, PlaitShownResult *shown)
{
  Join *self = state;
  const PlaitExplanation *forecast = plait_adviser_get_forecast (&self->adviser);

  if (plait_explanation_set (&self->explanation, self->adviser.explanation))
    {
      plait_advice_bar_show (self->advice, self->explanation, self->adviser.explained);
      self->has_advice = gtk_widget_get_visible (GTK_WIDGET (self->advice));
      adw_bin_set_child (self->forecast, NULL);
    }

  shown->is_behind = plait_adviser_is_behind (&self->adviser);
  gtk_widget_set_sensitive (GTK_WIDGET (self->advice), !shown->is_behind);
  if (self->review != NULL)
    update_dialog (self, shown);
  else
    offer_keys (self, shown);

  if (show_page (self->forecast,
                 forecast != NULL && !shown->is_behind && was_stopped (shown->records), shown))
    adw_bin_set_child (self->forecast, plait_forecast_view_new (forecast, shown->records->message));
}

static void
update_suggestions (PlaitPanels *panels, PlaitKeySuggestions *suggestions)
{
  Join *self = plait_panels_get_state (panels);

  plait_key_suggestions_show (suggestions, self != NULL ? self->adviser.explanation : NULL);
}

static GtkWidget *
make_suggestions (gpointer state, const PlaitSetting *setting)
{
  Join *self = state;
  GtkWidget *suggestions;

  if (!plait_setting_is_join_key (setting->name))
    return NULL;

  suggestions = advice_widget_new (self, PLAIT_TYPE_KEY_SUGGESTIONS);
  g_signal_connect_object (self->panels, "changed", G_CALLBACK (update_suggestions), suggestions,
                           0);
  update_suggestions (self->panels, PLAIT_KEY_SUGGESTIONS (suggestions));

  return suggestions;
}

static const char *
word_question (guint n_nodes)
{
  return ngettext ("Run a Join That Explodes?", "Run Joins That Explode?", n_nodes);
}

const PlaitPanelsType plait_join_panels = {
  .node_type = "merge",
  .state_size = sizeof (Join),
  .init = init,
  .clear = clear,
  .follow_preview = follow_preview,
  .build = build,
  .update = update,
  .make_suggestions = make_suggestions,
  .propose = propose,
  .asks_before_run = plait_node_is_join,
  .word_question = word_question,
  .remark = N_ ("Select it to see its forecast."),
};
