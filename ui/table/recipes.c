#include "ui/table/recipes.h"

#include <glib/gi18n.h>

#include "engine/expr/vocabulary.h"
#include "engine/formats/tabular/cell-settings.h"
#include "engine/record/build.h"

static const PlaitColumn *
get_column (const GPtrArray *columns, guint index)
{
  return g_ptr_array_index (columns, index);
}

char *
plait_column_dup_field_name (const PlaitColumn *column)
{
  g_autoptr (PlaitPath) path = plait_path_parse (column->path, NULL);

  return g_strdup (path != NULL ? plait_path_get_last_name (path) : column->name);
}

static void
add_paths (GString *json, const char *name, const GPtrArray *columns)
{
  plait_build_open_member (json, name, '[');
  for (guint i = 0; i < columns->len; i++)
    {
      plait_build_comma (json);
      plait_build_text (json, plait_span_of_text (get_column (columns, i)->path));
    }
  g_string_append_c (json, ']');
}

static void
add_flag (GString *json, const char *name, gboolean is_on)
{
  if (!is_on)
    return;

  plait_build_name (json, name);
  g_string_append (json, "true");
}

static void
add_value (GString *json, const PlaitColumn *column)
{
  g_autofree char *field = plait_expression_spell_field (column->path);

  plait_build_text_member (json, "value", field);
}

static void
open_item (GString *json)
{
  plait_build_comma (json);
  g_string_append_c (json, '{');
}

/* A path finds its field in any letter case, so a new name must differ by more than that. */
static char *
make_free_name (const PlaitListing *listing, const char *name)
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

PlaitTableEdit *
plait_recipe_step (const char *op, const GPtrArray *columns)
{
  PlaitTableEdit *edit = plait_table_edit_new_step (op);

  add_paths (edit->json, "fields", columns);
  edit->column = g_strdup (get_column (columns, 0)->name);
  return edit;
}

PlaitTableEdit *
plait_recipe_squeeze (const GPtrArray *columns)
{
  PlaitTableEdit *edit = plait_recipe_step ("trim", columns);

  add_flag (edit->json, "squeeze", TRUE);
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
  add_flag (edit->json, "whole", whole && *old_text != '\0');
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
      g_autofree char *name = make_free_name (listing, numbered);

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

  edit->column = make_free_name (listing, name);
  path = plait_path_quote_name (edit->column);
  plait_build_text_member (edit->json, "field", path);
  plait_build_text_member (edit->json, "value", expression);
  return edit;
}

PlaitTableEdit *
plait_recipe_filter (const PlaitColumn *column, const char *condition)
{
  PlaitTableEdit *edit = plait_table_edit_new_node ("filter");

  plait_build_text_member (edit->json, "where", condition);
  edit->column = g_strdup (column->name);
  return edit;
}

PlaitTableEdit *
plait_recipe_sort (const GPtrArray *columns, gboolean descending)
{
  PlaitTableEdit *edit = plait_table_edit_new_node ("sort");

  plait_build_open_member (edit->json, "by", '[');
  for (guint i = 0; i < columns->len; i++)
    {
      open_item (edit->json);
      plait_build_text_member (edit->json, "field", get_column (columns, i)->path);
      add_flag (edit->json, "descending", descending);
      add_flag (edit->json, "alphabetical", TRUE);
      g_string_append_c (edit->json, '}');
    }
  g_string_append_c (edit->json, ']');
  return edit;
}

PlaitTableEdit *
plait_recipe_remove_duplicates (const GPtrArray *columns)
{
  PlaitTableEdit *edit = plait_table_edit_new_node ("dedupe");

  if (columns != NULL)
    add_paths (edit->json, "by", columns);
  return edit;
}

static void
add_calculation (GString *json, const char *op, const char *name, const PlaitColumn *value)
{
  open_item (json);
  plait_build_text_member (json, "name", name);
  plait_build_text_member (json, "op", op);
  if (value != NULL)
    add_value (json, value);
  g_string_append_c (json, '}');
}

PlaitTableEdit *
plait_recipe_fill_down (const GPtrArray *columns)
{
  PlaitTableEdit *edit = plait_table_edit_new_node ("window");

  edit->label = g_strdup (_ ("Fill Down"));
  plait_build_open_member (edit->json, "calculations", '[');
  for (guint i = 0; i < columns->len; i++)
    add_calculation (edit->json, "fill_down", get_column (columns, i)->name,
                     get_column (columns, i));
  g_string_append_c (edit->json, ']');
  return edit;
}

