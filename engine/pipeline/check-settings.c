/* Checks a node's settings against their declarations. */

#include <glib/gi18n.h>

#include "engine/expr/expression.h"
#include "engine/pipeline/check-private.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"
#include "engine/pipeline/pipeline-private.h"

/* A setting that is being checked. */
typedef struct
{
  PlaitNodeCheck *check;
  const PlaitConfig *config;
  const PlaitSetting *setting;
  const char *holder; /* The top-level setting: itself, or the list that it is in. */
  const char *place;  /* Its path from the node's config, as "routes.0.where". */
} Subject;

static void check_config (PlaitNodeCheck *check,
                          const PlaitConfig *config,
                          const char *holder,
                          const char *place);

static void
take_message (const Subject *subject, char *message)
{
  plait_check_take_message (subject->check, subject->holder, subject->place, message);
}

static void
add_error (const Subject *subject, const GError *error)
{
  if (error != NULL)
    take_message (subject, g_strdup (error->message));
}

/* Returns whether @value is a text that is none of the setting's choices. */
static gboolean
report_unknown_choice (const Subject *subject, PlaitSpan value)
{
  g_autofree char *name = plait_json_dup_text (value);
  g_auto (GStrv) names = plait_setting_dup_choice_names (subject->setting);

  if (plait_json_kind (value) != PLAIT_KIND_TEXT ||
      plait_setting_find_choice (subject->setting, value) >= 0)
    return FALSE;

  take_message (subject, plait_describe_unknown_name (PLAIT_NAME_OF_CHOICE, name, names));
  return TRUE;
}

static void
report_wrong_value (const Subject *subject, PlaitSpan value)
{
  g_autofree char *wanted = plait_setting_describe_values (subject->setting);
  gboolean reported = FALSE;

  if (subject->setting->kind == PLAIT_SETTING_CHOICE)
    reported = report_unknown_choice (subject, value);
  else if (subject->setting->kind == PLAIT_SETTING_CHOICES)
    for (PlaitJsonIter iter = plait_json_iter (value); plait_json_iter_next (&iter);)
      reported |= report_unknown_choice (subject, iter.value);

  if (!reported)
    plait_check_add_wrong_kind (subject->check, subject->holder, subject->place, value, wanted);
}

static void
report_missing_value (const Subject *subject)
{
  g_autofree char *message = plait_setting_describe_lack (subject->setting, subject->place);

  plait_node_check_add (subject->check, subject->holder, "%s", message);
  plait_check_place_last (subject->check, subject->place, g_strdup (_ ("This is required.")));
}

static void
check_path (const Subject *subject, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlaitPath) path = plait_path_parse (text, &error);

  add_error (subject, error);
}

static void
check_paths (const Subject *subject)
{
  g_auto (GStrv) texts = plait_config_dup_texts (subject->config, subject->setting->name);

  for (guint i = 0; texts[i] != NULL; i++)
    check_path (subject, texts[i]);
  if (texts[0] == NULL && (subject->setting->flags & PLAIT_SETTING_REQUIRED))
    report_missing_value (subject);
}

static void
check_schema (const Subject *subject, const char *name)
{
  PlaitSpan schemas = plait_pipeline_get_member (subject->check->pipeline, "schemas");
  g_auto (GStrv) names = NULL;

  if (g_hash_table_contains (subject->check->pipeline->members->schemas, name))
    return;

  if (plait_check_may_suggest (subject->check))
    names = plait_members_dup_names (schemas);
  take_message (subject, plait_describe_unknown_name (PLAIT_NAME_OF_SCHEMA, name, names));
}

static void
check_expression (const Subject *subject, const char *text)
{
  PlaitExpressionScope scope = {
    .params = plait_pipeline_get_member (subject->check->pipeline, "params"),
    .both_inputs = (subject->setting->flags & PLAIT_SETTING_BOTH_INPUTS) != 0,
    .has_it = subject->setting->it_setting != NULL,
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (PlaitExpression) expression = plait_expression_compile (text, &scope, NULL, &error);

  add_error (subject, error);
}

static void
check_command (const Subject *subject)
{
  g_auto (GStrv) words = plait_pipeline_dup_command (subject->check->pipeline, subject->config,
                                                     subject->setting->name);

  if (words[0] == NULL || words[0][0] == '\0')
    take_message (
        subject,
        g_strdup (_ ("The command names no program. Put the program first, then its arguments.")));
}

static void
check_items (const Subject *subject)
{
  g_autoptr (GArray) items = plait_config_dup_items (subject->config, subject->setting->name);

  for (guint i = 0; i < items->len; i++)
    {
      g_autofree char *place = g_strdup_printf ("%s.%u", subject->place, i);

      check_config (subject->check, &g_array_index (items, PlaitConfig, i), subject->holder, place);
    }
}

/* Settings are read as C strings, which would end there. */
static gboolean
holds_nul (PlaitSpan value)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan text = plait_json_text (value, scratch);

  for (PlaitJsonIter iter = plait_json_iter (value); plait_json_iter_next (&iter);)
    if (plait_json_kind (iter.value) == PLAIT_KIND_TEXT && holds_nul (iter.value))
      return TRUE;
  return plait_span_holds_nul (text);
}

