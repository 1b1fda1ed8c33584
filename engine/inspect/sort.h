/* Puts rows in the order of one column, as a Sort node would. */
#pragma once

#include "engine/inspect/column-list.h"

/* @rows must be in their own order, which those with equal values keep. The caller unrefs the
 * result, which is NULL after an error. */
PlaitRows *plait_sort_rows (PlaitRows *rows,
                            PlaitColumnList *columns,
                            guint column,
                            gboolean descending,
                            GCancellable *cancellable,
                            GError **error);
