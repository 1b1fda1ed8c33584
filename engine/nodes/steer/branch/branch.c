/* Hands each record to several handlers at once, and then passes it on unchanged.
 *
 *   {"type": "branch", "config": {"handlers": [
 *     {"kind": "count", "name": "cities", "value": "city"},
 *     {"kind": "command", "command": ["./notify", "--quiet"], "retries": 2}]}}
 */
#include "engine/nodes/steer/branch/branch.h"

#include "engine/nodes/common/item-list.h"

static const PlaitChoice kinds[] = {
  [PLAIT_HANDLER_LOG] = { .name = "log",
                          .label = N_ ("Write to the log"),
                          .help = N_ ("Writes a line to the run log for each record.") },
  [PLAIT_HANDLER_COUNT] = { .name = "count",
                            .label = N_ ("Count by value"),
                            .help = N_ ("Tallies the records by a value, in the run’s report.") },
  [PLAIT_HANDLER_COMMAND] = { .name = "command",
                              .label = N_ ("Run a program"),
                              .help = N_ ("Starts a program for each record, with the record on "
                                          "its standard input.") },
  { .name = NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (kinds) == PLAIT_N_HANDLER_KINDS + 1);

static const PlaitSetting handler_settings[] = {
  {
      .name = "kind",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Action"),
      .help = N_ ("What this handler does with each record."),
      .choices = kinds,
  },
  {
      .name = "name",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Name"),
      .help = N_ ("What the report calls this tally."),
      .when = PLAIT_WHEN ("kind", "count"),
  },
  {
      .name = "value",
      .kind = PLAIT_SETTING_EXPRESSION,
      .label = N_ ("Value"),
      .help = N_ ("An expression for what is logged or counted."),
      .when = PLAIT_WHEN ("kind", "log", "count"),
      .default_help = N_ ("The whole record"),
  },
  {
      .name = "command",
      .kind = PLAIT_SETTING_COMMAND,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Command"),
      .help = N_ ("A program and its arguments. It starts in the pipeline’s folder, and the record "
                  "fails unless it exits with status 0."),
      .when = PLAIT_WHEN ("kind", "command"),
  },
  {
      .name = "timeout",
      .kind = PLAIT_SETTING_SECONDS,
      .label = N_ ("Timeout in seconds"),
      .help = N_ ("How many seconds one try may take before the program is stopped."),
      .when = PLAIT_WHEN ("kind", "command"),
      .default_json = "30",
  },
  {
      .name = "retries",
      .kind = PLAIT_SETTING_COUNT,
      .label = N_ ("Retries"),
      .help = N_ ("How many more times to try if the program fails or times out."),
      .when = PLAIT_WHEN ("kind", "command"),
      .default_json = "0",
  },
  { .name = NULL },
};

static const PlaitSetting settings[] = {
  {
      .name = "handlers",
      .kind = PLAIT_SETTING_LIST,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Handlers"),
      .help = N_ ("All of them get each record at the same time. Previews call none."),
      .items = handler_settings,
  },
  { .name = NULL },
};

static char *
summarise (const PlaitConfig *config)
{
  g_autoptr (GArray) handlers = plait_config_dup_items (config, "handlers");
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < handlers->len; i++)
    {
      const PlaitConfig *handler = &g_array_index (handlers, PlaitConfig, i);
      g_autofree char *name = plait_config_dup_text (handler, "name");
      int kind = plait_config_get_choice (handler, "kind");

      if (name != NULL || kind >= 0)
        g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "",
                                name != NULL ? name : _ (kinds[kind].label));
    }

  return g_strdup (list->len > 0 ? list->str : _ ("No handlers yet"));
}

static void
check_names (const PlaitNode *node, PlaitNodeCheck *check)
{
  g_auto (GStrv) names = plait_config_dup_item_texts (&node->config, "handlers", "name");

  plait_node_check_unique (check, "handlers", names,
                           _ ("Two counts are named “%s”. Give each a name of its own."));
}

const PlaitNodeType plait_branch_type = {
  .name = "branch",
  .label = N_ ("Branch"),
  .help = N_ ("Log, count or run a program"),
  .description = N_ (
      "Gives each record to all of its handlers in parallel, waits for them, and passes the "
      "record on unchanged. If a handler fails, so does the record; where “When a record fails” "
      "is “Warn and go on” or “Stop at the end”, it still passes on."),
  .icon = "plait-branch-symbolic",
  .category = PLAIT_CATEGORY_STEER,
  .is_secondary = TRUE,
  .keeps_records = TRUE,
  .settings = settings,
  .routes_failures = TRUE,
  .summarise = summarise,
  .check = check_names,
  .behaviour = &plait_branch_behaviour,
};
