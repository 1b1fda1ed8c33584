/* Makes one record of each group of records, with counts, exact sums and other aggregates.
 *
 *   {"type": "group", "config": {"by": ["city"], "aggregates": [
 *     {"name": "total", "op": "sum", "value": "price * quantity"}]}}
 */
#include "engine/nodes/shape/group/group.h"

#include "engine/nodes/common/aggregate/groups.h"
#include "engine/nodes/common/item-list.h"
#include "engine/nodes/shape/group/time-windows.h"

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
      .choices = PLAIT_AGGREGATE_CHOICES,
  },
  { PLAIT_OPTIONAL_VALUE_SETTING },
  {
      .name = "value",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Value"),
      .help = N_ ("An expression, evaluated on each record of the group."),
      .when = PLAIT_WHEN ("op", PLAIT_AGGREGATES_OF_VALUES),
  },
  { PLAIT_SEPARATOR_SETTING },
  { PLAIT_AGGREGATE_WHERE_SETTING },
  { .name = NULL },
};

static const PlaitChoice periods[] = {
  { .name = "1m", .label = N_ ("Minute") },   { .name = "1h", .label = N_ ("Hour") },
  { .name = "1d", .label = N_ ("Day") },      { .name = "1w", .label = N_ ("Week") },
  { .name = "month", .label = N_ ("Month") }, { .name = "quarter", .label = N_ ("Quarter") },
  { .name = "year", .label = N_ ("Year") },   { .name = NULL },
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
  {
      .name = "time_field",
      .kind = PLAIT_SETTING_PATH,
      .label = N_ ("Time field"),
      .help = N_ ("Records are also grouped by the window of time that this date or time is in."),
      .group = N_ ("By Time"),
      .default_help = N_ ("No windows"),
  },
  {
      .name = "every",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("A window every"),
      .help = N_ (
          "A duration such as 15m, 1h, 1d or 1w, or else month, quarter or year. Days begin at midnight in UTC, and weeks on Monday."),
      .group = N_ ("By Time"),
      .with = "time_field",
      .choices = periods,
  },
  {
      .name = "length",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Window length"),
      .help = N_ ("A longer one makes the windows slide, so that a record counts in several."),
      .group = N_ ("By Time"),
      .with = "time_field",
      .default_help = N_ ("Until the next begins"),
  },
  {
      .name = "lateness",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_SECONDARY,
      .label = N_ ("Lateness allowed"),
      .help = N_ (
          "A window leaves as soon as a record comes that is more than this past its end. A record whose windows have all left fails."),
      .group = N_ ("By Time"),
      .with = "time_field",
      .default_help = N_ ("Wait for the input to end"),
  },
  { .name = NULL },
};

GStrv
plait_group_dup_field_names (const PlaitConfig *config)
{
  g_autoptr (GPtrArray) paths = plait_config_dup_paths (config, "by");
  g_auto (GStrv) keys = plait_groups_name_keys (paths);
  g_auto (GStrv) aggregates = plait_config_dup_item_texts (config, "aggregates", "name");
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  g_strv_builder_addv (names, (const char **) keys);
  g_strv_builder_addv (names, (const char **) aggregates);
  return g_strv_builder_end (names);
}

/* NULL if it groups by nothing. */
static char *
describe_keys (const PlaitConfig *config)
{
  g_autofree char *by = plait_config_join_texts (config, "by");
  g_autofree char *every = plait_config_dup_text (config, "every");

  for (const PlaitChoice *period = periods; period->name != NULL; period++)
    if (g_strcmp0 (every, period->name) == 0)
      return g_strjoin (", ", _ (period->label), by, NULL);

  return every != NULL ? g_strjoin (", ", every, by, NULL) : g_steal_pointer (&by);
}

static char *
summarise (const PlaitConfig *config)
{
  g_autofree char *by = describe_keys (config);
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
check_settings (const PlaitNode *node, PlaitNodeCheck *check)
{
  g_auto (GStrv) names = plait_group_dup_field_names (&node->config);

  plait_node_check_unique (
      check, plait_config_is_set (&node->config, "aggregates") ? "aggregates" : "by", names,
      _ ("Two of the keys and aggregates would both be named “%s”. "
         "Rename one; a key can be renamed by a transform before this node."));
  plait_time_windows_check (&node->config, check);
}

const PlaitNodeType plait_group_type = {
  .name = "group",
  .label = N_ ("Group"),
  .help = N_ ("Total records by key or time"),
  .description = N_ (
      "Makes one record for each key, in the order that the keys are first seen. It "
      "holds the key fields under their last names, then the aggregates. Sums are "
      "exact. A record that fails for one aggregate counts towards none. "
      "A minimum or maximum fails a record whose text is neither a number nor a date, if its group has a number. With a time field, each record starts with window_start and window_end, and they come window by window."),
  .keywords = N_ (
      "group by, aggregate, summarise, sum, total, subtotal, count, average, median, sumif, countif, by date, by month"),
  .icon = "plait-group-symbolic",
  .category = PLAIT_CATEGORY_SHAPE,
  .settings = settings,
  .summarise = summarise,
  .check = check_settings,
  .behaviour = &plait_group_behaviour,
};
