#include "engine/formats/format.h"

#include <string.h>

#include "engine/io/input.h"

static const struct
{
  const char *extension;
  PlaitFormat format;
} extensions[] = {
  { ".json", PLAIT_FORMAT_JSON },    { ".jsonl", PLAIT_FORMAT_JSONL },
  { ".ndjson", PLAIT_FORMAT_JSONL }, { ".csv", PLAIT_FORMAT_CSV },
  { ".txt", PLAIT_FORMAT_CSV },      { ".tsv", PLAIT_FORMAT_TSV },
  { ".xlsx", PLAIT_FORMAT_XLSX },
};

gboolean
plait_format_for_path (const char *path, PlaitFormat *format)
{
  g_autofree char *name = g_path_get_basename (path);
  const char *extension;

  if (plait_path_is_gzip (name))
    name[strlen (name) - strlen (".gz")] = '\0';

  *format = PLAIT_FORMAT_JSON;
  extension = strrchr (name, '.');
  if (extension == NULL)
    return TRUE;

  for (guint i = 0; i < G_N_ELEMENTS (extensions); i++)
    if (g_ascii_strcasecmp (extension, extensions[i].extension) == 0)
      {
        *format = extensions[i].format;
        return TRUE;
      }

  /* The dot that hides a file starts no extension. */
  return extension == name;
}

GStrv
plait_format_dup_extensions (void)
{
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();

  for (guint i = 0; i < G_N_ELEMENTS (extensions); i++)
    g_strv_builder_add (list, extensions[i].extension);
  return g_strv_builder_end (list);
}

char
plait_format_parse_separator (const char *text)
{
  if (g_ascii_strcasecmp (text, "tab") == 0 || g_str_equal (text, "\\t"))
    return '\t';
  if (strlen (text) != 1 || strchr ("\"\r\n", text[0]) != NULL)
    return '\0';
  return text[0];
}
