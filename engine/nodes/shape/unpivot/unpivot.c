/* Turns columns into records, each with a column's name and its value.
 *
 *   {"type": "unpivot", "config": {"keep": ["shop"], "name_field": "month"}}
 */
#include "engine/nodes/shape/unpivot/unpivot.h"

#include "engine/nodes/common/item-list.h"

static const PlaitSetting settings[] = {
  {
      .name = "keep",
      .kind = PLAIT_SETTING_PATHS,
      .flags = PLAIT_SETTING_MAY_BE_EMPTY,
      .label = N_ ("Unpivot all but"),
      .help = N_ (
          "These stay on every record. All other fields are unpivoted, even one that is new next month."),
  },
  {
      .name = "fields",
      .kind = PLAIT_SETTING_PATHS,
      .label = N_ ("Or unpivot only"),
      .help = N_ ("Just these are unpivoted, and all other fields stay."),
  },
  {
      .name = "name_field",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Names go in"),
      .help = N_ ("The new field that holds each unpivoted field’s name."),
      .default_json = "\"name\"",
  },
  {
      .name = "value_field",
      .kind = PLAIT_SETTING_TEXT,
      .label = N_ ("Values go in"),
      .help = N_ ("The new field that holds its value."),
      .default_json = "\"value\"",
  },
  {
      .name = "skip_blanks",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Skip blank values"),
      .help = N_ ("Make no record of a field that is null or empty."),
      .default_json = "false",
  },
  { .name = NULL },
};

static char *
summarise (const PlaitConfig *config)
{
  g_autofree char *keep = plait_config_join_texts (config, "keep");
  g_autofree char *fields = plait_config_join_texts (config, "fields");

  if (fields != NULL)
    /* Translators: %s lists the fields that are unpivoted. */
    return g_strdup_printf (_ ("%s into rows"), fields);
  if (keep != NULL)
    /* Translators: %s lists the fields that are not unpivoted. */
    return g_strdup_printf (_ ("All but %s into rows"), keep);
  return g_strdup (plait_config_is_set (config, "keep") ? _ ("Every field into rows")
                                                        : _ ("No fields yet"));
}

static void
check_fields (const PlaitNode *node, PlaitNodeCheck *check)
{
  g_auto (GStrv) keep = plait_config_dup_texts (&node->config, "keep");
  gboolean has_fields = plait_config_is_set (&node->config, "fields");

  if (has_fields && keep[0] != NULL)
    plait_node_check_add (check, "fields", _ ("Give ‘keep’ or ‘fields’, but not both."));
  else if (!has_fields && !plait_config_is_set (&node->config, "keep"))
    plait_node_check_add (
        check, "keep", _ ("Name the fields that stay in ‘keep’, or those to unpivot in ‘fields’."));
}

const PlaitNodeType plait_unpivot_type = {
  .name = "unpivot",
  .label = N_ ("Unpivot"),
  .help = N_ ("Turn columns into rows"),
  .description = N_ (
      "Makes a record of each unpivoted field, in the record’s order. It holds the other fields, and then the field’s name and its value. A new field whose name is in use is numbered. A record that has nothing to unpivot is counted as dropped."),
  .keywords = N_ ("melt, gather, transpose"),
  .icon = "plait-unpivot-symbolic",
  .category = PLAIT_CATEGORY_SHAPE,
  .settings = settings,
  .summarise = summarise,
  .check = check_fields,
  .behaviour = &plait_unpivot_behaviour,
};
