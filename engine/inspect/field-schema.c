#include "engine/inspect/field-schema.h"

#include <json-glib/json-glib.h>

#include "engine/record/build.h"

/* References can make a short schema stand for one of any size. */
#define MAX_VISITS 200000
#define MAX_NESTING 128

/* The start of the escape for half a surrogate pair. Escaped backslashes and whole pairs are
 * skipped. */
#define LONE_SURROGATE "(\\\\\\\\|\\\\ud[89ab]..\\\\ud[c-f])(*SKIP)(*FAIL)|\\\\ud[89a-f]"

typedef struct
{
  PlaitFields *fields;
  JsonNode *whole;
  GPtrArray *open; /* The schemas that are being read, to stop at a circle. */
  guint visits;
} Reader;

static const char *const type_names[] = {
  [PLAIT_KIND_NULL] = "null",   [PLAIT_KIND_BOOLEAN] = "boolean", [PLAIT_KIND_NUMBER] = "number",
  [PLAIT_KIND_TEXT] = "string", [PLAIT_KIND_ARRAY] = "array",     [PLAIT_KIND_OBJECT] = "object",
};

static void read_schema (Reader *reader, PlaitField *field, JsonNode *schema);

/* An imported schema may hold anything anywhere, or nothing: @node may be NULL. */
static gboolean
holds (JsonNode *node, GType type)
{
  return node != NULL && json_node_get_value_type (node) == type;
}

/* NULL unless @node is an array that long. */
static JsonNode *
get_element (JsonNode *node, guint64 index)
{
  if (!holds (node, JSON_TYPE_ARRAY) || index >= json_array_get_length (json_node_get_array (node)))
    return NULL;
  return json_array_get_element (json_node_get_array (node), (guint) index);
}

static void
add_type (PlaitField *field, JsonNode *type)
{
  const char *name = holds (type, G_TYPE_STRING) ? json_node_get_string (type) : "";

  for (PlaitKind kind = PLAIT_KIND_NULL; kind <= PLAIT_KIND_OBJECT; kind++)
    if (g_str_equal (type_names[kind], g_str_equal (name, "integer") ? "number" : name))
      field->kinds |= 1U << kind;
}

/* Follows a JSON Pointer in a URI fragment, as "#/$defs/address". Returns NULL for any other. */
static JsonNode *
follow_reference (JsonNode *whole, JsonNode *reference)
{
  const char *uri = holds (reference, G_TYPE_STRING) ? json_node_get_string (reference) : "";
  g_autofree char *pointer = uri[0] == '#' ? g_uri_unescape_string (uri, NULL) : NULL;
  g_auto (GStrv) tokens = NULL;
  JsonNode *target = whole;

  if (pointer == NULL || (pointer[1] != '/' && pointer[1] != '\0'))
    return NULL;

  tokens = g_strsplit (pointer, "/", -1);
  for (guint i = 1; tokens[i] != NULL; i++)
    {
      g_autoptr (GString) token = g_string_new (tokens[i]);

      g_string_replace (token, "~1", "/", 0);
      g_string_replace (token, "~0", "~", 0);
      if (holds (target, JSON_TYPE_OBJECT))
        target = json_object_get_member (json_node_get_object (target), token->str);
      else
        target = get_element (target, g_ascii_strtoull (token->str, NULL, 10));
    }

  return target;
}

static void
read_properties (Reader *reader, PlaitField *field, JsonNode *properties)
{
  JsonObjectIter iter;
  const char *name;
  JsonNode *schema;

  if (!holds (properties, JSON_TYPE_OBJECT))
    return;

  json_object_iter_init_ordered (&iter, json_node_get_object (properties));
  while (json_object_iter_next_ordered (&iter, &name, &schema))
    read_schema (reader, plait_fields_ensure_child (reader->fields, field, name), schema);
}

/* Reads the schema of all of an array's elements, or a list with one for each of a row's cells. */
static void
read_items (Reader *reader, PlaitField *field, JsonNode *items)
{
  JsonNode *cell;

  if (holds (items, JSON_TYPE_OBJECT))
    read_schema (reader, field->parent == NULL ? field : plait_fields_ensure_element (field),
                 items);

  for (guint i = 0; (cell = get_element (items, i)) != NULL; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u", i);

      read_schema (reader, plait_fields_ensure_child (reader->fields, field, name), cell);
    }
}

static void
read_schema (Reader *reader, PlaitField *field, JsonNode *schema)
{
  static const char *const combinations[] = { "allOf", "anyOf", "oneOf" };

  if (field == NULL || !holds (schema, JSON_TYPE_OBJECT) || reader->visits++ >= MAX_VISITS ||
      reader->open->len >= MAX_NESTING || g_ptr_array_find (reader->open, schema, NULL))
    return;

  JsonObject *keywords = json_node_get_object (schema);
  JsonNode *type = json_object_get_member (keywords, "type");
  JsonNode *element;

  add_type (field, type);
  for (guint i = 0; (element = get_element (type, i)) != NULL; i++)
    add_type (field, element);

  g_ptr_array_add (reader->open, schema);
  read_schema (reader, field,
               follow_reference (reader->whole, json_object_get_member (keywords, "$ref")));
  read_properties (reader, field, json_object_get_member (keywords, "properties"));
  read_items (reader, field, json_object_get_member (keywords, "prefixItems"));
  read_items (reader, field, json_object_get_member (keywords, "items"));

  for (guint i = 0; i < G_N_ELEMENTS (combinations); i++)
    {
      JsonNode *parts = json_object_get_member (keywords, combinations[i]);

      for (guint j = 0; (element = get_element (parts, j)) != NULL; j++)
        read_schema (reader, field, element);
    }

  g_ptr_array_remove_index (reader->open, reader->open->len - 1);
}

/* json-glib refuses half a surrogate pair, or makes bad UTF-8 of it. With its backslash doubled it
 * stays spelled as its escape, as it does in the name of a record's field. */
static JsonNode *
parse_schema (PlaitSpan schema)
{
  g_autoptr (GRegex) regex = g_regex_new (LONE_SURROGATE, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autofree char *json = g_regex_replace (regex, schema.data, schema.len, 0, "\\\\\\0", 0, NULL);

  return json_from_string (json, NULL);
}

void
plait_fields_add_schema (PlaitFields *fields, PlaitSpan schema)
{
  g_return_if_fail (!plait_span_is_absent (schema));

  g_autoptr (JsonNode) whole = parse_schema (schema);
  g_autoptr (GPtrArray) open = g_ptr_array_new ();

  read_schema (&(Reader){ .fields = fields, .whole = whole, .open = open }, fields->root, whole);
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

/* The names are users' data and the result is stored, so json-glib does not write it. */
char *
plait_fields_dup_schema (const PlaitFields *fields)
{
  GString *out = g_string_new (NULL);

  build_schema (out, fields->root);
  return g_string_free (out, FALSE);
}
