/* A list of records that is held in memory while the budget allows, and past that in a private
 * temporary file. It serves overflowing queues, nodes that must see all of an input, and previews.
 * Reference-counted; any thread may read it while another appends. */
#pragma once

#include "engine/record/batch.h"
#include "engine/store/budget.h"

typedef struct _PlaitSpool PlaitSpool;

PlaitSpool *plait_spool_new (PlaitBudget *budget);

/* A spool for cached records, which move to disk when another holder needs the memory. It can be
 * read, but plait_spool_take() may not be called on it. */
PlaitSpool *plait_spool_new_cache (PlaitBudget *budget);

PlaitSpool *plait_spool_ref (PlaitSpool *spool);
void plait_spool_unref (PlaitSpool *spool);

gboolean plait_spool_append (PlaitSpool *spool, PlaitBatch *batch, GError **error);

/* How many records, and how many bytes of them, were ever appended. */
guint64 plait_spool_get_n_records (PlaitSpool *spool);
guint64 plait_spool_get_n_bytes (PlaitSpool *spool);

/* Returns a new reference to some records, the first of which is number @index, counted from 0.
 * That record must exist, and not have been taken. */
PlaitBatch *plait_spool_read (PlaitSpool *spool, guint64 index, GError **error);

/* For a single reader that needs each record once: returns the oldest batch and lets go of it.
 * The spool must not be drained. */
PlaitBatch *plait_spool_take (PlaitSpool *spool, GError **error);
gboolean plait_spool_is_drained (PlaitSpool *spool);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSpool, plait_spool_unref)
