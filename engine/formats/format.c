#include "engine/formats/format.h"

const PlaitFormat *
plait_format_find (const char *name)
{
  for (const PlaitFormat *const *format = plait_formats (); *format != NULL; format++)
    if (g_strcmp0 ((*format)->name, name) == 0)
      return *format;

  return NULL;
}

/* The file's own name, in lower case and without any ".gz". */
static char *
dup_unpacked_name (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return g_ascii_strdown (
      name, (gssize) (strlen (name) - (plait_path_is_gzip (name) ? strlen (".gz") : 0)));
}

const PlaitFormat *
plait_format_find_for_path (const char *path)
{
  g_autofree char *name = dup_unpacked_name (path);
  const char *extension = strrchr (name, '.');

  for (const PlaitFormat *const *format = plait_formats (); *format != NULL; format++)
    if (extension != NULL && g_strv_contains ((*format)->extensions, extension))
      return *format;

  return NULL;
}

const char *
plait_path_find_write_fault (const char *path)
{
  const PlaitFormat *format = plait_format_find_for_path (path);
  g_autofree char *name = dup_unpacked_name (path);

  if (format == NULL || g_strcmp0 (strrchr (name, '.'), format->read_only.extension) != 0)
    return NULL;
  return _ (format->read_only.message);
}

gboolean
plait_path_has_extension (const char *path)
{
  g_autofree char *name = dup_unpacked_name (path);

  /* The dot that hides a file starts no extension. */
  return name[0] != '\0' && strchr (name + 1, '.') != NULL;
}

const PlaitFormat *
plait_config_get_format (const PlaitConfig *config)
{
  g_autofree char *name = plait_config_dup_text (config, "format");

  return plait_format_find (name);
}

GStrv
plait_format_dup_extensions (void)
{
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();

  for (const PlaitFormat *const *format = plait_formats (); *format != NULL; format++)
    g_strv_builder_addv (list, (const char **) (*format)->extensions);
  return g_strv_builder_end (list);
}
