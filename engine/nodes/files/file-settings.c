#include "engine/nodes/files/file-settings.h"

#include "engine/record/build.h"

PlaitSpan
plait_file_format_to_json (const PlaitFormat *format)
{
  g_autofree char *json =
      plait_build_quote ((format != NULL ? format : plait_default_formats.file)->name);

  return plait_span_of_text (g_intern_string (json));
}

PlaitNode *
plait_file_node_for_path (const PlaitNode *node, const char *path)
{
  if (plait_config_is_set (&node->config, "format") || path == NULL || g_str_equal (path, "-"))
    return plait_node_ref ((PlaitNode *) node);

  return plait_node_with_setting (node, "format",
                                  plait_file_format_to_json (plait_format_find_for_path (path)));
}

void
plait_file_check_format (const PlaitConfig *config, PlaitNodeCheck *check)
{
  const PlaitFormat *format = plait_config_get_format (config);

  if (format->check != NULL)
    format->check (config, check);
}

char *
plait_file_summarise (const PlaitConfig *config, const char *standard)
{
  g_autofree char *path = plait_config_dup_text (config, "path");

  if (path == NULL)
    return g_strdup (_ ("No file chosen"));
  return g_str_equal (path, "-") ? g_strdup (standard) : g_path_get_basename (path);
}
