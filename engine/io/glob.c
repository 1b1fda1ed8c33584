#include "engine/io/glob.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>

#include "engine/base/error.h"
#include "engine/base/message.h"

#define WILDCARDS "*?["

/* Office keeps such a file beside each one that it has open. */
#define LOCK_PREFIX "~$"

/* glob() will not do: it silently skips a folder that it may not enter. */
typedef struct
{
  GStrv steps; /* The pattern, split at its slashes. */
  GPtrArray *files;
  GError *error; /* For the first folder that could not be read. */
} Search;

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
      if (*at == '\\' || (at < rest && strchr (WILDCARDS, *at) != NULL))
        g_string_append_c (pattern, '\\');
      g_string_append_c (pattern, *at);
    }

  return g_string_free (pattern, FALSE);
}

/* Whether a wildcard is left that make_pattern() did not escape. */
static gboolean
is_pattern (const char *pattern)
{
  for (const char *at = pattern; *at != '\0'; at++)
    {
      if (*at == '\\')
        at++;
      else if (strchr (WILDCARDS, *at) != NULL)
        return TRUE;
    }

  return FALSE;
}

char *
plait_glob_dup_pattern (const char *path)
{
  g_autofree char *pattern = strpbrk (path, WILDCARDS) != NULL ? make_pattern (path) : NULL;

  if (pattern == NULL || !is_pattern (pattern) || g_file_test (path, G_FILE_TEST_EXISTS))
    return NULL;
  return g_steal_pointer (&pattern);
}

/* Moves past a run of digits, and returns those that count. */
static PlaitSpan
take_number (const char **at)
{
  const char *start = *at + strspn (*at, "0");

  *at = start + strspn (start, "0123456789");
  return plait_span_between (start, *at);
}

/* By bytes, whatever the locale, but for runs of digits, which go by their value. */
static int
compare_paths (gconstpointer a, gconstpointer b)
{
  const char *in_a = *(const char *const *) a;
  const char *in_b = *(const char *const *) b;

  while (*in_a != '\0' || *in_b != '\0')
    if (g_ascii_isdigit (*in_a) && g_ascii_isdigit (*in_b))
      {
        PlaitSpan number_a = take_number (&in_a);
        PlaitSpan number_b = take_number (&in_b);

        if (number_a.len != number_b.len)
          return number_a.len < number_b.len ? -1 : 1;
        if (!plait_span_equal (number_a, number_b))
          return plait_span_compare (number_a, number_b);
      }
    else if (*in_a++ != *in_b++)
      return (guchar) in_a[-1] - (guchar) in_b[-1];

  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* Notes errno, unless it only says that there is no such @folder. */
static void
note_failure (Search *search, const char *folder)
{
  int cause = errno;

  if (cause == 0 || cause == ENOENT || cause == ENOTDIR || search->error != NULL)
    return;

  g_autofree char *shown = plait_message_escape (plait_span_of_text (folder));

  plait_set_error (
      &search->error, PLAIT_ERROR_FILE,
      /* Translators: a folder, and then the system's reason. */
      _ ("The pattern leads into the folder “%s”, which cannot be read: %s. Get access to "
         "it, or narrow the pattern."),
      shown, g_strerror (cause));
}

static char *
unescape (const char *step)
{
  GString *name = g_string_new (NULL);

  for (const char *at = step; *at != '\0'; at++)
    {
      at += *at == '\\';
      g_string_append_c (name, *at);
    }

  return g_string_free (name, FALSE);
}

static gboolean
matches (const char *step, const char *name)
{
  return !g_str_equal (name, ".") && !g_str_equal (name, "..") &&
         (!g_str_has_prefix (name, LOCK_PREFIX) || g_str_has_prefix (step, LOCK_PREFIX)) &&
         fnmatch (step, name, FNM_PERIOD) == 0;
}

/* Returns the names in @folder that @step may stand for, for the caller to free. */
static GPtrArray *
list_names (Search *search, const char *folder, const char *step)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  if (!is_pattern (step))
    {
      g_ptr_array_add (names, unescape (step));
      return names;
    }

  DIR *listing = opendir (folder);

  for (const struct dirent *entry; listing != NULL && (errno = 0, entry = readdir (listing));)
    if (matches (step, entry->d_name))
      g_ptr_array_add (names, g_strdup (entry->d_name));

  note_failure (search, folder);
  g_clear_pointer (&listing, closedir);
  return names;
}

/* @start is what the steps before number @depth have matched: nothing, or a folder and a slash. */
static void
search_from (Search *search, const char *start, guint depth)
{
  const char *folder = *start != '\0' ? start : ".";
  g_autoptr (GPtrArray) names = list_names (search, folder, search->steps[depth]);
  gboolean is_last = search->steps[depth + 1] == NULL;

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *path = g_strconcat (start, names->pdata[i], is_last ? "" : "/", NULL);
      struct stat status;

      if (!is_last)
        search_from (search, path, depth + 1);
      else if (lstat (path, &status) != 0)
        note_failure (search, folder);
      else if (!g_file_test (path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add (search->files, g_steal_pointer (&path));
    }
}

/* Sets @error if a folder could not be read, but returns what it found. */
static GStrv
search_files (const char *path, GError **error)
{
  g_autofree char *pattern = plait_glob_dup_pattern (path);
  g_auto (GStrv) steps = pattern != NULL ? g_strsplit (pattern, "/", -1) : NULL;
  Search search = { steps, .files = g_ptr_array_new () };

  if (pattern != NULL)
    search_from (&search, "", 0);
  else
    g_ptr_array_add (search.files, g_strdup (path));

  if (search.error != NULL)
    g_propagate_error (error, search.error);

  g_ptr_array_sort (search.files, compare_paths);
  g_ptr_array_add (search.files, NULL);
  return (GStrv) g_ptr_array_free (search.files, FALSE);
}

GStrv
plait_glob_expand (const char *path, GError **error)
{
  GError *unreadable = NULL;
  g_auto (GStrv) files = search_files (path, &unreadable);

  if (unreadable == NULL)
    return g_steal_pointer (&files);

  g_propagate_error (error, unreadable);
  return NULL;
}

GStrv
plait_glob_list_visible (const char *path)
{
  return search_files (path, NULL);
}
