#include "engine/pipeline/file-names.h"

#include <limits.h>
#include <string.h>

/* As many as the kernel follows. */
#define MAX_LINKS 40

/* Takes the first name off @rest. */
static char *
take_name (GString *rest)
{
  gsize len = strcspn (rest->str, "/");
  char *name = g_strndup (rest->str, len);

  g_string_erase (rest, 0, (gssize) MIN (len + 1, rest->len));
  return name;
}

char *
plait_file_name_resolve (const char *path)
{
  g_autoptr (GString) rest = NULL;
  g_autoptr (GString) resolved = NULL;
  guint links = 0;

  /* The system opens nothing by so long a name, so it leads nowhere. */
  if (strlen (path) >= PATH_MAX)
    return g_strdup (path);

  rest = g_string_new (path);
  resolved = g_string_new ("/");
  while (rest->len > 0)
    {
      g_autofree char *name = take_name (rest);
      g_autofree char *next = g_canonicalize_filename (name, resolved->str);
      g_autofree char *target = links < MAX_LINKS ? g_file_read_link (next, NULL) : NULL;

      if (target == NULL)
        {
          g_string_assign (resolved, next);
          continue;
        }

      links++;
      g_string_prepend (g_string_prepend_c (rest, '/'), target);
      if (g_path_is_absolute (target))
        g_string_assign (resolved, "/");
    }

  return g_string_free (g_steal_pointer (&resolved), FALSE);
}

const char *
plait_file_name_inside (const char *path, const char *folder)
{
  gsize len = g_str_has_suffix (folder, "/") ? strlen (folder) - 1 : strlen (folder);

  return strncmp (path, folder, len) == 0 && path[len] == '/' ? path + len + 1 : NULL;
}

char *
plait_file_name_relative (const char *path, const char *folder)
{
  const char *inside = plait_file_name_inside (path, folder);
  g_autofree char *base = NULL;
  GString *relative;

  if (inside != NULL)
    return g_strdup (inside);

  /* ".." leads up from where the folder really is. */
  base = plait_file_name_resolve (folder);
  relative = g_string_new (NULL);
  while ((inside = plait_file_name_inside (path, base)) == NULL)
    {
      *strrchr (base, '/') = '\0';
      g_string_append (relative, "../");
    }

  return g_string_free (g_string_append (relative, inside), FALSE);
}

char *
plait_file_name_make_absolute (const char *path)
{
  g_autofree char *current = g_get_current_dir ();

  return g_path_is_absolute (path) ? g_strdup (path) : g_build_filename (current, path, NULL);
}

char *
plait_file_name_dup_folder (const char *path)
{
  g_autofree char *absolute = plait_file_name_make_absolute (path);
  g_autofree char *folder = g_path_get_dirname (absolute);

  return plait_file_name_resolve (folder);
}
