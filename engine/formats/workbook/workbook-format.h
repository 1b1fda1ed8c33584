/* What the descriptor of every format of workbooks is made of, besides its own .workbook. */
#pragma once

#include "engine/formats/reader-type.h"
#include "engine/formats/workbook/workbook.h"

extern const PlaitSignature plait_workbook_signature;
extern const PlaitSetting plait_workbook_read_settings[];
extern const PlaitReaderType plait_workbook_reader_type;

void plait_workbook_check (const PlaitConfig *config, PlaitNodeCheck *check);
GStrv plait_workbook_list_sheets (PlaitInput *input);

/* Opens @bytes as whichever kind of workbook they are, since a file's name may be wrong. The error
 * is that of @expected, which may be NULL. */
PlaitWorkbook *
plait_workbook_open (PlaitSpan bytes, const PlaitWorkbookType *expected, GError **error);
void plait_workbook_free (PlaitWorkbook *book);

/* Call it after opening, until PLAIT_READ_END. Each call does a little work. */
PlaitRead plait_workbook_load (PlaitWorkbook *book, GError **error);

/* The names of the tables and ranges in the workbook, for the caller to free, or NULL. */
GStrv plait_workbook_list_areas (PlaitInput *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitWorkbook, plait_workbook_free)
