#include "engine/inspect/source-columns.h"

#include "engine/formats/tabular/cell-settings.h"
#include "engine/pipeline/members.h"
#include "engine/record/spellings.h"

/* A source takes the name in an item of "columns" as it stands, or else as a path. */
static gboolean
is_about (PlaitSpan item, const char *column)
{
  g_autofree char *name = plait_member_dup_text (item, "name");
  g_autoptr (PlaitPath) path = name != NULL ? plait_path_parse (name, NULL) : NULL;

  return g_strcmp0 (name, column) == 0 ||
         (path != NULL && plait_equal_but_for_case (plait_span_of_text (path->whole_name),
                                                    plait_span_of_text (column)));
}

PlaitSpan
plait_source_find_column (const PlaitNode *source, const char *column)
{
  PlaitJsonIter items = plait_json_iter (plait_config_get (&source->config, PLAIT_COLUMNS_SETTING));

  while (plait_json_iter_next (&items))
    if (is_about (items.value, column))
      return items.value;
  return PLAIT_ABSENT;
}

PlaitNode *
plait_source_with_date_format (const PlaitNode *source, const char *column, const char *format)
{
  PlaitSpan items = plait_config_get (&source->config, PLAIT_COLUMNS_SETTING);
  PlaitSpan old = plait_source_find_column (source, column);
  g_autoptr (GString) list = g_string_new (NULL);

  if (plait_span_is_absent (old))
    {
      plait_build_contents (g_string_append_c (list, '['), items);
      plait_column_rule_append (column, PLAIT_COLUMN_DATE, format, list);
      g_string_append_c (list, ']');
    }
  else
    {
      g_autoptr (GString) item = plait_members_copy (old);

      plait_member_set_text (item, "format", format);
      plait_build_replaced (list, items, old, plait_span_of_string (item));
    }

  return plait_node_with_setting (source, PLAIT_COLUMNS_SETTING, plait_span_of_string (list));
}
