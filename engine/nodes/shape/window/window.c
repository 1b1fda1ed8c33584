/* Adds fields that are worked out from a record's neighbours: ranks, running totals and the like.
 *
 *   {"type": "window", "config": {"by": ["account"], "order_by": [{"field": "date"}],
 *    "calculations": [{"name": "balance", "op": "sum", "value": "amount"}]}}
 */
#include "engine/nodes/shape/window/window.h"

#include "engine/nodes/common/item-list.h"
#include "engine/nodes/common/sort-keys.h"
#include "engine/nodes/shape/window/window-plan.h"

#define WHEN_AGGREGATING PLAIT_WHEN ("op", "count", "sum", "mean", "min", "max")

static const PlaitSetting calculation_settings[] = {
  {
      .name = "op",
      .kind = PLAIT_SETTING_CHOICE,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Calculation"),
      .help = N_ ("What to work out for each record."),
      .choices = plait_calculation_choices,
  },
  {
      .name = "name",
      .kind = PLAIT_SETTING_TEXT,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Name"),
      .help = N_ ("The field that holds the result. It replaces one of that name."),
  },
  {
      .name = "value",
      .kind = PLAIT_SETTING_EXPRESSION,
      .label = N_ ("Value"),
      .help = N_ ("An expression to count, in place of whole records."),
      .when = PLAIT_WHEN ("op", "count"),
      .default_help = N_ ("The whole record"),
  },
  {
      .name = "value",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Value"),
      .help = N_ ("An expression, evaluated on each record as it arrived."),
      .when = PLAIT_WHEN ("op", "previous", "next", "fill_down", "sum", "mean", "min", "max"),
  },
  {
      .name = "offset",
      .kind = PLAIT_SETTING_COUNT,
      .label = N_ ("Records away"),
      .help = N_ ("With 1, it is the record beside this one."),
      .when = PLAIT_WHEN ("op", "previous", "next"),
      .default_json = "1",
      .minimum = 1,
  },
  {
      .name = "frame",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Over"),
      .help = N_ ("Which of the group’s records count. Those that tie count one at a time."),
      .when = WHEN_AGGREGATING,
      .default_json = "\"so_far\"",
      .choices = plait_frame_choices,
  },
  {
      .name = "size",
      .kind = PLAIT_SETTING_COUNT,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("How many"),
      .help = N_ ("The number of records, with this one. There are fewer at the start of a group."),
      .when = PLAIT_WHEN ("frame", "last"),
      .minimum = 1,
  },
  { PLAIT_AGGREGATE_WHERE_SETTING, .when = WHEN_AGGREGATING },
  { .name = NULL },
};

static const PlaitSetting settings[] = {
  { PLAIT_GROUP_BY_SETTING },
  { PLAIT_KEY_RULES_SETTING, .with = "by" },
  { PLAIT_ORDER_SETTING, .name = "order_by", .default_help = N_ ("As they came") },
  {
      .name = "calculations",
      .kind = PLAIT_SETTING_LIST,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Calculations"),
      .help = N_ ("Each sets a field from the records of the group, taken in that order."),
      .items = calculation_settings,
  },
  { .name = NULL },
};

/* Returns each as its label and its name, as in "Fill down: region". */
static GStrv
describe_calculations (const PlaitConfig *config)
{
  g_autoptr (GArray) items = plait_config_dup_items (config, "calculations");
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      g_autofree char *name = plait_config_dup_text (item, "name");
      int op = plait_config_get_choice (item, "op");
      /* Translators: a calculation and the field that it sets, as in "Fill down: region". */
      g_autofree char *text = name != NULL && op >= 0
                                  ? g_strdup_printf (_ ("%s: %s"),
                                                     _ (plait_calculation_choices[op].label), name)
                                  : NULL;

      if (text != NULL)
        g_strv_builder_add (texts, text);
    }

  return g_strv_builder_end (texts);
}

static char *
summarise (const PlaitConfig *config)
{
  g_autofree char *by = plait_config_join_texts (config, "by");
  g_auto (GStrv) names = describe_calculations (config);
  g_autofree char *list = g_strjoinv (", ", names);

  if (names[0] == NULL)
    return g_strdup (_ ("No calculations yet"));
  /* Translators: calculations, and then keys, as in "Sum: balance within account". */
  return by != NULL ? g_strdup_printf (_ ("%s within %s"), list, by) : g_steal_pointer (&list);
}

static void
check_names (const PlaitNode *node, PlaitNodeCheck *check)
{
  g_auto (GStrv) names = plait_config_dup_item_texts (&node->config, "calculations", "name");

  plait_node_check_unique (check, "calculations", names,
                           _ ("Two calculations are named “%s”. Rename one."));
}

const PlaitNodeType plait_window_type = {
  .name = "window",
  .label = N_ ("Window"),
  .help = N_ ("Running total, rank, fill down"),
  .description = N_ (
      "Adds fields that are worked out from a record’s neighbours: the records with the same key, in a given order. Records leave in the order that they came. Each calculation sees the record as it arrived, and a record that fails for one counts towards none."),
  .keywords = N_ ("index, row number, cumulative, moving average, previous, lag, lead"),
  .icon = "plait-window-symbolic",
  .category = PLAIT_CATEGORY_SHAPE,
  .settings = settings,
  .summarise = summarise,
  .check = check_names,
  .behaviour = &plait_window_behaviour,
};
