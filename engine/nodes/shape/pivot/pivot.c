/* Makes a cross-tab: a record for each key, with a field for each value of another field.
 *
 *   {"type": "pivot", "config": {"by": ["shop"], "names_from": "month",
 *                                "value": "amount", "op": "sum"}}
 */
#include "engine/nodes/shape/pivot/pivot.h"

#include "engine/base/message.h"
#include "engine/nodes/common/aggregate/groups.h"
#include "engine/nodes/common/item-list.h"

static const PlaitSetting settings[] = {
  {
      .name = "by",
      .kind = PLAIT_SETTING_PATHS,
      .label = N_ ("Rows"),
      .help = N_ ("Records that agree in these fields share a row. Blanks agree with each other."),
      .default_help = N_ ("One row of all records"),
  },
  { PLAIT_KEY_RULES_SETTING, .with = "by" },
  {
      .name = "names_from",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Columns"),
      .help = N_ ("Each value of this field becomes a column. They stand in sorted order."),
  },
  {
      .name = "op",
      .kind = PLAIT_SETTING_CHOICE,
      .label = N_ ("Calculation"),
      .help = N_ ("What to make of a cell’s values."),
      .default_json = "\"only\"",
      .choices = plait_aggregate_choices_with_only,
  },
  { PLAIT_OPTIONAL_VALUE_SETTING },
  {
      .name = "value",
      .kind = PLAIT_SETTING_EXPRESSION,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Value"),
      .help = N_ ("An expression, evaluated on each record of the cell."),
      .when = PLAIT_WHEN ("op", "only", PLAIT_AGGREGATES_OF_VALUES),
  },
  { PLAIT_SEPARATOR_SETTING },
  {
      .name = "fill",
      .kind = PLAIT_SETTING_EXPRESSION,
      .label = N_ ("Empty cells"),
      .help = N_ ("An expression for the cells that have no record, such as 0 or 'none'."),
      .default_help = N_ ("Null"),
  },
  { .name = NULL },
};

static char *
summarise (const PlaitConfig *config)
{
  g_autofree char *by = plait_config_join_texts (config, "by");
  g_autofree char *names = plait_config_dup_text (config, "names_from");

  if (names == NULL)
    return g_strdup (_ ("No columns yet"));
  if (by == NULL)
    /* Translators: %s is a field, each of whose values becomes a column. */
    return g_strdup_printf (_ ("%s across"), names);
  /* Translators: the fields of a cross-tab's rows and columns, as in "shop down, month across". */
  return g_strdup_printf (_ ("%s down, %s across"), by, names);
}

/* An empty cell has no record, so a field there is likely a text that lacks its quotes. */
static void
check_fill (const PlaitConfig *config, PlaitNodeCheck *check)
{
  g_autofree char *text = plait_config_dup_text (config, "fill");
  g_autoptr (PlaitExpression) fill =
      text != NULL ? plait_expression_compile (text, &(PlaitExpressionScope){ 0 }, NULL, NULL)
                   : NULL;
  g_autoptr (GPtrArray) paths = fill != NULL ? plait_expression_list_paths (fill, FALSE) : NULL;

  if (paths == NULL || paths->len == 0)
    return;

  g_autofree char *field =
      plait_message_excerpt (plait_span_of_text (((const PlaitPath *) paths->pdata[0])->text));

  plait_node_check_add (
      check, "fill",
      _ ("‘fill’ cannot read the field “%s”, because an empty cell has no record. If it is meant as text, put it in quotes."),
      field);
}

static void
check_settings (const PlaitNode *node, PlaitNodeCheck *check)
{
  g_autoptr (GPtrArray) paths = plait_config_dup_paths (&node->config, "by");
  g_auto (GStrv) names = plait_groups_name_keys (paths);

  plait_node_check_unique (
      check, "by", names,
      _ ("Two of the keys would both be named “%s”. Rename one with a transform before this node."));
  check_fill (&node->config, check);
}

const PlaitNodeType plait_pivot_type = {
  .name = "pivot",
  .label = N_ ("Pivot"),
  .help = N_ ("Make a cross-tab of values"),
  .description = N_ (
      "Makes one record for each key, in the order that the keys are first seen. It holds the key fields, then a field for each value of another field, so next month’s column comes by itself. A blank value is named “(blank)” and comes last, and a name that is in use is numbered."),
  .keywords = N_ ("crosstab, pivot table, transpose, spread"),
  .icon = "plait-pivot-symbolic",
  .category = PLAIT_CATEGORY_SHAPE,
  .settings = settings,
  .summarise = summarise,
  .check = check_settings,
  .behaviour = &plait_pivot_behaviour,
};
