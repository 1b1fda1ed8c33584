#include "engine/pipeline/run-values.h"

#include "engine/io/glob.h"
#include "engine/pipeline/inner.h"
#include "engine/pipeline/link.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/params.h"

static void
value_free (gpointer data)
{
  PlaitRunValue *value = data;

  g_free (value->name);
  g_free (value->title);
  g_free (value->own);
  g_free (value->given);
  g_free (value);
}

static void
add_value (GPtrArray *values, PlaitRunValue value)
{
  g_ptr_array_add (values, g_memdup2 (&value, sizeof value));
}

static void
add_files (GPtrArray *values, const PlaitPipeline *pipeline, PlaitRunValueKind kind)
{
  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);
      const char *setting = node->type == NULL || node->bypass
                                ? NULL
                                : plait_node_find_setting (node, kind == PLAIT_RUN_VALUE_INPUT
                                                                     ? PLAIT_SETTING_INPUT_FILE
                                                                     : PLAIT_SETTING_OUTPUT_FILE);
      char *own = setting != NULL ? plait_config_dup_text (&node->config, setting) : NULL;

      if (own != NULL)
        add_value (values,
                   (PlaitRunValue){ kind, g_strdup (node->id),
                                    g_strdup (plait_node_get_title (node)), setting, own, NULL });
    }
}

static void
take_given (GPtrArray *values, const PlaitRunValue *earlier)
{
  for (guint i = 0; earlier->given != NULL && i < values->len; i++)
    {
      PlaitRunValue *value = values->pdata[i];

      /* What the user has put into the pipeline since is newer. */
      if (value->kind == earlier->kind && g_str_equal (value->name, earlier->name) &&
          g_str_equal (value->own, earlier->own))
        plait_run_value_give (value, earlier->given);
    }
}

GPtrArray *
plait_run_values_list (const PlaitPipeline *pipeline, const GPtrArray *earlier)
{
  GPtrArray *values = g_ptr_array_new_with_free_func (value_free);
  g_auto (GStrv) names = plait_members_dup_names (plait_pipeline_get_member (pipeline, "params"));

  for (guint i = 0; names[i] != NULL; i++)
    add_value (values,
               (PlaitRunValue){ PLAIT_RUN_VALUE_PARAM, g_strdup (names[i]), g_strdup (names[i]),
                                .own = plait_pipeline_dup_param (pipeline, names[i]) });
  add_files (values, pipeline, PLAIT_RUN_VALUE_INPUT);
  add_files (values, pipeline, PLAIT_RUN_VALUE_OUTPUT);

  for (guint i = 0; earlier != NULL && i < earlier->len; i++)
    take_given (values, earlier->pdata[i]);
  return values;
}

void
plait_run_value_give (PlaitRunValue *value, const char *text)
{
  g_free (value->given);
  value->given = g_strcmp0 (text, value->own) != 0 ? g_strdup (text) : NULL;
}

static PlaitPipeline *
with_value (PlaitPipeline *pipeline, const PlaitRunValue *value)
{
  if (value->kind == PLAIT_RUN_VALUE_PARAM)
    return plait_pipeline_with_param (pipeline, value->name, value->given);

  const PlaitNode *old = plait_pipeline_find_node (pipeline, value->name);
  g_autoptr (PlaitNode) node =
      old != NULL ? plait_node_with_text_setting (old, value->setting, value->given) : NULL;

  return node != NULL ? plait_pipeline_with_node (pipeline, node) : plait_pipeline_ref (pipeline);
}

static PlaitPipeline *
with_values (PlaitPipeline *pipeline, const GPtrArray *values, gboolean with_files)
{
  g_autoptr (PlaitPipeline) changed = plait_pipeline_ref (pipeline);

  for (guint i = 0; i < values->len; i++)
    {
      const PlaitRunValue *value = values->pdata[i];

      if (value->given != NULL && (with_files || value->kind == PLAIT_RUN_VALUE_PARAM))
        {
          g_autoptr (PlaitPipeline) before = changed;

          changed = with_value (before, value);
        }
    }

  return plait_pipeline_link (changed);
}

PlaitPipeline *
plait_pipeline_with_run_params (PlaitPipeline *pipeline, const GPtrArray *values)
{
  return with_values (pipeline, values, FALSE);
}

PlaitPipeline *
plait_pipeline_with_run_values (PlaitPipeline *pipeline, const GPtrArray *values)
{
  return with_values (pipeline, values, TRUE);
}

gboolean
plait_run_value_lacks_file (const PlaitRunValue *value, const PlaitPipeline *pipeline)
{
  const char *text = value->given != NULL ? value->given : value->own;
  g_autofree char *path = value->kind == PLAIT_RUN_VALUE_INPUT && *text != '\0'
                              ? plait_pipeline_resolve_path (pipeline, text, NULL)
                              : NULL;
  g_auto (GStrv) files = path != NULL && g_path_is_absolute (path) ? plait_glob_list_visible (path)
                                                                   : NULL;

  return files != NULL && (files[0] == NULL || !g_file_test (files[0], G_FILE_TEST_EXISTS) ||
                           g_file_test (files[0], G_FILE_TEST_IS_DIR));
}
