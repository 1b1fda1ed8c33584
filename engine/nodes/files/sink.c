/* sink: writes its records to a file or a pipe. tap: does the same, and passes them on.
 *
 *   {"type": "sink", "inputs": {"in": "join"}, "config": {"path": "joined.csv"}} */
#include "engine/nodes/files/sink.h"

#include "engine/nodes/files/file-settings.h"
#include "engine/nodes/files/sink-names.h"
#include "engine/pipeline/resource.h"

/* The format at @index among those that have a writer, or NULL past the last. */
static const PlaitFormat *
get_written_format (guint index)
{
  for (const PlaitFormat *const *format = plait_formats (); *format != NULL; format++)
    if ((*format)->writer != NULL && index-- == 0)
      return *format;

  return NULL;
}

static gboolean
get_format (guint index, PlaitVariant *variant)
{
  const PlaitFormat *format = get_written_format (index);

  if (format != NULL)
    *variant = (PlaitVariant){ { format->name, format->label, format->help, NULL },
                               format->write_settings };
  return format != NULL;
}

/* NULL unless @path stands for a format that can be written. */
static const PlaitFormat *
find_format (const char *path)
{
  const PlaitFormat *format = g_str_equal (path, "-") ? plait_default_formats.stream
                                                      : plait_format_find_for_path (path);

  return format != NULL && format->writer != NULL ? format : NULL;
}

static PlaitSpan
derive_format (const PlaitConfig *config)
{
  g_autofree char *path = plait_config_dup_text (config, "path");

  return plait_file_format_to_json (path != NULL ? find_format (path) : NULL);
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
      .get_variant = get_format,
      .derive_default = derive_format,
      .default_help = N_ ("By the file's extension; JSON Lines for standard output"),
  },
  {
      .name = "split_by",
      .kind = PLAIT_SETTING_PATH,
      .label = N_ ("Split by"),
      .group = N_ ("Several Outputs"),
      .help = N_ (
          "Writes a file for each value of this field, which stands for {} in the file’s name. In a workbook, {} in the sheet’s name gives a sheet for each."),
  },
  {
      .name = PLAIT_REPLACE_SOURCE_SETTING,
      .kind = PLAIT_SETTING_FLAG,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Replace a source"),
      .help =
          N_ ("Lets it replace a file that the pipeline reads, once the whole run has succeeded."),
      .default_json = "false",
  },
  { .name = NULL },
};

static void
refuse_extension (PlaitNodeCheck *check)
{
  g_autoptr (GString) others = g_string_new (NULL);
  const char *last = NULL;

  for (guint i = 0; get_written_format (i) != NULL; i++)
    {
      if (last != NULL)
        g_string_append_printf (others, others->len > 0 ? ", %s" : "%s", last);
      last = get_written_format (i)->extensions[0];
    }

  plait_node_check_add (
      check, "format",
      /* Translators: a list of extensions, as in ".json, .csv", and one more. */
      _ ("The file’s extension names no format. End it in %s or %s, or set ‘format’."), others->str,
      last);
}

static void
check (const PlaitNode *node, PlaitNodeCheck *check)
{
  g_autofree char *path = plait_config_dup_text (&node->config, "path");
  gboolean is_known = path != NULL && strstr (path, "${") == NULL;
  const char *setting;
  const char *fault = plait_sink_find_naming_fault (&node->config, is_known ? path : NULL,
                                                    &setting);

  if (fault != NULL)
    plait_node_check_add (check, setting, "%s", fault);

  /* The default format under a name such as report.xls would only mislead. */
  if (is_known && plait_path_has_extension (path) &&
      !plait_config_is_set (&node->config, "format") && plait_format_find_for_path (path) == NULL)
    refuse_extension (check);

  plait_file_check_format (&node->config, check);
}

static const PlaitPresets *
get_presets (const PlaitConfig *config)
{
  return plait_config_get_format (config)->write_presets;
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

static char *
dup_sheet (const PlaitNode *node, const char *path)
{
  g_autoptr (PlaitNode) real = plait_file_node_for_path (node, path);
  g_autofree char *sheet = plait_config_dup_text (&real->config, "sheet");

  return sheet != NULL ? plait_sink_name_fold (sheet) : NULL;
}

const PlaitNodeType plait_sink_type = {
  .name = "sink",
  .label = N_ ("Sink"),
  .help = N_ ("Write JSON, CSV or Excel"),
  .description = N_ (
      "Writes its records to a file or a pipe. A file is replaced only once the whole run "
      "has succeeded. A table gets the columns of all its records, with nested objects "
      "as columns named outer.inner. Sinks that name one workbook and different sheets write one file."),
  .keywords = N_ ("export, save, output, file, workbook, sheet"),
  .icon = "plait-sink-symbolic",
  .category = PLAIT_CATEGORY_READ_WRITE,
  .settings = settings,
  .groups = { N_ ("Workbook"), N_ ("Table"), N_ ("Several Outputs") },
  .keeps_records = TRUE,
  .list_ports = list_sink_ports,
  .summarise = summarise,
  .get_presets = get_presets,
  .check = check,
  .dup_sheet = dup_sheet,
  .behaviour = &plait_sink_behaviour,
};

const PlaitNodeType plait_tap_type = {
  .name = "tap",
  .label = N_ ("Tap"),
  .help = N_ ("Write a copy, and pass it on"),
  .description = N_ (
      "Writes its records as a sink does, and passes each one on unchanged. With “When a record "
      "fails” set to “Warn and go on”, a tap that cannot write gives a warning, "
      "and the records still go on."),
  .icon = "plait-tap-symbolic",
  .category = PLAIT_CATEGORY_READ_WRITE,
  .is_secondary = TRUE,
  .settings = settings,
  .groups = { N_ ("Workbook"), N_ ("Table"), N_ ("Several Outputs") },
  .keeps_records = TRUE,
  .summarise = summarise,
  .get_presets = get_presets,
  .check = check,
  .dup_sheet = dup_sheet,
  .behaviour = &plait_sink_behaviour,
};
