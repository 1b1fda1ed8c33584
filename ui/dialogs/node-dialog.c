/* A node's settings, built from its type's declaration, beside its live result. */
#include <glib/gi18n.h>

#include "engine/inspect/port-settings.h"
#include "ui/dialogs/dialogs.h"
#include "ui/dialogs/editors.h"
#include "ui/dialogs/first-lines-view.h"
#include "ui/dialogs/frame.h"
#include "ui/dialogs/help.h"
#include "ui/dialogs/item-card.h"
#include "ui/dialogs/settings-form.h"
#include "ui/dialogs/unknown-settings.h"
#include "ui/preview/answer-buttons.h"
#include "ui/preview/live-result.h"
#include "ui/preview/question-bar.h"
#include "ui/widgets/controls.h"

#define UNFOLD_STEPS 3
#define PROPOSAL_MARGIN 100

#define PLAIT_TYPE_NODE_DIALOG (plait_node_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PlaitNodeDialog, plait_node_dialog, PLAIT, NODE_DIALOG, AdwWindow)

struct _PlaitNodeDialog
{
  AdwWindow parent_instance;

  PlaitNodeDraft *draft;
  gboolean is_unfolding;
  gboolean seeks_proposal; /* Until the settings have been laid out. */
  gboolean is_applying;    /* Apply was pressed, and waits for a row to settle. */
  guint apply_source;
  PlaitScope edited; /* The item of a list that last had the focus, if any has. */

  GtkToggleButton *cog;
  GtkStack *pages;
  GtkWidget *settings_page;
  GtkWidget *advanced_page;
  GtkBox *settings;
  PlaitSettingsForm *main_form;
  PlaitSettingsForm *more_form;
  PlaitSettingsForm *advanced_form;
  GtkEditable *label;
  GtkToggleButton *more;
  GtkLabel *more_summary;
  GtkLabel *notices;
  PlaitFirstLinesView *first_lines;
  PlaitLiveResult *result;
};

G_DEFINE_FINAL_TYPE (PlaitNodeDialog, plait_node_dialog, ADW_TYPE_WINDOW)

static void
update_title (PlaitNodeDialog *self)
{
  const PlaitNode *node = plait_node_draft_get_node (self->draft);
  const char *type = node->type != NULL ? _ (node->type->label) : _ ("Unknown Node");
  const char *name = plait_node_get_title (node);
  /* Translators: a dialog's title, from a node's type and its label, as in "Merge: Add customer".
   */
  g_autofree char *title = g_strdup_printf (_ ("%s: %s"), type, name);

  gtk_window_set_title (GTK_WINDOW (self), g_str_has_prefix (name, type) ? name : title);
}

static void
apply_once_settled (gpointer data)
{
  PlaitNodeDialog *self = data;

  self->apply_source = 0;
  if (plait_settings_form_find (self->main_form, plait_setting_row_is_unsettled) != NULL)
    return;

  self->is_applying = FALSE;
  plait_node_draft_apply (self->draft);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
reveal_edited (PlaitNodeDialog *self)
{
  PlaitConfig item = plait_node_draft_get_config (self->draft, self->edited);
  g_auto (GStrv) names = self->edited.list != NULL ? plait_item_dup_column_names (&item)
                                                   : g_new0 (char *, 1);

  plait_live_result_reveal (self->result, (const char *const *) names);
}

static void
on_focus_moved (PlaitNodeDialog *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  GtkWidget *card = focus != NULL ? gtk_widget_get_ancestor (focus, PLAIT_TYPE_ITEM_CARD) : NULL;

  if (card == NULL)
    return;

  self->edited = plait_item_card_get_scope (PLAIT_ITEM_CARD (card));
  reveal_edited (self);
}

static void
follow_draft (PlaitNodeDialog *self)
{
  g_autoptr (GPtrArray) notices = plait_node_draft_list_notices (self->draft);
  g_autofree char *summary = plait_settings_form_dup_summary (self->more_form);

  update_title (self);
  reveal_edited (self);
  plait_show_notices (self->notices, notices);
  plait_live_result_ask (self->result, plait_node_draft_get_question (self->draft));

  /* So that the user does not overlook a folded setting. */
  gtk_label_set_text (self->more_summary, summary);
  if (plait_settings_form_find (self->more_form, plait_setting_row_has_problem) != NULL)
    gtk_toggle_button_set_active (self->more, TRUE);
  plait_set_style (GTK_WIDGET (self->cog), "error",
                   plait_settings_form_find (self->advanced_form, plait_setting_row_has_problem) !=
                       NULL);

  /* Not from here: a row that settles changes the draft several times. */
  if (self->is_applying && self->apply_source == 0)
    self->apply_source = g_idle_add_once (apply_once_settled, self);
}

static void
on_label_changed (PlaitNodeDialog *self)
{
  plait_node_draft_set_label (self->draft, gtk_editable_get_text (self->label));
}

static void
on_cog_toggled (PlaitNodeDialog *self)
{
  gboolean is_advanced = gtk_toggle_button_get_active (self->cog);

  gtk_stack_set_visible_child (self->pages,
                               is_advanced ? self->advanced_page : self->settings_page);
  plait_focus_first (is_advanced ? GTK_WIDGET (self->advanced_form) : GTK_WIDGET (self->settings));
}

static void
on_more_toggled (PlaitNodeDialog *self)
{
  self->is_unfolding = gtk_toggle_button_get_active (self->more) &&
                       gtk_widget_is_focus (GTK_WIDGET (self->more));
}

static gboolean
scroll_on (GtkWidget *page, GdkFrameClock *clock, gpointer data)
{
  gboolean moved;

  for (guint i = 0; i < UNFOLD_STEPS; i++)
    g_signal_emit_by_name (page, "scroll-child", GTK_SCROLL_STEP_FORWARD, FALSE, &moved);
  return G_SOURCE_REMOVE;
}

static gboolean
is_proposed (PlaitSettingRow *row)
{
  return plait_node_draft_is_proposed (plait_setting_row_get_draft (row),
                                       plait_setting_row_get_setting (row)->name);
}

static gboolean
scroll_to_proposal (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PlaitNodeDialog *self = PLAIT_NODE_DIALOG (widget);
  GtkWidget *row = GTK_WIDGET (plait_settings_form_find (self->main_form, is_proposed));
  graphene_rect_t bounds;

  if (row != NULL && gtk_widget_compute_bounds (row, GTK_WIDGET (self->settings), &bounds))
    {
      plait_focus_first (row);
      gtk_adjustment_set_value (
          gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->settings_page)),
          bounds.origin.y - PROPOSAL_MARGIN);
    }
  return G_SOURCE_REMOVE;
}

