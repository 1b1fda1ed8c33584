#include "ui/dialogs/carry-over.h"

#include "engine/inspect/field-paths.h"
#include "engine/record/build.h"

/* In place of the index of one path. */
#define ALL_PATHS G_MAXUINT

static gboolean
is_compared (const PlaitConfig *config, const PlaitSetting *setting)
{
  return (setting->flags & PLAIT_SETTING_COMPARED) != 0 && plait_config_uses (config, setting);
}

/* The first that is about the same input as @like, or about any if that is NULL. */
static const PlaitSetting *
find_compared (const PlaitConfig *config, const PlaitSetting *like)
{
  for (const PlaitSetting *setting = config->settings; setting != NULL && setting->name != NULL;
       setting++)
    if (is_compared (config, setting) &&
        (like == NULL || g_strcmp0 (setting->input, like->input) == 0))
      return setting;
  return NULL;
}

const PlaitSetting *
plait_node_find_compared (const PlaitNode *node)
{
  return find_compared (&node->config, NULL);
}

static GStrv
dup_given_paths (const PlaitConfig *config, const PlaitSetting *setting)
{
  GStrv paths;

  if (plait_config_is_set (config, setting->name) && setting->kind == PLAIT_SETTING_PATHS)
    return plait_config_dup_texts (config, setting->name);

  paths = g_new0 (char *, 2);
  if (plait_config_is_set (config, setting->name))
    paths[0] = plait_config_dup_text (config, setting->name);
  return paths;
}

/* Whether its values start as numbers, dates and addresses do. */
static gboolean
looks_measurable (const PlaitField *field)
{
  if (field == NULL || field->samples[0] == NULL)
    return FALSE;

  for (char *const *sample = field->samples; *sample != NULL; sample++)
    if (**sample != '\0' && !g_ascii_isdigit ((*sample)[**sample == '-' ? 1 : 0]))
      return FALSE;
  return TRUE;
}

/* A setting of one path takes the last that it could measure: of a customer and a day, the day. */
static gboolean
choose_path (const PlaitConfig *config,
             const PlaitSetting *from,
             const PlaitFields *fields,
             guint *index)
{
  g_auto (GStrv) paths = dup_given_paths (config, from);
  const PlaitField *start = plait_fields_find_start (fields, config, from);

  for (*index = g_strv_length (paths); start != NULL && (*index)-- > 0;)
    if (looks_measurable (plait_field_find (start, paths[*index])))
      return TRUE;
  return FALSE;
}

static void
set_paths (PlaitNode **node, const PlaitSetting *setting, GStrvBuilder *builder)
{
  g_auto (GStrv) paths = g_strv_builder_end (builder);
  g_autoptr (GString) json = g_string_new (NULL);

  if (setting->kind == PLAIT_SETTING_PATHS)
    plait_build_texts (json, (const char *const *) paths);
  else if (paths[0] != NULL)
    plait_build_text (json, plait_span_of_text (paths[0]));

  plait_node_replace (node, plait_node_with_setting (*node, setting->name,
                                                     paths[0] != NULL ? plait_span_of_string (json)
                                                                      : PLAIT_ABSENT));
}

static void
move_paths (PlaitNode **node, const PlaitConfig *before, const PlaitSetting *to, guint index)
{
  const PlaitSetting *from = find_compared (before, to);

  if (from == NULL || g_str_equal (from->name, to->name))
    return;

  g_auto (GStrv) paths = dup_given_paths (before, from);
  g_autoptr (GStrvBuilder) moved = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) left = g_strv_builder_new ();

  for (guint i = 0; paths[i] != NULL; i++)
    g_strv_builder_add (index == ALL_PATHS || index == i ? moved : left, paths[i]);
  set_paths (node, from, left);
  set_paths (node, to, moved);
}

PlaitNode *
plait_node_with_choice_carried (const PlaitNode *node,
                                const char *name,
                                PlaitSpan choice,
                                const PlaitFields *fields)
{
  g_autoptr (PlaitNode) chosen = plait_node_with_setting (node, name, choice);
  const PlaitConfig *after = &chosen->config;
  const PlaitSetting *from = plait_node_find_compared (node);
  const PlaitSetting *to = plait_node_find_compared (chosen);
  PlaitNode *carried = plait_node_ref (chosen);
  guint index = ALL_PATHS;

  if (from == NULL || to == NULL || !plait_config_is_set (&node->config, from->name) ||
      plait_config_is_set (after, to->name))
    return carried;
  if (to->kind == PLAIT_SETTING_PATH && !choose_path (&node->config, from, fields, &index))
    return carried;

  for (const PlaitSetting *setting = after->settings; setting->name != NULL; setting++)
    if (is_compared (after, setting) && find_compared (after, setting) == setting)
      move_paths (&carried, &node->config, setting, index);
  return carried;
}
