/* csv: a table in plain text, with any separator. tsv: the same, but a tab is expected. */
#include "engine/formats/csv/csv.h"

static const PlaitChoice separators[] = {
  { .name = ",", .label = N_ ("Comma") },
  { .name = ";", .label = N_ ("Semicolon") },
  { .name = "tab", .label = N_ ("Tab") },
  { .name = "|", .label = N_ ("Vertical bar") },
  { .name = NULL },
};

/* In the order of PlaitCsvEscape. */
static const PlaitChoice escapes[] = {
  { .name = "quote", .label = N_ ("Doubled (\"\")") },
  { .name = "backslash", .label = N_ ("After a backslash (\\\")") },
  { .name = NULL },
};

static const PlaitSetting read_settings[] = {
  PLAIT_INCLUDE_SETTINGS (plait_encoding_settings),
  PLAIT_INCLUDE_SETTINGS (plait_header_settings),
  {
      .name = "separator",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Separator"),
      .group = N_ ("Table"),
      .help = N_ ("The character between cells, or the word tab."),
      .default_help = N_ ("As in the header"),
      .choices = separators,
  },
  {
      .name = "escape",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Quotes in cells"),
      .group = N_ ("Cells"),
      .help = N_ ("How a quote is written inside a quoted cell."),
      .default_help = N_ ("Doubled, but ask if in doubt"),
      .choices = escapes,
  },
  PLAIT_INCLUDE_SETTINGS (plait_cell_settings),
  {
      .name = "protect_formulas",
      .kind = PLAIT_SETTING_FLAG,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Undo formula protection"),
      .group = N_ ("Cells"),
      .help =
          N_ ("Takes off the apostrophe that keeps a spreadsheet from running text as a formula."),
      .default_json = "true",
  },
  { .name = NULL },
};

static const PlaitChoice decimal_marks[] = {
  [PLAIT_CSV_DECIMAL_POINT] = { .name = ".", .label = N_ ("Point (1234.50)") },
  [PLAIT_CSV_DECIMAL_COMMA] = { .name = ",", .label = N_ ("Comma (1234,50)") },
  { .name = NULL },
};

static const PlaitChoice line_endings[] = {
  [PLAIT_CSV_LF] = { .name = "lf", .label = N_ ("Unix (LF)") },
  [PLAIT_CSV_CRLF] = { .name = "crlf", .label = N_ ("Windows (CRLF)") },
  { .name = NULL },
};

static const PlaitSetting write_settings[] = {
  PLAIT_INCLUDE_SETTINGS (plait_table_write_settings),
  {
      .name = "separator",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Separator"),
      .group = N_ ("Table"),
      .help = N_ ("The character between cells, or the word tab."),
      .default_help = N_ ("A comma, or in TSV a tab"),
      .choices = separators,
  },
  {
      .name = "decimal_mark",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Decimal mark"),
      .group = N_ ("Table"),
      .help = N_ ("What stands before the decimals of a number. Text is written as it is."),
      .choices = decimal_marks,
      .default_json = "\".\"",
  },
  {
      .name = "line_ending",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Line ending"),
      .group = N_ ("Table"),
      .help = N_ ("What ends each row. A line break inside a cell is written as it is."),
      .choices = line_endings,
      .default_json = "\"lf\"",
  },
  {
      .name = "bom",
      .kind = PLAIT_SETTING_FLAG,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Byte order mark"),
      .group = N_ ("Table"),
      .help = N_ ("Marks the file as UTF-8, which Excel needs to show accents."),
      .default_json = "false",
  },
  {
      .name = "protect_formulas",
      .kind = PLAIT_SETTING_FLAG,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Protect against formulas"),
      .group = N_ ("Table"),
      .help = N_ ("Puts an apostrophe before text that a spreadsheet would run as a formula."),
      .default_json = "true",
  },
  { .name = NULL },
};

/* Excel goes by the computer's regional settings, and takes a file for UTF-8 only by its mark. */
static const PlaitPresets for_excel = {
  .label = N_ ("For Excel"),
  .help = N_ (
      "Sets the decimal mark, the separator and the byte order mark, so that the file opens with a double click. Choose as the reader’s country writes numbers."),
  .list =
      (const PlaitPreset[]){
          { N_ ("Off"), "{\"decimal_mark\":null,\"separator\":null,\"bom\":null}" },
          { N_ ("Decimal point (12.50)"),
            "{\"decimal_mark\":\".\",\"separator\":\",\",\"bom\":true}" },
          { N_ ("Decimal comma (12,50)"),
            "{\"decimal_mark\":\",\",\"separator\":\";\",\"bom\":true}" },
          { .label = NULL },
      },
};

char
plait_csv_get_separator (const PlaitConfig *config)
{
  g_autofree char *text = plait_config_dup_text (config, "separator");

  if (text != NULL && (g_ascii_strcasecmp (text, "tab") == 0 || g_str_equal (text, "\\t")))
    return '\t';
  if (text == NULL || strlen (text) != 1 || strchr ("\"\r\n", text[0]) != NULL)
    return '\0';
  return text[0];
}

static void
check (const PlaitConfig *config, PlaitNodeCheck *check)
{
  plait_table_settings_check (config, check);
  if (plait_config_is_set (config, "separator") && plait_csv_get_separator (config) == '\0')
    plait_node_check_add (
        check, "separator", "%s",
        _ ("‘separator’ must be one ASCII character other than a quote or a line break, such as "
           "“;”, or the word “tab”."));
}

const PlaitFormat plait_csv_format = {
  .name = "csv",
  .label = N_ ("CSV"),
  .help = N_ ("A table with commas, semicolons or bars between its cells."),
  .extensions = { ".csv", ".txt" },
  .is_table = TRUE,
  .read_settings = read_settings,
  .write_settings = write_settings,
  .write_presets = &for_excel,
  .check = check,
  .reader = &plait_csv_reader_type,
  .writer = &plait_csv_writer_type,
};

const PlaitFormat plait_tsv_format = {
  .name = "tsv",
  .label = N_ ("TSV"),
  .help = N_ ("A table with tabs between its cells."),
  .extensions = { ".tsv" },
  .is_table = TRUE,
  .read_settings = read_settings,
  .write_settings = write_settings,
  .check = check,
  .reader = &plait_csv_reader_type,
  .writer = &plait_csv_writer_type,
};
