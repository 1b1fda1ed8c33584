/* A private temporary file that grows within a budget. It has no name, so nothing of it is left
 * behind however the process ends. */
#pragma once

#include "engine/base/span.h"
#include "engine/run/budget.h"

typedef struct _PlaitSpillFile PlaitSpillFile;

PlaitSpillFile *plait_spill_file_new (PlaitBudget *budget, GError **error);
void plait_spill_file_free (PlaitSpillFile *file);

/* Sets @offset to where the bytes start. */
gboolean
plait_spill_file_append (PlaitSpillFile *file, PlaitSpan bytes, guint64 *offset, GError **error);

/* Returns bytes that were appended, for the caller to free. Any thread may read at any time. */
char *
plait_spill_file_read (const PlaitSpillFile *file, guint64 offset, gsize size, GError **error);
