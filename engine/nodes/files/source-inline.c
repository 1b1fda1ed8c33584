/* Puts a file's text into its source. It keeps its path if its records would otherwise change. */
#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/formats/reader.h"
#include "engine/io/glob.h"
#include "engine/nodes/files/source.h"
#include "engine/record/build.h"

/* A static sentence, or NULL if the one of @paths can be put in. */
static const char *
find_obstacle (const PlaitConfig *config, const char *address, GStrv paths)
{
  guint64 size;

  if (g_str_equal (address, "-") || plait_input_is_live (address, &size))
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

PlaitNode *
plait_source_inline_data (const PlaitNode *node, const char *address, gsize *room, GError **error)
{
  g_auto (GStrv) paths = plait_glob_list_visible (address);
  g_autoptr (GString) json = g_string_new (NULL);
  const char *obstacle = find_obstacle (&node->config, address, paths);

  if (obstacle != NULL)
    plait_set_error (error, PLAIT_ERROR_DATA, "%s", obstacle);
  if (obstacle != NULL || !read_text (node, paths[0], *room, json, error))
    return NULL;

  *room -= json->len;
  return source_with_text (node, plait_span_of_string (json));
}
