#include "app/cli/schema-conditions.h"

#include "app/cli/schema-values.h"
#include "engine/formats/format.h"
#include "engine/pipeline/members.h"

#define ALWAYS "true"
#define NEVER "false"

/* What may follow the extension of a file's name. */
#define AFTER_EXTENSION "(\\.[gG][zZ])?/*$"

/* These three take the schemas that they are given, and leave out what is settled. */

static char *
negate (char *schema)
{
  g_autofree char *taken = schema;

  if (g_str_equal (taken, ALWAYS) || g_str_equal (taken, NEVER))
    return g_strdup (g_str_equal (taken, ALWAYS) ? NEVER : ALWAYS);
  return g_strdup_printf ("{\"not\":%s}", taken);
}

static char *
combine (const char *keyword, const char *idle, char *first, char *second)
{
  g_autofree char *a = first;
  g_autofree char *b = second;

  if (g_str_equal (a, idle) || (*b != '{' && !g_str_equal (b, idle)))
    return g_steal_pointer (&b);
  if (g_str_equal (b, idle) || *a != '{')
    return g_steal_pointer (&a);
  return g_strdup_printf ("{\"%s\":[%s,%s]}", keyword, a, b);
}

static char *
given_as (const char *name, char *values)
{
  g_autofree char *taken = values;

  if (g_str_equal (taken, NEVER))
    return g_steal_pointer (&taken);
  return g_strdup_printf ("{\"required\":[\"%s\"],\"properties\":{\"%s\":%s}}", name, name, taken);
}

static char *
both (char *a, char *b)
{
  return combine ("allOf", ALWAYS, a, b);
}

static char *
either (char *a, char *b)
{
  return combine ("anyOf", NEVER, a, b);
}

/* Whether @when holds if no more is given than this @path, which may be NULL. */
static gboolean
holds_by_default (const PlaitConfig *config, const PlaitCondition *when, const char *path)
{
  g_autoptr (GString) json = plait_members_copy (config->json);
  PlaitConfig probe = *config;

  plait_member_set_text (json, "path", path);
  probe.json = plait_span_of_string (json);

  g_autofree char *value = plait_config_dup_text (&probe, when->setting);

  return value != NULL && g_strv_contains (when->values, value);
}

static void
append_in_any_case (GString *pattern, const char *text)
{
  for (; *text != '\0'; text++)
    g_string_append_printf (pattern, "[%c%c]", *text, g_ascii_toupper (*text));
}

/* A format goes by the file's name. These are the names with which @when is not as it is without.
 */
static char *
dup_deciding_paths (const PlaitConfig *config, const PlaitCondition *when)
{
  g_auto (GStrv) extensions = plait_format_dup_extensions ();
  g_autoptr (GString) pattern = g_string_new (NULL);
  gboolean as_a_rule = holds_by_default (config, when, NULL);

  for (guint i = 0; extensions[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat ("file", extensions[i], NULL);

      if (holds_by_default (config, when, path) == as_a_rule)
        continue;
      g_string_append (pattern, pattern->len == 0 ? "\\.(" : "|");
      append_in_any_case (pattern, extensions[i] + 1);
    }

  if (pattern->len > 0)
    g_string_append (pattern, ")" AFTER_EXTENSION);
  if (holds_by_default (config, when, "-") != as_a_rule)
    g_string_append (pattern, pattern->len > 0 ? "|^-$" : "^-$");
  if (pattern->len == 0)
    return g_strdup (NEVER);

  g_autofree char *quoted = plait_build_quote (pattern->str);

  return given_as ("path", g_strdup_printf ("{\"type\":\"string\",\"pattern\":%s}", quoted));
}

static char *
dup_when (const PlaitConfig *config, const PlaitCondition *when)
{
  if (when->setting == NULL)
    return g_strdup (ALWAYS);

  gboolean as_a_rule = holds_by_default (config, when, NULL);

  if (plait_member_exists (config->json, when->setting))
    return g_strdup (as_a_rule ? ALWAYS : NEVER);

  GString *values = g_string_new ("{\"enum\":");
  char *paths = dup_deciding_paths (config, when);
  char *is_unset = g_strdup_printf ("{\"properties\":{\"%s\":{\"const\":\"\"}}}", when->setting);

  plait_build_texts (values, when->values);
  g_string_append_c (values, '}');
  return either (given_as (when->setting, g_string_free (values, FALSE)),
                 both (is_unset, as_a_rule ? negate (paths) : paths));
}

static char *
dup_is_set (const PlaitSetting *setting)
{
  if (setting->kind == PLAIT_SETTING_FLAG)
    return g_strcmp0 (setting->default_json, "true") == 0
               ? negate (given_as (setting->name, g_strdup ("{\"const\":false}")))
               : given_as (setting->name, g_strdup ("{\"const\":true}"));

  GString *values = g_string_new (NULL);
  gboolean may_be_empty = (setting->flags & PLAIT_SETTING_MAY_BE_EMPTY) != 0;
  char *is_filled = g_strdup (may_be_empty ? ALWAYS : "{\"not\":{\"enum\":[\"\",[]]}}");

  plait_schema_build_values (values, setting);
  return given_as (setting->name, both (g_string_free (values, FALSE), is_filled));
}

static char *
dup_is_in_use (const PlaitConfig *config, const char *name)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);
  char *schema = g_strdup (NEVER);

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *other = g_ptr_array_index (declared, i);

      if (g_str_equal (other->name, name))
        schema = either (schema, both (dup_when (config, &other->when), dup_is_set (other)));
    }

  return schema;
}

static char *
dup_applies (const PlaitConfig *config, const PlaitSetting *setting)
{
  char *schema = dup_when (config, &setting->when);

  if (setting->with != NULL)
    schema = both (schema, dup_is_in_use (config, setting->with));
  if (setting->without != NULL)
    schema = both (schema, negate (dup_is_in_use (config, setting->without)));
  return schema;
}

char *
plait_schema_dup_condition (const PlaitConfig *config, const PlaitSetting *setting)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);
  char *schema = dup_applies (config, setting);

  for (guint i = 0; g_ptr_array_index (declared, i) != setting; i++)
    {
      const PlaitSetting *earlier = g_ptr_array_index (declared, i);

      if (g_str_equal (earlier->name, setting->name))
        schema = both (schema, negate (dup_applies (config, earlier)));
    }

  if (g_str_equal (schema, ALWAYS))
    g_clear_pointer (&schema, g_free);
  return schema;
}
