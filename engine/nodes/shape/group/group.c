/* Makes one record of each group of records, with counts, exact sums and other aggregates.
 *
 *   {"type": "group", "config": {"by": ["city"], "aggregates": [
 *     {"name": "total", "op": "sum", "value": "price * quantity"}]}}
 */
#include "engine/nodes/shape/group/group.h"

#include "engine/nodes/common/item-list.h"

static const PlaitChoice ops[] = {
  [PLAIT_AGGREGATE_COUNT] = { .name = "count",
                              .label = N_ ("Count"),
                              .help = N_ ("How many records there are, or how many values that are "
                                          "not blank.") },
  [PLAIT_AGGREGATE_COUNT_DISTINCT] = { .name = "count_distinct",
                                       .label = N_ ("Count distinct"),
                                       .help = N_ (
                                           "How many different values there are, blanks aside.") },
  [PLAIT_AGGREGATE_SUM] = { .name = "sum",
                            .label = N_ ("Sum"),
                            .help = N_ ("The exact total, blanks aside.") },
  [PLAIT_AGGREGATE_MEAN] = { .name = "mean",
                             .label = N_ ("Mean"),
                             .help = N_ ("The average, to at most 20 decimals, blanks aside.") },
  [PLAIT_AGGREGATE_MIN] = { .name = "min",
                            .label = N_ ("Minimum"),
                            .help = N_ ("The value that sorts first, blanks aside.") },
  [PLAIT_AGGREGATE_MAX] = { .name = "max",
                            .label = N_ ("Maximum"),
                            .help = N_ ("The value that sorts last, blanks aside.") },
  [PLAIT_AGGREGATE_FIRST] = { .name = "first",
                              .label = N_ ("First"),
                              .help = N_ ("The first record’s value, even if it is blank.") },
  [PLAIT_AGGREGATE_LAST] = { .name = "last",
                             .label = N_ ("Last"),
                             .help = N_ ("The last record’s value, even if it is blank.") },
  [PLAIT_AGGREGATE_COLLECT] = { .name = "collect",
                                .label = N_ ("Collect"),
                                .help =
                                    N_ ("All of the values in an array, or all of the records.") },
  { .name = NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (ops) == PLAIT_N_AGGREGATE_OPS + 1);

static const PlaitSetting aggregate_settings[] = {
  {
      .name = "name",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Name"),
      .help = N_ ("The field that holds the result."),
  },
  {
      .name = "op",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Calculation"),
      .help = N_ ("What to make of the group’s values."),
      .choices = ops,
  },
  {
      .name = "value",
      .kind = PLAIT_SETTING_EXPRESSION,
      .label = N_ ("Value"),
      .help = N_ ("An expression to count or collect, in place of whole records."),
      .when = PLAIT_WHEN ("op", "count", "collect"),
      .default_help = N_ ("The whole record"),
  },
  {
      .name = "value",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Value"),
      .help = N_ ("An expression, evaluated on each record of the group."),
      .when = PLAIT_WHEN ("op", "count_distinct", "sum", "mean", "min", "max", "first", "last"),
  },
  { .name = NULL },
};

static const PlaitSetting settings[] = {
  { PLAIT_GROUP_BY_SETTING },
  { PLAIT_KEY_RULES_SETTING, .with = "by" },
  {
      .name = "aggregates",
      .kind = PLAIT_SETTING_LIST,
      .label = N_ ("Aggregates"),
      .help = N_ ("Each adds a field to the group’s record, after its keys."),
      .items = aggregate_settings,
  },
  { .name = NULL },
};

GStrv
plait_group_dup_field_names (const PlaitConfig *config)
{
  g_autoptr (GPtrArray) paths = plait_config_dup_paths (config, "by");
  g_auto (GStrv) aggregates = plait_config_dup_item_texts (config, "aggregates", "name");
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < paths->len; i++)
    g_strv_builder_add (names, plait_path_get_last_name (g_ptr_array_index (paths, i)));
  g_strv_builder_addv (names, (const char **) aggregates);
  return g_strv_builder_end (names);
}

static char *
summarise (const PlaitConfig *config)
{
  g_autofree char *by = plait_config_join_texts (config, "by");
  g_auto (GStrv) names = plait_config_dup_item_texts (config, "aggregates", "name");
  g_autofree char *aggregates = g_strjoinv (", ", names);

  if (names[0] == NULL)
    return by != NULL ? g_strdup_printf (_ ("By %s"), by) : g_strdup (_ ("No aggregates yet"));
  if (by == NULL)
    /* Translators: %s lists the names of aggregates, as in "total of all records". */
    return g_strdup_printf (_ ("%s of all records"), aggregates);
  /* Translators: the names of aggregates, and then of keys, as in "total by city". */
  return g_strdup_printf (_ ("%s by %s"), aggregates, by);
}

static void
check_names (const PlaitNode *node, PlaitNodeCheck *check)
{
  g_auto (GStrv) names = plait_group_dup_field_names (&node->config);

  plait_node_check_unique (
      check, plait_config_is_set (&node->config, "aggregates") ? "aggregates" : "by", names,
      _ ("Two of the keys and aggregates would both be named “%s”. "
         "Rename one; a key can be renamed by a transform before this node."));
}

const PlaitNodeType plait_group_type = {
  .name = "group",
  .label = N_ ("Group"),
  .help = N_ ("Count and total records by key"),
  .description = N_ (
      "Makes one record for each key, in the order that the keys are first seen. It "
      "holds the key fields under their last names, then the aggregates. Sums are "
      "exact. A record that fails for one aggregate counts towards none. "
      "A minimum or maximum fails a record whose text is neither a number nor a date, if its group has a number."),
  .icon = "plait-group-symbolic",
  .category = PLAIT_CATEGORY_SHAPE,
  .settings = settings,
  .summarise = summarise,
  .check = check_names,
  .behaviour = &plait_group_behaviour,
};
