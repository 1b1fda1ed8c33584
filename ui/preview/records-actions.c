/* The commands that change how a records view shows its records. */

#include "ui/preview/records-private.h"
#include "ui/widgets/controls.h"

static void
change_view (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  PlaitRecordsView *self = user_data;

  g_simple_action_set_state (action, state);
  self->lister.query.as_json = g_str_equal (g_variant_get_string (state, NULL), "json");
  plait_records_view_requery (self);
}

static void
toggle_wrap (PlaitRecordsView *self)
{
  self->lister.query.whole_record = !self->lister.query.whole_record;
  plait_records_view_requery (self);
}

static void
sort (PlaitRecordsView *self, GVariant *parameter)
{
  const char *order = g_variant_get_string (parameter, NULL);
  const PlaitColumn *column =
      plait_column_list_get (plait_grid_get_page (self->grid)->listing->columns,
                             plait_grid_get_selection (self->grid).column);
  PlaitQuery *query = &self->lister.query;

  g_free (query->sort.name);
  query->sort.name = g_str_equal (order, "none") ? NULL : g_strdup (column->name);
  query->sort.is_note = column->is_note;
  query->descending = g_str_equal (order, "descending");
  plait_records_view_requery (self);
}

static void
find (PlaitRecordsView *self)
{
  gtk_search_bar_set_search_mode (self->search_bar, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
}

static void
inspect (PlaitRecordsView *self, GVariant *parameter)
{
  plait_inspector_open (self->inspector, g_variant_get_string (parameter, NULL));
}

static void
tell (PlaitRecordsView *self, GVariant *parameter)
{
  plait_records_view_tell (self, g_variant_get_string (parameter, NULL));
}

static void
add_property_action (PlaitRecordsView *self,
                     const char *name,
                     gpointer object,
                     const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
}

void
plait_records_view_add_actions (PlaitRecordsView *self)
{
  static const GActionEntry view = {
    .name = "view", .parameter_type = "s", .state = "'table'", .change_state = change_view
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), &view, 1, self);
  plait_add_action (self->actions, "toggle-wrap", NULL, G_CALLBACK (toggle_wrap), self);
  plait_add_action (self->actions, "sort", "s", G_CALLBACK (sort), self);
  plait_add_action (self->actions, "find", NULL, G_CALLBACK (find), self);
  plait_add_action (self->actions, "inspect", "s", G_CALLBACK (inspect), self);
  plait_add_action (self->actions, "tell", "s", G_CALLBACK (tell), self);
  add_property_action (self, "search", self->search_bar, "search-mode-enabled");
  add_property_action (self, "details", self->inspector, "visible");
}

static void
trace (PlaitRecordsView *self, GVariant *parameter, GAction *action)
{
  plait_trace_panel_start (self->trace_panel, plait_grid_get_page (self->grid)->listing,
                           plait_grid_get_selection (self->grid).line,
                           g_str_equal (g_action_get_name (action), "trace-forwards"));
}

void
plait_records_view_offer_trace (PlaitRecordsView *self, PlaitTracePanel *panel)
{
  self->trace_panel = panel;
  plait_add_action (self->actions, "trace-backwards", NULL, G_CALLBACK (trace), self);
  plait_add_action (self->actions, "trace-forwards", NULL, G_CALLBACK (trace), self);
  plait_records_view_update_actions (self);
}

void
plait_records_view_update_actions (PlaitRecordsView *self)
{
  const PlaitPage *page = plait_grid_get_page (self->grid);
  gboolean has_rows = page != NULL && plait_listing_get_n_lines (page->listing) > 0;
  gboolean has_cells = has_rows && page->listing->lines == NULL &&
                       plait_listing_get_n_columns (page->listing) > 0;

  plait_set_action_enabled (self->actions, "sort", has_cells);
  plait_set_action_enabled (self->actions, "copy-value", has_cells);
  plait_set_action_enabled (self->actions, "copy-table", has_rows);
  plait_set_action_enabled (self->actions, "copy-records", has_rows);
  plait_set_action_enabled (self->actions, "copy", has_rows);
  plait_set_action_enabled (self->actions, "save",
                            plait_lister_is_finished (&self->lister) && self->saving == NULL);
  if (self->trace_panel == NULL)
    return;

  gboolean can_trace = has_rows && plait_records_view_get_current (self) != NULL;

  plait_set_action_enabled (self->actions, "trace-backwards", can_trace);
  plait_set_action_enabled (self->actions, "trace-forwards", can_trace);
}