/* Scrolls towards the unfolded settings, which may all be out of view. */
static void
on_page_resized (PlaitNodeDialog *self)
{
  /* In the next frame, since this one has been laid out. */
  if (self->is_unfolding)
    gtk_widget_add_tick_callback (self->settings_page, scroll_on, NULL, NULL);
  if (self->seeks_proposal)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_proposal, NULL, NULL);
  self->is_unfolding = self->seeks_proposal = FALSE;
}

static void
toggle_advanced (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitNodeDialog *self = PLAIT_NODE_DIALOG (widget);

  if (gtk_widget_get_visible (GTK_WIDGET (self->cog)))
    gtk_toggle_button_set_active (self->cog, !gtk_toggle_button_get_active (self->cog));
}

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitNodeDialog *self = PLAIT_NODE_DIALOG (widget);

  self->is_applying = TRUE;
  gtk_widget_action_set_enabled (widget, action, FALSE);
  apply_once_settled (self);
}

static void
answer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *changes = g_variant_dup_string (parameter, NULL);

  plait_node_draft_answer (PLAIT_NODE_DIALOG (widget)->draft, changes);
}

static void
dismiss (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *id = g_variant_dup_string (parameter, NULL);

  plait_node_draft_dismiss (PLAIT_NODE_DIALOG (widget)->draft, id);
}

static void
add_rows (PlaitNodeDialog *self, const PlaitConfig *config)
{
  for (const PlaitSetting *setting = config->settings; setting != NULL && setting->name != NULL;
       setting++)
    {
      gboolean is_secondary = (setting->flags & PLAIT_SETTING_SECONDARY) != 0;

      plait_settings_form_add (is_secondary ? self->more_form : self->main_form, self->draft,
                               setting, plait_editor_for (setting));
    }

  for (const PlaitSetting *setting = config->common; setting != NULL && setting->name != NULL;
       setting++)
    {
      gboolean is_on_error = g_str_equal (setting->name, "on_error");

      if (is_on_error)
        plait_settings_form_add (self->advanced_form, self->draft, setting,
                                 &plait_manual_errors_editor);
      plait_settings_form_add (self->advanced_form, self->draft, setting,
                               is_on_error ? &plait_other_errors_editor
                                           : plait_editor_for (setting));
    }
}

static void
set_initial_focus (PlaitNodeDialog *self)
{
  PlaitSettingRow *row = plait_settings_form_find (self->main_form, plait_setting_row_has_problem);

  if (row != NULL)
    plait_focus_first (GTK_WIDGET (row));
  else if (!plait_focus_first (GTK_WIDGET (self->main_form)))
    gtk_widget_grab_focus (GTK_WIDGET (self->label));
}

static void
show_help (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PlaitNodeDialog *self = PLAIT_NODE_DIALOG (widget);

  plait_show_help (GTK_WINDOW (self), plait_node_draft_get_node (self->draft));
}

