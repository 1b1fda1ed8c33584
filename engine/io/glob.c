#include "engine/io/glob.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static gboolean
has_wildcards (const char *path)
{
  return strpbrk (path, "*?[") != NULL;
}

/* A folder that really is called "Reports [old]" is no pattern, so it is escaped. */
static char *
make_pattern (const char *path)
{
  GString *pattern = g_string_new (NULL);
  const char *rest = path;

  for (const char *slash = strchr (path, '/'); slash != NULL; slash = strchr (slash + 1, '/'))
    {
      g_autofree char *folder = g_strndup (path, (gsize) (slash - path));

      if (g_file_test (folder, G_FILE_TEST_IS_DIR))
        rest = slash;
    }

  for (const char *at = path; *at != '\0'; at++)
    {
      if (*at == '\\' || (at < rest && strchr ("*?[", *at) != NULL))
        g_string_append_c (pattern, '\\');
      g_string_append_c (pattern, *at);
    }

  return g_string_free (pattern, FALSE);
}

/* By bytes, since glob() would sort by the locale. */
static int
compare_paths (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static void
add_matches (GStrvBuilder *files, const char *pattern)
{
  glob_t found = { 0 };

  if (glob (pattern, GLOB_NOSORT | GLOB_MARK, NULL, &found) == 0)
    {
      qsort ((void *) found.gl_pathv, found.gl_pathc, sizeof (char *), compare_paths);
      for (gsize i = 0; i < found.gl_pathc; i++)
        if (!g_str_has_suffix (found.gl_pathv[i], "/"))
          g_strv_builder_add (files, found.gl_pathv[i]);
    }

  globfree (&found);
}

/* Whether a wildcard is left that make_pattern() did not escape. */
static gboolean
is_pattern (const char *pattern)
{
  for (const char *at = pattern; *at != '\0'; at++)
    {
      if (*at == '\\')
        at++;
      else if (strchr ("*?[", *at) != NULL)
        return TRUE;
    }

  return FALSE;
}

char *
plait_glob_dup_pattern (const char *path)
{
  g_autofree char *pattern = has_wildcards (path) ? make_pattern (path) : NULL;

  if (pattern == NULL || !is_pattern (pattern) || g_file_test (path, G_FILE_TEST_EXISTS))
    return NULL;
  return g_steal_pointer (&pattern);
}

GStrv
plait_glob_expand (const char *path)
{
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();
  g_autofree char *pattern = plait_glob_dup_pattern (path);

  if (pattern != NULL)
    add_matches (files, pattern);
  else
    g_strv_builder_add (files, path);

  return g_strv_builder_end (files);
}