PlaitTableEdit *
plait_recipe_running_total (const PlaitListing *listing, const PlaitColumn *column)
{
  PlaitTableEdit *edit = plait_table_edit_new_node ("window");
  /* Translators: the name of a new column, with that of the column that it adds up. */
  g_autofree char *name = g_strdup_printf (_ ("%s so far"), column->name);

  edit->label = g_strdup (_ ("Running Total"));
  edit->column = make_free_name (listing, name);
  plait_build_open_member (edit->json, "calculations", '[');
  add_calculation (edit->json, "sum", edit->column, column);
  g_string_append_c (edit->json, ']');
  return edit;
}

/* A record whose array is empty stays, as it would be lost otherwise. */
PlaitTableEdit *
plait_recipe_make_rows (const PlaitColumn *column)
{
  PlaitTableEdit *edit = plait_table_edit_new_node ("split");

  plait_build_text_member (edit->json, "field", column->path);
  add_flag (edit->json, "keep_parent", TRUE);
  add_flag (edit->json, "keep_empty", TRUE);
  return edit;
}

PlaitTableEdit *
plait_recipe_unpivot (const GPtrArray *columns, gboolean keeps_them)
{
  PlaitTableEdit *edit = plait_table_edit_new_node ("unpivot");

  add_paths (edit->json, keeps_them ? "keep" : "fields", columns);
  return edit;
}

/* A total keeps the name of its column. */
static char *
name_aggregate (const char *op, const PlaitColumn *value, gboolean is_key)
{
  static const char *const names[][2] = {
    /* Translators: these are names for new columns, with that of the column that they are of. */
    { "sum", N_ ("sum of %s") },       { "mean", N_ ("mean of %s") },
    { "median", N_ ("median of %s") }, { "min", N_ ("least %s") },
    { "max", N_ ("greatest %s") },     { "count_distinct", N_ ("different %s") },
  };

  for (guint i = is_key ? 0 : 1; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (op, names[i][0]))
      return g_strdup_printf (_ (names[i][1]), value->name);
  return g_strdup (value->name);
}

PlaitTableEdit *
plait_recipe_group (const GPtrArray *columns,
                    gboolean counts_rows,
                    const char *op,
                    const GPtrArray *values)
{
  PlaitTableEdit *edit = plait_table_edit_new_node ("group");

  add_paths (edit->json, "by", columns);
  plait_build_open_member (edit->json, "aggregates", '[');
  if (counts_rows)
    add_calculation (edit->json, "count", C_ ("column name", "row count"), NULL);
  for (guint i = 0; i < values->len; i++)
    {
      const PlaitColumn *value = get_column (values, i);

      g_free (edit->column);
      edit->column = name_aggregate (op, value,
                                     g_ptr_array_find ((GPtrArray *) columns, value, NULL));
      add_calculation (edit->json, op, edit->column, value);
    }
  g_string_append_c (edit->json, ']');
  return edit;
}

PlaitTableEdit *
plait_recipe_pivot (const PlaitColumn *column,
                    const GPtrArray *rows,
                    const char *op,
                    const PlaitColumn *value)
{
  PlaitTableEdit *edit = plait_table_edit_new_node ("pivot");

  if (rows->len > 0)
    add_paths (edit->json, "by", rows);
  plait_build_text_member (edit->json, "names_from", column->path);
  plait_build_text_member (edit->json, "op", op);
  if (value != NULL)
    add_value (edit->json, value);
  return edit;
}

PlaitTableEdit *
plait_recipe_merge (const GPtrArray *columns,
                    const PlaitListing *other,
                    const GPtrArray *partners,
                    const char *method)
{
  PlaitTableEdit *edit = plait_table_edit_new_node ("merge");

  edit->other = plait_port_records_ref (other->records);
  plait_build_text_member (edit->json, "method", method);
  add_paths (edit->json, "keys_a", columns);
  add_paths (edit->json, "keys_b", partners);
  plait_build_text_member (edit->json, "rows_b", other->unwrapped ? other->wrapped_path : NULL);

  /* The other table is there to be looked things up in, so its unused rows are no failures. */
  if (g_str_equal (method, "left_join"))
    plait_build_text_member (edit->json, "unmatched", "none");
  return edit;
}
