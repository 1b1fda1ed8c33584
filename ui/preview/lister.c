#include "ui/preview/lister.h"

#include "ui/document/background-task.h"
#include "ui/document/discard.h"

typedef struct
{
  PlaitPortRecords *records;
  PlaitQuery query;
  PlaitListing *earlier;
} Request;

static gpointer
make_listing (gpointer input, GCancellable *cancellable, GError **error)
{
  Request *request = input;

  return plait_listing_new (request->records, &request->query, request->earlier, cancellable,
                            error);
}

static void
free_request (gpointer input)
{
  Request *request = input;

  plait_port_records_unref (request->records);
  plait_query_clear (&request->query);
  g_clear_pointer (&request->earlier, plait_listing_unref);
  g_free (request);
}

gboolean
plait_lister_is_current (const PlaitLister *lister)
{
  return lister->records != NULL && lister->listing != NULL &&
         plait_port_records_shares_spools (lister->records, lister->listing->records);
}

static gboolean
is_behind (const PlaitLister *lister)
{
  const PlaitListing *listing = lister->listing;

  return !plait_lister_is_current (lister) || !listing->caught_up ||
         listing->records->n_records != lister->records->n_records ||
         listing->records->state != lister->records->state;
}

gboolean
plait_lister_is_finished (const PlaitLister *lister)
{
  return lister->working == NULL && lister->error == NULL && !is_behind (lister) &&
         lister->records->state == PLAIT_RESULT_READY;
}

static void
on_listed (gpointer owner, gpointer listing, const GError *error)
{
  PlaitLister *lister = owner;

  plait_discard_pointer (&lister->listing, plait_listing_unref);
  lister->listing = listing;

  if (listing == NULL)
    lister->error = g_error_copy (error);
  else if (is_behind (lister))
    plait_lister_restart (lister);

  lister->changed (lister->user_data);
}

void
plait_lister_restart (PlaitLister *lister)
{
  static const PlaitBackgroundTaskType task = { make_listing, on_listed, free_request,
                                                (GDestroyNotify) plait_listing_unref };
  Request *request;

  plait_background_task_stop (&lister->working);
  g_clear_error (&lister->error);
  if (lister->records == NULL || !plait_port_records_is_sound (lister->records))
    {
      plait_discard_pointer (&lister->listing, plait_listing_unref);
      return;
    }

  request = g_new0 (Request, 1);
  request->records = plait_port_records_ref (lister->records);
  plait_query_copy (&request->query, &lister->query);
  if (lister->listing != NULL)
    request->earlier = plait_listing_ref (lister->listing);

  plait_background_task_start (&lister->working, &task, request, lister);
}

void
plait_lister_set_records (PlaitLister *lister, PlaitPortRecords *records)
{
  PlaitPortRecords *before = lister->records;
  gboolean goes_on = records != NULL && before != NULL && plait_port_records_is_sound (records) &&
                     plait_port_records_shares_spools (records, before);

  lister->records = records != NULL ? plait_port_records_ref (records) : NULL;
  plait_discard_pointer (&before, plait_port_records_unref);

  if (!goes_on || (lister->working == NULL && lister->error == NULL && is_behind (lister)))
    plait_lister_restart (lister);
}

void
plait_lister_clear (PlaitLister *lister)
{
  plait_lister_set_records (lister, NULL);
  plait_query_clear (&lister->query);
}
