/* Sorts any number of values by their keys' bytes, ties in the order that they were added. No key
 * may be the start of another. What fits in the budget is a sort run. If there are several, each
 * is sorted to a tape, and the tapes are merged.
 *
 * Add the values, finish, and then get them. Until it is finished, one thread at a time may use
 * it. */
#pragma once

#include "engine/base/span-list.h"
#include "engine/record/batch.h"
#include "engine/store/entry.h"
#include "engine/store/workspace.h"

typedef struct _PlaitSorter PlaitSorter;

/* @workspace must outlive it. Without @gives_keys, it may give entries with an empty key, which
 * is quicker. */
PlaitSorter *plait_sorter_new (const PlaitWorkspace *workspace, gboolean gives_keys);
void plait_sorter_free (PlaitSorter *sorter);

/* Copies @key and @value, and spills if memory is full. */
gboolean plait_sorter_add (PlaitSorter *sorter, PlaitSpan key, PlaitSpan value, GError **error);

/* Adds each record of @batch, which it keeps or copies, with a copy of its key. It never blocks:
 * it returns FALSE once memory is full, and the caller should then spill it. */
gboolean plait_sorter_add_batch (PlaitSorter *sorter, PlaitBatch *batch, const PlaitSpanList *keys);

/* Lets threads share the work of finishing. Divide it once all are added; any threads may then help
 * at once, each for as long as there is work. Both take a while, and neither is needed. */
void plait_sorter_divide (PlaitSorter *sorter);
void plait_sorter_help (PlaitSorter *sorter);

/* Both sort the present run, which takes a while. */
gboolean plait_sorter_spill (PlaitSorter *sorter, GError **error);
gboolean plait_sorter_finish (PlaitSorter *sorter, GError **error);

gboolean plait_sorter_has_spilled (const PlaitSorter *sorter);

/* Sets @entry to the one at @place in the order. Its number counts the values added before it.
 * Returns FALSE past the end, and also on a fault or a cancel, which the check then gives.
 *
 * If it has spilled, ask for each place in turn from 0, and @entry is valid until the next.
 * Otherwise any thread may ask for any place, and @entry lasts as long as @sorter. */
gboolean plait_sorter_get (PlaitSorter *sorter, guint64 place, PlaitEntry *entry);
gboolean plait_sorter_check (PlaitSorter *sorter, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSorter, plait_sorter_free)
