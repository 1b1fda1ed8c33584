/* Reads the keywords that hold subschemas, or name fields. */
#include "engine/schema/keywords.h"

#include <glib/gi18n.h>

/* Adds to @numbers that of each field in the list of @names. */
static const char *
add_fields (const PlaitKeyword *keyword, PlaitSpan names, GArray *numbers)
{
  gboolean are_names = plait_json_kind (names) == PLAIT_KIND_ARRAY;

  for (PlaitJsonIter iter = plait_json_iter (names); plait_json_iter_next (&iter);)
    {
      guint number = plait_subschema_add_field (keyword->subschema,
                                                plait_keyword_get_text (keyword, iter.value));

      g_array_append_val (numbers, number);
      are_names &= plait_json_kind (iter.value) == PLAIT_KIND_TEXT;
    }

  return are_names ? NULL : N_ ("a list of field names");
}

const char *
plait_keyword_read_required (const PlaitKeyword *keyword)
{
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  const char *wanted = add_fields (keyword, keyword->value, numbers);

  for (guint i = 0; i < numbers->len; i++)
    {
      PlaitSchemaField *field = plait_subschema_get_field (keyword->subschema,
                                                           g_array_index (numbers, guint, i));

      keyword->subschema->n_required += !field->is_required;
      field->is_required = TRUE;
    }

  return wanted;
}

const char *
plait_keyword_read_subschema (const PlaitKeyword *keyword)
{
  *(PlaitSubschema **) keyword->slot = plait_compiler_read (keyword->compiler, keyword->subschema,
                                                            g_strconcat ("/", keyword->name, NULL),
                                                            keyword->member, keyword->value);
  return NULL;
}

const char *
plait_keyword_read_subschemas (const PlaitKeyword *keyword)
{
  g_auto (PlaitJsonIter) iter = plait_json_iter_within (keyword->member, keyword->value);
  GPtrArray **list = keyword->slot;

  if (plait_json_kind (keyword->value) != PLAIT_KIND_ARRAY ||
      plait_json_inside (keyword->value).len == 0)
    return N_ ("a list of one or more schemas");

  if (*list != NULL)
    {
      plait_compiler_refuse (
          keyword->compiler, keyword->subschema,
          _ ("“prefixItems” and “items” both list the first elements. Remove one."));
      return NULL;
    }

  *list = g_ptr_array_new ();
  while (plait_compiler_next (keyword->compiler, &iter))
    g_ptr_array_add (*list,
                     plait_compiler_read (keyword->compiler, keyword->subschema,
                                          g_strdup_printf ("/%s/%u", keyword->name, (*list)->len),
                                          &iter, iter.value));
  return NULL;
}

const char *
plait_keyword_read_items (const PlaitKeyword *keyword)
{
  PlaitKeyword listed = *keyword;

  if (plait_json_kind (keyword->value) != PLAIT_KIND_ARRAY)
    return plait_keyword_read_subschema (keyword);

  keyword->subschema->items_are_listed = TRUE;
  listed.slot = &keyword->subschema->first_items;
  return plait_keyword_read_subschemas (&listed);
}

static PlaitSubschema *
read_named (const PlaitKeyword *keyword, const PlaitJsonIter *entry)
{
  g_autoptr (GString) token = g_string_new (NULL);

  plait_append (token, plait_keyword_get_text (keyword, entry->name));
  g_string_replace (token, "~", "~0", 0);
  g_string_replace (token, "/", "~1", 0);
  return plait_compiler_read (keyword->compiler, keyword->subschema,
                              g_strconcat ("/", keyword->name, "/", token->str, NULL), entry,
                              entry->value);
}

/* Valid until the subschema's next field is added. */
static PlaitSchemaField *
add_field (const PlaitKeyword *keyword, const PlaitJsonIter *entry)
{
  return plait_subschema_get_field (
      keyword->subschema, plait_subschema_add_field (
                              keyword->subschema, plait_keyword_get_text (keyword, entry->name)));
}

const char *
plait_keyword_read_definition (const PlaitKeyword *keyword, const PlaitJsonIter *entry)
{
  read_named (keyword, entry);
  return NULL;
}

const char *
plait_keyword_read_property (const PlaitKeyword *keyword, const PlaitJsonIter *entry)
{
  add_field (keyword, entry)->subschema = read_named (keyword, entry);
  return NULL;
}

const char *
plait_keyword_read_field_pattern (const PlaitKeyword *keyword, const PlaitJsonIter *entry)
{
  PlaitSchemaPattern pattern = plait_keyword_compile_pattern (keyword, entry->name);

  pattern.subschema = read_named (keyword, entry);
  if (keyword->subschema->field_patterns == NULL)
    keyword->subschema->field_patterns = g_array_new (FALSE, FALSE, sizeof pattern);
  g_array_append_val (keyword->subschema->field_patterns, pattern);
  return NULL;
}

const char *
plait_keyword_read_needs (const PlaitKeyword *keyword, const PlaitJsonIter *entry)
{
  PlaitSchemaField *field = add_field (keyword, entry);

  keyword->subschema->has_dependencies = TRUE;
  if (field->needs == NULL)
    field->needs = g_array_new (FALSE, FALSE, sizeof (guint));
  return add_fields (keyword, entry->value, field->needs) != NULL
             ? N_ ("an object with lists of field names")
             : NULL;
}

const char *
plait_keyword_read_dependent (const PlaitKeyword *keyword, const PlaitJsonIter *entry)
{
  PlaitSchemaField *field = add_field (keyword, entry);

  keyword->subschema->has_dependencies = TRUE;
  if (field->dependent != NULL)
    plait_compiler_refuse_value (keyword->compiler, keyword->subschema,
                                 _ ("“%s” is given twice. Remove one."), entry->name);
  field->dependent = read_named (keyword, entry);
  return NULL;
}

const char *
plait_keyword_read_dependency (const PlaitKeyword *keyword, const PlaitJsonIter *entry)
{
  return (plait_json_kind (entry->value) == PLAIT_KIND_ARRAY
              ? plait_keyword_read_needs
              : plait_keyword_read_dependent) (keyword, entry);
}
