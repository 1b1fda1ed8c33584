/* Files that change, or refuse, at a moment that only a test in this process can choose. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/io/file-target.h"
#include "engine/io/glob.h"
#include "engine/io/input.h"
#include "tests/support/copying.h"

#define NOBODY 65534
#define STRANGER 12345
#define N_LINES 100000

static void
add_target (GPtrArray *targets, const PlaitSandbox *sandbox, const char *name)
{
  g_autofree char *path = plait_sandbox_dup_path (sandbox, name);
  PlaitTarget *target = plait_file_target_new_prepared (path, PLAIT_SPAN ("new"), NULL, NULL);

  g_assert_nonnull (target);
  g_ptr_array_add (targets, target);
}

static void
test_refused_rename (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  GPtrArray *targets = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_target_free);
  g_autoptr (GError) error = NULL;

  plait_sandbox_write (sandbox, "replaced", "old");
  add_target (targets, sandbox, "last");
  add_target (targets, sandbox, "replaced");
  add_target (targets, sandbox, "created");
  plait_sandbox_write (sandbox, "last/in-the-way", "");

  g_assert_false (plait_target_commit_all (targets, &error));
  g_ptr_array_unref (targets);

  g_autofree char *names = plait_sandbox_list (sandbox);
  g_autofree char *replaced = plait_sandbox_read (sandbox, "replaced", NULL);

  plait_assert_holds (error->message, "last”: Is a directory");
  g_assert_cmpstr (names, ==, "last replaced");
  g_assert_cmpstr (replaced, ==, "old");
}

static void
test_refused_revert (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "out");
  GPtrArray *targets = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_target_free);
  g_autoptr (GError) error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_FAILED, "It failed.");

  plait_sandbox_write (sandbox, "out", "old");
  add_target (targets, sandbox, "out");
  g_assert_true (plait_target_prepare_all (targets, NULL));

  g_autofree char *while_prepared = plait_sandbox_list (sandbox);

  g_assert_true (plait_target_commit_all (targets, NULL));
  g_assert_no_errno (unlink (path));
  plait_sandbox_write (sandbox, "out/in-the-way", "");
  plait_target_abort_all (targets, &error);
  g_ptr_array_unref (targets);

  g_autofree char *names = plait_sandbox_list (sandbox);
  g_auto (GStrv) left = g_strsplit (names, " ", -1);
  g_autofree char *old = plait_sandbox_read (sandbox, left[0], NULL);

  g_assert_cmpstr (while_prepared, ==, "out");
  g_assert_cmpstr (old, ==, "old");
  plait_assert_holds (error->message, left[0]);
}

static void
test_sticky_folder (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "theirs");
  g_autoptr (GError) error = NULL;

  plait_sandbox_write (sandbox, "theirs", "old");
  if (chown (path, STRANGER, STRANGER) != 0)
    {
      g_test_skip ("Needs root, to give a file to another user");
      return;
    }

  g_assert_no_errno (chmod (path, 0666));
  g_assert_no_errno (chmod (sandbox->path, 01777));
  g_assert_no_errno (seteuid (NOBODY));
  g_assert_null (plait_file_target_open (path, &error));
  g_assert_no_errno (seteuid (0));
  plait_assert_holds (error->message, "another user’s in a shared folder");
}

typedef struct
{
  const char *pattern;
  mode_t mode;
} Barrier;

static void
test_unreadable_folder (gconstpointer data)
{
  const Barrier *barrier = data;
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *barred = plait_sandbox_dup_path (sandbox, "feb");
  g_autofree char *pattern = plait_sandbox_dup_path (sandbox, barrier->pattern);
  g_autoptr (GError) error = NULL;
  uid_t user = geteuid ();

  plait_sandbox_write (sandbox, "jan/sales.csv", "");
  plait_sandbox_write (sandbox, "feb/sales.csv", "");
  plait_sandbox_write (sandbox, "notes", "");
  g_assert_no_errno (chmod (sandbox->path, 0755));
  g_assert_no_errno (chmod (barred, barrier->mode));

  g_assert_no_errno (seteuid (user != 0 ? user : NOBODY));
  g_strfreev (plait_glob_expand (pattern, &error));
  g_assert_no_errno (seteuid (user));

  g_assert_no_errno (chmod (barred, 0755));
  g_assert_nonnull (error);
  plait_assert_holds (error->message, "/feb/”, which cannot be read: Permission denied");
}

typedef struct
{
  const char *name;
  gboolean at_end; /* All has been read by then, though not the end itself. */
  int flags;
  off_t offset;
  guint n_lines;
  const char *line;
  const char *error; /* NULL if the file may still be read. */
} Change;

