/* merge: makes one stream of two or more. Its method decides how, and which ports it has.
 *
 *   {"id": "join", "type": "merge", "inputs": {"a": "orders", "b": "customers"},
 *    "config": {"method": "left_join", "keys_a": ["customer_id"], "keys_b": ["id"]}}
 */
#include "engine/nodes/merge/method.h"
#include "engine/nodes/merge/operator-form.h"

static gboolean
get_variant (guint index, PlaitVariant *variant)
{
  const PlaitMergeMethod *method = plait_merge_methods ()[index];

  if (method != NULL)
    *variant = (PlaitVariant){ { method->name, method->label, method->help, method->diagram },
                               method->settings };
  return method != NULL;
}

static const PlaitSetting settings[] = {
  {
      .name = "method",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Method"),
      .help = N_ ("How the inputs are merged. It decides the node’s ports and its other settings."),
      .default_json = "\"inner_join\"",
      .get_variant = get_variant,
  },
  { .name = NULL },
};

const PlaitMergeMethod *
plait_merge_get_method (const PlaitConfig *config)
{
  int choice = plait_config_get_choice (config, "method");

  g_return_val_if_fail (choice >= 0, plait_merge_methods ()[0]);

  return plait_merge_methods ()[choice];
}

static void
list_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  PlaitMergeInputs inputs = plait_merge_get_method (config)->inputs;

  ports->inputs_unite = inputs == PLAIT_MERGE_FAN_IN;
  ports->inputs_are_sides = inputs == PLAIT_MERGE_A_AND_B;
  ports->one_will_do = inputs == PLAIT_MERGE_ONE_OR_MORE;
  ports->many_inputs = inputs == PLAIT_MERGE_MANY || ports->one_will_do || ports->inputs_unite;
  ports->splits_failures = plait_config_get_flag (config, "split_failures");
  if (!ports->many_inputs)
    plait_ports_add_lettered (ports, inputs == PLAIT_MERGE_ONLY_A ? 1 : 2);
  plait_ports_add_success (ports);
}

static char *
summarise (const PlaitConfig *config)
{
  const PlaitMergeMethod *method = plait_merge_get_method (config);
  g_autofree char *subject = NULL;

  if (method->summarise != NULL)
    subject = method->summarise (config);
  else if (method->summary_setting != NULL)
    subject = plait_config_dup_text (config, method->summary_setting);

  if (subject == NULL || *subject == '\0')
    return g_strdup (_ (method->label));
  return g_strjoin (" · ", _ (method->label), subject, NULL);
}

static void
check (const PlaitNode *node, PlaitNodeCheck *found)
{
  const PlaitMergeMethod *method = plait_merge_get_method (&node->config);

  if (method->check != NULL)
    method->check (node, found);
}

static gboolean
get_origin_rule (const PlaitConfig *config, PlaitOriginRule *rule)
{
  const PlaitMergeMethod *method = plait_merge_get_method (config);

  if (method->get_origin_rule != NULL)
    method->get_origin_rule (config, rule);
  return method->get_origin_rule != NULL;
}

static const PlaitBehaviour *
choose_behaviour (const PlaitConfig *config)
{
  return &plait_merge_get_method (config)->behaviour;
}

static const PlaitNodeUse uses[] = {
  {
      .label = N_ ("Look Up Values"),
      .help = N_ ("keep every row, and add its match"),
      .keywords = N_ ("lookup, vlookup, xlookup, index match, left join"),
      .settings = "{\"method\":\"left_join\"}",
  },
  {
      .label = N_ ("Stack Rows"),
      .help = N_ ("put tables under each other"),
      .keywords = N_ ("append, append queries, union, concatenate, vstack"),
      .settings = "{\"method\":\"rows\",\"id_field\":\"\"}",
  },
  {
      .label = N_ ("Match Similar Text"),
      .help = N_ ("join names that are spelled differently"),
      .keywords = N_ ("fuzzy, fuzzy match, fuzzy lookup, approximate"),
      .settings = "{\"method\":\"left_join\",\"match\":\"similar\"}",
  },
  {
      .label = N_ ("Match the Nearest Date"),
      .help = N_ ("find the rate or price in force"),
      .keywords = N_ ("as of, closest, effective date"),
      .settings = "{\"method\":\"left_join\",\"match\":\"nearest\"}",
  },
  {
      .label = N_ ("Match a Range"),
      .help = N_ ("find the band that a value is in"),
      .keywords = N_ ("between, tier, bracket, interval"),
      .settings = "{\"method\":\"left_join\",\"match\":\"range\"}",
  },
  { .label = NULL },
};

const PlaitNodeType plait_merge_type = {
  .name = "merge",
  .label = N_ ("Merge"),
  .help = N_ ("Join or stack inputs"),
  .description = N_ (
      "Makes one stream of two or more. A is the primary input: B is matched against "
      "it and merged into it. Rows that find no place leave by Fail."),
  .keywords = N_ ("join, combine, merge queries"),
  .icon = "plait-merge-symbolic",
  .uses = uses,
  .category = PLAIT_CATEGORY_MERGE,
  .settings = settings,
  .groups = { PLAIT_INPUT_GROUP, PLAIT_MATCH_GROUP, PLAIT_OUTPUT_GROUP },
  .secondary_groups = { PLAIT_OUTPUT_GROUP, PLAIT_MATCH_GROUP, PLAIT_INPUT_GROUP },
  .routes_failures = TRUE,
  .settings_for_many = "{\"method\":\"rows\"}",
  .list_ports = list_ports,
  .summarise = summarise,
  .check = check,
  .get_origin_rule = get_origin_rule,
  .convert = plait_operator_form_convert,
  .choose_behaviour = choose_behaviour,
};
