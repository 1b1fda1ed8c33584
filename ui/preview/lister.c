#include "ui/preview/lister.h"

#include "ui/document/chore.h"
#include "ui/document/discard.h"

typedef struct
{
  PlaitFeed *feed;
  PlaitQuery query;
  PlaitListing *earlier;
} Request;

static gpointer
make_listing (gpointer input, GCancellable *cancellable, GError **error)
{
  Request *request = input;

  return plait_listing_new (request->feed, &request->query, request->earlier, cancellable, error);
}

static void
free_request (gpointer input)
{
  Request *request = input;

  plait_feed_unref (request->feed);
  plait_query_clear (&request->query);
  g_clear_pointer (&request->earlier, plait_listing_unref);
  g_free (request);
}

gboolean
plait_lister_is_current (const PlaitLister *lister)
{
  return lister->feed != NULL && lister->listing != NULL &&
         plait_feed_shares_spools (lister->feed, lister->listing->feed);
}

static gboolean
is_behind (const PlaitLister *lister)
{
  const PlaitListing *listing = lister->listing;

  return !plait_lister_is_current (lister) || !listing->caught_up ||
         listing->feed->n_records != lister->feed->n_records ||
         listing->feed->state != lister->feed->state;
}

gboolean
plait_lister_is_finished (const PlaitLister *lister)
{
  return lister->working == NULL && lister->error == NULL && !is_behind (lister) &&
         lister->feed->state == PLAIT_RESULT_READY;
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

static const PlaitChoreType listing_chore = {
  .work = make_listing,
  .done = on_listed,
  .free_input = free_request,
  .free_result = (GDestroyNotify) plait_listing_unref,
};

void
plait_lister_restart (PlaitLister *lister)
{
  Request *request;

  plait_chore_stop (&lister->working);
  g_clear_error (&lister->error);
  if (lister->feed == NULL || !plait_feed_is_sound (lister->feed))
    {
      plait_discard_pointer (&lister->listing, plait_listing_unref);
      return;
    }

  request = g_new0 (Request, 1);
  request->feed = plait_feed_ref (lister->feed);
  plait_query_copy (&request->query, &lister->query);
  if (lister->listing != NULL)
    request->earlier = plait_listing_ref (lister->listing);

  plait_chore_start (&lister->working, &listing_chore, request, lister);
}

void
plait_lister_set_feed (PlaitLister *lister, PlaitFeed *feed)
{
  PlaitFeed *before = lister->feed;
  gboolean goes_on = feed != NULL && before != NULL && plait_feed_is_sound (feed) &&
                     plait_feed_shares_spools (feed, before);

  lister->feed = feed != NULL ? plait_feed_ref (feed) : NULL;
  plait_discard_pointer (&before, plait_feed_unref);

  if (!goes_on || (lister->working == NULL && lister->error == NULL && is_behind (lister)))
    plait_lister_restart (lister);
}

void
plait_lister_clear (PlaitLister *lister)
{
  plait_lister_set_feed (lister, NULL);
  plait_query_clear (&lister->query);
}
