/* Gathers similar texts into clusters.
 *
 * Each text is linked to those most like it, and the links are tried from the strongest down. One
 * joins two clusters only if their texts are similar enough on average, so clusters do not chain.
 */
#pragma once

#include "engine/nodes/common/decisions.h"
#include "engine/run/stage.h"
#include "engine/store/value-index.h"

typedef struct _PlaitLinkage PlaitLinkage;

/* Call from start. It reads its settings from @stage. All three must outlive it. */
PlaitLinkage *
plait_linkage_new (PlaitStage *stage, PlaitPager *pager, const PlaitPagedLists *records);
void plait_linkage_free (PlaitLinkage *linkage);

/* On any thread: returns an entry for each record, for the caller to free, from its key in @keys.
 * That of a record which is the duplicate of none is absent. */
PlaitSpanList *plait_linkage_make_keys (const PlaitLinkage *linkage,
                                        const PlaitBatch *batch,
                                        const PlaitSpanList *keys);

/* Looks at the records, to catch a field that none has. */
void plait_linkage_check (PlaitLinkage *linkage, const PlaitBatch *batch);

/* Adds the record @number, which has such an entry, to @texts. */
gboolean plait_linkage_add (PlaitLinkage *linkage,
                            PlaitValueIndex *texts,
                            PlaitSpan entry,
                            guint32 number,
                            GError **error);

/* A step, for once @texts are finished. They must outlive it. */
PlaitStep plait_linkage_step (PlaitLinkage *linkage, const PlaitValueIndex *texts, GError **error);

/* Afterwards, on one thread: the rank of the text that stands for the cluster of @rank. */
guint32 plait_linkage_find (PlaitLinkage *linkage, guint32 rank);
