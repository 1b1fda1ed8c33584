/* source: reads records from files, a pipe or its own text. input: an input port of the file that
 * it is in, which reads a sample in the same way while that runs on its own.
 *
 *   {"type": "source", "config": {"path": "sales-*.csv", "numbers": ["amount"]}} */
#include "engine/nodes/files/source.h"

#include "engine/base/message.h"
#include "engine/formats/text.h"
#include "engine/nodes/files/file-settings.h"

static gboolean
get_format (guint index, PlaitVariant *variant)
{
  const PlaitFormat *format = plait_formats ()[index];

  if (format != NULL)
    *variant = (PlaitVariant){ { format->name, format->label, format->help, NULL },
                               format->read_settings };
  return format != NULL;
}

static PlaitSpan
derive_format (const PlaitConfig *config)
{
  g_autofree char *path = plait_config_dup_text (config, "path");

  return plait_file_format_to_json (path != NULL ? plait_format_find_for_path (path) : NULL);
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
      .get_variant = get_format,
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
  PLAIT_INCLUDE_SETTINGS (plait_encoding_settings),
  {
      .name = "file_field",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("File name field"),
      .group = N_ ("Added Fields"),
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
  { .name = NULL },
};

static gboolean
reads_cells (const PlaitNode *node, const char *path)
{
  g_autoptr (PlaitNode) settled = plait_file_node_for_path (node, path);

  return plait_config_get_format (&settled->config)->is_table;
}

static gboolean
has_data (const PlaitConfig *config)
{
  return plait_config_is_set (config, "path") || plait_config_is_set (config, "text");
}

static void
check (const PlaitNode *node, PlaitNodeCheck *check)
{
  const PlaitConfig *config = &node->config;
  g_autofree char *encoding = plait_config_dup_text (config, "encoding");

  if (!has_data (config) && node->type->nesting == PLAIT_NESTING_NONE)
    plait_node_check_add (
        check, "path", "%s",
        _ ("It has nothing to read. Set ‘path’ to a file, or give the data as ‘text’."));
  else if (plait_config_is_set (config, "path") && plait_config_is_set (config, "text"))
    plait_node_check_add (check, "text", "%s",
                          _ ("It has both a ‘path’ and a ‘text’. Remove one of them."));

  if (!plait_encoding_is_utf8 (encoding) && !plait_encoding_is_known (encoding))
    {
      g_autofree char *shown = plait_message_excerpt (plait_span_of_text (encoding));

      plait_node_check_add (
          check, "encoding",
          _ ("There is no encoding “%s”. Set ‘encoding’ to a name such as “windows-1252” or "
             "“UTF-16”."),
          shown);
    }

  plait_file_check_format (config, check);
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
  .help = N_ ("Read JSON, CSV, Excel, ODS"),
  .description = N_ (
      "Reads records from a file, from all the files that match a pattern, from a pipe, or "
      "from text in the pipeline itself. Values come out exactly as they are written: a "
      "CSV cell stays text unless its column is listed as numbers. A line that cannot be "
      "read is a failed record."),
  .keywords = N_ ("import, open, load, file, workbook, sheet"),
  .icon = "plait-source-symbolic",
  .category = PLAIT_CATEGORY_READ_WRITE,
  .settings = settings,
  .secondary_groups = { N_ ("Header"), N_ ("Rows"), N_ ("Cells"), N_ ("Added Fields") },
  .list_ports = list_ports,
  .summarise = summarise,
  .check = check,
  .reads_cells = reads_cells,
  .inline_data = plait_source_inline_data,
  .behaviour = &plait_source_behaviour,
};

static char *
summarise_input (const PlaitConfig *config)
{
  g_autofree char *sample = summarise (config);

  return has_data (config) ? g_strdup_printf (_ ("Sample: %s"), sample)
                           : g_strdup (_ ("From the outer pipeline"));
}

static PlaitStep
give_nothing (PlaitStage *stage, gpointer state, GError **error)
{
  plait_stage_warn (
      stage,
      _ ("It has no sample data, so it gives no records while this file runs on its own. To try it out, set ‘path’ to a file."));
  return PLAIT_STEP_DONE;
}

static const PlaitBehaviour *
choose_input_behaviour (const PlaitConfig *config)
{
  static const PlaitBehaviour empty = { .step = give_nothing };

  return has_data (config) ? &plait_source_behaviour : &empty;
}

const PlaitNodeType plait_input_type = {
  .name = "input",
  .label = N_ ("Input"),
  .help = N_ ("A way into a sub-pipeline"),
  .description = N_ (
      "Where this file is used as a sub-pipeline, it gives the records that come in by a port that has "
      "this node’s id. Its settings are a source’s, and give it sample data while the file is opened on its own."),
  .icon = "plait-input-symbolic",
  .category = PLAIT_CATEGORY_REUSE,
  .is_secondary = TRUE,
  .settings = settings,
  .nesting = PLAIT_NESTING_INPUT,
  .secondary_groups = { N_ ("Header"), N_ ("Rows"), N_ ("Cells"), N_ ("Added Fields") },
  .list_ports = list_ports,
  .summarise = summarise_input,
  .check = check,
  .reads_cells = reads_cells,
  .inline_data = plait_source_inline_data,
  .choose_behaviour = choose_input_behaviour,
};
