/* The joins' descriptors. They share their settings and their behaviour, and differ in how they
 * find partners and in which unmatched rows they keep. */
#include "engine/nodes/merge/join/join.h"

#include "engine/nodes/common/item-list.h"
#include "engine/nodes/common/key-pair.h"
#include "engine/nodes/merge/inputs.h"

#define WHEN_KEYED PLAIT_WHEN ("method", "inner_join", "left_join", "right_join", "outer_join")

static const PlaitChoice partner_choices[] = {
  [PLAIT_PARTNERS_ALL] = { .name = "all", .label = N_ ("A row for each") },
  [PLAIT_PARTNERS_FIRST] = { .name = "first", .label = N_ ("Only the first") },
  [PLAIT_PARTNERS_LAST] = { .name = "last", .label = N_ ("Only the last") },
  [PLAIT_PARTNERS_COLLECT] = { .name = "collect",
                               .label = N_ ("All in an array"),
                               .help = N_ ("The array goes under the insertion key.") },
  [PLAIT_PARTNERS_ONCE] = { .name = "once",
                            .label = N_ ("Pair off in order"),
                            .help = N_ ("Each row is used once, as when reconciling payments.") },
  { .name = NULL },
};

static const PlaitChoice cardinality_choices[] = {
  { .name = "any", .label = N_ ("Any"), .help = N_ ("Warns of keys that repeat on both sides.") },
  { .name = "one_to_one", .label = N_ ("One to one") },
  { .name = "many_to_one", .label = N_ ("Many to one"), .help = N_ ("Keys may repeat in A only.") },
  { .name = "one_to_many", .label = N_ ("One to many"), .help = N_ ("Keys may repeat in B only.") },
  { .name = NULL },
};

static const PlaitChoice unmatched_choices[] = {
  { .name = "both", .label = N_ ("From A and B") },
  { .name = "a", .label = N_ ("From A only") },
  { .name = "b", .label = N_ ("From B only") },
  { .name = "none", .label = N_ ("None") },
  { .name = NULL },
};

#define UNMATCHED_SETTING                                                                          \
  .name = "unmatched", .kind = PLAIT_SETTING_CHOICE, .flags = PLAIT_SETTING_SECONDARY,             \
  .label = N_ ("Unmatched rows that fail"),                                                        \
  .help = N_ ("The other unmatched rows are counted as dropped."), .group = PLAIT_OUTPUT_GROUP,    \
  .default_json = "\"both\"", .choices = unmatched_choices

