/* Every keyword that a schema may have. */
#include "engine/schema/keywords.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/base/suggest.h"

void
plait_keyword_refuse_name (const PlaitKeyword *keyword,
                           const char *format,
                           PlaitSpan name,
                           GStrv known,
                           const char *remedy)
{
  g_autofree char *typed = plait_message_excerpt (plait_keyword_get_text (keyword, name));
  g_autofree char *cause = g_strdup_printf (format, typed);
  const char *close = plait_suggest_name (typed, (const char *const *) known);
  g_autofree char *offer = close != NULL ? g_strdup_printf (_ ("Did you mean “%s”?"), close) : NULL;

  plait_compiler_refuse (keyword->compiler, keyword->subschema, "%s %s", cause,
                         offer != NULL ? offer : remedy);
}

static const char *
read_annotation (const PlaitKeyword *keyword)
{
  return NULL;
}

static const char *
read_entries (const PlaitKeyword *keyword, PlaitEntryReader *read_entry)
{
  g_auto (PlaitJsonIter) entry = plait_json_iter_within (keyword->member, keyword->value);
  g_autoptr (PlaitNames) given = plait_names_new ();
  const char *wanted = plait_json_kind (keyword->value) == PLAIT_KIND_OBJECT ? NULL
                                                                             : N_ ("an object");

  while (wanted == NULL && plait_compiler_next (keyword->compiler, &entry))
    if (plait_compiler_note_name (keyword->compiler, keyword->subschema, given, entry.name))
      wanted = read_entry (keyword, &entry);
  return wanted;
}

#define SLOT(member) .slot = G_STRUCT_OFFSET (PlaitSubschema, member)

