/* The recipes that make a node. */

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/expr/vocabulary.h"
#include "engine/record/build.h"
#include "ui/table/recipe-parts.h"

#define LABEL_CHARACTERS 20

static PlaitTableEdit *
new_row_edit (const char *type_name)
{
  PlaitTableEdit *edit = plait_table_edit_new_node (type_name);

  edit->changes_rows = TRUE;
  return edit;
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

PlaitTableEdit *
plait_recipe_filter (const PlaitColumn *column, const char *condition)
{
  PlaitTableEdit *edit = new_row_edit ("filter");
  g_autofree char *name = plait_message_shorten (plait_span_of_text (column->name),
                                                 LABEL_CHARACTERS);

  plait_build_text_member (edit->json, "where", condition);
  /* Translators: the name of a node, with that of the column that it tests. */
  edit->label = g_strdup_printf (_ ("Filter %s"), name);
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
      plait_build_text_member (edit->json, "field", plait_recipe_get_column (columns, i)->path);
      plait_recipe_add_flag (edit->json, "descending", descending);
      plait_recipe_add_flag (edit->json, "alphabetical", TRUE);
      g_string_append_c (edit->json, '}');
    }
  g_string_append_c (edit->json, ']');
  return edit;
}

PlaitTableEdit *
plait_recipe_remove_duplicates (const GPtrArray *columns)
{
  PlaitTableEdit *edit = new_row_edit ("dedupe");

  if (columns != NULL)
    plait_recipe_add_paths (edit->json, "by", columns);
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
    add_calculation (edit->json, "fill_down", plait_recipe_get_column (columns, i)->name,
                     plait_recipe_get_column (columns, i));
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
  edit->column = plait_recipe_make_free_name (listing, name);
  plait_build_open_member (edit->json, "calculations", '[');
  add_calculation (edit->json, "sum", edit->column, column);
  g_string_append_c (edit->json, ']');
  return edit;
}

/* A record that has no items stays, as it would be lost otherwise. */
PlaitTableEdit *
plait_recipe_make_rows (const PlaitColumn *column)
{
  PlaitTableEdit *edit = new_row_edit ("split");

  plait_build_text_member (edit->json, "field", column->path);
  plait_recipe_add_flag (edit->json, "keep_parent", TRUE);
  plait_recipe_add_flag (edit->json, "keep_empty", TRUE);
  plait_recipe_add_flag (edit->json, "keep_blank", TRUE);
  return edit;
}

PlaitTableEdit *
plait_recipe_unpivot (const PlaitListing *listing, const GPtrArray *columns, gboolean keeps_them)
{
  PlaitTableEdit *edit = new_row_edit ("unpivot");
  g_autofree char *names = plait_recipe_make_free_name (listing, C_ ("column name", "column"));
  g_autofree char *values = plait_recipe_make_free_name (listing, C_ ("column name", "value"));

  plait_recipe_add_paths (edit->json, keeps_them ? "keep" : "fields", columns);
  plait_build_text_member (edit->json, "name_field", names);
  plait_build_text_member (edit->json, "value_field", values);
  edit->column = g_steal_pointer (&names);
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
plait_recipe_group (const PlaitListing *listing,
                    const GPtrArray *columns,
                    gboolean counts_rows,
                    const char *op,
                    const GPtrArray *values)
{
  PlaitTableEdit *edit = new_row_edit ("group");
  g_autofree char *count_name = plait_recipe_make_free_name (listing,
                                                             C_ ("column name", "row count"));

  plait_recipe_add_paths (edit->json, "by", columns);
  plait_build_open_member (edit->json, "aggregates", '[');
  if (counts_rows)
    add_calculation (edit->json, "count", count_name, NULL);
  for (guint i = 0; i < values->len; i++)
    {
      const PlaitColumn *value = plait_recipe_get_column (values, i);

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
  PlaitTableEdit *edit = new_row_edit ("pivot");

  if (rows->len > 0)
    plait_recipe_add_paths (edit->json, "by", rows);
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

  edit->changes_rows = !g_str_equal (method, "left_join");
  edit->other = plait_port_records_ref (other->records);
  plait_build_text_member (edit->json, "method", method);
  plait_recipe_add_paths (edit->json, "keys_a", columns);
  plait_recipe_add_paths (edit->json, "keys_b", partners);
  plait_build_text_member (edit->json, "rows_b", other->unwrapped ? other->wrapped_path : NULL);

  /* The user has said which rows to keep, so the others are no failures. */
  if (!g_str_equal (method, "outer_join"))
    plait_build_text_member (edit->json, "unmatched", "none");
  return edit;
}
