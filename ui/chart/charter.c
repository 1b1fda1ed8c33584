#include "ui/chart/charter.h"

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
set_outcome (PlaitCharter *charter, PlaitChart *chart, const GError *error)
{
  g_clear_pointer (&charter->chart, plait_chart_unref);
  g_clear_error (&charter->error);
  charter->chart = chart;
  charter->error = error != NULL ? g_error_copy (error) : NULL;
}

static void
on_made (gpointer owner, gpointer chart, const GError *error)
{
  PlaitCharter *charter = owner;

  set_outcome (charter, chart, error);
  charter->changed (charter->user_data);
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
decide_spec (const PlaitCharter *charter)
{
  if (plait_node_is_chart (charter->records->node))
    return plait_chart_spec_read (&charter->records->node->config);

  PlaitChartSpec *spec = charter->chosen != NULL && has_fields (charter->columns, charter->chosen)
                             ? plait_chart_spec_copy (charter->chosen)
                             : plait_chart_propose (charter->columns);

  plait_chart_spec_fit_listing (spec, charter->listing);
  return spec;
}

static void
make_if_needed (PlaitCharter *charter)
{
  static const PlaitBackgroundTaskType task = { make_chart, on_made, free_request,
                                                (GDestroyNotify) plait_chart_unref };

  if (charter->listing == NULL || charter->surveying != NULL || charter->columns == NULL)
    return;

  g_autoptr (PlaitChartSpec) spec = decide_spec (charter);
  g_autofree char *settings = plait_chart_spec_to_settings (spec);

  if (g_strcmp0 (settings, charter->settings) == 0)
    return;

  Request request = { plait_listing_ref (charter->listing), plait_chart_spec_copy (spec) };

  g_free (charter->settings);
  g_clear_pointer (&charter->spec, plait_chart_spec_free);
  charter->settings = g_steal_pointer (&settings);
  charter->spec = g_steal_pointer (&spec);
  plait_background_task_start (&charter->making, &task, g_memdup2 (&request, sizeof request),
                               charter);
}

static gpointer
survey (gpointer listing, GCancellable *cancellable, GError **error)
{
  return plait_listing_survey_for_chart (listing, cancellable, error);
}

static void
on_surveyed (gpointer owner, gpointer columns, const GError *error)
{
  PlaitCharter *charter = owner;

  g_clear_pointer (&charter->columns, g_array_unref);
  charter->columns = columns;
  if (columns == NULL)
    set_outcome (charter, NULL, error);
  make_if_needed (charter);
  charter->changed (charter->user_data);
}

static void
set_listing (PlaitCharter *charter, PlaitListing *listing)
{
  static const PlaitBackgroundTaskType task = { survey, on_surveyed,
                                                (GDestroyNotify) plait_listing_unref,
                                                (GDestroyNotify) g_array_unref };

  plait_background_task_stop (&charter->surveying);
  plait_background_task_stop (&charter->making);
  g_clear_pointer (&charter->settings, g_free);
  plait_discard_pointer (&charter->listing, plait_listing_unref);
  if (listing == NULL)
    return;

  charter->listing = plait_listing_ref (listing);
  plait_background_task_start (&charter->surveying, &task, plait_listing_ref (listing), charter);
}

void
plait_charter_follow (PlaitCharter *charter, PlaitPortRecords *records, PlaitListing *listing)
{
  PlaitPortRecords *before = charter->records;

  if (records == NULL || before == NULL || !plait_port_records_is_same_port (records, before))
    {
      set_listing (charter, NULL);
      set_outcome (charter, NULL, NULL);
      g_clear_pointer (&charter->columns, g_array_unref);
      g_clear_pointer (&charter->spec, plait_chart_spec_free);
    }

  charter->records = records != NULL ? plait_port_records_ref (records) : NULL;
  plait_discard_pointer (&before, plait_port_records_unref);
  if (records != NULL && listing != charter->listing)
    set_listing (charter, listing);
  make_if_needed (charter);
}

void
plait_charter_choose (PlaitCharter *charter, const PlaitChartSpec *spec)
{
  g_clear_pointer (&charter->chosen, plait_chart_spec_free);
  charter->chosen = plait_chart_spec_copy (spec);
  make_if_needed (charter);
}

gboolean
plait_charter_is_busy (const PlaitCharter *charter)
{
  return charter->records != NULL &&
         (charter->listing == NULL || charter->surveying != NULL || charter->making != NULL);
}

void
plait_charter_clear (PlaitCharter *charter)
{
  plait_charter_follow (charter, NULL, NULL);
  g_clear_pointer (&charter->chosen, plait_chart_spec_free);
}
