#include "engine/nodes/compare/changed-columns.h"

#include "engine/record/build.h"
#include "engine/record/key.h"

/* Each level repeats the shapes within it, and real tables are far shallower. */
#define MAX_LEVELS 8

/* Adds {"name":{"a":…}} for each member. An object's are also compared as "outer.inner". */
static void
append_side (GString *out, const char *side, PlaitSpan shape, const char *prefix, guint level)
{
  for (PlaitJsonIter iter = plait_json_iter (shape);
       iter.has_names && plait_json_iter_next (&iter);)
    {
      g_autofree char *own_name = plait_json_dup_text (iter.name);
      g_autofree char *name = g_strconcat (prefix, own_name, NULL);
      g_autofree char *inner_prefix = g_strconcat (name, ".", NULL);

      plait_build_open_member (out, name, '{');
      plait_build_name (out, side);
      plait_append (out, iter.value);
      g_string_append_c (out, '}');
      if (level < MAX_LEVELS)
        append_side (out, side, iter.value, inner_prefix, level + 1);
    }
}

PlaitColumns *
plait_compare_make_changed_columns (const GPtrArray *keys, PlaitColumns *const *inputs)
{
  if (inputs[0] == NULL && inputs[1] == NULL)
    return NULL;

  PlaitTypes a = plait_columns_get_types (inputs[0]);
  PlaitTypes b = plait_columns_get_types (inputs[1]);
  g_autoptr (PlaitTree) row = plait_tree_new ();
  g_autoptr (GString) of_a = g_string_new ("{\"key\":");
  g_autoptr (GString) of_b = g_string_new ("{");
  g_autoptr (GString) shape = g_string_new (NULL);

  plait_tree_set_record (row, a.shape);
  plait_key_append_fields (of_a, keys, keys, row);
  plait_build_open_member (of_a, "changes", '{');
  append_side (of_a, "a", a.shape, "", 1);
  plait_build_open_member (of_b, "changes", '{');
  append_side (of_b, "b", b.shape, "", 1);
  plait_build_merged (shape, plait_span_of_string (g_string_append (of_a, "}}")),
                      plait_span_of_string (g_string_append (of_b, "}}")));
  return plait_columns_new_of_types (plait_types_combine (a, b, plait_span_of_string (shape)));
}
