/* Finishes a workbook on a thread of its own. The library takes many seconds to pack a large one
 * and cannot be interrupted, so a run that has to stop leaves that thread behind. */
#pragma once

#include "engine/formats/xlsx-writer.h"

typedef struct _PlaitXlsxPacking PlaitXlsxPacking;

/* Takes @writer, whose table need no longer outlive it. */
PlaitXlsxPacking *plait_xlsx_packing_start (PlaitXlsxWriter *writer);

/* Never waits. If the thread is still at work, it cleans up after itself. */
void plait_xlsx_packing_free (PlaitXlsxPacking *packing);

gboolean plait_xlsx_packing_is_done (PlaitXlsxPacking *packing);

/* Once it is done, and only once: what plait_xlsx_writer_finish() gave. */
GBytes *plait_xlsx_packing_take (PlaitXlsxPacking *packing, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitXlsxPacking, plait_xlsx_packing_free)
