/* A private temporary file that grows within a budget. It is made when it is first needed, and has
 * no name, so nothing of it is left behind however the process ends. Reference-counted, and safe to
 * use from any thread. */
#pragma once

#include "engine/base/span.h"
#include "engine/store/budget.h"

typedef struct _PlaitSpillFile PlaitSpillFile;

PlaitSpillFile *plait_spill_file_new (PlaitBudget *budget);
PlaitSpillFile *plait_spill_file_ref (PlaitSpillFile *file);
void plait_spill_file_unref (PlaitSpillFile *file);

/* Sets @offset to the start of @size bytes of room, to be written later. */
gboolean
plait_spill_file_reserve (PlaitSpillFile *file, guint64 size, guint64 *offset, GError **error);
gboolean
plait_spill_file_write (PlaitSpillFile *file, guint64 offset, PlaitSpan bytes, GError **error);

/* Both at once. */
gboolean
plait_spill_file_append (PlaitSpillFile *file, PlaitSpan bytes, guint64 *offset, GError **error);

gboolean plait_spill_file_read (PlaitSpillFile *file,
                                guint64 offset,
                                char *into,
                                gsize size,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitSpillFile, plait_spill_file_unref)
