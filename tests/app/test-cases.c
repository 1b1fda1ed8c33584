/* Runs every case in tests/cases in each mode, as the test /MODE/FILE/TITLE. */

#include <locale.h>

#include "engine/io/glob.h"
#include "tests/support/case-run.h"

typedef struct
{
  const PlaitCase *test_case;
  const PlaitCaseMode *mode;
} Test;

static const PlaitCaseMode modes[] = {
  { "plain", "", NULL, NULL },
  { "one-record", "", "PLAIT_DEBUG_BATCH_SIZE", NULL },
  { "portable", "", "PLAIT_DEBUG_PORTABLE", NULL },
  { "on-disk", "--jobs 1 --memory 1", "PLAIT_DEBUG_BATCH_SIZE", NULL },
  { "german", "", NULL, "de_DE.UTF-8" },
};

static guint n_run;

static void
run_test (gconstpointer data)
{
  const Test *test = data;
  g_autofree char *fault = plait_case_run (test->test_case, test->mode);

  n_run++;
  if (fault != NULL)
    {
      g_printerr ("%s\n%s\n", g_test_get_path (), fault);
      g_test_fail ();
    }
}

/* @tests keeps their data, because GLib would not free that of the tests that are left out. */
static void
add_tests (GPtrArray *tests, const char *path, const GPtrArray *cases)
{
  g_autofree char *topic = g_path_get_basename (path);

  if (cases->len == 0)
    g_error ("%s holds no case", path);

  topic[strlen (topic) - strlen (".case")] = '\0';
  for (guint i = 0; i < G_N_ELEMENTS (modes); i++)
    for (guint j = 0; j < cases->len; j++)
      {
        Test test = { g_ptr_array_index (cases, j), &modes[i] };
        g_autofree char *title = g_ascii_strdown (test.test_case->title, -1);
        g_autofree char *name = NULL;

        g_strcanon (title, G_CSET_a_2_z G_CSET_DIGITS "_", '-');
        name = g_strdup_printf ("/%s/%s/%s", modes[i].name, topic, title);
        g_ptr_array_add (tests, g_memdup2 (&test, sizeof test));
        g_test_add_data_func (name, g_ptr_array_index (tests, tests->len - 1), run_test);
      }
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) paths = plait_glob_expand (PLAIT_SOURCE_ROOT "/tests/cases/*.case", NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) tests = g_ptr_array_new_with_free_func (g_free);
  gboolean only_lists = g_strv_contains ((const char *const *) argv, "-l");
  int status;

  (void) setlocale (LC_ALL, "C.UTF-8");
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  g_assert_nonnull (paths[0]);

  for (guint i = 0; paths[i] != NULL; i++)
    {
      GPtrArray *cases = plait_case_file_read (paths[i]);

      g_ptr_array_add (files, cases);
      add_tests (tests, paths[i], cases);
    }

  status = g_test_run ();
  if (n_run > 0 || only_lists)
    return status;

  g_printerr ("No case was run. Pick cases by the start of their path, with -r.\n");
  return 1;
}
