#include "ui/preview/preview-pane.h"

#include "ui/document/document-proposals.h"
#include "ui/preview/preview-pane-private.h"
#include "ui/preview/side-pane.h"
#include "ui/preview/tab.h"
#include "ui/widgets/controls.h"

G_DEFINE_FINAL_TYPE (PlaitPreviewPane, plait_preview_pane, ADW_TYPE_BIN)

/* The Run Log's buttons fit the pipeline as it is now. */
static void
renew_run_log (PlaitPreviewPane *self)
{
  self->messages.shows_ended_run = FALSE;
  plait_preview_pane_update_run_log (self);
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
  g_signal_connect_swapped (self->panels, "changed", G_CALLBACK (plait_preview_pane_follow_preview),
                            self);
  g_signal_connect_swapped (self->panels, "edit", G_CALLBACK (edit_node), self);
  g_signal_connect_swapped (self->panels, "set", G_CALLBACK (set_settings), self);
}

/* Problems and Run Log stay open while the user works through them, or selects nothing. */
static void
follow_selection (PlaitPreviewPane *self)
{
  const char *node = plait_document_get_shown_node (self->document);
  const char *port = plait_document_get_shown_port (self->document);
  gboolean stays = !plait_preview_pane_shows_records (self) && (self->revealing || node == NULL);
  g_autofree char *tab = port != NULL ? plait_port_tab_name (FALSE, port) : NULL;

  if (g_strcmp0 (node, self->node) == 0 && g_strcmp0 (port, self->port) == 0)
    return;

  g_free (self->node);
  g_free (self->port);
  g_clear_pointer (&self->inside, g_free);
  self->node = g_strdup (node);
  self->port = g_strdup (port);
  follow_node (self);
  plait_preview_pane_choose_tab (self, stays ? self->tab : tab);
}

PlaitRecordsView *
plait_preview_pane_get_records (PlaitPreviewPane *self)
{
  return self->records;
}

void
plait_preview_pane_find (PlaitPreviewPane *self)
{
  if (!plait_preview_pane_shows_records (self))
    plait_preview_pane_choose_tab (self, NULL);
  gtk_widget_activate_action (GTK_WIDGET (self), "records.find", NULL);
}

static void
update_question (PlaitPreviewPane *self)
{
  plait_question_bar_show (
      self->question, plait_proposer_find_question (plait_document_get_proposer (self->document)));
}

void
plait_preview_pane_focus_page (PlaitPreviewPane *self)
{
  if (!plait_records_view_focus_rows (self->records) &&
      !gtk_widget_child_focus (GTK_WIDGET (self->pages), GTK_DIR_TAB_FORWARD))
    gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD);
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
  g_signal_connect_swapped (document, "notify::running",
                            G_CALLBACK (plait_preview_pane_update_run_log), self);
  g_signal_connect_swapped (document, "notify::log-length",
                            G_CALLBACK (plait_preview_pane_update_run_log), self);
  g_signal_connect_swapped (document, "notify::question", G_CALLBACK (update_question), self);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (paused));

  update_question (self);
  follow_node (self);
  plait_preview_pane_choose_tab (self, NULL);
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
  gtk_widget_class_bind_template_callback (widget_class, plait_preview_pane_focus_page);

  plait_preview_pane_class_add_actions (widget_class);
  gtk_widget_class_set_css_name (widget_class, "previewpane");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
plait_preview_pane_init (PlaitPreviewPane *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  gtk_widget_init_template (widget);
  gtk_widget_set_layout_manager (
      widget, gtk_custom_layout_new (get_request_mode, measure_pane, allocate_pane));
  gtk_box_prepend (GTK_BOX (self->record_tools), plait_search_button_new ());
  plait_add_view_buttons (GTK_BOX (self->record_tools));
  plait_side_pane_remember_width (plait_records_view_get_details (self->records), "details-width");
  plait_side_pane_remember_width (GTK_WIDGET (self->trace), "trace-width");

  plait_preview_pane_add_actions (self);
  plait_records_view_offer_trace (self->records, self->trace);
  plait_records_view_fill_menu (self->records, self->menu);
  plait_message_pages_add_tabs (&self->messages, self->page_tabs);
}
