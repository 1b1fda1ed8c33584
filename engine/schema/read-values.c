/* Reads the keywords whose values are plain: names, numbers, patterns and lists of values. */
#include "engine/schema/keywords.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/schema/value-key.h"

/* The same where all of them can be listed. */
static void
refuse_choice (const PlaitKeyword *keyword, const char *format, PlaitSpan name, GStrv known)
{
  g_autofree char *list = plait_message_list ((const char *const *) known);
  g_autofree char *remedy = g_strdup_printf (
      ngettext ("There is only %s.", "Use one of %s.", g_strv_length (known)), list);

  plait_keyword_refuse_name (keyword, format, name, known, remedy);
}

const char *
plait_keyword_read_draft (const PlaitKeyword *keyword)
{
  g_autofree char *uri = plait_json_dup_text (keyword->value);

  if (!g_regex_match_simple ("^https?://json-schema\\.org/(draft/2020-12|draft-07)/schema#?$", uri,
                             0, 0))
    plait_compiler_refuse_value (
        keyword->compiler, keyword->subschema,
        _ ("Its “$schema” is “%s”, but Plait reads only draft 2020-12 and draft-07. Convert it to one of those."),
        keyword->value);
  return NULL;
}

const char *
plait_keyword_read_text (const PlaitKeyword *keyword)
{
  *(PlaitSpan *) keyword->slot = keyword->value;
  return plait_json_kind (keyword->value) == PLAIT_KIND_TEXT &&
                 !plait_span_holds_nul (plait_keyword_get_text (keyword, keyword->value))
             ? NULL
             : N_ ("text");
}

const char *
plait_keyword_read_flag (const PlaitKeyword *keyword)
{
  *(gboolean *) keyword->slot = keyword->value.data[0] == 't';
  return plait_json_kind (keyword->value) == PLAIT_KIND_BOOLEAN ? NULL : N_ ("true or false");
}

const char *
plait_keyword_read_count (const PlaitKeyword *keyword)
{
  PlaitNumber number;
  gint64 count;

  if (!plait_number_parse (keyword->value, &number) || !plait_number_is_whole (&number) ||
      plait_number_compare (&number, &(PlaitNumber){ .whole = PLAIT_SPAN ("0") }) < 0)
    return N_ ("a whole number from 0 up");

  *(guint64 *) keyword->slot = plait_number_parse_integer (keyword->value, &count) ? (guint64) count
                                                                                   : G_MAXINT64;
  return NULL;
}

const char *
plait_keyword_read_bound (const PlaitKeyword *keyword)
{
  *(PlaitSpan *) keyword->slot = keyword->value;
  keyword->subschema->has_bounds = TRUE;
  return plait_json_kind (keyword->value) == PLAIT_KIND_NUMBER ? NULL : N_ ("a number");
}

const char *
plait_keyword_read_divisor (const PlaitKeyword *keyword)
{
  PlaitNumber number;

  if (!plait_number_parse (keyword->value, &number) ||
      plait_number_compare (&number, &(PlaitNumber){ .whole = PLAIT_SPAN ("0") }) <= 0)
    return N_ ("a number above 0");
  return plait_keyword_read_bound (keyword);
}

static guint
find_type (const PlaitKeyword *keyword, PlaitSpan name)
{
  /* In the order of their bits. */
  static const char *const names[] = { "null",  "boolean", "number",  "string",
                                       "array", "object",  "integer", NULL };

  for (guint i = 0; names[i] != NULL; i++)
    if (plait_json_kind (name) == PLAIT_KIND_TEXT &&
        plait_json_text_equal (name, plait_span_of_text (names[i])))
      return PLAIT_TYPE_BIT (PLAIT_KIND_NULL + i);

  refuse_choice (keyword, _ ("There is no type “%s”."), name, (GStrv) names);
  return 0;
}

const char *
plait_keyword_read_type (const PlaitKeyword *keyword)
{
  PlaitJsonIter iter = plait_json_iter (keyword->value);
  guint *types = keyword->slot;

  *types = 0;
  if (plait_json_kind (keyword->value) == PLAIT_KIND_TEXT)
    *types = find_type (keyword, keyword->value);
  else if (plait_json_kind (keyword->value) != PLAIT_KIND_ARRAY ||
           plait_json_count (keyword->value) == 0)
    return N_ ("the name of a type in quotes, or a list of them");

  while (plait_compiler_next (keyword->compiler, &iter))
    *types |= find_type (keyword, iter.value);
  return NULL;
}

const char *
plait_keyword_read_format (const PlaitKeyword *keyword)
{
  if (plait_json_kind (keyword->value) != PLAIT_KIND_TEXT)
    return N_ ("text");

  keyword->subschema->format =
      plait_value_format_find (plait_keyword_get_text (keyword, keyword->value));
  if (keyword->subschema->format == NULL)
    {
      g_auto (GStrv) names = plait_value_formats_dup_names ();

      plait_keyword_refuse_name (keyword, _ ("Plait cannot check the format “%s”."), keyword->value,
                                 names, _ ("Remove it, or use a “pattern” instead."));
    }

  return NULL;
}

static void
add_value (const PlaitKeyword *keyword, PlaitSpan value)
{
  PlaitValueSet *set = keyword->slot;
  GString *key = g_string_truncate (keyword->compiler->scratch, 0);

  plait_value_key_append (key, NULL, value);
  plait_names_add (set->keys, plait_span_of_string (key));
  set->types |= PLAIT_TYPE_BIT (plait_json_kind (value));
}

const char *
plait_keyword_read_constant (const PlaitKeyword *keyword)
{
  *(PlaitValueSet *) keyword->slot = (PlaitValueSet){ keyword->value, plait_names_new (), 0 };
  add_value (keyword, keyword->value);
  return NULL;
}

const char *
plait_keyword_read_enumeration (const PlaitKeyword *keyword)
{
  *(PlaitValueSet *) keyword->slot = (PlaitValueSet){ keyword->value, plait_names_new (), 0 };
  for (PlaitJsonIter iter = plait_json_iter (keyword->value); plait_json_iter_next (&iter);)
    add_value (keyword, iter.value);
  return plait_json_kind (keyword->value) == PLAIT_KIND_ARRAY ? NULL : N_ ("a list of values");
}

PlaitSchemaPattern
plait_keyword_compile_pattern (const PlaitKeyword *keyword, PlaitSpan json)
{
  g_autoptr (GError) error = NULL;
  PlaitRegex *regex = plait_regex_new_ecmascript (plait_keyword_get_text (keyword, json), &error);

  if (regex == NULL)
    plait_compiler_refuse (keyword->compiler, keyword->subschema, "%s", error->message);
  return (PlaitSchemaPattern){ json, regex, NULL };
}

const char *
plait_keyword_read_pattern (const PlaitKeyword *keyword)
{
  keyword->subschema->pattern = plait_keyword_compile_pattern (keyword, keyword->value);
  return plait_json_kind (keyword->value) == PLAIT_KIND_TEXT ? NULL : N_ ("text");
}