static const struct
{
  const char *name;
  PlaitKeywordReader *read;
  glong slot;
  PlaitEntryReader *read_entry; /* In place of @read. */
} keywords[] = {
  { "$schema", .read = plait_keyword_read_draft },
  { "$id", plait_keyword_read_text, SLOT (id) },
  { "$anchor", plait_keyword_read_text, SLOT (anchor) },
  { "$dynamicAnchor", plait_keyword_read_text, SLOT (dynamic_anchor) },
  { "$ref", plait_keyword_read_text, SLOT (reference) },
  { "$defs", .read_entry = plait_keyword_read_definition },
  { "definitions", .read_entry = plait_keyword_read_definition },

  { "type", plait_keyword_read_type, SLOT (types) },
  { "enum", plait_keyword_read_enumeration, SLOT (enumeration) },
  { "const", plait_keyword_read_constant, SLOT (constant) },
  { "format", .read = plait_keyword_read_format },

  { "allOf", plait_keyword_read_subschemas, SLOT (all_of) },
  { "anyOf", plait_keyword_read_subschemas, SLOT (any_of) },
  { "oneOf", plait_keyword_read_subschemas, SLOT (one_of) },
  { "not", plait_keyword_read_subschema, SLOT (negated) },
  { "if", plait_keyword_read_subschema, SLOT (condition) },
  { "then", plait_keyword_read_subschema, SLOT (then) },
  { "else", plait_keyword_read_subschema, SLOT (otherwise) },

  { "minimum", plait_keyword_read_bound, SLOT (bounds[PLAIT_BOUND_MINIMUM]) },
  { "maximum", plait_keyword_read_bound, SLOT (bounds[PLAIT_BOUND_MAXIMUM]) },
  { "exclusiveMinimum", plait_keyword_read_bound, SLOT (bounds[PLAIT_BOUND_EXCLUSIVE_MINIMUM]) },
  { "exclusiveMaximum", plait_keyword_read_bound, SLOT (bounds[PLAIT_BOUND_EXCLUSIVE_MAXIMUM]) },
  { "multipleOf", plait_keyword_read_divisor, SLOT (bounds[PLAIT_BOUND_MULTIPLE]) },

  { "minLength", plait_keyword_read_count, SLOT (least[PLAIT_COUNTED_CHARACTERS]) },
  { "maxLength", plait_keyword_read_count, SLOT (most[PLAIT_COUNTED_CHARACTERS]) },
  { "pattern", .read = plait_keyword_read_pattern },

  { "prefixItems", plait_keyword_read_subschemas, SLOT (first_items) },
  { "items", plait_keyword_read_items, SLOT (items) },
  { "additionalItems", plait_keyword_read_subschema, SLOT (additional_items) },
  { "unevaluatedItems", plait_keyword_read_subschema, SLOT (unevaluated_items) },
  { "minItems", plait_keyword_read_count, SLOT (least[PLAIT_COUNTED_ELEMENTS]) },
  { "maxItems", plait_keyword_read_count, SLOT (most[PLAIT_COUNTED_ELEMENTS]) },
  { "uniqueItems", plait_keyword_read_flag, SLOT (items_are_unique) },
  { "contains", plait_keyword_read_subschema, SLOT (contains) },
  { "minContains", plait_keyword_read_count, SLOT (least[PLAIT_COUNTED_MATCHES]) },
  { "maxContains", plait_keyword_read_count, SLOT (most[PLAIT_COUNTED_MATCHES]) },

  { "properties", .read_entry = plait_keyword_read_property },
  { "patternProperties", .read_entry = plait_keyword_read_field_pattern },
  { "additionalProperties", plait_keyword_read_subschema, SLOT (other_fields) },
  { "unevaluatedProperties", plait_keyword_read_subschema, SLOT (unevaluated_fields) },
  { "propertyNames", plait_keyword_read_subschema, SLOT (names) },
  { "minProperties", plait_keyword_read_count, SLOT (least[PLAIT_COUNTED_FIELDS]) },
  { "maxProperties", plait_keyword_read_count, SLOT (most[PLAIT_COUNTED_FIELDS]) },
  { "required", .read = plait_keyword_read_required },
  { "dependentRequired", .read_entry = plait_keyword_read_needs },
  { "dependentSchemas", .read_entry = plait_keyword_read_dependent },
  { "dependencies", .read_entry = plait_keyword_read_dependency },

  { "title", .read = read_annotation },
  { "description", .read = read_annotation },
  { "$comment", .read = read_annotation },
  { "default", .read = read_annotation },
  { "examples", .read = read_annotation },
  { "deprecated", .read = read_annotation },
  { "readOnly", .read = read_annotation },
  { "writeOnly", .read = read_annotation },
  { "contentEncoding", .read = read_annotation },
  { "contentMediaType", .read = read_annotation },
  { "contentSchema", .read = read_annotation },
};

static void
refuse_keyword (const PlaitKeyword *keyword)
{
  const char *names[G_N_ELEMENTS (keywords) + 1] = { NULL };

  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    names[i] = keywords[i].name;
  plait_keyword_refuse_name (keyword, _ ("Plait cannot check the keyword “%s”."),
                             keyword->member->name, (GStrv) names,
                             _ ("Remove it, or say the same with other keywords or a rule."));
}

void
plait_compiler_read_keyword (PlaitSchemaCompiler *compiler,
                             PlaitSubschema *subschema,
                             const PlaitJsonIter *member)
{
  PlaitKeyword keyword = { compiler, subschema, .member = member, .value = member->value };
  guint i = 0;

  while (i < G_N_ELEMENTS (keywords) &&
         !plait_json_text_equal (member->name, plait_span_of_text (keywords[i].name)))
    i++;
  if (i == G_N_ELEMENTS (keywords))
    {
      refuse_keyword (&keyword);
      return;
    }

  keyword.name = keywords[i].name;
  keyword.slot = G_STRUCT_MEMBER_P (subschema, keywords[i].slot);

  const char *wanted = keywords[i].read != NULL ? keywords[i].read (&keyword)
                                                : read_entries (&keyword, keywords[i].read_entry);
  g_autofree char *shown = wanted != NULL ? plait_message_excerpt (member->value) : NULL;

  if (wanted != NULL)
    /* Translators: a keyword of JSON Schema, its value, and a phrase such as "true or false". */
    plait_compiler_refuse (compiler, subschema, _ ("“%s” cannot be %s. It takes %s."), keyword.name,
                           shown, _ (wanted));
}