/* What a value of the right kind says. */
static void
check_content (const Subject *subject, PlaitSpan value)
{
  g_autofree char *text = plait_json_dup_text (value);
  g_autoptr (GError) error = NULL;

  if (subject->setting->kind != PLAIT_SETTING_LONG_TEXT && holds_nul (value))
    take_message (subject,
                  g_strdup (_ ("A setting cannot hold the character \\u0000. Remove it.")));

  switch (subject->setting->kind)
    {
    case PLAIT_SETTING_PATH:
    case PLAIT_SETTING_ARRAY_PATH:
      if (*text != '\0')
        check_path (subject, text);
      break;
    case PLAIT_SETTING_PATHS:
      check_paths (subject);
      break;
    case PLAIT_SETTING_INPUT_FILE:
    case PLAIT_SETTING_OUTPUT_FILE:
    case PLAIT_SETTING_PIPELINE_FILE:
      g_free (plait_pipeline_resolve_path (subject->check->pipeline, text, &error));
      add_error (subject, error);
      if (error == NULL && subject->setting->kind == PLAIT_SETTING_PIPELINE_FILE &&
          subject->check->node->inner == NULL)
        take_message (subject, g_strdup (_ ("The file has not been read yet.")));
      break;
    case PLAIT_SETTING_SCHEMA:
      check_schema (subject, text);
      break;
    case PLAIT_SETTING_EXPRESSION:
      check_expression (subject, text);
      break;
    case PLAIT_SETTING_COMMAND:
      check_command (subject);
      break;
    default:
      break;
    }
}

/* A bypassed node's settings are never read, so they may be unfinished. */
static void
check_setting (const Subject *subject)
{
  const PlaitSetting *setting = subject->setting;
  PlaitSpan value = plait_member_get (subject->config->json, setting->name);
  gboolean is_read = !subject->check->node->bypass;

  if (plait_span_is_absent (value) || plait_setting_value_is_empty (setting, value))
    {
      if (is_read && (setting->flags & PLAIT_SETTING_REQUIRED))
        report_missing_value (subject);
    }
  else if (!plait_setting_accepts (setting, value))
    report_wrong_value (subject, value);
  else if (setting->kind == PLAIT_SETTING_LIST)
    check_items (subject);
  else if (is_read)
    check_content (subject, value);
}

/* @holder and @place are NULL for the node's own config. */
static void
check_config (PlaitNodeCheck *check,
              const PlaitConfig *config,
              const char *holder,
              const char *place)
{
  g_auto (GStrv) names = plait_config_dup_names (config);

  plait_check_member_names (check, holder, place, config->json, PLAIT_NAME_OF_SETTING,
                            (const char *const *) names);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *inner = place != NULL ? g_strjoin (".", place, names[i], NULL) : NULL;
      Subject subject = {
        .check = check,
        .config = config,
        .setting = plait_config_find (config, names[i]),
        .holder = holder != NULL ? holder : names[i],
        .place = inner != NULL ? inner : names[i],
      };

      if (subject.setting != NULL)
        check_setting (&subject);
    }
}

static void
check_count_limits (PlaitNodeCheck *check, const PlaitConfig *config)
{
  if (plait_config_get_count (config, "min_records", 0) >
      plait_config_get_count (config, "max_records", G_MAXINT64))
    plait_node_check_add (
        check, "min_records",
        _ ("‘min_records’ is more than ‘max_records’, so no run can succeed. Change one of them."));
}

void
plait_check_settings (PlaitNodeCheck *check)
{
  const PlaitNode *node = check->node;

  check_config (check, &node->config, NULL, NULL);
  if (node->bypass)
    return;

  check_count_limits (check, &node->config);
  if (node->type->check != NULL)
    node->type->check (node, check);
}
