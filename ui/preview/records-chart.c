/* When a records view shows its chart. */

#include "ui/chart/chart-nodes.h"
#include "ui/preview/records-private.h"

static char *
dup_view (PlaitRecordsView *self)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (self->actions),
                                                                "view");

  return g_variant_dup_string (state, NULL);
}

static void
set_view (PlaitRecordsView *self, const char *view)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "view",
                                      g_variant_new_string (view));
}

static gboolean
is_chart_chosen (PlaitRecordsView *self)
{
  g_autofree char *view = dup_view (self);

  return g_str_equal (view, PLAIT_CHART_VIEW_NAME);
}

gboolean
plait_records_view_update_chart (PlaitRecordsView *self)
{
  const PlaitLister *lister = &self->lister;
  gboolean is_chosen = is_chart_chosen (self);
  gboolean is_wanted = is_chosen && lister->records != NULL &&
                       plait_port_records_is_sound (lister->records);

  plait_chart_view_show (self->chart_view, is_wanted ? lister->records : NULL,
                         is_wanted && plait_lister_is_finished (lister) ? lister->listing : NULL);
  return is_chosen;
}

void
plait_records_view_choose_view_for (PlaitRecordsView *self, const PlaitNode *node)
{
  const char *id = plait_node_is_chart (node) ? node->id : NULL;

  if (g_strcmp0 (id, self->chart_node) == 0)
    return;

  g_autofree char *earlier = g_steal_pointer (&self->view_before_chart);

  g_free (self->chart_node);
  self->chart_node = g_strdup (id);
  if (id != NULL)
    {
      self->view_before_chart = earlier != NULL ? g_steal_pointer (&earlier) : dup_view (self);
      set_view (self, PLAIT_CHART_VIEW_NAME);
    }
  else if (is_chart_chosen (self))
    set_view (self, earlier);
}

/* The details are those of a row, so they bring the table back. */
static void
on_details_toggled (PlaitRecordsView *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self->inspector)) && is_chart_chosen (self))
    set_view (self, "table");
}

void
plait_records_view_add_chart_actions (PlaitRecordsView *self)
{
  plait_chart_view_add_actions (self->chart_view, G_ACTION_MAP (self->actions));
  g_signal_connect_object (self->inspector, "notify::visible", G_CALLBACK (on_details_toggled),
                           self, G_CONNECT_SWAPPED);
}

PlaitChartView *
plait_records_view_get_chart (PlaitRecordsView *self)
{
  return self->chart_view;
}
