#include "engine/nodes/merge/join/join-settings.h"

#include "engine/nodes/merge/inputs.h"
#include "engine/nodes/merge/new-field.h"
#include "engine/pipeline/variants.h"

static const PlaitChoice partner_choices[] = {
  [PLAIT_PARTNERS_ALL] = { .name = "all", .label = N_ ("A row for each") },
  [PLAIT_PARTNERS_FIRST] = { .name = "first", .label = N_ ("Only the first") },
  [PLAIT_PARTNERS_LAST] = { .name = "last", .label = N_ ("Only the last") },
  [PLAIT_PARTNERS_COLLECT] = { .name = "collect",
                               .label = N_ ("All in an array"),
                               .help = N_ ("The array goes under the insertion key.") },
  [PLAIT_PARTNERS_ONCE] = { .name = "once",
                            .label = N_ ("Pair off"),
                            .help = N_ (
                                "Each row is used once, as when reconciling payments. The closest pairs are made first, and the rest in order.") },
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

const PlaitSetting plait_join_settings[] = {
  { PLAIT_ROWS_A_SETTING, .flags = PLAIT_SETTING_SECONDARY, .label = N_ ("Input A rows") },
  { PLAIT_ROWS_B_SETTING, .flags = PLAIT_SETTING_SECONDARY, .label = N_ ("Input B rows") },
  PLAIT_INCLUDE_SETTINGS (plait_match_settings),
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
      .when = PLAIT_WHEN_KEYED,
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
      .flags = PLAIT_SETTING_BOTH_INPUTS | PLAIT_SETTING_CONDITION,
      .label = N_ ("Only where"),
      .help = N_ ("Rows are partners only if this is also true, as in a.amount <= b.limit."),
      .group = PLAIT_MATCH_GROUP,
      .when = PLAIT_WHEN_KEYED,
  },
  {
      .name = "where",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_BOTH_INPUTS | PLAIT_SETTING_CONDITION,
      .label = N_ ("Only where"),
      .help = N_ ("Two rows are joined only if this is true, as in a.amount <= b.limit."),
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
      .when = PLAIT_WHEN_KEYED,
      .default_json = "\"any\"",
      .choices = cardinality_choices,
  },
  { PLAIT_SCHEMA_A_SETTING },
  { PLAIT_SCHEMA_B_SETTING },
  { .name = NULL },
};
