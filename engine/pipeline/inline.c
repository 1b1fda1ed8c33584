#include "engine/pipeline/inline.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/pipeline/resource.h"
#include "engine/pipeline/save.h"

/* For the settings that take a path's place, and for paths that grow when the file is moved. */
#define SPARE_BYTES_PER_NODE 512

static void
file_free (gpointer data)
{
  PlaitInlinedFile *file = data;

  g_free (file->name);
  g_free (file->reason);
  g_free (file);
}

PlaitInlining *
plait_inlining_new (PlaitPipeline *pipeline)
{
  PlaitInlining *inlining = g_new (PlaitInlining, 1);

  inlining->pipeline = plait_pipeline_ref (pipeline);
  inlining->files = g_ptr_array_new_with_free_func (file_free);
  return inlining;
}

void
plait_inlining_free (PlaitInlining *inlining)
{
  plait_pipeline_unref (inlining->pipeline);
  g_ptr_array_unref (inlining->files);
  g_free (inlining);
}

static void
inline_resource (PlaitInlining *inlining, const PlaitResource *resource, gsize *room)
{
  PlaitInlinedFile *file = g_new0 (PlaitInlinedFile, 1);
  gsize room_before = *room;
  g_autoptr (GError) error = NULL;
  g_autoptr (PlaitNode) node = NULL;

  if (resource->node->home != NULL)
    plait_set_error (&error, PLAIT_ERROR_DATA, _ ("A sub-pipeline reads it."));
  else
    node = resource->node->type->inline_data (resource->node, resource->address, room, &error);

  g_ptr_array_add (inlining->files, file);
  file->name = plait_config_dup_text (&resource->node->config, resource->setting);
  if (node == NULL)
    {
      file->reason = g_strdup (error->message);
      return;
    }

  g_autoptr (PlaitPipeline) earlier = inlining->pipeline;

  inlining->pipeline = plait_pipeline_with_node (earlier, node);
  file->bytes = room_before - *room;
}

PlaitInlining *
plait_inline_sources (PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) resources = plait_pipeline_list_resources (pipeline, PLAIT_RESOURCE_ANY);
  g_autofree char *text = plait_pipeline_to_text (pipeline, PLAIT_SAVE_WITHOUT_LAYOUT);
  gsize taken = strlen (text) + (gsize) resources->len * SPARE_BYTES_PER_NODE;
  gsize room = PLAIT_MAX_PIPELINE_BYTES - MIN (taken, PLAIT_MAX_PIPELINE_BYTES);
  PlaitInlining *inlining = plait_inlining_new (pipeline);

  for (guint i = 0; i < resources->len; i++)
    {
      const PlaitResource *resource = g_ptr_array_index (resources, i);

      if ((resource->type->flags & PLAIT_RESOURCE_READ) &&
          resource->node->type->inline_data != NULL)
        inline_resource (inlining, resource, &room);
    }

  return inlining;
}
