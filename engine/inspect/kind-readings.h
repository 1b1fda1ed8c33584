/* Finds how some columns must be read to give them another kind. Call it off the UI thread. */
#pragma once

#include "engine/inspect/listing.h"

#define PLAIT_MAX_UNREADABLE_TEXTS 10

typedef struct
{
  char *date_format; /* Or NULL. */
  char decimal_mark; /* Or 0. */

  /* Where there are several readings: a cell that tells them apart, and what this one makes of it,
   * as cells spell them. Otherwise NULL. */
  char *example;
  char *result;

  guint64 n_unreadable;
  GPtrArray *unreadable; /* Their different plain texts. Past the limit, it has just one more. */
} PlaitKindReading;

/* Returns an array that owns the readings which leave the fewest cells unread, over all of
 * @listing's rows. It has several only if they give different values. @columns are guints. */
GPtrArray *plait_kind_readings_find (const PlaitListing *listing,
                                     const GArray *columns,
                                     PlaitColumnKind kind,
                                     GCancellable *cancellable,
                                     GError **error);
