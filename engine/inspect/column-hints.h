/* What the first rows of a listing suggest for an action on one of its columns. Both read the data,
 * so call them off the UI thread. */
#pragma once

#include "engine/inspect/listing.h"

#define PLAIT_MAX_PROPOSED_PIECES 10

typedef struct
{
  const char *separator; /* Static, as is its name, which is marked with N_(). */
  const char *label;
  guint n_pieces; /* The most that it cuts a cell into, from 2 up to the limit. */
} PlaitSplitHint;

/* Returns the PlaitSplitHints of the common separators that the column's text holds, the likeliest
 * first. The caller frees them. */
GArray *plait_listing_hint_splits (const PlaitListing *listing,
                                   guint column,
                                   GCancellable *cancellable,
                                   GError **error);

typedef struct
{
  guint column;
  guint score; /* 0 if nothing speaks for it. */
} PlaitPartnerHint;

/* Finds the column of @other that has most of @column's values, or else its name. */
gboolean plait_listing_hint_partner (const PlaitListing *listing,
                                     guint column,
                                     const PlaitListing *other,
                                     PlaitPartnerHint *partner,
                                     GCancellable *cancellable,
                                     GError **error);
