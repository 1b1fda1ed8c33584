/* sink: writes its records to a file or a pipe. tap: does the same, and passes them on.
 *
 *   {"type": "sink", "inputs": {"in": "join"}, "config": {"path": "joined.csv"}} */
#include "engine/nodes/files/sink.h"

#include "engine/nodes/files/file-settings.h"

#define WHEN_JSON PLAIT_WHEN ("format", "json")
#define WHEN_CSV PLAIT_WHEN ("format", "csv", "tsv")

static PlaitSpan
derive_format (const PlaitConfig *config)
{
  g_autofree char *path = plait_config_dup_text (config, "path");
  PlaitFormat format = PLAIT_FORMAT_JSON;

  if (g_strcmp0 (path, "-") == 0)
    format = PLAIT_FORMAT_JSONL;
  else if (path != NULL)
    plait_format_for_path (path, &format);
  return plait_format_get_json (format);
}

static const PlaitSetting settings[] = {
  {
      .name = "path",
      .kind = PLAIT_SETTING_OUTPUT_FILE,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("File"),
      .help =
          N_ ("A file, a named pipe, or - for standard output. A name that ends in .gz is packed."),
  },
  {
      .name = "format",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Format"),
      .help = N_ ("What kind of data to write."),
      .choices = plait_format_choices,
      .derive_default = derive_format,
      .default_help = N_ ("By the file's extension; JSON Lines for standard output"),
  },

  {
      .name = "pretty",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Indent"),
      .group = N_ ("Document"),
      .help = N_ ("Lays the JSON out for people to read."),
      .when = WHEN_JSON,
      .default_json = "true",
  },
  {
      .name = "array",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("One array"),
      .group = N_ ("Document"),
      .help = N_ ("Puts the records in an array. Turn it off to write a single document."),
      .when = WHEN_JSON,
      .default_json = "true",
  },

  {
      .name = "header",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Write a header"),
      .group = N_ ("Table"),
      .help = N_ ("Names the columns in the first row."),
      .when = PLAIT_WHEN ("format", "csv", "tsv", "xlsx"),
      .default_json = "true",
  },
  {
      .name = "separator",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Separator"),
      .group = N_ ("Table"),
      .help = N_ ("The character between cells, or the word tab."),
      .when = WHEN_CSV,
      .default_help = N_ ("A comma, or in TSV a tab"),
      .choices = plait_separator_choices,
  },
  {
      .name = "bom",
      .kind = PLAIT_SETTING_FLAG,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Byte order mark"),
      .group = N_ ("Table"),
      .help = N_ ("Marks the file as UTF-8, which Excel needs to show accents."),
      .when = WHEN_CSV,
      .default_json = "false",
  },
  {
      .name = "protect_formulas",
      .kind = PLAIT_SETTING_FLAG,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Protect against formulas"),
      .group = N_ ("Table"),
      .help = N_ ("Puts an apostrophe before text that a spreadsheet would run as a formula."),
      .when = WHEN_CSV,
      .default_json = "true",
  },
  { .name = NULL },
};

static void
check (const PlaitNode *node, PlaitNodeCheck *check)
{
  g_autofree char *path = plait_config_dup_text (&node->config, "path");
  PlaitFormat format;

  /* JSON under a name such as report.xls would only mislead. */
  if (path != NULL && strstr (path, "${") == NULL &&
      !plait_config_is_set (&node->config, "format") && !plait_format_for_path (path, &format))
    plait_node_check_add (
        check, "format", "%s",
        _ ("The file’s extension names no format. End it in .json, .jsonl, .csv, .tsv or .xlsx, "
           "or set ‘format’."));

  plait_file_check_separator (node, check);
}

static void
list_sink_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  plait_ports_add_in (ports);
}

static char *
summarise (const PlaitConfig *config)
{
  return plait_file_summarise (config, _ ("Standard output"));
}

const PlaitNodeType plait_sink_type = {
  .name = "sink",
  .label = N_ ("Sink"),
  .help = N_ ("Write JSON, CSV or Excel"),
  .description = N_ (
      "Writes its records to a file or a pipe. A file is replaced only once the whole run "
      "has succeeded. A table gets the columns of all its records, with nested objects "
      "as columns named outer.inner."),
  .icon = "plait-sink-symbolic",
  .category = PLAIT_CATEGORY_READ_WRITE,
  .settings = settings,
  .keeps_records = TRUE,
  .list_ports = list_sink_ports,
  .summarise = summarise,
  .check = check,
  .behaviour = &plait_sink_behaviour,
};

const PlaitNodeType plait_tap_type = {
  .name = "tap",
  .label = N_ ("Tap"),
  .help = N_ ("Write a copy, and pass it on"),
  .description = N_ (
      "Writes its records as a sink does, and passes each one on unchanged. With “When a record "
      "fails” (on_error) set to “Warn and go on” (log), a tap that cannot write gives a warning, "
      "and the records still go on."),
  .icon = "plait-tap-symbolic",
  .category = PLAIT_CATEGORY_READ_WRITE,
  .settings = settings,
  .keeps_records = TRUE,
  .summarise = summarise,
  .check = check,
  .behaviour = &plait_sink_behaviour,
};
