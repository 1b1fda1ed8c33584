/* The actions of the preview pane, which its tabs and the buttons of its messages activate. */
#include "engine/pipeline/flat.h"
#include "engine/run/report-text.h"
#include "ui/document/document-proposals.h"
#include "ui/preview/answer-buttons.h"
#include "ui/preview/preview-pane-private.h"
#include "ui/widgets/controls.h"

static void
activate_tab (GSimpleAction *action, GVariant *tab, gpointer user_data)
{
  plait_preview_pane_choose_tab (user_data, g_variant_get_string (tab, NULL));
}

static void
show_inside (PlaitPreviewPane *self, const char *id)
{
  g_free (self->inside);
  self->inside = g_strcmp0 (id, self->node) != 0 ? g_strdup (id) : NULL;
  plait_preview_pane_follow_preview (self);
}

static void
activate_inside (GSimpleAction *action, GVariant *id, gpointer self)
{
  show_inside (self, g_variant_get_string (id, NULL));
  plait_preview_pane_choose_tab (self, NULL);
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
  plait_preview_pane_choose_tab (self, tab);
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
copy_report (PlaitPreviewPane *self)
{
  g_autofree char *json = plait_report_to_json (plait_document_get_report (self->document));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), json);
}

void
plait_preview_pane_class_add_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, PLAIT_ANSWER_ACTION, "s", answer);
  gtk_widget_class_install_action (widget_class, PLAIT_KEEP_ACTION, "(ss)", keep_port);
  gtk_widget_class_install_action (widget_class, PLAIT_DISMISS_ACTION, "s", dismiss);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_t, GDK_CONTROL_MASK,
                                       "records.trace-backwards", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_t, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "records.trace-forwards", NULL);
}

void
plait_preview_pane_add_actions (PlaitPreviewPane *self)
{
  static const GActionEntry choices[] = {
    { .name = "tab", .activate = activate_tab, .parameter_type = "s", .state = "''" },
    { .name = "inside", .activate = activate_inside, .parameter_type = "s", .state = "''" },
  };
  GtkWidget *widget = GTK_WIDGET (self);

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
}
