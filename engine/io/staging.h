/* A hidden, private folder in which finished files wait to be put in place, so that none has to
 * stay open. It is reference-counted, and goes with its last reference. What a killed run left
 * is removed by the next. */
#pragma once

#include <glib.h>

typedef struct _PlaitStaging PlaitStaging;

/* Makes one beside @path. Returns NULL and sets errno if it cannot. */
PlaitStaging *plait_staging_new (const char *path);
PlaitStaging *plait_staging_ref (PlaitStaging *staging);
void plait_staging_unref (PlaitStaging *staging);

/* Returns an unused path in it that ends in @suffix, for the caller to free. */
char *plait_staging_make_name (PlaitStaging *staging, const char *suffix);
