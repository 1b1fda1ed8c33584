/* source: reads records from files, a pipe or its own text.
 *
 *   {"type": "source", "config": {"path": "sales-*.csv", "numbers": ["amount"]}} */
#include "engine/nodes/files/source.h"

#include "engine/base/message.h"
#include "engine/io/input.h"
#include "engine/nodes/files/file-settings.h"
#include "engine/nodes/files/source-suggest.h"

#define WHEN_JSON PLAIT_WHEN ("format", "json")
#define WHEN_CSV PLAIT_WHEN ("format", "csv", "tsv")
#define WHEN_TABLE PLAIT_WHEN ("format", "csv", "tsv", "xlsx")

/* Any name that iconv knows will do; these are offered. */
static const PlaitChoice common_encodings[] = {
  { "UTF-8", N_ ("Unicode (UTF-8)"), NULL, NULL },
  { "UTF-16", N_ ("Unicode (UTF-16)"), NULL, NULL },
  { "windows-1252", N_ ("Western European"), NULL, NULL },
  { "ISO-8859-15", N_ ("Western European (ISO)"), NULL, NULL },
  { "macintosh", N_ ("Western European (Mac)"), NULL, NULL },
  { "windows-1250", N_ ("Central European"), NULL, NULL },
  { "windows-1251", N_ ("Cyrillic"), NULL, NULL },
  { "CP932", N_ ("Japanese (Shift JIS)"), NULL, NULL },
  { "GB18030", N_ ("Chinese, simplified"), NULL, NULL },
  { "Big5", N_ ("Chinese, traditional"), NULL, NULL },
  { "CP949", N_ ("Korean"), NULL, NULL },
  { .name = NULL },
};

static const PlaitChoice decimal_marks[] = {
  { ".", N_ ("Point (1,234.50)"), NULL, NULL },
  { ",", N_ ("Comma (1.234,50)"), NULL, NULL },
  { .name = NULL },
};

static PlaitSpan
derive_format (const PlaitConfig *config)
{
  g_autofree char *path = plait_config_dup_text (config, "path");
  PlaitFormat format = PLAIT_FORMAT_JSON;

  if (path != NULL)
    plait_format_for_path (path, &format);
  return plait_format_get_json (format);
}

static const PlaitSetting settings[] = {
  {
      .name = "path",
      .kind = PLAIT_SETTING_INPUT_FILE,
      .label = N_ ("File"),
      .help = N_ ("A file, a pattern such as sales-*.csv, a named pipe, or - for standard input. "
                  "A .gz file is unpacked."),
  },
  {
      .name = "format",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Format"),
      .help = N_ ("What kind of data it is."),
      .choices = plait_format_choices,
      .derive_default = derive_format,
      .default_help = N_ ("By the file's extension, else JSON"),
  },
  {
      .name = "text",
      .kind = PLAIT_SETTING_LONG_TEXT,
      .flags = PLAIT_SETTING_SECONDARY | PLAIT_SETTING_MAY_BE_EMPTY,
      .label = N_ ("Text"),
      .help = N_ ("The data itself, in place of a file."),
  },
  {
      .name = "encoding",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Encoding"),
      .help = N_ ("The character set that the file was saved in, such as windows-1252 or UTF-16."),
      .when = PLAIT_WHEN ("format", "json", "jsonl", "csv", "tsv"),
      .without = "text",
      .default_json = "\"UTF-8\"",
      .choices = common_encodings,
  },
  {
      .name = "file_field",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("File name field"),
      .help = N_ ("Adds the name of its file to each record, as a last field of this name."),
      .without = "text",
  },
  {
      .name = "schema",
      .kind = PLAIT_SETTING_SCHEMA,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Schema"),
      .help = N_ ("Tells the field pickers what the records hold while there is no data."),
  },

  {
      .name = "records",
      .kind = PLAIT_SETTING_ARRAY_PATH,
      .label = N_ ("Records at"),
      .group = N_ ("Document"),
      .help = N_ ("The path of the array that holds the records."),
      .when = WHEN_JSON,
      .default_help = N_ ("The whole document"),
      .suggest = plait_source_suggest_arrays,
  },
  {
      .name = "key_field",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Key field"),
      .group = N_ ("Document"),
      .help = N_ (
          "For records that are the members of an object: each one's name is put first, under "
          "this field."),
      .when = WHEN_JSON,
  },

  {
      .name = "sheet",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Sheet"),
      .group = N_ ("Table"),
      .help = N_ ("The name of the sheet to read."),
      .when = PLAIT_WHEN ("format", "xlsx"),
      .default_help = N_ ("The first sheet"),
      .suggest = plait_source_suggest_sheets,
  },
  {
      .name = "header",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Has a header"),
      .group = N_ ("Table"),
      .help = N_ ("The first row names the columns. Without a header, each record is an array."),
      .when = WHEN_TABLE,
      .default_json = "true",
  },
  {
      .name = "header_row",
      .kind = PLAIT_SETTING_COUNT,
      .label = N_ ("Header row"),
      .group = N_ ("Table"),
      .help = N_ ("The line that the table starts on. Those above it are skipped."),
      .when = WHEN_TABLE,
      .minimum = 1,
      .default_help = N_ ("Below any title"),
  },
  {
      .name = "separator",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Separator"),
      .group = N_ ("Table"),
      .help = N_ ("The character between cells, or the word tab."),
      .when = WHEN_CSV,
      .default_help = N_ ("As in the header"),
      .choices = plait_separator_choices,
  },
  {
      .name = "numbers",
      .kind = PLAIT_SETTING_PATHS,
      .label = N_ ("Number columns"),
      .group = N_ ("Table"),
      .help = N_ (
          "Columns whose cells become numbers, with their digits kept. A record with other text "
          "there fails."),
      .when = WHEN_TABLE,
  },
  {
      .name = "decimal_mark",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Decimal mark"),
      .group = N_ ("Table"),
      .help = N_ ("What stands before the decimals in those columns."),
      .when = WHEN_TABLE,
      .with = "numbers",
      .choices = decimal_marks,
      .default_json = "\".\"",
  },
  {
      .name = "null_values",
      .kind = PLAIT_SETTING_TEXTS,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Null values"),
      .group = N_ ("Table"),
      .help = N_ ("Cell texts to read as null, such as NA."),
      .when = WHEN_TABLE,
  },
  {
      .name = "protect_formulas",
      .kind = PLAIT_SETTING_FLAG,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Undo formula protection"),
      .group = N_ ("Table"),
      .help =
          N_ ("Takes off the apostrophe that keeps a spreadsheet from running text as a formula."),
      .when = WHEN_CSV,
      .default_json = "true",
  },
  { .name = NULL },
};

