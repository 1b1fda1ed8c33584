/* xlsx: the sheets of an Excel workbook. */
#include "engine/formats/xlsx/xlsx.h"

#include "engine/formats/workbook/workbook-format.h"

static const PlaitBinaryMessages messages = {
  .not_text = N_ ("A workbook is not text."),
  .no_signature =
      N_ ("This is not an xlsx workbook. If it is a table in plain text, set ‘format’ to ‘csv’."),
  .empty = N_ ("The file is empty, so it is no workbook. Export it again."),
};

const PlaitFormat plait_xlsx_format = {
  .name = "xlsx",
  .label = N_ ("Excel workbook"),
  .help = N_ ("Sheets of an xlsx file."),
  .extensions = { ".xlsx", ".xlsm" },
  .read_only = { ".xlsm",
                 N_ ("An xlsm file can be read, but not written, since its macros would be lost. End its name in .xlsx.") },
  .signature = &plait_workbook_signature,
  .binary = &messages,
  .is_table = TRUE,
  .seeks = TRUE,
  .result_format = &plait_xlsx_format,
  .read_settings = plait_workbook_read_settings,
  .write_settings = plait_book_write_settings,
  .check = plait_workbook_check,
  .reader = &plait_workbook_reader_type,
  .writer = &plait_xlsx_writer_type,
  .workbook = &plait_xlsx_workbook_type,
  .list_tables = plait_workbook_list_sheets,
};
