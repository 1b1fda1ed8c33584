/* The recipes that make a step of a Transform. */

#include "engine/formats/tabular/cell-settings.h"
#include "engine/record/build.h"
#include "ui/table/recipe-parts.h"

char *
plait_column_dup_field_name (const PlaitColumn *column)
{
  g_autoptr (PlaitPath) path = plait_path_parse (column->path, NULL);

  return g_strdup (path != NULL ? plait_path_get_last_name (path) : column->name);
}

PlaitTableEdit *
plait_recipe_step (const char *op, const GPtrArray *columns)
{
  PlaitTableEdit *edit = plait_table_edit_new_step (op);

  plait_recipe_add_paths (edit->json, "fields", columns);
  edit->column = g_strdup (plait_recipe_get_column (columns, 0)->name);
  return edit;
}

PlaitTableEdit *
plait_recipe_round (const GPtrArray *columns)
{
  PlaitTableEdit *edit = plait_recipe_step ("each", columns);

  plait_build_text_member (edit->json, "value", "round(it, 2)");
  return edit;
}

PlaitTableEdit *
plait_recipe_squeeze (const GPtrArray *columns)
{
  PlaitTableEdit *edit = plait_recipe_step ("trim", columns);

  plait_recipe_add_flag (edit->json, "squeeze", TRUE);
  return edit;
}

PlaitTableEdit *
plait_recipe_change_case (const GPtrArray *columns, const char *letter_case)
{
  PlaitTableEdit *edit = plait_recipe_step ("change_case", columns);

  plait_build_text_member (edit->json, "case", letter_case);
  return edit;
}

PlaitTableEdit *
plait_recipe_rename (const PlaitColumn *column, const char *name)
{
  PlaitTableEdit *edit = plait_table_edit_new_step ("rename");

  plait_build_text_member (edit->json, "field", column->path);
  plait_build_text_member (edit->json, "name", name);
  return edit;
}

PlaitTableEdit *
plait_recipe_move (const PlaitListing *listing, const GPtrArray *columns, guint place)
{
  g_autoptr (GHashTable) chosen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) moved = g_ptr_array_new ();
  const PlaitColumn *before = NULL;
  gboolean changes_order = FALSE;
  PlaitTableEdit *edit = NULL;

  for (guint i = 0; i < columns->len; i++)
    g_hash_table_add (chosen, columns->pdata[i]);

  for (guint i = 0; i < plait_column_list_get_count (listing->columns); i++)
    {
      const PlaitColumn *column = plait_column_list_get (listing->columns, i);

      if (g_hash_table_contains (chosen, column))
        {
          g_ptr_array_add (moved, (gpointer) column);
          changes_order |= before != NULL;
        }
      else if (column->path != NULL && i < place)
        changes_order |= moved->len > 0;
      else if (column->path != NULL && before == NULL)
        before = column;
    }

  if (!changes_order)
    return NULL;

  edit = plait_recipe_step ("move", moved);
  plait_build_text_member (edit->json, "before", before != NULL ? before->path : NULL);
  return edit;
}

PlaitTableEdit *
plait_recipe_change_kind (const GPtrArray *columns,
                          PlaitColumnKind kind,
                          const PlaitKindReading *reading,
                          gboolean blanks_unreadable)
{
  PlaitTableEdit *edit = plait_recipe_step ("change_kind", columns);
  char mark[] = { reading->decimal_mark, '\0' };

  plait_build_text_member (edit->json, "kind", plait_column_kinds[kind - PLAIT_COLUMN_TEXT].name);
  plait_build_text_member (edit->json, "format", reading->date_format);
  plait_build_text_member (edit->json, "decimal_mark", *mark != '\0' ? mark : NULL);
  if (!blanks_unreadable)
    return edit;

  plait_build_open_member (edit->json, "null_values", '[');
  for (guint i = 0; i < reading->unreadable->len; i++)
    {
      plait_build_comma (edit->json);
      plait_build_text (edit->json, plait_span_of_text (reading->unreadable->pdata[i]));
    }
  g_string_append_c (edit->json, ']');
  return edit;
}

PlaitTableEdit *
plait_recipe_replace (const GPtrArray *columns,
                      const char *old_text,
                      const char *new_text,
                      gboolean whole)
{
  PlaitTableEdit *edit = plait_recipe_step ("replace", columns);

  plait_build_text_member (edit->json, "old", *old_text != '\0' ? old_text : NULL);
  plait_build_text_member (edit->json, "new", *new_text != '\0' ? new_text : NULL);
  plait_recipe_add_flag (edit->json, "whole", whole && *old_text != '\0');
  return edit;
}

PlaitTableEdit *
plait_recipe_split_text (const PlaitListing *listing,
                         const PlaitColumn *column,
                         const char *separator,
                         guint n_pieces)
{
  PlaitTableEdit *edit = plait_table_edit_new_step ("split_text");
  g_autofree char *stem = plait_column_dup_field_name (column);

  plait_build_text_member (edit->json, "field", column->path);
  plait_build_text_member (edit->json, "separator", separator);
  plait_build_open_member (edit->json, "names", '[');
  for (guint i = 1; i <= n_pieces; i++)
    {
      g_autofree char *numbered = g_strdup_printf ("%s %u", stem, i);
      g_autofree char *name = plait_recipe_make_free_name (listing, numbered);

      plait_build_comma (edit->json);
      plait_build_text (edit->json, plait_span_of_text (name));
      if (i == 1)
        edit->column = g_steal_pointer (&name);
    }
  g_string_append_c (edit->json, ']');
  return edit;
}

PlaitTableEdit *
plait_recipe_add_column (const PlaitListing *listing, const char *name, const char *expression)
{
  PlaitTableEdit *edit = plait_table_edit_new_step ("set");
  g_autofree char *path = NULL;

  edit->column = plait_recipe_make_free_name (listing, name);
  path = plait_path_quote_name (edit->column);
  plait_build_text_member (edit->json, "field", path);
  plait_build_text_member (edit->json, "value", expression);
  return edit;
}
