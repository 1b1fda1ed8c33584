#include "tests/support/sandbox.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#define OPEN_FOLDERS 16

PlaitSandbox *
plait_sandbox_new (void)
{
  PlaitSandbox *sandbox = g_new (PlaitSandbox, 1);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = g_dir_make_tmp ("plait-test-XXXXXX", &error);

  g_assert_no_error (error);
  sandbox->path = realpath (path, NULL);
  return sandbox;
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return g_remove (path);
}

void
plait_sandbox_free (PlaitSandbox *sandbox)
{
  g_assert_no_errno (nftw (sandbox->path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS));
  free (sandbox->path);
  g_free (sandbox);
}

char *
plait_sandbox_dup_path (const PlaitSandbox *sandbox, const char *name)
{
  return g_build_filename (sandbox->path, name, NULL);
}

static char *
make_room (const PlaitSandbox *sandbox, const char *name)
{
  char *path = plait_sandbox_dup_path (sandbox, name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0755));
  return path;
}

void
plait_sandbox_write_bytes (const PlaitSandbox *sandbox, const char *name, PlaitSpan bytes)
{
  g_autofree char *path = make_room (sandbox, name);
  g_autoptr (GError) error = NULL;

  /* This way of writing does not shorten a file that is there already. */
  (void) g_remove (path);
  g_file_set_contents_full (path, bytes.data, (gssize) bytes.len, G_FILE_SET_CONTENTS_NONE, 0644,
                            &error);
  g_assert_no_error (error);
}

void
plait_sandbox_write (const PlaitSandbox *sandbox, const char *name, const char *text)
{
  plait_sandbox_write_bytes (sandbox, name, plait_span_of_text (text));
}

void
plait_sandbox_link (const PlaitSandbox *sandbox, const char *name, const char *target)
{
  g_autofree char *path = make_room (sandbox, name);

  g_assert_no_errno (symlink (target, path));
}

char *
plait_sandbox_read (const PlaitSandbox *sandbox, const char *name, gsize *length)
{
  g_autofree char *path = plait_sandbox_dup_path (sandbox, name);
  char *text = NULL;

  g_file_get_contents (path, &text, length, NULL);
  return text;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

char *
plait_sandbox_list (const PlaitSandbox *sandbox)
{
  g_autoptr (GDir) folder = g_dir_open (sandbox->path, 0, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return g_strjoinv (" ", (GStrv) names->pdata);
}
