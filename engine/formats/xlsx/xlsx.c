/* xlsx: one sheet of an Excel workbook. */
#include "engine/formats/xlsx/xlsx.h"

#include "engine/base/limits.h"
#include "engine/formats/tabular/header.h"
#include "engine/formats/xlsx/xlsx-book.h"

static const PlaitSetting read_settings[] = {
  {
      .name = "sheet",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Sheet"),
      .group = N_ ("Table"),
      .help = N_ ("The name of the sheet to read."),
      .default_help = N_ ("The first sheet"),
      .suggest = plait_suggest_tables,
  },
  PLAIT_INCLUDE_SETTINGS (plait_header_settings),
  PLAIT_INCLUDE_SETTINGS (plait_cell_settings),
  { .name = NULL },
};

static const PlaitSignature signature = {
  .starts = { PLAIT_MAGIC ("PK\x03\x04") },
  .message =
      N_ ("This is a workbook or a zip archive. Set ‘format’ to ‘xlsx’, or unpack it first."),
};

static const PlaitBinaryMessages messages = {
  .not_text = N_ ("A workbook is not text."),
  .no_signature =
      N_ ("This is not an xlsx workbook. If it is a table in plain text, set ‘format’ to ‘csv’."),
  .empty = N_ ("The file is empty, so it is no workbook. Export it again."),
};

static void
check (const PlaitConfig *config, PlaitNodeCheck *check)
{
  if (plait_config_is_set (config, "text") && !plait_config_is_set (config, "path"))
    plait_node_check_add (
        check, "format", "%s",
        _ ("A workbook cannot be given as ‘text’. Set ‘path’, or another ‘format’."));
}

static GStrv
list_sheets (PlaitInput *input)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (PlaitXlsxBook) book = NULL;

  if (plait_input_read_up_to (input, PLAIT_MAX_RECORD_BYTES, bytes, NULL))
    book = plait_xlsx_book_open (plait_span_of_string (bytes), NULL);
  return book != NULL ? g_strdupv ((GStrv) book->sheet_names->pdata) : NULL;
}

const PlaitFormat plait_xlsx_format = {
  .name = "xlsx",
  .label = N_ ("Excel workbook"),
  .help = N_ ("One sheet of an xlsx file."),
  .extensions = { ".xlsx" },
  .signature = &signature,
  .binary = &messages,
  .is_table = TRUE,
  .seeks = TRUE,
  .result_format = &plait_xlsx_format,
  .read_settings = read_settings,
  .write_settings = plait_table_write_settings,
  .check = check,
  .reader = &plait_xlsx_reader_type,
  .writer = &plait_xlsx_writer_type,
  .list_tables = list_sheets,
};
