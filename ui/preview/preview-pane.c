#include "ui/preview/preview-pane.h"

#include <glib/gi18n.h>

#include "engine/pipeline/flat.h"
#include "engine/run/report-text.h"
#include "ui/document/document-proposals.h"
#include "ui/preview/answer-buttons.h"
#include "ui/preview/inside-button.h"
#include "ui/preview/message-pages.h"
#include "ui/preview/panels.h"
#include "ui/preview/port-tabs.h"
#include "ui/preview/question-bar.h"
#include "ui/preview/side-pane.h"
#include "ui/preview/tab.h"
#include "ui/preview/trace-panel.h"
#include "ui/preview/warning-bar.h"
#include "ui/widgets/controls.h"

/* The name of the page that is not one of messages. */
#define RECORDS "records"

struct _PlaitPreviewPane
{
  AdwBin parent_instance;

  PlaitDocument *document;
  GSimpleActionGroup *actions;
  char *node; /* The shown node and port when the selection was last followed. */
  char *port;
  PlaitPanels *panels; /* Of that node. */
  char *inside;        /* The node within it whose records are shown in its place, or NULL. */
  char *tab;           /* The one that was chosen last, or NULL for the node's main output. */
  gboolean revealing;  /* The selection is changing because a message was clicked. */

  GtkLabel *title;
  GtkMenuButton *inside_button;
  PlaitPortTabs *port_tabs;
  GtkBox *page_tabs;
  GtkWidget *record_tools;
  GMenu *menu;
  GtkStack *pages;
  PlaitQuestionBar *question;
  PlaitWarningBar *warnings;
  PlaitRecordsView *records;
  PlaitMessagePages messages;
  PlaitTracePanel *trace;
};

G_DEFINE_FINAL_TYPE (PlaitPreviewPane, plait_preview_pane, ADW_TYPE_BIN)

static const char *
get_page (PlaitPreviewPane *self)
{
  if (g_strcmp0 (self->tab, PLAIT_PAGE_PROBLEMS) == 0)
    return PLAIT_PAGE_PROBLEMS;

  return g_strcmp0 (self->tab, PLAIT_PAGE_RUN_LOG) == 0 ? PLAIT_PAGE_RUN_LOG : RECORDS;
}

/* The node that was chosen inside a sub-pipeline may have gone from its file since. */
static const char *
get_shown_id (PlaitPreviewPane *self, PlaitPreview *preview)
{
  if (self->inside != NULL && plait_preview_get_result (preview, self->inside) != NULL)
    return self->inside;
  return self->node;
}

static void
follow_preview (PlaitPreviewPane *self)
{
  PlaitPreviewer *previewer = plait_document_get_previewer (self->document);
  PlaitPreview *preview = plait_previewer_get_preview (previewer);
  const char *shown_id = get_shown_id (self, preview);
  g_autoptr (GPtrArray) ports = plait_port_records_list (preview, shown_id);
  PlaitPortRecords *records = plait_port_tabs_choose (ports, self->tab);
  gboolean on_show = g_str_equal (get_page (self), RECORDS);
  PlaitShownResult shown = { .ports = ports, .tab = self->tab, .records = records };
  g_autofree char *tab = NULL;

  plait_panels_update (self->panels, &shown);
  if (on_show && records != NULL)
    tab = plait_port_tab_name (records->is_input, records->port->name);
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "tab",
                                      g_variant_new_string (tab != NULL ? tab : get_page (self)));

  gtk_label_set_text (self->title,
                      records != NULL ? plait_node_get_title (records->node) : _ ("Preview"));
  plait_port_tabs_update (self->port_tabs, ports);
  gtk_widget_set_sensitive (self->record_tools, on_show && records != NULL && !shown.hides_records);
  gtk_widget_set_visible (GTK_WIDGET (self->records), !shown.hides_records);

  plait_warning_bar_show (self->warnings, preview, shown_id);
  plait_inside_button_show (self->inside_button, plait_preview_get_pipeline (preview), self->node);
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "inside",
                                      g_variant_new_string (shown_id != NULL ? shown_id : ""));
  plait_records_view_show (self->records, on_show ? shown.records : NULL,
                           plait_previewer_get_paused (previewer));
  plait_message_pages_update_problems (&self->messages, preview,
                                       plait_port_tabs_choose (ports, NULL), get_page (self));
}

static void
update_run_log (PlaitPreviewPane *self)
{
  plait_set_action_enabled (self->actions, "copy-report",
                            plait_document_get_report (self->document) != NULL);
  plait_message_pages_update_run_log (&self->messages, self->document, get_page (self));
}

