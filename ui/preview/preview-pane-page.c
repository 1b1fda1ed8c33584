/* Fills the preview pane with the page and the records of the chosen tab. */
#include <glib/gi18n.h>

#include "ui/preview/inside-button.h"
#include "ui/preview/preview-pane-private.h"
#include "ui/preview/tab.h"
#include "ui/widgets/controls.h"

/* The name of the page that is not one of messages. */
#define RECORDS "records"

/* A title keeps room for so many characters, however many tabs are beside it. */
#define MIN_TITLE_CHARACTERS 10

static void
show_title (PlaitPreviewPane *self, const char *title)
{
  gtk_label_set_text (self->title, title);
  gtk_label_set_width_chars (self->title,
                             (int) MIN (g_utf8_strlen (title, -1), MIN_TITLE_CHARACTERS));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), title);
}

static const char *
get_page (PlaitPreviewPane *self)
{
  if (g_strcmp0 (self->tab, PLAIT_PAGE_PROBLEMS) == 0)
    return PLAIT_PAGE_PROBLEMS;

  return g_strcmp0 (self->tab, PLAIT_PAGE_RUN_LOG) == 0 ? PLAIT_PAGE_RUN_LOG : RECORDS;
}

gboolean
plait_preview_pane_shows_records (PlaitPreviewPane *self)
{
  return g_str_equal (get_page (self), RECORDS);
}

/* The node that was chosen inside a sub-pipeline may have gone from its file since. */
static const char *
get_shown_id (PlaitPreviewPane *self, PlaitPreview *preview)
{
  if (self->inside != NULL && plait_preview_get_result (preview, self->inside) != NULL)
    return self->inside;
  return self->node;
}

void
plait_preview_pane_follow_preview (PlaitPreviewPane *self)
{
  PlaitPreviewer *previewer = plait_document_get_previewer (self->document);
  PlaitPreview *preview = plait_previewer_get_preview (previewer);
  const char *shown_id = get_shown_id (self, preview);
  g_autoptr (GPtrArray) ports = plait_port_records_list (preview, shown_id);
  PlaitPortRecords *records = plait_port_tabs_choose (ports, self->tab);
  gboolean on_show = plait_preview_pane_shows_records (self);
  PlaitShownResult shown = { .ports = ports, .tab = self->tab, .records = records };
  g_autofree char *tab = NULL;

  plait_panels_update (self->panels, &shown);
  if (on_show && records != NULL)
    tab = plait_port_tab_name (records->is_input, records->port->name);
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "tab",
                                      g_variant_new_string (tab != NULL ? tab : get_page (self)));

  show_title (self, records != NULL ? plait_node_get_title (records->node) : _ ("Preview"));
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

void
plait_preview_pane_update_run_log (PlaitPreviewPane *self)
{
  plait_set_action_enabled (self->actions, "copy-report",
                            plait_document_get_report (self->document) != NULL);
  plait_message_pages_update_run_log (&self->messages, self->document, get_page (self));
}

void
plait_preview_pane_choose_tab (PlaitPreviewPane *self, const char *tab)
{
  g_autofree char *before = self->tab;

  self->tab = g_strdup (tab);
  gtk_stack_set_visible_child_name (self->pages, get_page (self));
  plait_preview_pane_follow_preview (self);
  plait_preview_pane_update_run_log (self);
}

void
plait_preview_pane_show_problems (PlaitPreviewPane *self)
{
  plait_preview_pane_choose_tab (self, PLAIT_PAGE_PROBLEMS);
}

void
plait_preview_pane_show_run_log (PlaitPreviewPane *self)
{
  plait_preview_pane_choose_tab (self, PLAIT_PAGE_RUN_LOG);
}
