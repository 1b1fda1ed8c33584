/* Passes the records that meet a JSON Schema and some rules, and fails the others.
 *
 *   {"type": "validate", "config": {"schema": "order",
 *                                   "rules": [{"name": "Some ordered", "where": "qty > 0"}]}}
 */
#include "engine/nodes/validate/validate.h"

#include "engine/base/message.h"
#include "engine/inspect/condition-words.h"

static const PlaitSetting rule_settings[] = {
  {
      .name = "name",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Name"),
      .help = N_ ("What messages call this rule."),
      .default_help = N_ ("Its condition"),
  },
  {
      .name = "where",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_REQUIRED | PLAIT_SETTING_CONDITION,
      .label = N_ ("Condition"),
      .help = N_ ("A record breaks the rule unless this is true."),
  },
  { .name = NULL },
};

static const PlaitSetting settings[] = {
  {
      .name = "schema",
      .kind = PLAIT_SETTING_SCHEMA,
      .label = N_ ("Schema"),
      .help = N_ ("The JSON Schema that each record must meet."),
      .default_help = N_ ("None"),
  },
  {
      .name = "rules",
      .kind = PLAIT_SETTING_LIST,
      .label = N_ ("Rules"),
      .help = N_ ("Conditions that each record must meet."),
      .default_help = N_ ("None"),
      .items = rule_settings,
  },
  { .name = NULL },
};

PlaitSpan
plait_validate_find_schema (const PlaitConfig *config, const PlaitPipeline *pipeline)
{
  g_autofree char *name = plait_config_dup_text (config, "schema");

  return name != NULL ? plait_pipeline_find_schema (pipeline, name) : PLAIT_ABSENT;
}

char *
plait_validate_word_remark (const PlaitConfig *config, const PlaitSchemaRemark *remark)
{
  g_autofree char *name = plait_config_dup_text (config, "schema");
  g_autofree char *shown = plait_message_excerpt (plait_span_of_text (name));

  /* Translators: a schema's name, a place such as #/properties/id, and then whole sentences. */
  return g_strdup_printf (_ ("In the schema “%s”, at “%s”: %s"), shown, remark->place,
                          remark->message);
}

static char *
summarise (const PlaitConfig *config)
{
  g_autofree char *schema = plait_config_dup_text (config, "schema");
  g_autoptr (GArray) rules = plait_config_dup_items (config, "rules");
  guint count = rules->len;

  if (schema != NULL && count > 0)
    return g_strdup_printf (ngettext ("Schema %s and %u rule", "Schema %s and %u rules", count),
                            schema, count);
  if (schema != NULL)
    return g_strdup_printf (_ ("Schema %s"), schema);
  if (count == 0)
    return g_strdup (_ ("No schema or rules yet"));

  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    {
      const PlaitConfig *rule = &g_array_index (rules, PlaitConfig, i);
      g_autofree char *name = plait_config_dup_text (rule, "name");
      g_autofree char *where = plait_config_dup_text (rule, "where");

      if (name == NULL && where != NULL)
        name = plait_condition_describe (where);
      if (name != NULL)
        g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", name);
    }

  return g_strdup (list->len > 0 ? list->str : _ ("No schema or rules yet"));
}

static void
check_schema (const PlaitNode *node, PlaitNodeCheck *check)
{
  PlaitSpan json = plait_validate_find_schema (&node->config,
                                               plait_node_check_get_pipeline (check));
  g_autoptr (GPtrArray) problems = NULL;

  if (!plait_config_is_set (&node->config, "schema") &&
      !plait_config_is_set (&node->config, "rules"))
    plait_node_check_add (check, "schema",
                          _ ("There is nothing to check. Choose a ‘schema’, or add ‘rules’."));

  /* A schema that is missing or is no object has been reported already. */
  if (plait_json_kind (json) != PLAIT_KIND_OBJECT)
    return;

  g_autoptr (PlaitSchema) schema = plait_schema_compile (json, &problems);

  for (guint i = 0; schema == NULL && i < problems->len; i++)
    {
      g_autofree char *message = plait_validate_word_remark (&node->config, problems->pdata[i]);

      plait_node_check_add (check, "schema", "%s", message);
    }
}

const PlaitNodeType plait_validate_type = {
  .name = "validate",
  .label = N_ ("Validate"),
  .help = N_ ("Check records against rules"),
  .description = N_ (
      "Passes the records that meet a JSON Schema and every rule, unchanged and in their order. "
      "The others fail, with a message that lists each breach. Turn on “Explain failures” to keep "
      "that message with the record."),
  .icon = "plait-validate-symbolic",
  .category = PLAIT_CATEGORY_CLEAN,
  .routes_failures = TRUE,
  .keeps_records = TRUE,
  .settings = settings,
  .summarise = summarise,
  .check = check_schema,
  .behaviour = &plait_validate_behaviour,
};