/* The Run Log's buttons fit the pipeline as it is now. */
static void
renew_run_log (PlaitPreviewPane *self)
{
  self->messages.shows_ended_run = FALSE;
  update_run_log (self);
}

static void
choose_tab (PlaitPreviewPane *self, const char *tab)
{
  g_autofree char *before = self->tab;

  self->tab = g_strdup (tab);
  gtk_stack_set_visible_child_name (self->pages, get_page (self));
  follow_preview (self);
  update_run_log (self);
}

static void
edit_node (PlaitPreviewPane *self, PlaitNodeEdit edit, gconstpointer data)
{
  PlaitPipeline *before = plait_document_get_pipeline (self->document);
  g_autoptr (PlaitNode) edited = edit (plait_pipeline_find_node (before, self->node), data);
  g_autoptr (PlaitPipeline) after = plait_pipeline_with_node (before, edited);

  plait_document_edit (self->document, after);
}

static void
set_settings (PlaitPreviewPane *self, const char *changes)
{
  plait_document_answer (self->document, changes);
}

/* The panels pass on each change of the preview. */
static void
follow_node (PlaitPreviewPane *self)
{
  GtkWidget *const anchors[PLAIT_N_PANEL_PLACES] = {
    [PLAIT_PANEL_BANNER] = GTK_WIDGET (self->warnings),
    [PLAIT_PANEL_PAGE] = GTK_WIDGET (self->records),
  };

  if (self->panels != NULL && g_strcmp0 (plait_panels_get_id (self->panels), self->node) == 0)
    return;

  g_clear_object (&self->panels);
  self->panels = plait_panels_new (plait_document_get_previewer (self->document), self->node);
  plait_panels_attach (self->panels, anchors);
  g_signal_connect_swapped (self->panels, "changed", G_CALLBACK (follow_preview), self);
  g_signal_connect_swapped (self->panels, "edit", G_CALLBACK (edit_node), self);
  g_signal_connect_swapped (self->panels, "set", G_CALLBACK (set_settings), self);
}

/* Problems and Run Log stay open while the user works through them, or selects nothing. */
static void
follow_selection (PlaitPreviewPane *self)
{
  const char *node = plait_document_get_shown_node (self->document);
  const char *port = plait_document_get_shown_port (self->document);
  gboolean stays = !g_str_equal (get_page (self), RECORDS) && (self->revealing || node == NULL);
  g_autofree char *tab = port != NULL ? plait_port_tab_name (FALSE, port) : NULL;

  if (g_strcmp0 (node, self->node) == 0 && g_strcmp0 (port, self->port) == 0)
    return;

  g_free (self->node);
  g_free (self->port);
  g_clear_pointer (&self->inside, g_free);
  self->node = g_strdup (node);
  self->port = g_strdup (port);
  follow_node (self);
  choose_tab (self, stays ? self->tab : tab);
}

PlaitRecordsView *
plait_preview_pane_get_records (PlaitPreviewPane *self)
{
  return self->records;
}

void
plait_preview_pane_show_problems (PlaitPreviewPane *self)
{
  choose_tab (self, PLAIT_PAGE_PROBLEMS);
}

void
plait_preview_pane_show_run_log (PlaitPreviewPane *self)
{
  choose_tab (self, PLAIT_PAGE_RUN_LOG);
}

void
plait_preview_pane_find (PlaitPreviewPane *self)
{
  if (!g_str_equal (get_page (self), RECORDS))
    choose_tab (self, NULL);
  gtk_widget_activate_action (GTK_WIDGET (self), "records.find", NULL);
}

static void
activate_tab (GSimpleAction *action, GVariant *tab, gpointer user_data)
{
  choose_tab (user_data, g_variant_get_string (tab, NULL));
}

static void
show_inside (PlaitPreviewPane *self, const char *id)
{
  g_free (self->inside);
  self->inside = g_strcmp0 (id, self->node) != 0 ? g_strdup (id) : NULL;
  follow_preview (self);
}

static void
activate_inside (GSimpleAction *action, GVariant *id, gpointer self)
{
  show_inside (self, g_variant_get_string (id, NULL));
  choose_tab (self, NULL);
}

