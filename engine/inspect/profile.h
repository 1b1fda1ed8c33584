/* What one column holds, over all of a listing's rows. Call it off the UI thread. */
#pragma once

#include "engine/inspect/listing.h"
#include "engine/inspect/number-profile.h"
#include "engine/record/json.h"

#define PLAIT_N_KINDS (PLAIT_KIND_OBJECT + 1)
#define PLAIT_PROFILE_MAX_COMMON 5

typedef struct
{
  char *text;
  guint64 count;
} PlaitCommonValue;

/* Values are spelled as in a cell, and differ if their JSON does. */
typedef struct
{
  guint64 rows;
  guint64 kinds[PLAIT_N_KINDS]; /* How many are of each kind. With @empty, they add up to @rows. */
  guint64 empty;                /* Texts without a character. */

  /* The rest leave out what is absent, null or empty. */
  guint64 distinct;
  char *least; /* NULL if there are no values. */
  char *greatest;
  guint n_common; /* Those that occur more than once: most often first, then first seen first. */
  PlaitCommonValue common[PLAIT_PROFILE_MAX_COMMON];

  /* These are for a column that is read as numbers or dates, and for one of numbers. */
  guint64 unreadable;
  PlaitNumberProfile numbers;
} PlaitProfile;

PlaitProfile *plait_profile_new (const PlaitListing *listing,
                                 guint number,
                                 GCancellable *cancellable,
                                 GError **error);
void plait_profile_free (PlaitProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitProfile, plait_profile_free)
