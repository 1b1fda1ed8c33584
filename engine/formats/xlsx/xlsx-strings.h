/* The strings that a workbook's cells share. */
#pragma once

#include "engine/formats/workbook/xml-part.h"

typedef struct _PlaitXlsxStrings PlaitXlsxStrings;

/* There are none if @path is NULL, or no part is there. @archive must outlive them. */
PlaitXlsxStrings *
plait_xlsx_strings_new (PlaitArchive *archive, const char *path, gboolean takes_shortcuts);
void plait_xlsx_strings_free (PlaitXlsxStrings *strings);

/* Reads a few more, until PLAIT_READ_END. Once it has ended or failed, it does so again. */
PlaitRead plait_xlsx_strings_load (PlaitXlsxStrings *strings, GError **error);

/* Absent if there is no such string. Any thread may call it once they are loaded. */
PlaitSpan plait_xlsx_strings_get (const PlaitXlsxStrings *strings, guint64 index);
