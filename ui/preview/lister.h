/* Keeps a listing in step with a port's records and a query, on another thread. */
#pragma once

#include "engine/inspect/listing.h"

typedef struct
{
  PlaitQuery query; /* Change it, then restart. */

  /* These are read only. */
  PlaitPortRecords *records;
  PlaitListing *listing; /* The latest. It may be of earlier records, or another query. */
  GError *error;         /* Why there will be no listing of these records and query, or NULL. */
  GCancellable *working;

  GSourceOnceFunc changed; /* Called when there is a new listing, or an error. */
  gpointer user_data;
} PlaitLister;

void plait_lister_clear (PlaitLister *lister);

/* Takes its own reference. Work goes on if @records only has more records. NULL ends it. */
void plait_lister_set_records (PlaitLister *lister, PlaitPortRecords *records);

void plait_lister_restart (PlaitLister *lister);

/* Whether the listing is of this port, though perhaps of fewer records or another query. */
gboolean plait_lister_is_current (const PlaitLister *lister);

/* Whether the listing will not change unless the data or the query does. */
gboolean plait_lister_is_finished (const PlaitLister *lister);