static const PlaitSetting settings[] = {
  { PLAIT_ROWS_A_SETTING, .flags = PLAIT_SETTING_SECONDARY, .label = N_ ("Input A rows") },
  { PLAIT_ROWS_B_SETTING, .flags = PLAIT_SETTING_SECONDARY, .label = N_ ("Input B rows") },
  {
      .name = "keys_a",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Input A key"),
      .help = N_ ("The fields of an A row that must equal those of its partner."),
      .group = PLAIT_MATCH_GROUP,
      .when = WHEN_KEYED,
      .rows_setting = "rows_a",
      .input = "a",
  },
  {
      .name = "keys_b",
      .kind = PLAIT_SETTING_PATHS,
      .label = N_ ("Input B key"),
      .help = N_ ("The fields of a B row that pair with A’s, in the same order."),
      .group = PLAIT_MATCH_GROUP,
      .when = WHEN_KEYED,
      .derive_default = plait_key_pair_default_b,
      .default_help = N_ ("The same as A’s"),
      .rows_setting = "rows_b",
      .input = "b",
  },
  { PLAIT_KEY_RULES_SETTING, .group = PLAIT_MATCH_GROUP, .when = WHEN_KEYED },
  {
      .name = "fields_b",
      .kind = PLAIT_SETTING_PATHS,
      .label = N_ ("Fields from B"),
      .help = N_ ("Only these fields of B come across, in this order."),
      .group = PLAIT_OUTPUT_GROUP,
      .default_help = N_ ("All"),
      .rows_setting = "rows_b",
      .input = "b",
  },
  {
      PLAIT_INSERTION_KEY_SETTING,
      .help = N_ ("Nests the B row in A under this name."),
      .default_help = N_ ("Side by side"),
  },
  {
      .name = "partners",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("With several partners"),
      .help = N_ ("What an A row gives when several B rows match it."),
      .group = PLAIT_OUTPUT_GROUP,
      .when = WHEN_KEYED,
      .default_json = "\"all\"",
      .choices = partner_choices,
  },
  { PLAIT_ON_CLASH_SETTING },
  { PLAIT_SUFFIX_SETTING },
  {
      .name = "placeholder",
      .kind = PLAIT_SETTING_FLAG,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Placeholders"),
      .help = N_ ("An A row with no partner still gains the insertion key, holding just its key."),
      .group = PLAIT_OUTPUT_GROUP,
      .when = PLAIT_WHEN ("method", "outer_join"),
      .with = "insertion_key",
      .default_json = "true",
  },
  {
      .name = "output_field",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Output field"),
      .help = N_ ("Gathers the joined rows into an array of this name."),
      .group = PLAIT_OUTPUT_GROUP,
  },
  {
      .name = "auto_name",
      .kind = PLAIT_SETTING_FLAG,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Name the output field for me"),
      .help = N_ ("After the inputs and the method, as in customers_orders_inner."),
      .group = PLAIT_OUTPUT_GROUP,
      .without = "output_field",
      .default_json = "false",
  },
  {
      UNMATCHED_SETTING,
      .when = PLAIT_WHEN ("method", "inner_join", "left_join", "right_join", "position_join"),
  },
  { UNMATCHED_SETTING, .when = PLAIT_WHEN ("method", "cross_join"), .with = "where" },
  {
      .name = "split_failures",
      .kind = PLAIT_SETTING_FLAG,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("A Fail port for each input"),
      .help = N_ ("The ports “Fail A” and “Fail B” take the place of “Fail”."),
      .group = PLAIT_OUTPUT_GROUP,
      .default_json = "false",
  },
  {
      .name = "where",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_SECONDARY | PLAIT_SETTING_BOTH_INPUTS,
      .label = N_ ("Only where"),
      .help =
          N_ ("Rows with equal keys are partners only if this is true, as in a.date >= b.from."),
      .group = PLAIT_MATCH_GROUP,
      .when = WHEN_KEYED,
  },
  {
      .name = "where",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_BOTH_INPUTS,
      .label = N_ ("Only where"),
      .help = N_ ("Two rows are joined only if this is true, as in a.date >= b.from."),
      .group = PLAIT_MATCH_GROUP,
      .when = PLAIT_WHEN ("method", "cross_join"),
      .default_help = N_ ("Every pair"),
  },
  {
      .name = "cardinality",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Cardinality"),
      .help = N_ ("The run stops if a row has more partners than this allows."),
      .group = PLAIT_MATCH_GROUP,
      .when = WHEN_KEYED,
      .default_json = "\"any\"",
      .choices = cardinality_choices,
  },
  { PLAIT_SCHEMA_A_SETTING },
  { PLAIT_SCHEMA_B_SETTING },
  { .name = NULL },
};

