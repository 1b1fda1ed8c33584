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
  g_ptr_array_unref (value->nodes);
  g_free (value->own);
  g_free (value->given);
  g_free (value);
}

/* Takes over @own. */
static PlaitRunValue *
add_value (GPtrArray *values,
           PlaitRunValueKind kind,
           const char *name,
           const char *title,
           char *own)
{
  PlaitRunValue *value = g_new (PlaitRunValue, 1);

  *value = (PlaitRunValue){
    kind, g_strdup (name), g_strdup (title), g_ptr_array_new_with_free_func (g_free), own, NULL
  };
  g_ptr_array_add (values, value);
  return value;
}

static const char *
find_setting (const PlaitNode *node, PlaitRunValueKind kind)
{
  if (node == NULL || node->type == NULL || node->bypass)
    return NULL;
  return plait_node_find_setting (node, kind == PLAIT_RUN_VALUE_INPUT ? PLAIT_SETTING_INPUT_FILE
                                                                      : PLAIT_SETTING_OUTPUT_FILE);
}

/* Nodes that name one file, as the sheets of a workbook do, share a value. */
static void
add_files (GPtrArray *values, const PlaitPipeline *pipeline, PlaitRunValueKind kind)
{
  g_autoptr (GHashTable) by_file = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);
      const char *setting = find_setting (node, kind);
      g_autofree char *own = setting != NULL ? plait_config_dup_text (&node->config, setting)
                                             : NULL;

      if (own == NULL)
        continue;

      char *file = g_canonicalize_filename (own, plait_pipeline_get_folder (pipeline));
      PlaitRunValue *value = *own != '\0' ? g_hash_table_lookup (by_file, file) : NULL;

      if (value == NULL)
        value = add_value (values, kind, node->id, plait_node_get_title (node),
                           g_steal_pointer (&own));
      else
        {
          g_autofree char *earlier = value->title;

          value->title = g_strjoin (", ", earlier, plait_node_get_title (node), NULL);
        }

      g_ptr_array_add (value->nodes, g_strdup (node->id));
      g_hash_table_insert (by_file, file, value);
    }
}

const char *
plait_run_value_find_setting (const PlaitRunValue *value,
                              const PlaitPipeline *pipeline,
                              const char *id)
{
  return id != NULL && g_ptr_array_find_with_equal_func (value->nodes, id, g_str_equal, NULL)
             ? find_setting (plait_pipeline_find_node (pipeline, id), value->kind)
             : NULL;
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
    add_value (values, PLAIT_RUN_VALUE_PARAM, names[i], names[i],
               plait_pipeline_dup_param (pipeline, names[i]));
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

  PlaitPipeline *changed = plait_pipeline_ref (pipeline);

  for (guint i = 0; i < value->nodes->len; i++)
    {
      const PlaitNode *old = plait_pipeline_find_node (pipeline, value->nodes->pdata[i]);
      const char *setting = find_setting (old, value->kind);

      if (setting == NULL)
        continue;

      g_autoptr (PlaitNode) node = plait_node_with_text_setting (old, setting, value->given);
      g_autoptr (PlaitPipeline) before = changed;

      changed = plait_pipeline_with_node (before, node);
    }

  return changed;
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
