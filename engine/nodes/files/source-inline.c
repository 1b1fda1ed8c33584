#include "engine/nodes/files/source-inline.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/formats/reader.h"
#include "engine/io/glob.h"
#include "engine/pipeline/resource.h"
#include "engine/pipeline/save.h"
#include "engine/record/build.h"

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

void
plait_inlining_free (PlaitInlining *inlining)
{
  plait_pipeline_unref (inlining->pipeline);
  g_ptr_array_unref (inlining->files);
  g_free (inlining);
}

/* A static sentence, or NULL if the one of @paths can be put in. */
static const char *
find_obstacle (const PlaitResource *resource, GStrv paths)
{
  const PlaitConfig *config = &resource->node->config;
  guint64 size;

  if (g_str_equal (resource->address, "-") || plait_input_is_live (resource->address, &size))
    return _ ("It is a stream, not a regular file.");
  if (paths[0] == NULL)
    return _ ("No file matches it.");
  if (paths[1] != NULL)
    return _ ("It stands for several files.");
  if (plait_config_get_format (config)->binary != NULL)
    return _ (plait_config_get_format (config)->binary->not_text);
  if (plait_config_is_set (config, "file_field"))
    return _ ("Its records hold the file’s name.");
  return NULL;
}

/* Adds the file's text to @json as a JSON text, unless that takes more than @room bytes. */
static gboolean
read_text (const PlaitNode *node, const char *path, gsize room, GString *json, GError **error)
{
  g_autoptr (PlaitInput) input = plait_open_source_data (&node->config, path, error);
  g_autoptr (GString) text = g_string_new (NULL);

  if (input == NULL || !plait_input_read_up_to (input, room + 1, text, error))
    return FALSE;

  if (text->len <= room && plait_text_find_bad_byte (plait_span_of_string (text)) != NULL)
    return plait_set_error (error, PLAIT_ERROR_DATA,
                            _ ("Its bytes do not fit its source’s encoding."));

  if (text->len <= room)
    plait_build_text (json, plait_span_of_string (text));
  if (text->len <= room && json->len <= room)
    return TRUE;

  return plait_set_error (error, PLAIT_ERROR_LIMIT,
                          _ ("It would take the pipeline past its limit of %u MiB."),
                          (guint) (PLAIT_MAX_PIPELINE_BYTES >> 20));
}

static PlaitNode *
source_with_text (const PlaitNode *node, PlaitSpan json)
{
  g_autoptr (PlaitNode) with_format =
      plait_node_with_setting (node, "format", plait_config_get (&node->config, "format"));
  g_autoptr (PlaitNode) no_path = plait_node_with_setting (with_format, "path", PLAIT_ABSENT);
  g_autoptr (PlaitNode) decoded = plait_node_with_setting (no_path, "encoding", PLAIT_ABSENT);

  return plait_node_with_setting (decoded, "text", json);
}

static void
inline_source (PlaitInlining *inlining, const PlaitResource *resource, gsize *room)
{
  g_auto (GStrv) paths = plait_glob_list_visible (resource->address);
  g_autoptr (GString) json = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  PlaitInlinedFile *file = g_new0 (PlaitInlinedFile, 1);

  g_ptr_array_add (inlining->files, file);
  file->name = plait_config_dup_text (&resource->node->config, resource->setting);
  file->reason = g_strdup (find_obstacle (resource, paths));

  if (file->reason == NULL && !read_text (resource->node, paths[0], *room, json, &error))
    file->reason = g_strdup (error->message);

  if (file->reason == NULL)
    {
      g_autoptr (PlaitNode) source = source_with_text (resource->node, plait_span_of_string (json));
      g_autoptr (PlaitPipeline) earlier = inlining->pipeline;

      inlining->pipeline = plait_pipeline_with_node (earlier, source);
      file->bytes = json->len;
      *room -= json->len;
    }
}

PlaitInlining *
plait_inline_sources (PlaitPipeline *pipeline)
{
  g_autoptr (GPtrArray) resources = plait_pipeline_list_resources (pipeline, PLAIT_RESOURCE_ANY);
  g_autofree char *text = plait_pipeline_to_text (pipeline, PLAIT_SAVE_WITHOUT_LAYOUT);
  gsize taken = strlen (text) + (gsize) resources->len * SPARE_BYTES_PER_NODE;
  gsize room = PLAIT_MAX_PIPELINE_BYTES - MIN (taken, PLAIT_MAX_PIPELINE_BYTES);
  PlaitInlining *inlining = g_new (PlaitInlining, 1);

  inlining->pipeline = plait_pipeline_ref (pipeline);
  inlining->files = g_ptr_array_new_with_free_func (file_free);

  for (guint i = 0; i < resources->len; i++)
    {
      const PlaitResource *resource = g_ptr_array_index (resources, i);

      if (resource->type == &plait_input_file_resource)
        inline_source (inlining, resource, &room);
    }

  return inlining;
}