static gboolean
plait_node_dialog_close_request (GtkWindow *window)
{
  gboolean has_edits = plait_node_draft_has_edits (PLAIT_NODE_DIALOG (window)->draft);

  if (has_edits)
    plait_dialog_ask_to_discard (window);
  return has_edits;
}

static void
plait_node_dialog_dispose (GObject *object)
{
  PlaitNodeDialog *self = PLAIT_NODE_DIALOG (object);

  if (self->draft != NULL)
    g_signal_handlers_disconnect_by_data (self->draft, self);
  g_clear_handle_id (&self->apply_source, g_source_remove);
  g_clear_object (&self->draft);

  G_OBJECT_CLASS (plait_node_dialog_parent_class)->dispose (object);
}

static void
plait_node_dialog_class_init (PlaitNodeDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_node_dialog_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = plait_node_dialog_close_request;

  plait_dialog_class_install_apply (widget_class, apply);
  gtk_widget_class_install_action (widget_class, "dialog.advanced", NULL, toggle_advanced);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_comma, GDK_CONTROL_MASK,
                                       "dialog.advanced", NULL);
  gtk_widget_class_install_action (widget_class, PLAIT_ANSWER_ACTION, "s", answer);
  gtk_widget_class_install_action (widget_class, PLAIT_DISMISS_ACTION, "s", dismiss);
  gtk_widget_class_install_action (widget_class, "dialog.help", NULL, show_help);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F1, 0, "dialog.help", NULL);

  g_type_ensure (PLAIT_TYPE_SETTINGS_FORM);
  g_type_ensure (PLAIT_TYPE_FIRST_LINES_VIEW);
  g_type_ensure (PLAIT_TYPE_LIVE_RESULT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/dialogs/node-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, cog);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, settings_page);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, advanced_page);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, settings);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, main_form);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, more_form);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, advanced_form);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, label);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, more);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, more_summary);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, first_lines);
  gtk_widget_class_bind_template_child (widget_class, PlaitNodeDialog, result);
  gtk_widget_class_bind_template_callback (widget_class, on_cog_toggled);
}

static void
plait_node_dialog_init (PlaitNodeDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->notices = plait_add_notices (gtk_widget_get_parent (GTK_WIDGET (self->pages)));
  adw_header_bar_pack_end (plait_dialog_add_header_bar (ADW_WINDOW (self)), GTK_WIDGET (self->cog));
  g_signal_connect_swapped (self->more, "toggled", G_CALLBACK (on_more_toggled), self);
  g_signal_connect_object (
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->settings_page)), "changed",
      G_CALLBACK (on_page_resized), self, G_CONNECT_SWAPPED);
}

static PlaitNodeDialog *
show_dialog (GtkWindow *parent, PlaitDocument *document, const char *id)
{
  PlaitNodeDialog *self = g_object_new (PLAIT_TYPE_NODE_DIALOG, NULL);
  const PlaitNode *node;

  self->draft = plait_node_draft_new (document, id);
  node = plait_node_draft_get_node (self->draft);

  gtk_box_prepend (self->settings, plait_unknown_settings_new (self->draft));
  add_rows (self, &node->config);
  if (node->type != NULL && node->type->get_presets != NULL)
    plait_settings_form_add_presets (self->main_form, self->draft);
  if (node->type != NULL)
    {
      plait_settings_form_order_groups (self->main_form, node->type->groups);
      plait_settings_form_order_groups (self->more_form, node->type->secondary_groups);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->cog),
                          gtk_widget_get_visible (GTK_WIDGET (self->advanced_form)));

  gtk_entry_set_placeholder_text (GTK_ENTRY (self->label), node->id);
  gtk_editable_set_text (self->label, node->label != NULL ? node->label : "");
  g_signal_connect_swapped (self->label, "changed", G_CALLBACK (on_label_changed), self);

  plait_first_lines_view_follow (self->first_lines, self->draft);
  plait_live_result_follow (self->result, plait_node_draft_get_panels (self->draft));
  g_signal_connect_object (self->draft, "changed", G_CALLBACK (follow_draft), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (on_focus_moved), NULL);
  follow_draft (self);

  plait_present_dialog (GTK_WINDOW (self), parent);
  set_initial_focus (self);
  return self;
}

void
plait_show_node_dialog (GtkWindow *parent, PlaitDocument *document, const char *id)
{
  PlaitNodeDraft *draft = show_dialog (parent, document, id)->draft;
  const PlaitPanelsType *type = plait_panels_type_for (plait_node_draft_get_node (draft));

  if (type != NULL && type->always_proposes)
    plait_node_draft_take_proposal (draft);
}

void
plait_show_new_node_dialog (GtkWindow *parent, PlaitDocument *document, const char *id)
{
  plait_node_draft_take_proposal (show_dialog (parent, document, id)->draft);
}

void
plait_show_proposed_settings (GtkWindow *parent, PlaitDocument *document, const char *id)
{
  show_dialog (parent, document, id)->seeks_proposal = TRUE;
}
