#include "engine/inspect/field-paths.h"

#include "engine/record/path.h"

/* Forgives letter case, as reading a record does. */
static const PlaitField *
find_child (const PlaitField *field, const char *name)
{
  const PlaitField *found = plait_field_get_child (field, name);
  g_autofree char *wanted = NULL;

  if (found != NULL)
    return found;

  wanted = g_utf8_casefold (name, -1);
  for (guint i = 0; i < field->children->len; i++)
    {
      const PlaitField *child = g_ptr_array_index (field->children, i);
      g_autofree char *folded = g_utf8_casefold (child->name, -1);

      if (!g_str_equal (folded, wanted))
        continue;
      if (found != NULL)
        return NULL;
      found = child;
    }

  return found;
}

static const PlaitField *
take_step (const PlaitField *field, const PlaitPathStep *step)
{
  if (step->index >= 0 && field->element != NULL)
    return field->element;
  return find_child (field, step->name.data);
}

const PlaitField *
plait_field_find (const PlaitField *start, const char *text)
{
  g_autoptr (PlaitPath) path = plait_path_parse (text, NULL);

  if (path == NULL)
    return NULL;

  const PlaitField *field = take_step (start, &path->steps[0]);

  for (guint i = 1; field != NULL && i < path->n_steps; i++)
    field = take_step (field, &path->steps[i]);
  return field != NULL ? field : find_child (start, path->whole_name);
}

const PlaitField *
plait_fields_find_row (const PlaitFields *fields, const char *rows)
{
  const PlaitField *array;

  if (rows == NULL)
    return fields->root;

  array = plait_field_find (fields->root, rows);
  return array != NULL ? array->element : NULL;
}

const PlaitField *
plait_fields_find_start (const PlaitFields *fields,
                         const PlaitConfig *config,
                         const PlaitSetting *setting)
{
  g_autofree char *rows = setting->rows_setting != NULL
                              ? plait_config_dup_text (config, setting->rows_setting)
                              : NULL;

  return fields != NULL ? plait_fields_find_row (fields, rows) : NULL;
}

static void
prepend_step (GString *path, const char *name)
{
  g_autofree char *spelled = plait_path_quote_name (name);

  if (path->len > 0)
    g_string_prepend_c (path, '.');
  g_string_prepend (path, spelled);
}

char *
plait_field_dup_path (const PlaitField *field, const PlaitField *start)
{
  g_autoptr (GString) path = g_string_new (NULL);

  if (field == start)
    return NULL;

  for (; field != start; field = field->parent)
    {
      if (field->parent == NULL)
        return NULL;
      prepend_step (path, field->name != NULL ? field->name : "0");
    }

  return g_strdup (path->str);
}

const PlaitField *
plait_field_get_array (const PlaitField *field)
{
  const PlaitField *array = NULL;

  for (; field->parent != NULL; field = field->parent)
    if (field->name == NULL)
      array = field->parent;
  return array;
}

static char *
spell_steps_from (const PlaitPath *path, guint first)
{
  GString *text = g_string_new (NULL);

  for (guint i = path->n_steps; i > first; i--)
    prepend_step (text, path->steps[i - 1].name.data);
  return g_string_free (text, FALSE);
}

gboolean
plait_fields_split_path (const PlaitFields *fields, const char *text, char **rows, char **path)
{
  g_autoptr (PlaitPath) parsed = plait_path_parse (text, NULL);
  const PlaitField *field = fields->root;

  if (parsed == NULL || plait_field_find (field, text) != NULL)
    return FALSE;

  for (guint i = 0; i < parsed->n_steps; i++)
    {
      const PlaitField *next = take_step (field, &parsed->steps[i]);

      if (next == NULL && field->element != NULL)
        {
          *rows = plait_field_dup_path (field, fields->root);
          *path = spell_steps_from (parsed, i);
          return TRUE;
        }
      if (next == NULL)
        break;
      field = next;
    }

  return FALSE;
}

GPtrArray *
plait_field_list_children (const PlaitField *field)
{
  GPtrArray *children = g_ptr_array_new ();

  for (; field != NULL; field = field->element)
    g_ptr_array_extend (children, field->children, NULL, NULL);
  return children;
}

static void
add_all (GPtrArray *all, const PlaitField *field)
{
  g_autoptr (GPtrArray) children = plait_field_list_children (field);

  for (guint i = 0; i < children->len; i++)
    {
      g_ptr_array_add (all, g_ptr_array_index (children, i));
      add_all (all, g_ptr_array_index (children, i));
    }
}

GPtrArray *
plait_field_list_all (const PlaitField *field)
{
  GPtrArray *all = g_ptr_array_new ();

  add_all (all, field);
  return all;
}
