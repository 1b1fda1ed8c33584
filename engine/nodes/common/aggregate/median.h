/* Finds medians. A list here is of plain numbers, with commas between. Equal numbers keep their
 * order, since they may differ in their decimals. */
#pragma once

#include "engine/store/entry.h"
#include "engine/store/workspace.h"

/* About the memory that each number takes while the median of a list is found. */
#define PLAIT_MEDIAN_BYTES 64

/* Appends the median of a @list of @count numbers, which is not 0, as JSON. */
void plait_median_append (PlaitSpan list, guint64 count, GString *out);

/* The same for lists that do not fit in memory, and come in pieces. */
typedef struct _PlaitMedians PlaitMedians;

/* @workspace must outlive it. */
PlaitMedians *plait_medians_new (const PlaitWorkspace *workspace);
void plait_medians_free (PlaitMedians *medians);

/* The key of @piece names its list, and is not the start of another's. Its value has more of the
 * list, and its number counts those. */
gboolean plait_medians_add (PlaitMedians *medians, const PlaitEntry *piece, GError **error);

/* Gives each list to @func as one piece, cut down to its middle number or two. It takes a while. */
gboolean
plait_medians_finish (PlaitMedians *medians,
                      gboolean (*func) (gpointer data, const PlaitEntry *middle, GError **error),
                      gpointer data,
                      GError **error);
