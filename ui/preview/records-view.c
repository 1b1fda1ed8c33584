#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "ui/preview/records-private.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notices.h"

/* Work that is done sooner than this never shows a spinner, so typing does not flicker. */
#define SPINNER_DELAY_MILLISECONDS 300

G_DEFINE_FINAL_TYPE (PlaitRecordsView, plait_records_view, ADW_TYPE_BIN)

void
plait_records_view_add_toast (PlaitRecordsView *self, AdwToast *toast)
{
  adw_toast_overlay_add_toast (self->toasts, toast);
}

void
plait_records_view_tell (PlaitRecordsView *self, const char *text)
{
  adw_toast_overlay_add_toast (self->toasts, plait_toast_new (text));
}

static void
update_search_count (PlaitRecordsView *self)
{
  const PlaitLister *lister = &self->lister;
  g_autofree char *text = NULL;

  if (lister->query.search != NULL && plait_lister_is_finished (lister))
    {
      guint64 n_rows = plait_rows_get_count (lister->listing->all_rows);
      g_autofree char *found = plait_count_to_text (plait_rows_get_count (lister->listing->rows));
      g_autofree char *all = plait_count_to_text (n_rows);

      text = g_strdup_printf (ngettext ("%s of %s row", "%s of %s rows", n_rows), found, all);
    }
  else if (lister->query.search != NULL && lister->working != NULL)
    text = g_strdup (_ ("Searching…"));

  gtk_label_set_text (self->search_count, text != NULL ? text : "");
}

static void
update_wrap_bar (PlaitRecordsView *self)
{
  const PlaitListing *listing = self->lister.listing;
  gboolean wraps = listing != NULL && listing->wrapped_path != NULL && !listing->query.as_json;
  g_autofree char *path = NULL;
  g_autofree char *count = NULL;
  g_autofree char *text = NULL;
  guint64 n_rows;

  gtk_widget_set_visible (self->wrap_bar, wraps);
  if (!wraps)
    return;

  n_rows = plait_rows_get_count (listing->all_rows);
  count = plait_count_to_text (n_rows);
  path = plait_message_shorten (plait_span_of_text (listing->wrapped_path),
                                PLAIT_EXCERPT_CHARACTERS);
  if (listing->unwrapped)
    text = g_strdup_printf (ngettext ("The one record has %s row in “%s”",
                                      "The one record has %s rows in “%s”", n_rows),
                            count, path);
  else
    text = g_strdup_printf (_ ("The one record has rows in “%s”"), path);

  gtk_label_set_text (self->wrap_label, text);
  gtk_button_set_label (self->wrap_button,
                        listing->unwrapped ? _ ("Show Record") : _ ("Show Rows"));
}

static void
follow_grid (PlaitRecordsView *self)
{
  const PlaitPage *page = plait_grid_get_page (self->grid);
  PlaitListing *listing = page != NULL ? page->listing : NULL;
  PlaitSelection selection;

  if (self->is_seeking && listing == self->lister.listing &&
      plait_lister_is_finished (&self->lister))
    {
      self->is_seeking = FALSE;
      plait_grid_move_cursor (self->grid, (gint64) self->sought_row, 0, FALSE);
    }

  plait_records_view_follow_made (self);
  selection = plait_grid_get_selection (self->grid);
  plait_inspector_show (self->inspector, listing, selection.line, selection.column);
  plait_records_view_update_actions (self);
  plait_records_view_update_totals (self);
  g_signal_emit_by_name (self, "changed");
}

static void
update (gpointer user_data)
{
  PlaitRecordsView *self = user_data;
  gboolean as_chart = plait_records_view_update_chart (self);

  if (!plait_records_view_show_status (self))
    {
      plait_grid_set_listing (self->grid, as_chart ? NULL : self->lister.listing);
      gtk_stack_set_visible_child_name (self->stack, as_chart ? PLAIT_CHART_VIEW_NAME : "records");
    }

  /* Sorting a large table takes a moment, during which its old order is still on show. */
  plait_set_style (GTK_WIDGET (self->grid), "dim-label",
                   self->lister.working != NULL && self->spinner_delay == 0 &&
                       self->lister.listing != NULL && self->lister.listing->caught_up &&
                       self->lister.listing->records->state == PLAIT_RESULT_READY);

  update_search_count (self);
  update_wrap_bar (self);
  follow_grid (self);
}

static void
on_spinner_due (gpointer user_data)
{
  PlaitRecordsView *self = user_data;

  self->spinner_delay = 0;
  update (self);
}

static void
delay_spinner (PlaitRecordsView *self)
{
  g_clear_handle_id (&self->spinner_delay, g_source_remove);
  self->spinner_delay = g_timeout_add_once (SPINNER_DELAY_MILLISECONDS, on_spinner_due, self);
}

void
plait_records_view_requery (PlaitRecordsView *self)
{
  delay_spinner (self);
  plait_lister_restart (&self->lister);
  update (self);
}

void
plait_records_view_show (PlaitRecordsView *self, PlaitPortRecords *records, gboolean paused)
{
  const PlaitPortRecords *before = self->lister.records;

  if (records == NULL || before == NULL || !plait_port_records_is_same_port (records, before))
    {
      g_clear_pointer (&self->lister.query.sort.name, g_free);
      self->is_seeking = FALSE;
    }
  if (records != NULL && (before == NULL || !plait_port_records_shares_spools (records, before)))
    delay_spinner (self);

  /* What is on show stays until the spinner is due, but must not go on saying that there is no
   * node. */
  if (records != NULL && before == NULL)
    gtk_stack_set_visible_child_name (self->stack, "records");

  self->paused = paused;
  plait_lister_set_records (&self->lister, records);
  if (records != NULL)
    plait_records_view_choose_view_for (self, records->node);
  update (self);
}

