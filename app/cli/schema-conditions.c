/* When a setting applies, said in JSON Schema. NULL stands for no condition. */

#include "app/cli/schema.h"
#include "engine/formats/format.h"
#include "engine/pipeline/members.h"

/* What may follow the extension of a file's name. */
#define AFTER_EXTENSION "(\\.[gG][zZ])?/*$"

static JsonObject *
negate (JsonObject *schema)
{
  return plait_schema_nest ("not", schema != NULL ? schema : json_object_new ());
}

/* Joins the two by "allOf" or "anyOf". If one is NULL, it returns the other. */
static JsonObject *
combine (const char *keyword, JsonObject *a, JsonObject *b)
{
  if (a == NULL || b == NULL)
    return a != NULL ? a : b;

  JsonObject *schema = json_object_new ();
  JsonArray *pair = json_array_new ();

  json_array_add_object_element (pair, a);
  json_array_add_object_element (pair, b);
  json_object_set_array_member (schema, keyword, pair);
  return schema;
}

static JsonObject *
given_as (const char *name, JsonObject *values)
{
  JsonObject *schema = plait_schema_list ("required", (const char *[]){ name, NULL });

  json_object_set_object_member (schema, "properties", plait_schema_nest (name, values));
  return schema;
}

/* Whether @when holds if no more is given than this @path, which may be NULL. */
static gboolean
holds_by_default (const PlaitConfig *config, const PlaitCondition *when, const char *path)
{
  g_autoptr (GString) json = g_string_new ("{}");
  PlaitConfig probe = *config;

  plait_member_set_text (json, "path", path);
  probe.json = plait_span_of_string (json);

  g_autofree char *value = plait_config_dup_text (&probe, when->setting);

  return value != NULL && g_strv_contains (when->values, value);
}

/* A default may follow from a file's name. Returns the paths for which @when does not give what it
 * gives without a path, which is @as_a_rule, or NULL if there are none. */
static JsonObject *
new_deciding_paths (const PlaitConfig *config, const PlaitCondition *when, gboolean as_a_rule)
{
  g_auto (GStrv) extensions = plait_format_dup_extensions ();
  g_autoptr (GString) pattern = g_string_new (NULL);

  for (guint i = 0; extensions[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat ("file", extensions[i], NULL);

      if (holds_by_default (config, when, path) == as_a_rule)
        continue;
      g_string_append (pattern, pattern->len == 0 ? "\\.(" : "|");
      for (const char *letter = extensions[i] + 1; *letter != '\0'; letter++)
        g_string_append_printf (pattern, "[%c%c]", *letter, g_ascii_toupper (*letter));
    }

  if (pattern->len > 0)
    g_string_append (pattern, ")" AFTER_EXTENSION);
  if (holds_by_default (config, when, "-") != as_a_rule)
    g_string_append (pattern, pattern->len > 0 ? "|^-$" : "^-$");
  if (pattern->len == 0)
    return NULL;

  JsonObject *paths = plait_schema_parse ("{\"type\":\"string\"}");

  json_object_set_string_member (paths, "pattern", pattern->str);
  return given_as ("path", paths);
}

static JsonObject *
new_has_value (const PlaitConfig *config, const PlaitCondition *when)
{
  gboolean as_a_rule = holds_by_default (config, when, NULL);
  JsonObject *paths = new_deciding_paths (config, when, as_a_rule);
  JsonObject *is_given = given_as (when->setting, plait_schema_list ("enum", when->values));

  if (!as_a_rule && paths == NULL)
    return is_given;
  if (as_a_rule && paths != NULL)
    paths = negate (paths);

  JsonObject *is_unset = plait_schema_nest (
      "properties", plait_schema_nest (when->setting, plait_schema_parse ("{\"const\":\"\"}")));

  return combine ("anyOf", is_given, combine ("allOf", is_unset, paths));
}

/* The setting that decides has a value only where it applies itself. */
static JsonObject *
new_when (const PlaitConfig *config, const PlaitCondition *when)
{
  if (when->setting == NULL)
    return NULL;

  const PlaitSetting *decider = plait_config_find_declared (config, when->setting);

  return combine ("allOf", decider != NULL ? new_when (config, &decider->when) : NULL,
                  new_has_value (config, when));
}

static JsonObject *
new_is_set (const PlaitSetting *setting)
{
  if (setting->kind == PLAIT_SETTING_FLAG)
    return g_strcmp0 (setting->default_json, "true") == 0
               ? negate (given_as (setting->name, plait_schema_parse ("{\"const\":false}")))
               : given_as (setting->name, plait_schema_parse ("{\"const\":true}"));

  JsonObject *values = plait_schema_new_values (setting);

  if (!(setting->flags & PLAIT_SETTING_MAY_BE_EMPTY))
    json_object_set_object_member (values, "not", plait_schema_parse ("{\"enum\":[\"\",[]]}"));
  return given_as (setting->name, values);
}

static JsonObject *
new_is_in_use (const PlaitConfig *config, const char *name)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);
  JsonObject *schema = NULL;

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *other = g_ptr_array_index (declared, i);

      if (g_str_equal (other->name, name))
        schema = combine ("anyOf", schema,
                          combine ("allOf", new_when (config, &other->when), new_is_set (other)));
    }

  return schema;
}

static JsonObject *
new_applies (const PlaitConfig *config, const PlaitSetting *setting)
{
  JsonObject *schema = new_when (config, &setting->when);

  if (setting->with != NULL)
    schema = combine ("allOf", schema, new_is_in_use (config, setting->with));
  if (setting->without != NULL)
    schema = combine ("allOf", schema, negate (new_is_in_use (config, setting->without)));
  return schema;
}

static gboolean
may_both_hold (const PlaitCondition *a, const PlaitCondition *b)
{
  if (a->setting == NULL || g_strcmp0 (a->setting, b->setting) != 0)
    return TRUE;

  for (const char *const *value = a->values; *value != NULL; value++)
    if (g_strv_contains (b->values, *value))
      return TRUE;
  return FALSE;
}

JsonObject *
plait_schema_new_condition (const PlaitConfig *config, const PlaitSetting *setting)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);
  JsonObject *schema = new_applies (config, setting);

  for (guint i = 0; g_ptr_array_index (declared, i) != setting; i++)
    {
      const PlaitSetting *earlier = g_ptr_array_index (declared, i);

      if (g_str_equal (earlier->name, setting->name) &&
          may_both_hold (&earlier->when, &setting->when))
        schema = combine ("allOf", schema, negate (new_applies (config, earlier)));
    }

  return schema;
}
