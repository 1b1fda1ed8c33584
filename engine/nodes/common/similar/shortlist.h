/* Guesses which texts of an index are like a given one, from the rarest grams that they share with
 * it. Private to this folder. Each thread needs its own. */
#pragma once

#include "engine/nodes/common/similar/text-index.h"

typedef struct _PlaitShortlist PlaitShortlist;

/* @index must outlive it. */
PlaitShortlist *plait_shortlist_new (const PlaitTextIndex *index);
void plait_shortlist_free (PlaitShortlist *shortlist);

void
plait_shortlist_draw_up (PlaitShortlist *shortlist, PlaitValuePartition partition, PlaitSpan text);

/* Takes up to @most of the likeliest off the list, into @ranks, and returns how many. */
guint plait_shortlist_take (PlaitShortlist *shortlist, guint32 *ranks, guint most);
