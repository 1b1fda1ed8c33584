/* Puts records in order.
 *
 *   {"type": "sort", "config": {"by": [{"field": "amount", "descending": true}]}}
 */
#include "engine/nodes/common/sorted-input.h"

typedef struct
{
  PlaitSortedInput *input;
} Sort;

static const PlaitSetting settings[] = {
  { PLAIT_ORDER_SETTING, .name = "by", .flags = PLAIT_SETTING_REQUIRED },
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

static void
send (gconstpointer state, PlaitSortedCursor *cursor, PlaitOutput *output)
{
  while (plait_sorted_cursor_next (cursor, output))
    plait_output_add (output, 0, cursor->record);
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  ((Sort *) state)->input = plait_sorted_input_new (stage, NULL, "by", send, state);
  return TRUE;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  return plait_sorted_input_step (((Sort *) state)->input, stage, error);
}

static void
clear (gpointer state)
{
  plait_sorted_input_free (((Sort *) state)->input);
}

const PlaitNodeType plait_sort_type = {
  .name = "sort",
  .label = N_ ("Sort"),
  .help = N_ ("Put records in order"),
  .description = N_ (
      "Orders the records by one or more fields. Numbers and numeric text go by "
      "value, then other text by code point or alphabetically. ISO times with an offset go by the "
      "instant. Blanks come last in both directions, and records that tie keep "
      "their order. Text is read by its source’s decimal mark, and a record fails "
      "if it could be two numbers. A column of the kind “text” goes only as text."),
  .keywords = N_ ("order by, ascending, descending"),
  .icon = "plait-sort-symbolic",
  .category = PLAIT_CATEGORY_CLEAN,
  .keeps_records = TRUE,
  .settings = settings,
  .summarise = summarise,
  .behaviour = &(const PlaitBehaviour){ sizeof (Sort), start, step, clear, NULL },
};
