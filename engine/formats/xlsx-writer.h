/* Writes a table as a workbook of one sheet, in constant memory, through temporary files.
 * One thread at a time may use a writer. */
#pragma once

#include "engine/formats/table.h"
#include "engine/record/batch.h"

typedef struct _PlaitXlsxWriter PlaitXlsxWriter;

/* @table is settled, and must outlive the writer. */
PlaitXlsxWriter *plait_xlsx_writer_new (const PlaitTable *table, gboolean header, GError **error);
void plait_xlsx_writer_free (PlaitXlsxWriter *writer);

/* For tests: it is packed as zip64 if its rows' XML takes more than this, in place of 4 GiB. */
void plait_xlsx_writer_set_zip64_threshold (PlaitXlsxWriter *writer, guint64 row_bytes);

gboolean plait_xlsx_writer_add (PlaitXlsxWriter *writer, const PlaitBatch *batch, GError **error);

/* The most that its temporary files will take if it is finished now. */
guint64 plait_xlsx_writer_get_temp_size (const PlaitXlsxWriter *writer);

/* Packs the workbook, which takes a while, and returns it for the caller to unref. */
GBytes *plait_xlsx_writer_finish (PlaitXlsxWriter *writer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitXlsxWriter, plait_xlsx_writer_free)
