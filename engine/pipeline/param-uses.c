#include "engine/pipeline/param-uses.h"

#include "engine/expr/token.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"

typedef struct
{
  PlaitParamFunc func;
  gpointer data;
} Mapping;

/* Appends the plain @text with its names mapped. */
typedef void (*TextMapper) (const Mapping *mapping, const char *text, GString *out);

static void
map_references (const Mapping *mapping, const char *text, GString *out)
{
  const char *open;
  const char *close;

  while ((open = strstr (text, "${")) != NULL && (close = strchr (open, '}')) != NULL)
    {
      gboolean is_escaped = open > text && open[-1] == '$';

      plait_append (out, plait_span_between (text, open + 2));
      text = open + 2;
      if (is_escaped)
        continue;

      g_autofree char *name = plait_span_dup (plait_span_between (text, close));
      const char *renamed = mapping->func (name, mapping->data);

      g_string_append (out, renamed != NULL ? renamed : name);
      text = close;
    }
  g_string_append (out, text);
}

static void
map_word (const Mapping *mapping, const char *text, GString *out)
{
  g_autofree char *name = plait_param_dup_whole_name (text);

  if (name != NULL)
    map_references (mapping, text, out);
  else
    g_string_append (out, text);
}

/* Replaces each @old in @text, and returns that for the caller to free. */
static char *
replace (PlaitSpan text, const char *old, const char *new_text)
{
  GString *copy = g_string_new_len (text.data, (gssize) text.len);

  g_string_replace (copy, old, new_text, 0);
  return g_string_free (copy, FALSE);
}

/* The new name for the text @literal, without its quotes, for the caller to free; or NULL. */
static char *
map_literal (const Mapping *mapping, PlaitSpan literal)
{
  const char quote[] = { literal.data[0], '\0' };
  const char doubled[] = { literal.data[0], literal.data[0], '\0' };
  g_autofree char *name = replace ((PlaitSpan){ literal.data + 1, literal.len - 2 }, doubled,
                                   quote);
  const char *renamed = mapping->func (name, mapping->data);

  return renamed != NULL ? replace (plait_span_of_text (renamed), quote, doubled) : NULL;
}

static PlaitToken
read_after (PlaitToken token)
{
  return plait_token_read (plait_span_end (token.text));
}

static void
map_expression (const Mapping *mapping, const char *text, GString *out)
{
  for (PlaitToken token = plait_token_read (text); token.kind != PLAIT_TOKEN_END;
       token = read_after (token))
    {
      if (token.kind != PLAIT_TOKEN_FUNCTION || token.text.len != strlen ("param") ||
          g_ascii_strncasecmp (token.text.data, "param", token.text.len) != 0)
        continue;

      PlaitToken name = read_after (read_after (token));

      if (name.kind != PLAIT_TOKEN_TEXT || name.unclosed ||
          read_after (name).kind != PLAIT_TOKEN_CLOSE)
        {
          mapping->func (NULL, mapping->data);
          continue;
        }

      g_autofree char *renamed = map_literal (mapping, name.text);

      if (renamed == NULL)
        continue;
      plait_append (out, plait_span_between (text, name.text.data + 1));
      g_string_append (out, renamed);
      text = plait_span_end (name.text) - 1;
    }
  g_string_append (out, text);
}

static TextMapper
find_mapper (PlaitSettingKind kind)
{
  switch (kind)
    {
    case PLAIT_SETTING_INPUT_FILE:
    case PLAIT_SETTING_OUTPUT_FILE:
    case PLAIT_SETTING_PIPELINE_FILE:
    case PLAIT_SETTING_PARAMS:
      return map_references;
    case PLAIT_SETTING_COMMAND:
      return map_word;
    case PLAIT_SETTING_EXPRESSION:
      return map_expression;
    default:
      return NULL;
    }
}

static void
map_text (const Mapping *mapping, TextMapper mapper, PlaitSpan value, GString *out)
{
  g_autofree char *text = plait_json_dup_text (value);
  g_autoptr (GString) mapped = g_string_new (NULL);

  mapper (mapping, text, mapped);
  if (g_str_equal (text, mapped->str))
    plait_append (out, value);
  else
    plait_build_text (out, plait_span_of_string (mapped));
}

static void map_config (const Mapping *mapping, const PlaitConfig *config, GString *out);

/* @value is of the kind that @setting takes. */
static void
map_value (const Mapping *mapping, const PlaitSetting *setting, PlaitSpan value, GString *out)
{
  TextMapper mapper = find_mapper (setting->kind);

  if (mapper == NULL && setting->kind != PLAIT_SETTING_LIST)
    {
      plait_append (out, value);
      return;
    }
  if (plait_json_kind (value) == PLAIT_KIND_TEXT)
    {
      map_text (mapping, mapper, value, out);
      return;
    }

  g_string_append_c (out, value.data[0]);
  for (PlaitJsonIter iter = plait_json_iter (value); plait_json_iter_next (&iter);)
    {
      if (iter.has_names)
        plait_build_member (out, iter.name, PLAIT_SPAN (""));
      else
        plait_build_comma (out);

      if (mapper != NULL)
        map_text (mapping, mapper, iter.value, out);
      else
        map_config (mapping, &(PlaitConfig){ .settings = setting->items, .json = iter.value }, out);
    }
  g_string_append_c (out, value.data[value.len - 1]);
}

static void
map_config (const Mapping *mapping, const PlaitConfig *config, GString *out)
{
  g_string_append_c (out, '{');
  for (PlaitJsonIter iter = plait_json_iter (config->json); plait_json_iter_next (&iter);)
    {
      g_autofree char *name = plait_json_dup_text (iter.name);
      const PlaitSetting *setting = plait_config_find_declared (config, name);
      gboolean is_readable = setting != NULL && plait_setting_accepts (setting, iter.value);

      plait_build_member (out, iter.name, is_readable ? PLAIT_SPAN ("") : iter.value);
      if (is_readable)
        map_value (mapping, setting, iter.value, out);
    }
  g_string_append_c (out, '}');
}

PlaitNode *
plait_node_map_params (PlaitNode *node, PlaitParamFunc func, gpointer data)
{
  g_autoptr (GString) config = g_string_new (NULL);

  map_config (&(Mapping){ func, data }, &node->config, config);
  if (plait_span_equal (plait_span_of_string (config), node->config.json))
    return plait_node_ref (node);
  return plait_node_with_settings (node, config->str);
}
