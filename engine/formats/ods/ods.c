/* ods: the sheets of an OpenDocument spreadsheet. It is only read. */
#include "engine/formats/ods/ods-book.h"
#include "engine/formats/workbook/workbook-format.h"

static const PlaitBinaryMessages messages = {
  .not_text = N_ ("A workbook is not text."),
  .no_signature =
      N_ ("This is not an ods workbook. If it is a table in plain text, set ‘format’ to ‘csv’."),
  .empty = N_ ("The file is empty, so it is no workbook. Export it again."),
};

const PlaitFormat plait_ods_format = {
  .name = "ods",
  .label = N_ ("OpenDocument spreadsheet"),
  .help = N_ ("Sheets of an ods file, as LibreOffice saves it."),
  .extensions = { ".ods" },
  .read_only = { ".ods",
                 N_ ("An ods file can be read, but not written. End its name in .xlsx, which LibreOffice opens too.") },
  .signature = &plait_workbook_signature,
  .binary = &messages,
  .is_table = TRUE,
  .seeks = TRUE,
  .read_settings = plait_workbook_read_settings,
  .check = plait_workbook_check,
  .reader = &plait_workbook_reader_type,
  .workbook = &plait_ods_workbook_type,
  .list_tables = plait_workbook_list_sheets,
};
