#include "engine/inspect/field-schema.h"

#include "engine/pipeline/members.h"
#include "engine/record/build.h"

/* References can make a short schema stand for one of any size. */
#define MAX_VISITS 200000
#define MAX_NESTING 128

typedef struct
{
  PlaitFields *fields;
  PlaitSpan whole;
  GHashTable *targets; /* From each reference met so far to the PlaitSpan that it names. */
  GPtrArray *open;     /* Where each schema that is being read starts, to stop at a circle. */
  guint visits;
} Reader;

static const char *const type_names[] = {
  [PLAIT_KIND_NULL] = "null",   [PLAIT_KIND_BOOLEAN] = "boolean", [PLAIT_KIND_NUMBER] = "number",
  [PLAIT_KIND_TEXT] = "string", [PLAIT_KIND_ARRAY] = "array",     [PLAIT_KIND_OBJECT] = "object",
};

static void read_schema (Reader *reader, PlaitField *field, PlaitSpan schema);

static void
add_type (PlaitField *field, PlaitSpan name)
{
  if (plait_json_kind (name) != PLAIT_KIND_TEXT)
    return;

  if (plait_json_text_equal (name, PLAIT_SPAN ("integer")))
    field->kinds |= 1U << PLAIT_KIND_NUMBER;

  for (PlaitKind kind = PLAIT_KIND_NULL; kind <= PLAIT_KIND_OBJECT; kind++)
    if (plait_json_text_equal (name, plait_span_of_text (type_names[kind])))
      field->kinds |= 1U << kind;
}

static void
read_types (PlaitField *field, PlaitSpan type)
{
  PlaitJsonIter iter = plait_json_iter (type);

  add_type (field, type);
  while (plait_json_iter_next (&iter))
    add_type (field, iter.value);
}

/* Follows a JSON Pointer in a URI fragment, as "#/$defs/address". */
static PlaitSpan
follow_pointer (PlaitSpan whole, const char *reference)
{
  g_autofree char *pointer = reference[0] == '#' ? g_uri_unescape_string (reference, NULL) : NULL;
  g_auto (GStrv) tokens = NULL;
  PlaitSpan target = whole;

  if (pointer == NULL || (pointer[1] != '/' && pointer[1] != '\0'))
    return PLAIT_ABSENT;

  tokens = g_strsplit (pointer, "/", -1);
  for (guint i = 1; tokens[i] != NULL; i++)
    {
      g_autoptr (GString) token = g_string_new (tokens[i]);

      g_string_replace (token, "~1", "/", 0);
      g_string_replace (token, "~0", "~", 0);
      if (plait_json_kind (target) == PLAIT_KIND_ARRAY)
        target = plait_json_element (target, g_ascii_strtoull (token->str, NULL, 10));
      else
        target = plait_member_get (target, token->str);
    }

  return target;
}

static void
read_reference (Reader *reader, PlaitField *field, PlaitSpan json)
{
  g_autofree char *reference = plait_json_dup_text (json);
  PlaitSpan *target;

  if (reference == NULL)
    return;

  target = g_hash_table_lookup (reader->targets, reference);
  if (target == NULL)
    {
      target = g_new (PlaitSpan, 1);
      *target = follow_pointer (reader->whole, reference);
      g_hash_table_insert (reader->targets, g_steal_pointer (&reference), target);
    }

  read_schema (reader, field, *target);
}

/* Reads an object's "properties", or the list of schemas for a row's cells. */
static void
read_children (Reader *reader, PlaitField *field, PlaitSpan schemas)
{
  PlaitJsonIter iter = plait_json_iter (schemas);

  for (guint i = 0; plait_json_iter_next (&iter); i++)
    {
      g_autofree char *name = iter.has_names ? plait_json_dup_text (iter.name)
                                             : g_strdup_printf ("%u", i);

      read_schema (reader, plait_fields_ensure_child (reader->fields, field, name), iter.value);
    }
}

static void
read_items (Reader *reader, PlaitField *field, PlaitSpan items)
{
  if (plait_json_kind (items) == PLAIT_KIND_ARRAY)
    read_children (reader, field, items);
  else if (plait_json_kind (items) == PLAIT_KIND_OBJECT)
    read_schema (reader, field->parent == NULL ? field : plait_fields_ensure_element (field),
                 items);
}

static void
read_schema (Reader *reader, PlaitField *field, PlaitSpan schema)
{
  static const char *const combinations[] = { "allOf", "anyOf", "oneOf" };

  if (field == NULL || plait_json_kind (schema) != PLAIT_KIND_OBJECT ||
      reader->visits++ >= MAX_VISITS || reader->open->len >= MAX_NESTING ||
      g_ptr_array_find (reader->open, schema.data, NULL))
    return;

  g_ptr_array_add (reader->open, (gpointer) schema.data);

  read_types (field, plait_member_get (schema, "type"));
  read_reference (reader, field, plait_member_get (schema, "$ref"));
  read_children (reader, field, plait_member_get (schema, "properties"));
  read_items (reader, field, plait_member_get (schema, "prefixItems"));
  read_items (reader, field, plait_member_get (schema, "items"));

  for (guint i = 0; i < G_N_ELEMENTS (combinations); i++)
    {
      PlaitJsonIter iter = plait_json_iter (plait_member_get (schema, combinations[i]));

      while (plait_json_iter_next (&iter))
        read_schema (reader, field, iter.value);
    }

  g_ptr_array_remove_index (reader->open, reader->open->len - 1);
}

void
plait_fields_add_schema (PlaitFields *fields, PlaitSpan schema)
{
  g_autoptr (GHashTable) targets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  Reader reader = { .fields = fields, .whole = schema, .targets = targets, .open = open };

  read_schema (&reader, fields->root, schema);
}

static void
build_types (GString *out, const PlaitField *field)
{
  gboolean several = (field->kinds & (field->kinds - 1)) != 0;

  plait_build_name (out, "type");
  if (several)
    g_string_append_c (out, '[');

  for (PlaitKind kind = PLAIT_KIND_OBJECT; kind > PLAIT_KIND_ABSENT; kind--)
    {
      if (!plait_field_has_kind (field, kind))
        continue;
      if (several)
        plait_build_comma (out);
      plait_build_text (out, plait_span_of_text (type_names[kind]));
    }

  if (several)
    g_string_append_c (out, ']');
}

static void
build_schema (GString *out, const PlaitField *field)
{
  gboolean has_cells = plait_field_has_kind (field, PLAIT_KIND_ARRAY) &&
                       !plait_field_has_kind (field, PLAIT_KIND_OBJECT);

  g_string_append_c (out, '{');
  if (field->kinds != 0)
    build_types (out, field);

  if (field->children->len > 0)
    {
      plait_build_name (out, has_cells ? "prefixItems" : "properties");
      g_string_append_c (out, has_cells ? '[' : '{');
      for (guint i = 0; i < field->children->len; i++)
        {
          const PlaitField *child = g_ptr_array_index (field->children, i);

          if (has_cells)
            plait_build_comma (out);
          else
            plait_build_name (out, child->name);
          build_schema (out, child);
        }
      g_string_append_c (out, has_cells ? ']' : '}');
    }

  if (field->element != NULL)
    {
      plait_build_name (out, "items");
      build_schema (out, field->element);
    }
  g_string_append_c (out, '}');
}

char *
plait_fields_dup_schema (const PlaitFields *fields)
{
  GString *out = g_string_new (NULL);

  build_schema (out, fields->root);
  return g_string_free (out, FALSE);
}
