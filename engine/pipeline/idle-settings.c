#include "engine/pipeline/idle-settings.h"

#include <glib/gi18n.h>

#include "engine/pipeline/flat.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/problem.h"
#include "engine/pipeline/resource.h"

/* A parameter or a wildcard may stand for the extension, and so decide the format. */
static gboolean
names_unknown_format (const PlaitConfig *config)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = declared->pdata[i];
      gboolean is_file = plait_setting_names_resource (setting, PLAIT_RESOURCE_FILE);
      g_autofree char *path = is_file ? plait_config_dup_text (config, setting->name) : NULL;
      g_autofree char *name = path != NULL ? g_path_get_basename (path) : NULL;

      if (name != NULL &&
          strpbrk (strchr (name, '.') != NULL ? strchr (name, '.') : name, "$*?[") != NULL)
        return TRUE;
    }

  return FALSE;
}

/* Why no declaration of @name applies, for the caller to free; NULL if one yet may. */
static char *
explain (const PlaitConfig *config, const char *name, const char *place)
{
  const PlaitSetting *setting = plait_config_find_for_condition (config, name);

  if (setting != NULL && setting->with != NULL)
    return g_strdup_printf (_ ("‘%s’ has no effect without ‘%s’."), place, setting->with);
  if (setting != NULL)
    return g_strdup_printf (_ ("‘%s’ has no effect together with ‘%s’."), place, setting->without);

  const char *decider = plait_config_find_declared (config, name)->when.setting;

  if (plait_config_find_for_condition (config, decider) == NULL)
    return explain (config, decider, place);

  g_autofree char *choice = plait_config_dup_text (config, decider);

  if (choice == NULL || (!plait_config_is_set (config, decider) && names_unknown_format (config)))
    return NULL;
  return g_strdup_printf (_ ("‘%s’ has no effect when ‘%s’ is ‘%s’."), place, decider, choice);
}

/* @prefix is "", or the path of a list's entry and a dot. */
static void
look_through (const PlaitNode *node,
              const PlaitConfig *config,
              const char *prefix,
              GPtrArray *sentences)
{
  g_auto (GStrv) names = plait_config_dup_names (config);

  for (guint i = 0; names[i] != NULL; i++)
    {
      PlaitSpan value = plait_member_get (config->json, names[i]);

      if (plait_span_is_absent (value) ||
          plait_setting_value_is_empty (plait_config_find_declared (config, names[i]), value))
        continue;

      const PlaitSetting *setting = plait_config_find (config, names[i]);
      g_autofree char *place = g_strconcat (prefix, names[i], NULL);
      g_autoptr (GArray) items = setting != NULL && setting->kind == PLAIT_SETTING_LIST
                                     ? plait_config_dup_items (config, names[i])
                                     : NULL;
      g_autofree char *message = NULL;

      if (setting == NULL)
        message = explain (config, names[i], place);
      else if ((setting->flags & PLAIT_SETTING_NEEDS_INPUT) && node->ports.inputs->len == 0)
        message = g_strdup_printf (_ ("‘%s’ has no effect on a node that has no input."), place);
      if (message != NULL)
        g_ptr_array_add (sentences, plait_problem_describe (
                                        &(PlaitProblem){ .node = node->id, .message = message }));

      for (guint j = 0; items != NULL && j < items->len; j++)
        {
          g_autofree char *inner = g_strdup_printf ("%s.%u.", place, j);

          look_through (node, &g_array_index (items, PlaitConfig, j), inner, sentences);
        }
    }
}

GPtrArray *
plait_pipeline_describe_idle_settings (const PlaitPipeline *pipeline)
{
  const PlaitPipeline *flat = plait_pipeline_get_flat (pipeline);
  GPtrArray *sentences = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < plait_pipeline_get_n_nodes (flat); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (flat, i);

      if (node->type != NULL && !node->bypass)
        look_through (node, &node->config, "", sentences);
    }

  return sentences;
}
