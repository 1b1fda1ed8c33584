/* The reader and the writer of workbooks. */
#pragma once

#include "engine/formats/book-writer.h"

extern const PlaitFormat plait_xlsx_format;
extern const PlaitWorkbookType plait_xlsx_workbook_type;
extern const PlaitWriterType plait_xlsx_writer_type;
