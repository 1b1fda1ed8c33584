#include "ui/chart/live-chart.h"

#include "ui/chart/chart-nodes.h"
#include "ui/document/background-task.h"
#include "ui/document/discard.h"

typedef struct
{
  PlaitListing *listing;
  PlaitChartSpec *spec;
} Request;

static gpointer
make_chart (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;

  return plait_listing_make_chart (request->listing, request->spec, cancellable, error);
}

static void
free_request (gpointer input)
{
  Request *request = input;

  plait_listing_unref (request->listing);
  plait_chart_spec_free (request->spec);
  g_free (request);
}

/* Takes over @chart. */
static void
set_outcome (PlaitLiveChart *live, PlaitChart *chart, const GError *error)
{
  g_clear_pointer (&live->chart, plait_chart_unref);
  g_clear_error (&live->error);
  live->chart = chart;
  live->error = error != NULL ? g_error_copy (error) : NULL;
}

static void
on_made (gpointer owner, gpointer chart, const GError *error)
{
  PlaitLiveChart *live = owner;

  set_outcome (live, chart, error);
  live->changed (live->user_data);
}

static gboolean
has_fields (const GArray *columns, const PlaitChartSpec *spec)
{
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    {
      const char *path = plait_chart_spec_get_field (spec, role);

      if (path != NULL && plait_chart_columns_find (columns, path) == NULL)
        return FALSE;
    }

  return TRUE;
}

static PlaitChartSpec *
decide_spec (const PlaitLiveChart *live)
{
  if (plait_node_is_chart (live->records->node))
    return plait_chart_spec_read (&live->records->node->config);

  PlaitChartSpec *spec = live->chosen != NULL && has_fields (live->columns, live->chosen)
                             ? plait_chart_spec_copy (live->chosen)
                             : plait_chart_propose (live->columns);

  plait_chart_spec_fit_listing (spec, live->listing);
  return spec;
}

static void
make_if_needed (PlaitLiveChart *live)
{
  static const PlaitBackgroundTaskType task = { make_chart, on_made, free_request,
                                                (GDestroyNotify) plait_chart_unref };

  if (live->listing == NULL || live->surveying != NULL || live->columns == NULL)
    return;

  g_autoptr (PlaitChartSpec) spec = decide_spec (live);
  g_autofree char *settings = plait_chart_spec_to_settings (spec);

  if (g_strcmp0 (settings, live->settings) == 0)
    return;

  Request request = { plait_listing_ref (live->listing), plait_chart_spec_copy (spec) };

  g_free (live->settings);
  g_clear_pointer (&live->spec, plait_chart_spec_free);
  live->settings = g_steal_pointer (&settings);
  live->spec = g_steal_pointer (&spec);
  plait_background_task_start (&live->making, &task, g_memdup2 (&request, sizeof request), live);
}

static gpointer
survey (gpointer listing, GCancellable *cancellable, GError **error)
{
  return plait_listing_survey_for_chart (listing, cancellable, error);
}

static void
on_surveyed (gpointer owner, gpointer columns, const GError *error)
{
  PlaitLiveChart *live = owner;

  g_clear_pointer (&live->columns, g_array_unref);
  live->columns = columns;
  if (columns == NULL)
    set_outcome (live, NULL, error);
  make_if_needed (live);
  live->changed (live->user_data);
}

static void
set_listing (PlaitLiveChart *live, PlaitListing *listing)
{
  static const PlaitBackgroundTaskType task = { survey, on_surveyed,
                                                (GDestroyNotify) plait_listing_unref,
                                                (GDestroyNotify) g_array_unref };

  plait_background_task_stop (&live->surveying);
  plait_background_task_stop (&live->making);
  g_clear_pointer (&live->settings, g_free);
  plait_discard_pointer (&live->listing, plait_listing_unref);
  if (listing == NULL)
    return;

  live->listing = plait_listing_ref (listing);
  plait_background_task_start (&live->surveying, &task, plait_listing_ref (listing), live);
}

void
plait_live_chart_follow (PlaitLiveChart *live, PlaitPortRecords *records, PlaitListing *listing)
{
  PlaitPortRecords *before = live->records;

  if (records == NULL || before == NULL || !plait_port_records_is_same_port (records, before))
    {
      set_listing (live, NULL);
      set_outcome (live, NULL, NULL);
      g_clear_pointer (&live->columns, g_array_unref);
      g_clear_pointer (&live->spec, plait_chart_spec_free);
    }

  live->records = records != NULL ? plait_port_records_ref (records) : NULL;
  plait_discard_pointer (&before, plait_port_records_unref);
  if (records != NULL && listing != live->listing)
    set_listing (live, listing);
  make_if_needed (live);
}

void
plait_live_chart_choose (PlaitLiveChart *live, const PlaitChartSpec *spec)
{
  g_clear_pointer (&live->chosen, plait_chart_spec_free);
  live->chosen = plait_chart_spec_copy (spec);
  make_if_needed (live);
}

gboolean
plait_live_chart_is_busy (const PlaitLiveChart *live)
{
  return live->records != NULL &&
         (live->listing == NULL || live->surveying != NULL || live->making != NULL);
}

void
plait_live_chart_clear (PlaitLiveChart *live)
{
  plait_live_chart_follow (live, NULL, NULL);
  g_clear_pointer (&live->chosen, plait_chart_spec_free);
}
