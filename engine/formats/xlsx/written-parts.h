/* The parts of a written workbook that describe its sheets: the package's index, the list of sheets
 * and the styles. */
#pragma once

#include "engine/formats/book-writer.h"
#include "engine/record/names.h"

#define PLAIT_XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
#define PLAIT_XLSX_NAMESPACE "http://schemas.openxmlformats.org/spreadsheetml/2006/main"

/* It takes the sheet's number, from 1. */
#define PLAIT_XLSX_SHEET_PART "xl/worksheets/sheet%u.xml"

typedef struct
{
  const char *name;
  const char *last_column; /* Where its filter ends; NULL if it has none. */
  guint64 last_row;
} PlaitWrittenSheet;

/* @formats are the number formats of the styles that follow the fixed ones. */
void plait_written_parts_add (const PlaitWrittenSheet *sheets,
                              guint n_sheets,
                              const PlaitNames *formats,
                              PlaitAddPartFunc add,
                              gpointer data);
