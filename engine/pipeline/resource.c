#include "engine/pipeline/resource.h"

#include "engine/pipeline/flat.h"

static const PlaitResourceType *const types_by_kind[] = {
  [PLAIT_SETTING_INPUT_FILE] = &plait_input_file_resource,
  [PLAIT_SETTING_OUTPUT_FILE] = &plait_output_file_resource,
  [PLAIT_SETTING_PIPELINE_FILE] = &plait_pipeline_file_resource,
  [PLAIT_SETTING_COMMAND] = &plait_command_resource,
};

typedef struct
{
  const PlaitPipeline *pipeline;
  const PlaitNode *node;
  PlaitResourceFlags flags;
  GPtrArray *found;
} Search;

static void
resource_free (gpointer data)
{
  PlaitResource *resource = data;

  plait_node_unref (resource->node);
  g_free (resource->address);
  g_free (resource->risk);
  g_free (resource);
}

gboolean
plait_setting_names_resource (const PlaitSetting *setting, PlaitResourceFlags flags)
{
  return setting->kind < G_N_ELEMENTS (types_by_kind) && types_by_kind[setting->kind] != NULL &&
         (types_by_kind[setting->kind]->flags & flags) == flags;
}

/* @holder is the top-level setting that @config is an item of, or NULL. */
static void
search_config (const Search *search, const PlaitConfig *config, const char *holder)
{
  g_autoptr (GPtrArray) declared = plait_config_list_declared (config);

  for (guint i = 0; i < declared->len; i++)
    {
      const PlaitSetting *setting = g_ptr_array_index (declared, i);
      PlaitResource resource = { .setting = holder != NULL ? holder : setting->name };

      if (!plait_config_uses (config, setting))
        continue;

      if (setting->kind == PLAIT_SETTING_LIST)
        {
          g_autoptr (GArray) items = plait_config_dup_items (config, setting->name);

          for (guint j = 0; j < items->len; j++)
            search_config (search, &g_array_index (items, PlaitConfig, j), resource.setting);
        }
      else if (plait_setting_names_resource (setting, search->flags))
        {
          resource.type = types_by_kind[setting->kind];
          resource.address = resource.type->dup_address (search->pipeline, config, setting->name);
        }

      if (resource.address != NULL)
        {
          resource.node = plait_node_ref ((PlaitNode *) search->node);
          g_ptr_array_add (search->found, g_memdup2 (&resource, sizeof resource));
        }
    }
}

GPtrArray *
plait_node_list_resources (const PlaitNode *node,
                           const PlaitPipeline *pipeline,
                           PlaitResourceFlags flags)
{
  Search search = { plait_node_get_home (node, pipeline), node, flags,
                    g_ptr_array_new_with_free_func (resource_free) };

  if (!node->bypass)
    search_config (&search, &node->config, NULL);
  return search.found;
}

GPtrArray *
plait_pipeline_list_resources (const PlaitPipeline *pipeline, PlaitResourceFlags flags)
{
  const PlaitPipeline *flat = plait_pipeline_get_flat (pipeline);
  GPtrArray *all = g_ptr_array_new_with_free_func (resource_free);

  for (guint i = 0; i < plait_pipeline_get_n_nodes (flat); i++)
    g_ptr_array_extend_and_steal (
        all, plait_node_list_resources (plait_pipeline_get_node (flat, i), pipeline, flags));
  return all;
}

GPtrArray *
plait_pipeline_list_risks (const PlaitPipeline *pipeline)
{
  GPtrArray *risks = plait_pipeline_list_resources (pipeline, PLAIT_RESOURCE_ANY);

  for (guint i = risks->len; i-- > 0;)
    {
      PlaitResource *resource = g_ptr_array_index (risks, i);

      if (resource->type->dup_risk != NULL)
        resource->risk = resource->type->dup_risk (
            pipeline, plait_node_get_home (resource->node, pipeline), resource->address);
      if (resource->risk == NULL)
        g_ptr_array_remove_index (risks, i);
    }

  return risks;
}

GPtrArray *
plait_pipeline_list_outputs (const PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) files =
      plait_pipeline_list_resources (pipeline, PLAIT_RESOURCE_FILE | PLAIT_RESOURCE_WRITTEN);
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < files->len; i++)
    {
      const PlaitResource *file = g_ptr_array_index (files, i);

      if (g_path_is_absolute (file->address) && g_hash_table_add (listed, file->address))
        g_ptr_array_add (paths, g_strdup (file->address));
    }

  return paths;
}

char *
plait_pipeline_identify (const PlaitPipeline *pipeline)
{
  const char *file = plait_pipeline_get_file (pipeline);

  return file != NULL ? plait_file_identify (file) : NULL;
}
