/* A chart node has no panels, but the dialog of one that lacks an x starts with the chart that its
 * input suggests. */
#include "engine/inspect/charting.h"
#include "ui/chart/chart-nodes.h"
#include "ui/document/background-task.h"
#include "ui/preview/panels.h"

typedef struct
{
  PlaitPanels *panels; /* Which own this. */
  GCancellable *working;
  gboolean has_asked;
  char *settings; /* NULL until they are known. */
} Proposer;

static gpointer
make_settings (gpointer records, GCancellable *cancellable, GError **error)
{
  g_autoptr (PlaitListing) listing = NULL;

  do
    {
      g_autoptr (PlaitListing) earlier = g_steal_pointer (&listing);

      listing = plait_listing_new (records, &(PlaitQuery){ 0 }, earlier, cancellable, error);
    }
  while (listing != NULL && !listing->caught_up);

  g_autoptr (GArray) columns = listing != NULL
                                   ? plait_listing_survey_for_chart (listing, cancellable, error)
                                   : NULL;

  if (columns == NULL)
    return NULL;

  g_autoptr (PlaitChartSpec) spec = plait_chart_propose (columns);

  plait_chart_spec_fit_listing (spec, listing);
  return plait_chart_spec_to_settings (spec);
}

static void
on_made (gpointer owner, gpointer settings, const GError *error)
{
  Proposer *self = owner;

  self->settings = settings;
  g_signal_emit_by_name (self->panels, "changed");
}

static PlaitNode *
with_settings (const PlaitNode *node, gconstpointer settings)
{
  return plait_node_with_settings (node, settings);
}

static void
propose (gpointer state)
{
  static const PlaitBackgroundTaskType task = { make_settings, on_made,
                                                (GDestroyNotify) plait_port_records_unref, g_free };
  Proposer *self = state;
  PlaitPreview *preview = plait_previewer_get_preview (plait_panels_get_previewer (self->panels));
  g_autoptr (GPtrArray) ports = plait_port_records_list (preview,
                                                         plait_panels_get_id (self->panels));
  PlaitPortRecords *input = ports->len > 0 ? ports->pdata[0] : NULL;
  g_autofree char *settings = g_steal_pointer (&self->settings);

  if (input == NULL ||
      plait_config_is_set (&input->node->config, plait_chart_role_settings[PLAIT_CHART_X]))
    return;

  if (settings != NULL)
    g_signal_emit_by_name (self->panels, "edit", with_settings, settings);
  else if (!self->has_asked && input->state == PLAIT_RESULT_READY && input->n_records > 0)
    {
      self->has_asked = TRUE;
      plait_background_task_start (&self->working, &task, plait_port_records_ref (input), self);
    }
}

static void
init (gpointer state, PlaitPanels *panels)
{
  ((Proposer *) state)->panels = panels;
}

static void
clear (gpointer state)
{
  Proposer *self = state;

  plait_background_task_stop (&self->working);
  g_free (self->settings);
}

const PlaitPanelsType plait_chart_panels = {
  .node_type = PLAIT_CHART_TYPE_NAME,
  .state_size = sizeof (Proposer),
  .init = init,
  .clear = clear,
  .propose = propose,
  .always_proposes = TRUE,
};
