#include "engine/nodes/files/file-settings.h"

#include <glib/gi18n.h>

const PlaitChoice plait_separator_choices[] = {
  { .name = ",", .label = N_ ("Comma") },
  { .name = ";", .label = N_ ("Semicolon") },
  { .name = "tab", .label = N_ ("Tab") },
  { .name = "|", .label = N_ ("Vertical bar") },
  { .name = NULL },
};

const PlaitChoice plait_format_choices[] = {
  { "json", N_ ("JSON"), N_ ("An array of records, or one document."), NULL },
  { "jsonl", N_ ("JSON Lines"), N_ ("One JSON record on each line."), NULL },
  { "csv", N_ ("CSV"), N_ ("A table with commas, semicolons or bars between its cells."), NULL },
  { "tsv", N_ ("TSV"), N_ ("A table with tabs between its cells."), NULL },
  { "xlsx", N_ ("Excel workbook"), N_ ("One sheet of an xlsx file."), NULL },
  { .name = NULL },
};

PlaitSpan
plait_format_get_json (PlaitFormat format)
{
  static const char *const names[] = { "\"json\"", "\"jsonl\"", "\"csv\"", "\"tsv\"", "\"xlsx\"" };

  return plait_span_of_text (names[format]);
}

PlaitNode *
plait_file_node_for_path (const PlaitNode *node, const char *path)
{
  PlaitFormat format;

  if (plait_config_is_set (&node->config, "format") || path == NULL || g_str_equal (path, "-"))
    return plait_node_ref ((PlaitNode *) node);

  plait_format_for_path (path, &format);
  return plait_node_with_setting (node, "format", plait_format_get_json (format));
}

char
plait_file_get_separator (const PlaitConfig *config)
{
  g_autofree char *text = plait_config_dup_text (config, "separator");

  if (text == NULL)
    return '\0';
  return plait_format_parse_separator (text);
}

void
plait_file_check_separator (const PlaitNode *node, PlaitNodeCheck *check)
{
  if (plait_config_is_set (&node->config, "separator") &&
      plait_file_get_separator (&node->config) == '\0')
    plait_node_check_add (
        check, "separator", "%s",
        _ ("‘separator’ must be one ASCII character other than a quote or a line break, such as "
           "“;”, or the word “tab”."));
}

char *
plait_file_summarise (const PlaitConfig *config, const char *standard)
{
  g_autofree char *path = plait_config_dup_text (config, "path");

  if (path == NULL)
    return g_strdup (_ ("No file chosen"));
  return g_str_equal (path, "-") ? g_strdup (standard) : g_path_get_basename (path);
}
