/* The reader and the writer of workbooks. */
#pragma once

#include "engine/formats/writer.h"

extern const PlaitReaderType plait_xlsx_reader_type;
extern const PlaitWriterType plait_xlsx_writer_type;

/* For tests: it is packed as zip64 if its rows' XML takes more than this, in place of 4 GiB. */
void plait_xlsx_writer_set_zip64_threshold (PlaitWriter *writer, guint64 row_bytes);
