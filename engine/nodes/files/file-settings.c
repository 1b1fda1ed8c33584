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

static void
prepend_part (GString *line, const PlaitConfig *config, const char *setting)
{
  if (!plait_config_is_set (config, setting))
    return;

  g_autofree char *part = plait_config_dup_text (config, setting);

  g_string_prepend (g_string_prepend (line, " · "),
                    g_str_equal (part, "*") ? _ ("All sheets") : part);
}

char *
plait_file_summarise (const PlaitConfig *config, const char *standard)
{
  g_autofree char *path = plait_config_dup_text (config, "path");

  if (path == NULL)
    return g_strdup (_ ("No file chosen"));

  g_autofree char *file = g_str_equal (path, "-") ? g_strdup (standard)
                                                  : g_path_get_basename (path);
  GString *line = g_string_new (file);

  /* These go first, since a long line is cut at its end. */
  prepend_part (line, config, "range");
  prepend_part (line, config, "sheet");
  return g_string_free (line, FALSE);
}