void
plait_records_view_go_to_row (PlaitRecordsView *self, guint64 row)
{
  gtk_search_bar_set_search_mode (self->search_bar, FALSE);
  g_clear_pointer (&self->lister.query.search, g_free);
  g_clear_pointer (&self->lister.query.sort.name, g_free);

  self->is_seeking = TRUE;
  self->sought_row = row;
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "view",
                                      g_variant_new_string ("table"));
}

GActionGroup *
plait_records_view_get_actions (PlaitRecordsView *self)
{
  return G_ACTION_GROUP (self->actions);
}

void
plait_records_view_fill_menu (PlaitRecordsView *self, GMenu *menu)
{
  g_autoptr (GMenuModel) tracing = g_menu_model_get_item_link (self->grid_menu, 0,
                                                               G_MENU_LINK_SECTION);

  g_menu_prepend_section (menu, NULL, tracing);
  g_menu_prepend_section (menu, NULL, G_MENU_MODEL (self->save_menu));
}

static void
on_search_changed (PlaitRecordsView *self)
{
  const char *typed = gtk_editable_get_text (self->search_entry);
  const char *search = *typed != '\0' ? typed : NULL;

  if (g_strcmp0 (search, self->lister.query.search) == 0)
    return;

  g_free (self->lister.query.search);
  self->lister.query.search = g_strdup (search);
  plait_records_view_requery (self);
}

GtkWidget *
plait_records_view_get_details (PlaitRecordsView *self)
{
  return GTK_WIDGET (self->inspector);
}

gboolean
plait_records_view_focus_rows (PlaitRecordsView *self)
{
  return gtk_widget_get_mapped (GTK_WIDGET (self->grid)) &&
         gtk_widget_grab_focus (GTK_WIDGET (self->grid));
}

GtkWidget *
plait_records_view_get_output_button (PlaitRecordsView *self)
{
  return self->output_button;
}

PlaitGrid *
plait_records_view_get_grid (PlaitRecordsView *self)
{
  return self->grid;
}

PlaitListing *
plait_records_view_get_current (PlaitRecordsView *self)
{
  const PlaitPage *page = plait_grid_get_page (self->grid);

  if (page == NULL || self->lister.records == NULL ||
      !plait_port_records_is_same_port (self->lister.records, page->listing->records) ||
      !plait_port_records_shares_spools (self->lister.records, page->listing->records))
    return NULL;
  return page->listing;
}

void
plait_records_view_offer_edits (PlaitRecordsView *self,
                                GMenuModel *cell_edits,
                                GMenuModel *heading_menu)
{
  g_autoptr (GMenu) cell_menu = g_menu_new ();

  g_menu_append_section (cell_menu, NULL, cell_edits);
  for (int i = 0; i < g_menu_model_get_n_items (self->grid_menu); i++)
    {
      g_autoptr (GMenuItem) section = g_menu_item_new_from_model (self->grid_menu, i);

      g_menu_append_item (cell_menu, section);
    }

  plait_grid_set_menus (self->grid, G_MENU_MODEL (cell_menu), heading_menu);
  gtk_menu_button_set_menu_model (self->columns_button, heading_menu);
  plait_name_control (GTK_WIDGET (self->columns_button), _ ("Column Actions"));
  gtk_widget_set_visible (GTK_WIDGET (self->columns_button), TRUE);
  gtk_widget_set_visible (self->output_button, TRUE);
}

static void
plait_records_view_dispose (GObject *object)
{
  PlaitRecordsView *self = PLAIT_RECORDS_VIEW (object);

  g_clear_handle_id (&self->spinner_delay, g_source_remove);
  g_clear_pointer (&self->made_names, g_strfreev);
  plait_lister_clear (&self->lister);
  plait_records_view_stop_exports (self);
  plait_records_view_stop_totals (self);
  g_clear_object (&self->actions);
  g_clear_object (&self->save_menu);
  g_clear_pointer (&self->chart_node, g_free);
  g_clear_pointer (&self->view_before_chart, g_free);

  G_OBJECT_CLASS (plait_records_view_parent_class)->dispose (object);
}

static void
plait_records_view_class_init (PlaitRecordsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plait_records_view_dispose;

  g_signal_new ("changed", PLAIT_TYPE_RECORDS_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);

  g_type_ensure (PLAIT_TYPE_CHART_VIEW);
  g_type_ensure (PLAIT_TYPE_GRID);
  g_type_ensure (PLAIT_TYPE_INSPECTOR);
  g_type_ensure (PLAIT_TYPE_STATUS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/plait/Plait/preview/records-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, toasts);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, search_bar);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, search_entry);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, search_count);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, wrap_bar);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, wrap_label);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, wrap_button);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, stack);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, status);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, grid);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, grid_menu);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, heading_menu);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, totals_bar);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, sums);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, filling);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, columns_button);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, output_button);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, inspector);
  gtk_widget_class_bind_template_child (widget_class, PlaitRecordsView, chart_view);
  gtk_widget_class_bind_template_callback (widget_class, plait_records_view_focus_rows);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, follow_grid);
}

static void
plait_records_view_init (PlaitRecordsView *self)
{
  self->lister = (PlaitLister){ .changed = update, .user_data = self };
  self->actions = g_simple_action_group_new ();
  self->save_menu = g_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_search_bar_connect_entry (self->search_bar, self->search_entry);
  plait_grid_set_menus (self->grid, self->grid_menu, self->heading_menu);

  plait_records_view_add_actions (self);
  plait_records_view_add_export_actions (self);
  plait_records_view_add_chart_actions (self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "records", G_ACTION_GROUP (self->actions));
  update (self);
}
