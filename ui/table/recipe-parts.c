#include "ui/table/recipe-parts.h"

#include "engine/record/build.h"

void
plait_recipe_add_paths (GString *json, const char *name, const GPtrArray *columns)
{
  plait_build_open_member (json, name, '[');
  for (guint i = 0; i < columns->len; i++)
    {
      plait_build_comma (json);
      plait_build_text (json, plait_span_of_text (plait_recipe_get_column (columns, i)->path));
    }
  g_string_append_c (json, ']');
}

void
plait_recipe_add_flag (GString *json, const char *name, gboolean is_on)
{
  if (!is_on)
    return;

  plait_build_name (json, name);
  g_string_append (json, "true");
}

/* A path finds its field in any letter case, so a new name must differ by more than that. */
char *
plait_recipe_make_free_name (const PlaitListing *listing, const char *name)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  char *free_name = g_strdup (name);

  for (guint i = 0; i < plait_column_list_get_count (listing->columns); i++)
    {
      const PlaitColumn *column = plait_column_list_get (listing->columns, i);
      g_autoptr (PlaitPath) path = column->path != NULL ? plait_path_parse (column->path, NULL)
                                                        : NULL;

      g_hash_table_add (
          taken, g_utf8_casefold (path != NULL ? path->steps[0].name.data : column->name, -1));
    }

  for (guint number = 2;; number++)
    {
      g_autofree char *folded = g_utf8_casefold (free_name, -1);

      if (!g_hash_table_contains (taken, folded))
        return free_name;

      g_free (free_name);
      free_name = g_strdup_printf ("%s_%u", name, number);
    }
}