void
plait_source_get_options (const PlaitNode *node, const char *path, PlaitReadOptions *options)
{
  g_autoptr (PlaitNode) settled = plait_file_node_for_path (node, path);
  const PlaitConfig *config = &settled->config;
  int decimal_mark = plait_config_get_choice (config, "decimal_mark");

  *options = (PlaitReadOptions){
    .format = (PlaitFormat) plait_config_get_choice (config, "format"),
    .format_was_chosen = plait_config_is_set (&node->config, "format"),
    .encoding = plait_config_dup_text (config, "encoding"),
    .file_field = plait_config_dup_text (config, "file_field"),
    .records = plait_config_dup_path (config, "records"),
    .key_field = plait_config_dup_text (config, "key_field"),
    .separator = plait_file_get_separator (config),
    .header = plait_config_get_flag (config, "header"),
    .header_row = (guint64) plait_config_get_count (config, "header_row", 0),
    .sheet = plait_config_dup_text (config, "sheet"),
    .numbers = plait_config_dup_paths (config, "numbers"),
    .decimal_mark = decimal_marks[MAX (decimal_mark, 0)].name[0],
    .null_values = plait_config_dup_texts (config, "null_values"),
    .protect_formulas = plait_config_get_flag (config, "protect_formulas"),
  };
}

static gboolean
reads_cells (const PlaitNode *node, const char *path)
{
  g_autoptr (PlaitNode) settled = plait_file_node_for_path (node, path);

  return plait_config_find (&settled->config, "header") != NULL;
}

static void
check (const PlaitNode *node, PlaitNodeCheck *check)
{
  const PlaitConfig *config = &node->config;
  gboolean has_path = plait_config_is_set (config, "path");
  gboolean has_text = plait_config_is_set (config, "text");
  g_autofree char *encoding = plait_config_dup_text (config, "encoding");

  if (!has_path && !has_text)
    plait_node_check_add (
        check, "path", "%s",
        _ ("It has nothing to read. Set ‘path’ to a file, or give the data as ‘text’."));
  else if (has_path && has_text)
    plait_node_check_add (check, "text", "%s",
                          _ ("It has both a ‘path’ and a ‘text’. Remove one of them."));
  else if (has_text && plait_config_get_choice (config, "format") == PLAIT_FORMAT_XLSX)
    plait_node_check_add (
        check, "format", "%s",
        _ ("A workbook cannot be given as ‘text’. Set ‘path’, or another ‘format’."));

  if (!plait_encoding_is_utf8 (encoding) && !plait_encoding_is_known (encoding))
    {
      g_autofree char *shown = plait_message_excerpt (plait_span_of_text (encoding));

      plait_node_check_add (
          check, "encoding",
          _ ("There is no encoding “%s”. Set ‘encoding’ to a name such as “windows-1252” or "
             "“UTF-16”."),
          shown);
    }

  plait_file_check_separator (node, check);
}

static void
list_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  plait_ports_add_success (ports);
}

static char *
summarise (const PlaitConfig *config)
{
  if (plait_config_is_set (config, "text"))
    return g_strdup (_ ("Data in the pipeline"));
  return plait_file_summarise (config, _ ("Standard input"));
}

const PlaitNodeType plait_source_type = {
  .name = "source",
  .label = N_ ("Source"),
  .help = N_ ("Read JSON, CSV or Excel"),
  .description = N_ (
      "Reads records from a file, from all the files that match a pattern, from a pipe, or "
      "from text in the pipeline itself. Values come out exactly as they are written: a "
      "CSV cell stays text unless its column is listed as numbers. A line that cannot be "
      "read is a failed record."),
  .icon = "plait-source-symbolic",
  .category = PLAIT_CATEGORY_READ_WRITE,
  .settings = settings,
  .list_ports = list_ports,
  .summarise = summarise,
  .check = check,
  .reads_cells = reads_cells,
  .behaviour = &plait_source_behaviour,
};