static char *
describe_keys (const PlaitConfig *config)
{
  g_autofree char *in_a = plait_config_join_texts (config, "keys_a");
  g_autofree char *in_b = plait_config_join_texts (config, "keys_b");

  if (in_a == NULL || g_strcmp0 (in_a, in_b) == 0)
    return g_steal_pointer (&in_a);
  return g_strconcat (in_a, " = ", in_b, NULL);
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

/* The fields that every join's descriptor has. */
#define JOIN_FIELDS                                                                                \
  .settings = settings, .summarise = describe_keys, .check = check,                                \
  .get_origin_rule = plait_new_field_get_origin_rule,                                              \
  .behaviour = { sizeof (PlaitJoin), plait_join_start, plait_join_step, plait_join_clear, NULL }

const PlaitMergeMethod plait_inner_join_method = {
  .name = "inner_join",
  .label = N_ ("Inner join"),
  .help = N_ ("Keeps the rows found in both inputs. The others leave by Fail."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (VENN, BOTH)),
  .join = { .matcher = &plait_key_matcher },
  JOIN_FIELDS,
};

const PlaitMergeMethod plait_left_join_method = {
  .name = "left_join",
  .label = N_ ("Left join"),
  .help = N_ ("Keeps every row of A, with its match from B where there is one."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (DISC, A), PLAIT_SHAPE (VENN, BOTH)),
  .join = { .matcher = &plait_key_matcher, .keeps_unmatched[PLAIT_A] = TRUE },
  JOIN_FIELDS,
};

const PlaitMergeMethod plait_right_join_method = {
  .name = "right_join",
  .label = N_ ("Right join"),
  .help = N_ ("Keeps every row of B, with its match from A where there is one."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (DISC, B), PLAIT_SHAPE (VENN, BOTH)),
  .join = { .matcher = &plait_key_matcher, .keeps_unmatched[PLAIT_B] = TRUE },
  JOIN_FIELDS,
};

const PlaitMergeMethod plait_outer_join_method = {
  .name = "outer_join",
  .label = N_ ("Outer join"),
  .help = N_ ("Keeps every row of both inputs, matched where they can be."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (DISC, A), PLAIT_SHAPE (DISC, B), PLAIT_SHAPE (VENN, BOTH)),
  .join = { .matcher = &plait_key_matcher, .keeps_unmatched = { TRUE, TRUE } },
  JOIN_FIELDS,
};

const PlaitMergeMethod plait_position_join_method = {
  .name = "position_join",
  .label = N_ ("Position join"),
  .help =
      N_ ("Joins the first row of A with the first of B, the second with the second, and so on."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (LINE, PLAIN, 24, 7, 44, 7),
                            PLAIT_SHAPE (LINE, PLAIN, 24, 19, 44, 19),
                            PLAIT_SHAPE (LINE, PLAIN, 24, 31, 44, 31),
                            PLAIT_SHAPE (BLOCK, A, 5, 3, 20, 8),
                            PLAIT_SHAPE (BLOCK, A, 5, 15, 20, 8),
                            PLAIT_SHAPE (BLOCK, A, 5, 27, 20, 8),
                            PLAIT_SHAPE (BLOCK, B, 43, 3, 20, 8),
                            PLAIT_SHAPE (BLOCK, B, 43, 15, 20, 8),
                            PLAIT_SHAPE (BLOCK, B, 43, 27, 20, 8)),
  .join = { .matcher = &plait_position_matcher },
  JOIN_FIELDS,
};

const PlaitMergeMethod plait_cross_join_method = {
  .name = "cross_join",
  .label = N_ ("Cross join"),
  .help = N_ ("Joins every row of A with every row of B."),
  .diagram = PLAIT_DIAGRAM (PLAIT_SHAPE (LINE, PLAIN, 20, 9, 48, 9),
                            PLAIT_SHAPE (LINE, PLAIN, 20, 9, 48, 29),
                            PLAIT_SHAPE (LINE, PLAIN, 20, 29, 48, 9),
                            PLAIT_SHAPE (LINE, PLAIN, 20, 29, 48, 29),
                            PLAIT_SHAPE (BLOCK, A, 5, 4, 16, 10),
                            PLAIT_SHAPE (BLOCK, A, 5, 24, 16, 10),
                            PLAIT_SHAPE (BLOCK, B, 47, 4, 16, 10),
                            PLAIT_SHAPE (BLOCK, B, 47, 24, 16, 10)),
  .join = { .matcher = &plait_every_pair_matcher },
  JOIN_FIELDS,
};
