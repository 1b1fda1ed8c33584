#include "tests/support/model.h"

#include "engine/nodes/merge/operator-form.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/save.h"
#include "engine/record/scan.h"

static const PlaitSetting read_settings[] = {
  { .name = "path", .kind = PLAIT_SETTING_INPUT_FILE, .without = "text" },
  { .name = "text", .kind = PLAIT_SETTING_LONG_TEXT, .without = "path" },
  { .name = "schema", .kind = PLAIT_SETTING_SCHEMA },
  { NULL },
};

static const PlaitSetting write_settings[] = {
  { .name = "path",
    .kind = PLAIT_SETTING_OUTPUT_FILE,
    .label = "File",
    .flags = PLAIT_SETTING_REQUIRED },
  { NULL },
};

static const PlaitChoice methods[] = { { .name = "join" },
                                       { .name = "rows" },
                                       { .name = "columns" },
                                       { NULL } };

static const PlaitSetting merge_settings[] = {
  { .name = "method",
    .kind = PLAIT_SETTING_CHOICE,
    .choices = methods,
    .default_json = "\"join\"" },
  { .name = "keys", .kind = PLAIT_SETTING_PATHS, .when = PLAIT_WHEN ("method", "join") },
  { .name = "split_failures", .kind = PLAIT_SETTING_FLAG, .default_json = "false" },
  { .name = "input_names", .kind = PLAIT_SETTING_TEXTS },
  { NULL },
};

static const PlaitSetting step_settings[] = {
  { .name = "where", .kind = PLAIT_SETTING_EXPRESSION },
  { .name = "command", .kind = PLAIT_SETTING_COMMAND },
  { .name = "timeout", .kind = PLAIT_SETTING_SECONDS, .default_json = "30" },
  { NULL },
};

static PlaitSpan
derive_copy (const PlaitConfig *config)
{
  return plait_config_get (config, "field");
}

static const PlaitSetting all_settings[] = {
  { .name = "field", .kind = PLAIT_SETTING_PATH },
  { .name = "copy", .kind = PLAIT_SETTING_PATH, .derive_default = derive_copy },
  { .name = "name",
    .kind = PLAIT_SETTING_TEXT,
    .default_json = "\"id\"",
    .flags = PLAIT_SETTING_MAY_BE_EMPTY },
  { .name = "outer", .kind = PLAIT_SETTING_FLAG, .default_json = "false" },
  { .name = "inner", .kind = PLAIT_SETTING_FLAG, .with = "outer" },
  { .name = "size", .kind = PLAIT_SETTING_COUNT, .minimum = 1, .default_json = "10" },
  { .name = "kinds", .kind = PLAIT_SETTING_CHOICES, .choices = methods },
  { .name = "steps", .kind = PLAIT_SETTING_LIST, .items = step_settings },
  { NULL },
};

static void
list_read_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  plait_ports_add_success (ports);
}

static void
list_write_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  plait_ports_add_in (ports);
}

static void
list_merge_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  ports->many_inputs = plait_config_get_choice (config, "method") > 0;
  ports->splits_failures = plait_config_get_flag (config, "split_failures");
  if (!ports->many_inputs)
    plait_ports_add_lettered (ports, 2);
  plait_ports_add_success (ports);
}

const PlaitNodeType *const *
plait_model_types (void)
{
  static const PlaitNodeType all[] = {
    { .name = "read", .settings = read_settings, .list_ports = list_read_ports },
    { .name = "write", .settings = write_settings, .list_ports = list_write_ports },
    { .name = "pass", .keeps_records = TRUE },
    { .name = "merge",
      .settings = merge_settings,
      .list_ports = list_merge_ports,
      .convert = plait_operator_form_convert,
      .routes_failures = TRUE },
    { .name = "everything", .settings = all_settings },
  };
  static const PlaitNodeType *const types[] = { &all[0], &all[1], &all[2], &all[3], &all[4], NULL };

  return types;
}

char *
plait_model_json (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}

PlaitNode *
plait_model_parse_node (const char *text)
{
  g_autofree char *json = plait_model_json (text);

  return plait_node_parse (plait_model_types (), plait_span_of_text (json));
}

PlaitPipeline *
plait_model_load (const char *text, const char *folder)
{
  g_autofree char *json = plait_model_json (text);
  g_autoptr (GError) error = NULL;
  PlaitPipeline *pipeline = plait_pipeline_load_text (plait_model_types (),
                                                      plait_span_of_text (json), folder, &error);

  g_assert_no_error (error);
  return pipeline;
}

char *
plait_model_save (const PlaitPipeline *pipeline)
{
  g_autofree char *text = plait_pipeline_to_text (pipeline, PLAIT_SAVE_WHOLE);

  return g_strdelimit (plait_scan_document (plait_span_of_text (text), NULL), "\"", '\'');
}

char *
plait_model_check (const PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);
  GString *lines = g_string_new (NULL);

  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *line = plait_problem_describe (g_ptr_array_index (problems, i));

      g_string_append_printf (lines, "%s\n", line);
    }

  return g_string_free (lines, FALSE);
}
