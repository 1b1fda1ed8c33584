/* A table that a workbook declares says where its header and its totals are. */
#pragma once

#include "engine/formats/tabular/table-messages.h"
#include "engine/formats/workbook/sheet-choice.h"

/* Narrows @choice to the records and header of the table that it names or that its sheet declares,
 * and sets what that settles in @settings and @skipped. It changes nothing if there is no such
 * table, or the settings say where the table is. It fails if the sheet declares several. */
gboolean plait_declared_table_apply (const PlaitReader *reader,
                                     const PlaitWorkbook *book,
                                     PlaitSheetChoice *choice,
                                     PlaitTableSettings *settings,
                                     PlaitSkippedRows *skipped,
                                     GError **error);
