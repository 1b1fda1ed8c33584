/* Stands in for libFuzzer: gives a target each file of the folder that it is named. */
#include "tests/fuzz/fuzz.h"

static void
replay (gconstpointer path)
{
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  g_assert_cmpint (LLVMFuzzerTestOneInput ((const uint8_t *) bytes, size), ==, 0);
}

int
main (int argc, char **argv)
{
  g_autoptr (GDir) corpus = NULL;

  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, ==, 2);
  corpus = g_dir_open (argv[1], 0, NULL);
  g_assert_nonnull (corpus);

  for (const char *name; (name = g_dir_read_name (corpus)) != NULL;)
    {
      g_autofree char *test = g_strconcat ("/replay/", name, NULL);

      g_test_add_data_func_full (test, g_build_filename (argv[1], name, NULL), replay, g_free);
    }

  return g_test_run ();
}
