#include "engine/expr/value-type.h"

void
plait_value_type_clear (PlaitValueType *type)
{
  g_clear_pointer (&type->shape, g_free);
}

PlaitValueType
plait_value_type_of_shape (const char *name, PlaitSpan shape)
{
  g_autoptr (GString) copy = g_string_new (NULL);

  plait_shape_append_copy (copy, shape);
  shape = plait_span_of_string (copy);
  return (PlaitValueType){
    .column = { name, plait_column_type_parse (shape) },
    .has_say = TRUE,
    .shape = plait_json_kind (shape) >= PLAIT_KIND_ARRAY ? plait_span_dup (shape) : NULL,
  };
}

PlaitValueType
plait_value_type_copy (const PlaitValueType *original)
{
  return (PlaitValueType){ original->column, original->has_say, g_strdup (original->shape) };
}

void
plait_value_type_append_shape (const PlaitValueType *type, GString *out)
{
  if (type->shape != NULL)
    g_string_append (out, type->shape);
  else
    plait_column_type_append (type->has_say ? type->column.type : PLAIT_UNKNOWN_TYPE, out);
}

static PlaitTypes
as_types (const GString *shape)
{
  return plait_types_reshape (PLAIT_UNKNOWN_TYPES, plait_span_of_string (shape));
}

void
plait_value_type_merge (PlaitValueType *both, const PlaitValueType *other)
{
  const char *name = both->column.name != NULL ? both->column.name : other->column.name;

  if (both->shape == NULL && other->shape == NULL)
    {
      gboolean is_rounded = both->column.type.is_rounded || other->column.type.is_rounded;

      both->column = (PlaitTypedField){ name, plait_column_type_merge (both->column.type,
                                                                       other->column.type) };
      both->column.type.is_rounded = is_rounded;
      return;
    }

  g_autoptr (GString) first = g_string_new (NULL);
  g_autoptr (GString) second = g_string_new (NULL);
  g_autoptr (GString) merged = g_string_new (NULL);

  plait_value_type_append_shape (both, first);
  plait_value_type_append_shape (other, second);
  plait_value_type_clear (both);
  *both = plait_value_type_of_shape (
      name, plait_types_merge (as_types (first), as_types (second), merged).shape);
}

PlaitValueType
plait_value_type_of_items (const PlaitValueType *array)
{
  if (array->shape == NULL || array->shape[0] != '[')
    return plait_value_type_copy (array);
  return plait_value_type_of_shape (array->column.name,
                                    plait_shape_get_element (plait_span_of_text (array->shape)));
}

PlaitValueType
plait_value_type_of_star (const PlaitValueType *container)
{
  PlaitJsonIter iter = plait_json_iter (plait_span_of_text (container->shape));

  if (!iter.has_names || !plait_json_iter_next (&iter))
    return plait_value_type_of_items (container);

  PlaitValueType any = plait_value_type_of_shape (container->column.name, iter.value);

  while (plait_json_iter_next (&iter))
    {
      g_auto (PlaitValueType) member = plait_value_type_of_shape (NULL, iter.value);

      plait_value_type_merge (&any, &member);
    }

  return any;
}

PlaitValueType
plait_value_type_of_array (const PlaitValueType *items)
{
  g_autoptr (GString) shape = g_string_new ("[");

  if (!items->has_say)
    return (PlaitValueType){ 0 };

  plait_value_type_append_shape (items, shape);
  return plait_value_type_of_shape (items->column.name,
                                    plait_span_of_string (g_string_append_c (shape, ']')));
}

PlaitValueType
plait_value_type_at_path (const PlaitValueType *start, const PlaitPath *path)
{
  if (path == NULL)
    return plait_value_type_copy (start);
  if (start->shape == NULL)
    return (PlaitValueType){ { plait_path_get_last_name (path), start->column.type },
                             start->has_say,
                             NULL };

  g_autoptr (PlaitTypeIndex) index = plait_type_index_new (
      plait_types_reshape (PLAIT_UNKNOWN_TYPES, plait_span_of_text (start->shape)));

  return plait_value_type_of_shape (plait_path_get_last_name (path),
                                    plait_type_index_find (index, path));
}
