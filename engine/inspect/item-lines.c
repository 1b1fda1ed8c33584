#include "engine/inspect/item-lines.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/inspect/page.h"
#include "engine/pipeline/members.h"
#include "engine/record/names.h"

#define MAX_LINE_CHARACTERS 300

/* NULL for a value that would say nothing. */
static char *
describe_value (const PlaitConfig *item, const PlaitSetting *setting)
{
  PlaitSpan value = plait_config_get (item, setting->name);

  if (plait_json_kind (value) == PLAIT_KIND_ARRAY)
    {
      g_auto (GStrv) texts = plait_config_dup_texts (item, setting->name);

      return g_strjoinv (setting->kind == PLAIT_SETTING_COMMAND ? " " : ", ", texts);
    }

  g_autofree char *text = plait_json_dup_text (value);

  switch (setting->kind)
    {
    case PLAIT_SETTING_CHOICE:
      return g_strdup (_ (setting->choices[plait_config_get_choice (item, setting->name)].label));
    case PLAIT_SETTING_FLAG:
      return plait_config_get_flag (item, setting->name) ? g_strdup (_ (setting->label)) : NULL;
    case PLAIT_SETTING_COUNT:
    case PLAIT_SETTING_SECONDS:
      /* Translators: a setting's label and its value, or as in "Merge: Add customer". */
      return g_strdup_printf (_ ("%s: %s"), _ (setting->label), text);
    case PLAIT_SETTING_EXPRESSION:
      /* Translators: %s is a condition, in the line that sums up a route or an aggregate. */
      return (setting->flags & PLAIT_SETTING_CONDITION) != 0
                 ? g_strdup_printf (_ ("where %s"), text)
                 : g_steal_pointer (&text);
    default:
      return plait_cell_spell (value);
    }
}

static char *
list_values (const PlaitConfig *item)
{
  GString *line = g_string_new (NULL);

  for (const PlaitSetting *setting = item->settings; setting->name != NULL; setting++)
    {
      g_autofree char *part = plait_config_uses (item, setting) &&
                                      plait_config_is_set (item, setting->name)
                                  ? describe_value (item, setting)
                                  : NULL;

      if (part != NULL)
        g_string_append_printf (line, "%s%s", line->len > 0 ? " · " : "", part);
    }

  return g_string_free (line, FALSE);
}

char *
plait_item_describe (const PlaitSetting *list, PlaitSpan item)
{
  PlaitConfig config = {
    .settings = list->items,
    .json = plait_json_kind (item) == PLAIT_KIND_OBJECT ? item : PLAIT_SPAN ("{}"),
  };
  g_autofree char *line = list->describe_item != NULL ? list->describe_item (&config) : NULL;

  if (line == NULL)
    line = list_values (&config);
  return plait_message_shorten (plait_span_of_text (g_strdelimit (line, "\n\t", ' ')),
                                MAX_LINE_CHARACTERS);
}

char *
plait_item_duplicate (const PlaitSetting *list, PlaitSpan items, PlaitSpan item)
{
  g_autofree char *name = plait_member_dup_text (item, "name");

  /* A step's name is not its own, but one that it gives. */
  if (name == NULL || (list->flags & PLAIT_SETTING_IN_TURN) != 0)
    return plait_span_dup (item);

  g_autoptr (PlaitNames) names = plait_names_new ();
  GString *copy = plait_members_copy (item);

  for (PlaitJsonIter iter = plait_json_iter (items); plait_json_iter_next (&iter);)
    {
      g_autofree char *taken = plait_member_dup_text (iter.value, "name");

      if (taken != NULL)
        plait_names_add (names, plait_span_of_text (taken));
    }

  guint free_name = plait_names_add_unique (names, plait_span_of_text (name), "_");

  plait_member_set_text (copy, "name", plait_names_get (names, free_name).data);
  return g_string_free (copy, FALSE);
}
