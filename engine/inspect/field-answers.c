/* Answers for a field that no record has: another field, or other rows. */
#include "engine/inspect/answer-private.h"

#include <glib/gi18n.h>

#include "engine/base/message.h"
#include "engine/base/suggest.h"
#include "engine/expr/token.h"
#include "engine/inspect/port-settings.h"
#include "engine/pipeline/members.h"

#define MAX_FIELDS 3
#define MAX_NAME_CHARACTERS 30

static char *
make_label (const char *format, const char *name)
{
  g_autofree char *shown = plait_message_shorten (plait_span_of_text (name), MAX_NAME_CHARACTERS);

  return g_strdup_printf (format, shown);
}

static char *replace_in_setting (const PlaitConfig *config,
                                 const PlaitSetting *setting,
                                 const char *from,
                                 const char *to);

/* Only the first item that names it, since a later one may mean a field that was made since. */
static char *
replace_in_items (const PlaitConfig *config,
                  const PlaitSetting *list,
                  const char *from,
                  const char *to)
{
  g_autoptr (GArray) items = plait_config_dup_items (config, list->name);

  for (guint i = 0; i < items->len; i++)
    for (const PlaitSetting *setting = list->items; setting->name != NULL; setting++)
      {
        const PlaitConfig *item = &g_array_index (items, PlaitConfig, i);
        g_autofree char *value = replace_in_setting (item, setting, from, to);

        if (value == NULL)
          continue;

        g_autoptr (GString) changed = plait_members_copy (item->json);
        GString *all = g_string_new (NULL);

        plait_member_set (changed, setting->name, plait_span_of_text (value));
        plait_build_replaced (all, plait_config_get (config, list->name), item->json,
                              plait_span_of_string (changed));
        return g_string_free (all, FALSE);
      }

  return NULL;
}

/* In backticks unless it is a plain word, so that it reads the same wherever it stands. */
static char *
spell_for_expression (const char *field)
{
  if (field[0] == '`' || plait_token_is_plain_word (field))
    return g_strdup (field);
  return g_strconcat ("`", field, "`", NULL);
}

static char *
replace_in_expression (const char *text, const char *from, const char *to)
{
  g_autofree char *spelled = spell_for_expression (to);
  g_autoptr (GString) changed = g_string_new (NULL);
  const char *rest = text;

  for (PlaitToken token = plait_token_read (text); token.kind != PLAIT_TOKEN_END;
       token = plait_token_read_next (token))
    if (token.kind == PLAIT_TOKEN_FIELD && plait_span_equal (token.text, plait_span_of_text (from)))
      {
        plait_append (changed, plait_span_between (rest, token.text.data));
        g_string_append (changed, spelled);
        rest = plait_span_end (token.text);
      }

  return rest != text ? plait_build_quote (g_string_append (changed, rest)->str) : NULL;
}

/* The JSON of @setting with the path @to for @from, for the caller to free; NULL if it lacks it. */
static char *
replace_in_setting (const PlaitConfig *config,
                    const PlaitSetting *setting,
                    const char *from,
                    const char *to)
{
  if (!plait_config_uses (config, setting))
    return NULL;
  if (setting->kind == PLAIT_SETTING_LIST)
    return replace_in_items (config, setting, from, to);
  if (setting->kind == PLAIT_SETTING_EXPRESSION &&
      (setting->flags & PLAIT_SETTING_BOTH_INPUTS) == 0)
    {
      g_autofree char *text = plait_config_dup_text (config, setting->name);

      return text != NULL ? replace_in_expression (text, from, to) : NULL;
    }
  if (setting->kind == PLAIT_SETTING_PATH)
    return plait_json_text_equal (plait_config_get (config, setting->name),
                                  plait_span_of_text (from))
               ? plait_build_quote (to)
               : NULL;
  if (setting->kind != PLAIT_SETTING_PATHS)
    return NULL;

  g_auto (GStrv) paths = plait_config_dup_texts (config, setting->name);

  for (guint i = 0; paths[i] != NULL; i++)
    if (g_str_equal (paths[i], from))
      {
        GString *list = g_string_new (NULL);

        g_free (paths[i]);
        paths[i] = g_strdup (to);
        plait_build_texts (list, (const char *const *) paths);
        return g_string_free (list, FALSE);
      }

  return NULL;
}

/* The node's setting that names the clue's field, or NULL. */
static const PlaitSetting *
find_setting (const PlaitAnswerFinder *self, const PlaitClue *clue)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (&self->node->config);

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = declared->pdata[i];
      g_autofree char *value = clue->setting == NULL || g_str_equal (clue->setting, setting->name)
                                   ? replace_in_setting (&self->node->config, setting, clue->field,
                                                         clue->field)
                                   : NULL;

      if (value != NULL)
        return setting;
    }

  return NULL;
}

static const PlaitWire *
find_wire (const PlaitAnswerFinder *self, const PlaitSetting *setting)
{
  const char *port = plait_setting_get_port (setting, self->node);

  return port != NULL ? plait_node_find_wire (self->node, port) : NULL;
}