/* A node within a sub-pipeline has no card, so that of the sub-pipeline is selected. */
static void
reveal_node (PlaitPreviewPane *self, const char *id)
{
  g_autofree char *card = plait_id_dup_outermost (id);

  /* The Run Log may name a node that has been deleted since. */
  if (plait_pipeline_find_node (plait_document_get_pipeline (self->document), card) == NULL)
    return;

  plait_document_reveal_node (self->document, card);
  show_inside (self, id);
}

static void
reveal (PlaitPreviewPane *self, GVariant *parameter)
{
  g_autofree char *id = g_variant_dup_string (parameter, NULL);

  self->revealing = TRUE;
  reveal_node (self, id);
  self->revealing = FALSE;
}

static void
reveal_row (PlaitPreviewPane *self, GVariant *parameter)
{
  g_autofree char *id = NULL;
  g_autofree char *tab = NULL;
  guint64 row = 0;

  g_variant_get (parameter, "(sst)", &id, &tab, &row);
  reveal_node (self, id);
  choose_tab (self, tab);
  plait_records_view_go_to_row (self->records, row);
}

static void
answer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *changes = g_variant_dup_string (parameter, NULL);

  plait_document_answer (PLAIT_PREVIEW_PANE (widget)->document, changes);
}

static void
keep_port (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *id = NULL;
  g_autofree char *port = NULL;

  g_variant_get (parameter, "(ss)", &id, &port);
  plait_document_keep_port (PLAIT_PREVIEW_PANE (widget)->document, id, port);
}

static void
dismiss (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *id = g_variant_dup_string (parameter, NULL);

  plait_document_dismiss (PLAIT_PREVIEW_PANE (widget)->document, id);
}

static void
update_question (PlaitPreviewPane *self)
{
  plait_question_bar_show (
      self->question, plait_proposer_find_question (plait_document_get_proposer (self->document)));
}

static void
copy_report (PlaitPreviewPane *self)
{
  g_autofree char *json = plait_report_to_json (plait_document_get_report (self->document));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), json);
}

static void
focus_page (PlaitPreviewPane *self)
{
  if (!plait_records_view_focus_rows (self->records))
    gtk_widget_child_focus (GTK_WIDGET (self->pages), GTK_DIR_TAB_FORWARD);
}

static void
drop_document (PlaitPreviewPane *self)
{
  if (self->document == NULL)
    return;

  g_clear_object (&self->panels);
  g_signal_handlers_disconnect_by_data (self->document, self);
  g_clear_object (&self->document);
  g_clear_pointer (&self->node, g_free);
  g_clear_pointer (&self->port, g_free);
  g_clear_pointer (&self->inside, g_free);
  g_clear_pointer (&self->tab, g_free);
}

void
plait_preview_pane_set_document (PlaitPreviewPane *self, PlaitDocument *document)
{
  g_return_if_fail (PLAIT_IS_PREVIEW_PANE (self) && PLAIT_IS_DOCUMENT (document));

  g_autoptr (GPropertyAction) paused =
      g_property_action_new ("paused", plait_document_get_previewer (document), "paused");

  g_object_ref (document);
  drop_document (self);
  plait_trace_panel_set_document (self->trace, document);
  plait_chart_view_set_document (plait_records_view_get_chart (self->records), document);
  self->document = document;

  g_signal_connect_swapped (document, "notify::selection", G_CALLBACK (follow_selection), self);
  g_signal_connect_swapped (document, "notify::pipeline", G_CALLBACK (renew_run_log), self);
  g_signal_connect_swapped (document, "notify::running", G_CALLBACK (update_run_log), self);
  g_signal_connect_swapped (document, "notify::log-length", G_CALLBACK (update_run_log), self);
  g_signal_connect_swapped (document, "notify::question", G_CALLBACK (update_question), self);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (paused));

  update_question (self);
  follow_node (self);
  choose_tab (self, NULL);
  follow_selection (self);
}

static void
plait_preview_pane_dispose (GObject *object)
{
  PlaitPreviewPane *self = PLAIT_PREVIEW_PANE (object);

  drop_document (self);
  g_clear_object (&self->actions);

  G_OBJECT_CLASS (plait_preview_pane_parent_class)->dispose (object);
}

/* Its width never depends on its height. A banner that wraps would otherwise ask for the width at
 * which it fits a low pane, and push the window's right edge out of sight. */
static void
measure_pane (GtkWidget *widget,
              GtkOrientation orientation,
              int for_size,
              int *minimum,
              int *natural,
              int *minimum_baseline,
              int *natural_baseline)
{
  gtk_widget_measure (adw_bin_get_child (ADW_BIN (widget)), orientation,
                      orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1, minimum, natural,
                      NULL, NULL);
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
allocate_pane (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (widget)), width, height, baseline, NULL);
}

