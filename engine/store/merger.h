/* Reads several tapes as one. Each is in order of key, by bytes, and then of number, and so is what
 * comes out. Either every entry has a key or none has. */
#pragma once

#include "engine/store/tape.h"

typedef struct _PlaitMerger PlaitMerger;

/* The finished @tapes must outlive it. */
PlaitMerger *plait_merger_new (PlaitTape *const *tapes, guint n_tapes);
void plait_merger_free (PlaitMerger *merger);

/* The least entry, valid until the merger advances. NULL at the end, and also on a fault or a
 * cancel, which the check then gives. */
const PlaitEntry *plait_merger_peek (const PlaitMerger *merger);
void plait_merger_advance (PlaitMerger *merger);
gboolean plait_merger_check (PlaitMerger *merger, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitMerger, plait_merger_free)
