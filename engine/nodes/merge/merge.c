/* merge: makes one stream of two or more. Its method decides how, and which ports it has.
 *
 *   {"id": "join", "type": "merge", "inputs": {"a": "orders", "b": "customers"},
 *    "config": {"method": "left_join", "keys_a": ["customer_id"], "keys_b": ["id"]}}
 */
#include "engine/nodes/merge/merge.h"

#include "engine/nodes/common/key-pair.h"
#include "engine/nodes/merge/join/join-plan.h"

static PlaitMergeMethod
get_method (const PlaitConfig *config)
{
  return plait_config_get_choice (config, "method");
}

static void
list_ports (const PlaitConfig *config, PlaitPorts *ports)
{
  PlaitMergeMethod method = get_method (config);

  if (method < PLAIT_MERGE_ROWS)
    plait_ports_add_lettered (ports, method == PLAIT_MERGE_COMBINE ? 1 : 2);

  ports->many_inputs = method >= PLAIT_MERGE_ROWS;
  ports->inputs_unite = method == PLAIT_MERGE_INTERLEAVE;
  ports->splits_failures = plait_config_get_flag (config, "split_failures");
  plait_ports_add_success (ports);
}

static char *
describe_keys (const PlaitConfig *config)
{
  g_auto (GStrv) keys_a = plait_config_dup_texts (config, "keys_a");
  g_auto (GStrv) keys_b = plait_config_dup_texts (config, "keys_b");
  g_autofree char *in_a = g_strjoinv (", ", keys_a);
  g_autofree char *in_b = g_strjoinv (", ", keys_b);

  if (keys_a[0] == NULL)
    return NULL;
  return g_str_equal (in_a, in_b) ? g_steal_pointer (&in_a) : g_strjoin (" = ", in_a, in_b, NULL);
}

/* What the method works on. At most one of these settings applies to any method. */
static char *
describe_subject (const PlaitConfig *config)
{
  static const char *const settings[] = { "field", "id_field", "order_by" };
  g_auto (GStrv) command = plait_config_dup_texts (config, "command");
  char *subject = command[0] != NULL ? g_strdup (command[0]) : describe_keys (config);

  for (guint i = 0; subject == NULL && i < G_N_ELEMENTS (settings); i++)
    subject = plait_config_dup_text (config, settings[i]);
  return subject;
}

static char *
summarise (const PlaitConfig *config)
{
  const char *method = _ (plait_merge_methods[get_method (config)].label);
  g_autofree char *subject = describe_subject (config);

  if (subject == NULL || *subject == '\0')
    return g_strdup (method);
  return g_strjoin (" · ", method, subject, NULL);
}

static void
check (const PlaitNode *node, PlaitNodeCheck *found)
{
  const PlaitConfig *config = &node->config;

  plait_key_pair_check (node, found);
  if (plait_config_get_choice (config, "partners") == PLAIT_PARTNERS_COLLECT &&
      !plait_config_is_set (config, "insertion_key"))
    plait_node_check_add (
        found, "insertion_key",
        _ ("To collect the partners in an array, give it a name in ‘insertion_key’."));
}

static const PlaitBehaviour *
choose_behaviour (const PlaitConfig *config)
{
  switch (get_method (config))
    {
    case PLAIT_MERGE_UNION:
      return &plait_union_behaviour;
    case PLAIT_MERGE_COMBINE:
      return &plait_combine_behaviour;
    case PLAIT_MERGE_INSERT_AT:
      return &plait_insert_at_behaviour;
    case PLAIT_MERGE_ROWS:
      return &plait_stack_behaviour;
    case PLAIT_MERGE_COLUMNS:
      return &plait_align_behaviour;
    case PLAIT_MERGE_INTERLEAVE:
      return &plait_interleave_behaviour;
    case PLAIT_MERGE_PRIORITY:
      return &plait_priority_behaviour;
    case PLAIT_MERGE_CUSTOM:
      return &plait_custom_behaviour;
    default:
      return &plait_join_behaviour;
    }
}

static gboolean
is_join (const PlaitConfig *config)
{
  return choose_behaviour (config) == &plait_join_behaviour;
}

static gboolean
wraps_its_rows (const PlaitConfig *config)
{
  return plait_config_is_set (config, "rows_a") || plait_config_is_set (config, "output_field") ||
         plait_config_get_flag (config, "auto_name");
}

static gboolean
sets_side_by_side (const PlaitConfig *config, PlaitSideBySide *how)
{
  PlaitMergeMethod method = get_method (config);
  gboolean keeps_b = plait_config_get_choice (config, "on_clash") == PLAIT_CLASH_KEEP_B;

  if (!is_join (config) && method != PLAIT_MERGE_COLUMNS && method != PLAIT_MERGE_INSERT_AT)
    return FALSE;

  *how = (PlaitSideBySide){
    .nest = plait_config_dup_text (config, "insertion_key"),
    .is_wrapped = is_join (config) && wraps_its_rows (config),
    .suffixes_clashes = method == PLAIT_MERGE_COLUMNS,
    .winner = keeps_b ? PLAIT_B : PLAIT_A,
  };
  return TRUE;
}

const PlaitNodeType plait_merge_type = {
  .name = "merge",
  .label = N_ ("Merge"),
  .help = N_ ("Join or stack inputs"),
  .description = N_ (
      "Makes one stream of two or more. A is the primary input: B is matched against "
      "it and merged into it. Rows that find no place leave by Fail."),
  .icon = "plait-merge-symbolic",
  .category = PLAIT_CATEGORY_MERGE,
  .settings = plait_merge_settings,
  .routes_failures = TRUE,
  .list_ports = list_ports,
  .summarise = summarise,
  .check = check,
  .is_join = is_join,
  .sets_side_by_side = sets_side_by_side,
  .choose_behaviour = choose_behaviour,
};
