/* Puts records in order.
 *
 *   {"type": "sort", "config": {"by": [{"field": "amount", "descending": true}]}}
 */
#include "engine/nodes/shape/sort/sort.h"

static const PlaitSetting field_settings[] = {
  {
      .name = "field",
      .kind = PLAIT_SETTING_PATH,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Field"),
      .help = N_ ("Numbers come first, by value, then other text. Blanks always come last."),
  },
  {
      .name = "descending",
      .kind = PLAIT_SETTING_FLAG,
      .label = N_ ("Descending"),
      .help = N_ ("Put the greatest value first."),
      .default_json = "false",
  },
  { .name = NULL },
};

static const PlaitSetting settings[] = {
  {
      .name = "by",
      .kind = PLAIT_SETTING_LIST,
      .flags = PLAIT_SETTING_REQUIRED,
      .label = N_ ("Sort by"),
      .help = N_ ("Each field settles the ties of those before it."),
      .items = field_settings,
  },
  { .name = NULL },
};

static char *
summarise (const PlaitConfig *config)
{
  g_autoptr (GArray) items = plait_config_dup_items (config, "by");
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < items->len; i++)
    {
      const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
      g_autofree char *field = plait_config_dup_text (item, "field");

      if (field != NULL)
        g_string_append_printf (list, "%s%s%s", list->len > 0 ? ", " : "", field,
                                plait_config_get_flag (item, "descending") ? " ↓" : "");
    }

  return list->len > 0 ? g_strdup_printf (_ ("By %s"), list->str) : g_strdup (_ ("No fields yet"));
}

const PlaitNodeType plait_sort_type = {
  .name = "sort",
  .label = N_ ("Sort"),
  .help = N_ ("Put records in order"),
  .description = N_ ("Orders the records by one or more fields. Numbers and numeric text go by "
                     "value, then other text by code point. ISO times with an offset go by the "
                     "instant. Blanks come last in both directions, and records that tie keep "
                     "their order."),
  .icon = "plait-sort-symbolic",
  .category = PLAIT_CATEGORY_SHAPE,
  .keeps_records = TRUE,
  .settings = settings,
  .summarise = summarise,
  .behaviour = &plait_sort_behaviour,
};