/* The known fields of the input that @setting is about; absent if there are none. */
static PlaitSpan
find_model (const PlaitAnswerFinder *self, const PlaitSetting *setting)
{
  const PlaitWire *wire = find_wire (self, setting);
  PlaitResult *result = wire != NULL ? plait_preview_get_result (self->preview, wire->from_node)
                                     : NULL;
  const PlaitColumns *columns = result != NULL ? plait_result_get_columns (result, wire->from_port)
                                               : NULL;

  return columns != NULL ? columns->model : PLAIT_ABSENT;
}

static gboolean
has_field (PlaitSpan model, const char *field)
{
  g_autoptr (PlaitPath) path = plait_path_parse (field, NULL);

  return path != NULL && !plait_span_is_absent (plait_path_read (path, model));
}

/* The settings that put @to for @from. Another setting may follow this one by default, as B's key
 * does A's. That keeps its value, unless its own input calls for the same change. */
static GString *
make_settings (const PlaitAnswerFinder *self,
               const PlaitSetting *setting,
               const char *from,
               const char *to)
{
  const PlaitConfig *config = &self->node->config;
  g_autofree char *value = replace_in_setting (config, setting, from, to);
  g_autoptr (PlaitNode) changed = plait_node_with_setting (self->node, setting->name,
                                                           plait_span_of_text (value));
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);
  GString *settings = g_string_new ("{}");

  plait_member_set (settings, setting->name, plait_span_of_text (value));
  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *other = declared->pdata[i];
      PlaitSpan before = plait_config_get (config, other->name);

      if (other == setting || other->derive_default == NULL || !plait_config_uses (config, other) ||
          plait_span_equal (before, plait_config_get (&changed->config, other->name)))
        continue;
      if (has_field (find_model (self, other), from) || !has_field (find_model (self, other), to))
        plait_member_set (settings, other->name, before);
    }

  return settings;
}

static void
offer_field (PlaitAnswerFinder *self, const PlaitSetting *setting, const char *from, const char *to)
{
  g_autofree char *label = make_label (_ ("Use “%s”"), to);
  g_autoptr (GString) settings = make_settings (self, setting, from, to);

  plait_answers_add (&self->answers, label, settings->str);
}

static void
offer_fields (PlaitAnswerFinder *self, const PlaitSetting *setting, const PlaitClue *clue)
{
  g_auto (GStrv) columns = plait_members_dup_names (find_model (self, setting));
  const char *close = clue->texts[0] == NULL
                          ? plait_suggest_name (clue->field, (const char *const *) columns)
                          : NULL;
  g_autofree char *path = close != NULL ? plait_path_quote_name (close) : NULL;

  if (path != NULL)
    offer_field (self, setting, clue->field, path);
  for (guint i = 0; i < MAX_FIELDS && clue->texts[i] != NULL; i++)
    offer_field (self, setting, clue->field, clue->texts[i]);
}

/* The source that alone feeds that input, if it has yet to be given the setting @name. */
static const PlaitNode *
find_source (const PlaitAnswerFinder *self, const PlaitSetting *setting, const char *name)
{
  const PlaitWire *wire = find_wire (self, setting);
  const PlaitNode *source = wire != NULL
                                ? plait_pipeline_find_node (self->pipeline, wire->from_node)
                                : NULL;

  return source != NULL && source->wires->len == 0 &&
                 plait_config_find (&source->config, name) != NULL &&
                 !plait_config_is_set (&source->config, name)
             ? source
             : NULL;
}

static void
offer_array (PlaitAnswerFinder *self, const PlaitSetting *setting, const PlaitClue *clue)
{
  const PlaitNode *source = find_source (self, setting, "records");
  g_autofree char *label = make_label (_ ("Read “%s” as Rows"), clue->texts[0]);
  g_autofree char *array = plait_build_quote (clue->texts[0]);
  g_autoptr (GString) settings = g_str_equal (clue->field, clue->texts[1])
                                     ? g_string_new ("{}")
                                     : make_settings (self, setting, clue->field, clue->texts[1]);

  if (source != NULL)
    {
      PlaitAnswer *answer = plait_answer_finder_add (self, label, source, "records",
                                                     plait_span_of_text (array));

      g_free (answer->settings);
      answer->settings = g_strdup (settings->str);
    }
  else if (setting->rows_setting != NULL &&
           !plait_config_is_set (&self->node->config, setting->rows_setting))
    {
      plait_member_set (settings, setting->rows_setting, plait_span_of_text (array));
      plait_answers_add (&self->answers, label, settings->str);
    }
}

static void
offer_members (PlaitAnswerFinder *self, const PlaitSetting *setting, const PlaitClue *clue)
{
  const PlaitNode *source = find_source (self, setting, "key_field");
  g_autofree char *field = plait_build_quote (clue->texts[0]);

  if (source != NULL)
    plait_answer_finder_add (self, _ ("Read Its Members as Rows"), source, "key_field",
                             plait_span_of_text (field));
}

void
plait_answer_finder_add_for_field (PlaitAnswerFinder *self, const PlaitClue *clue)
{
  const PlaitSetting *setting = find_setting (self, clue);

  if (setting == NULL)
    return;

  if (clue->kind == PLAIT_CLUE_FIELD)
    offer_fields (self, setting, clue);
  else if (clue->kind == PLAIT_CLUE_ARRAY)
    offer_array (self, setting, clue);
  else
    offer_members (self, setting, clue);
}
