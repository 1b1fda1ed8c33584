/* As many records as a sort holds in memory at once, with the keys that order them. */
#pragma once

#include "engine/nodes/common/span-list.h"
#include "engine/run/cite.h"
#include "engine/store/tape-set.h"

typedef struct _PlaitLot PlaitLot;

/* Its first record is number @first of the input. @workspace must outlive it. */
PlaitLot *plait_lot_new (const PlaitWorkspace *workspace, guint64 first);
void plait_lot_free (PlaitLot *lot);

/* Keeps @batch or a copy, and takes over @keys. Returns whether there is memory for more. */
gboolean plait_lot_add (PlaitLot *lot, PlaitBatch *batch, PlaitSpanList *keys);

gsize plait_lot_get_n_records (const PlaitLot *lot);
gsize plait_lot_get_n_bytes (const PlaitLot *lot);

/* It is sorted once, in one of these two ways, on any thread. */
gboolean plait_lot_sort (PlaitLot *lot, GError **error);
gboolean plait_lot_sort_into (PlaitLot *lot, PlaitTapeSet *tapes, GError **error);

/* Cites and sends the sorted records from place @first up to @end. Any thread may. */
void plait_lot_send (const PlaitLot *lot, gsize first, gsize end, PlaitOutput *output);