static void
plait_preview_pane_class_init (PlaitPreviewPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_preview_pane_dispose;

  g_type_ensure (PLAIT_TYPE_MESSAGE_LIST);
  g_type_ensure (PLAIT_TYPE_PORT_TABS);
  g_type_ensure (PLAIT_TYPE_QUESTION_BAR);
  g_type_ensure (PLAIT_TYPE_RECORDS_VIEW);
  g_type_ensure (PLAIT_TYPE_TRACE_PANEL);
  g_type_ensure (PLAIT_TYPE_WARNING_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/preview/preview-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitPreviewPane, title);
  gtk_widget_class_bind_template_child (widget_class, PlaitPreviewPane, inside_button);
  gtk_widget_class_bind_template_child (widget_class, PlaitPreviewPane, port_tabs);
  gtk_widget_class_bind_template_child (widget_class, PlaitPreviewPane, page_tabs);
  gtk_widget_class_bind_template_child (widget_class, PlaitPreviewPane, record_tools);
  gtk_widget_class_bind_template_child (widget_class, PlaitPreviewPane, menu);
  gtk_widget_class_bind_template_child (widget_class, PlaitPreviewPane, pages);
  gtk_widget_class_bind_template_child (widget_class, PlaitPreviewPane, question);
  gtk_widget_class_bind_template_child (widget_class, PlaitPreviewPane, warnings);
  gtk_widget_class_bind_template_child (widget_class, PlaitPreviewPane, records);
  gtk_widget_class_bind_template_child_full (widget_class, "problems", FALSE,
                                             G_STRUCT_OFFSET (PlaitPreviewPane, messages.problems));
  gtk_widget_class_bind_template_child_full (widget_class, "run_log", FALSE,
                                             G_STRUCT_OFFSET (PlaitPreviewPane, messages.run_log));
  gtk_widget_class_bind_template_child (widget_class, PlaitPreviewPane, trace);
  gtk_widget_class_bind_template_callback (widget_class, focus_page);

  gtk_widget_class_install_action (widget_class, PLAIT_ANSWER_ACTION, "s", answer);
  gtk_widget_class_install_action (widget_class, PLAIT_KEEP_ACTION, "(ss)", keep_port);
  gtk_widget_class_install_action (widget_class, PLAIT_DISMISS_ACTION, "s", dismiss);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_t, GDK_CONTROL_MASK,
                                       "records.trace-backwards", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_t, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "records.trace-forwards", NULL);
  gtk_widget_class_set_css_name (widget_class, "previewpane");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
plait_preview_pane_init (PlaitPreviewPane *self)
{
  static const GActionEntry choices[] = {
    { .name = "tab", .activate = activate_tab, .parameter_type = "s", .state = "''" },
    { .name = "inside", .activate = activate_inside, .parameter_type = "s", .state = "''" },
  };
  GtkWidget *widget = GTK_WIDGET (self);

  gtk_widget_init_template (widget);
  gtk_widget_set_layout_manager (
      widget, gtk_custom_layout_new (get_request_mode, measure_pane, allocate_pane));
  gtk_box_prepend (GTK_BOX (self->record_tools), plait_search_button_new ());
  plait_add_view_buttons (GTK_BOX (self->record_tools));
  plait_side_pane_remember_width (plait_records_view_get_details (self->records), "details-width");
  plait_side_pane_remember_width (GTK_WIDGET (self->trace), "trace-width");

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), choices, G_N_ELEMENTS (choices),
                                   self);
  plait_add_action (self->actions, "reveal", "s", G_CALLBACK (reveal), self);
  plait_add_action (self->actions, "reveal-row", "(sst)", G_CALLBACK (reveal_row), self);
  plait_add_action (self->actions, "copy-report", NULL, G_CALLBACK (copy_report), self);

  /* Not "tab", which a dialog's live result has too, but without that page. */
  plait_add_action (self->actions, "problems", NULL, G_CALLBACK (plait_preview_pane_show_problems),
                    self);

  gtk_widget_insert_action_group (widget, "preview", G_ACTION_GROUP (self->actions));
  gtk_widget_insert_action_group (widget, "records",
                                  plait_records_view_get_actions (self->records));
  plait_records_view_offer_trace (self->records, self->trace);
  plait_records_view_fill_menu (self->records, self->menu);
  plait_message_pages_add_tabs (&self->messages, self->page_tabs);
}