static void
make_change (const char *path, const Change *change)
{
  g_autofree char *text = plait_repeat (change->line, change->n_lines);
  int fd = open (path, O_WRONLY | change->flags);

  g_assert_cmpint (pwrite (fd, text, strlen (text), change->offset), ==, strlen (text));
  g_assert_no_errno (fchmod (fd, 0600));
  close (fd);
}

/* A file's times move in ticks, and a change within the tick that it was opened in leaves no mark.
 */
static void
await_next_tick (const char *path)
{
  struct stat status;
  struct timespec now;

  g_assert_no_errno (stat (path, &status));
  do
    clock_gettime (CLOCK_REALTIME_COARSE, &now);
  while (now.tv_sec * 1000000000 + now.tv_nsec <=
         status.st_ctim.tv_sec * 1000000000 + status.st_ctim.tv_nsec);
}

static void
test_change_while_reading (gconstpointer data)
{
  const Change *change = data;
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "in.csv");
  g_autofree char *text = plait_repeat ("old line\n", N_LINES);
  g_autoptr (GString) read = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  plait_sandbox_write (sandbox, "in.csv", text);
  await_next_tick (path);

  g_autoptr (PlaitInput) input = plait_input_open (path, NULL, NULL);

  g_assert_true (
      plait_input_read_up_to (input, strlen (text) / (change->at_end ? 1 : 2), read, NULL));
  make_change (path, change);
  plait_input_read_up_to (input, G_MAXSIZE, read, &error);

  g_autofree char *now = plait_sandbox_read (sandbox, "in.csv", NULL);

  g_assert_true ((error == NULL) == (change->error == NULL));
  if (error != NULL)
    plait_assert_holds (error->message, change->error);
  else
    g_assert_true (g_str_equal (read->str, now));
}

int
main (int argc, char **argv)
{
  static const Barrier barriers[] = { { "*/sales.csv", 0 },
                                      { "*/*.csv", 0111 },
                                      { "feb/*", 0444 } };
  static const char overwritten[] = "in.csv” was overwritten while it was being read";
  static const Change changes[] = {
    { "same-size", FALSE, O_TRUNC, 0, N_LINES, "new line\n", overwritten },
    { "longer", FALSE, O_TRUNC, 0, 2 * N_LINES, "new line\n", overwritten },
    { "shorter", FALSE, O_TRUNC, 0, N_LINES - 1, "new line\n", "was cut short" },
    { "one-byte", FALSE, 0, 300001, 1, "X", overwritten },
    { "at-the-end", TRUE, 0, 300001, 1, "X", overwritten },
    { "appended", FALSE, O_APPEND, 0, N_LINES, "new line\n", NULL },
    { "not-yet-read", FALSE, 0, 800001, 1, "X", NULL },
    { "touched", TRUE, 0, 0, 0, "", NULL },
  };

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/io/refused-rename", test_refused_rename);
  g_test_add_func ("/io/refused-revert", test_refused_revert);
  g_test_add_func ("/io/sticky-folder", test_sticky_folder);
  for (guint i = 0; i < G_N_ELEMENTS (barriers); i++)
    {
      g_autofree char *name = g_strdup_printf ("/io/unreadable-folder/%03o", barriers[i].mode);

      g_test_add_data_func (name, &barriers[i], test_unreadable_folder);
    }
  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autofree char *name = g_strconcat ("/io/change-while-reading/", changes[i].name, NULL);

      g_test_add_data_func (name, &changes[i], test_change_while_reading);
    }
  return g_test_run ();
}
