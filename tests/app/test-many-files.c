/* A sink may write more files than a process can keep open, and still replaces all or none. */
#include <sys/resource.h>

#include "tests/support/cli.h"

#define MAX_OPEN 64
#define N_FILES 200

#define NODES                                                                                      \
  "{\"id\":\"a\",\"type\":\"source\",\"config\":{\"path\":\"in.csv\"}},"                           \
  "{\"id\":\"out\",\"type\":\"sink\",\"inputs\":{\"in\":\"a\"},"                                   \
  "\"config\":{\"path\":\"{}.csv\",\"split_by\":\"key\"}}"

static int
run (const PlaitSandbox *sandbox, const char *word, const char *last_row)
{
  g_autoptr (GString) rows = g_string_new ("key,word\n");

  for (guint i = 0; i < N_FILES; i++)
    g_string_append_printf (rows, "f%03u,%s\n", i, word);
  plait_sandbox_write (sandbox, "in.csv", g_string_append (rows, last_row)->str);
  plait_sandbox_write (sandbox, "p.plait.json", "{\"plait\":1,\"nodes\":[" NODES "]}");

  g_autoptr (PlaitOutcome) outcome = plait_cli_run (sandbox, "run p.plait.json", NULL);
  return outcome->status;
}

static void
assert_all_hold (const PlaitSandbox *sandbox, const char *word)
{
  g_autofree char *names = plait_sandbox_list (sandbox);

  g_assert_null (strstr (names, ".tmp"));
  for (guint i = 0; i < N_FILES; i++)
    {
      g_autofree char *name = g_strdup_printf ("f%03u.csv", i);
      g_autofree char *wanted = g_strdup_printf ("key,word\nf%03u,%s\n", i, word);
      g_autofree char *text = plait_sandbox_read (sandbox, name, NULL);

      g_assert_cmpstr (text, ==, wanted);
    }
}

static void
test_all_or_none (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  g_assert_cmpint (run (sandbox, "old", ""), ==, 0);
  assert_all_hold (sandbox, "old");

  /* The last file would be the input. */
  g_assert_cmpint (run (sandbox, "new", "in,new\n"), ==, 1);
  assert_all_hold (sandbox, "old");

  g_assert_cmpint (run (sandbox, "new", ""), ==, 0);
  assert_all_hold (sandbox, "new");
}

static void
test_leftovers (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *left = g_strdup_printf (".plait-%08x-0-files.tmp/999.tmp",
                                           g_str_hash ("{}.csv"));

  plait_sandbox_write (sandbox, left, "from a run that was killed");
  g_assert_cmpint (run (sandbox, "new", ""), ==, 0);
  assert_all_hold (sandbox, "new");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &(struct rlimit){ MAX_OPEN, MAX_OPEN }));
  g_test_add_func ("/many-files/all-or-none", test_all_or_none);
  g_test_add_func ("/many-files/leftovers", test_leftovers);
  return g_test_run ();
}
