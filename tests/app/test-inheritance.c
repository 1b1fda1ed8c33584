/* What plait-cli inherits from whatever starts it: limits, ignored signals and a terminal. */
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/support/copying.h"
#include "tests/support/model.h"

#define HANG_SECONDS 60
#define LIMIT_BYTES ((rlim_t) 160 << 20)
#define N_SORTED 200000

static PlaitSandbox *
new_sandbox (const char *type, const char *config)
{
  PlaitSandbox *sandbox = plait_sandbox_new ();
  g_autofree char *text = g_strdup_printf (
      "{'plait':1,'nodes':[{'id':'a','type':'source','config':{'path':'in.jsonl'}},"
      "{'id':'n','type':'%s','inputs':{'in':'a'},'config':%s},"
      "{'id':'out','type':'sink','inputs':{'in':'n'},'config':{'path':'out.jsonl'}}]}",
      type, config);
  g_autofree char *json = plait_model_json (text);

  plait_sandbox_write (sandbox, "p.plait.json", json);
  plait_sandbox_write (sandbox, "in.jsonl", "1\n");
  plait_sandbox_write (sandbox, "out.jsonl", "old");
  return sandbox;
}

static PlaitOutcome *
run (const PlaitSandbox *sandbox, GSpawnChildSetupFunc set_up, gconstpointer data)
{
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (sandbox, PLAIT_CLI_CAPTURE);

  g_subprocess_launcher_set_child_setup (launcher, set_up, (gpointer) data, NULL);

  g_autoptr (GSubprocess) process = plait_cli_start (launcher, PLAIT_RUN_COPY
                                                     " --trust --report report.json");

  return plait_cli_finish (process, NULL);
}

static void
limit_memory (gpointer resource)
{
  alarm (HANG_SECONDS);
  setrlimit (GPOINTER_TO_INT (resource), &(struct rlimit){ LIMIT_BYTES, LIMIT_BYTES });
}

static void
test_default_budget (gconstpointer resource)
{
  if (plait_skip_if_sanitized ())
    return;

  g_autoptr (PlaitSandbox) sandbox = new_sandbox ("sort", "{'by':[{'field':'0'}]}");
  g_autoptr (GString) shuffled = g_string_new (NULL);
  g_autoptr (GString) sorted = g_string_new (NULL);

  for (guint i = 0; i < N_SORTED; i++)
    {
      g_string_append_printf (shuffled, "[%u,\"%1000s\"]\n", i * 7919 % N_SORTED, "");
      g_string_append_printf (sorted, "[%u,\"%1000s\"]\n", i, "");
    }
  g_assert_cmpuint (shuffled->len, >, LIMIT_BYTES);
  plait_sandbox_write (sandbox, "in.jsonl", shuffled->str);

  g_autoptr (PlaitOutcome) outcome = run (sandbox, limit_memory, resource);
  g_autofree char *output = plait_sandbox_read (sandbox, "out.jsonl", NULL);

  g_assert_cmpstr (outcome->errors, ==, "");
  g_assert_true (g_str_equal (output, sorted->str));
}

static void
test_out_of_memory (gconstpointer resource)
{
  if (plait_skip_if_sanitized ())
    return;

  g_autoptr (PlaitSandbox) sandbox =
      new_sandbox ("filter", "{'where':'length(pad_left(1, 500000000, 0)) > 0'}");
  g_autoptr (PlaitOutcome) outcome = run (sandbox, limit_memory, resource);
  g_autofree char *output = plait_sandbox_read (sandbox, "out.jsonl", NULL);
  g_autofree char *report = plait_sandbox_read (sandbox, "report.json", NULL);

  g_assert_cmpint (outcome->status, ==, 1);
  plait_assert_holds (outcome->errors, "Error: There is not enough memory. Lower --memory");
  plait_assert_holds (report, "\"status\": \"failed\"");
  g_assert_cmpstr (output, ==, "old");
}

static void
ignore_children (gpointer data)
{
  alarm (HANG_SECONDS);
  signal (SIGCHLD, SIG_IGN);
}

static void
test_ignored_children (void)
{
  g_autoptr (PlaitSandbox) sound =
      new_sandbox ("branch", "{'handlers':[{'kind':'command','command':['true']}]}");
  g_autoptr (PlaitSandbox) failing =
      new_sandbox ("branch", "{'handlers':[{'kind':'command','command':['sh','-c','exit 3']}]}");
  g_autoptr (PlaitOutcome) success = run (sound, ignore_children, NULL);
  g_autoptr (PlaitOutcome) failure = run (failing, ignore_children, NULL);

  g_assert_cmpint (success->status, ==, 0);
  plait_assert_holds (failure->errors, "exited with status 3");
}

static void
take_terminal (gpointer name)
{
  alarm (HANG_SECONDS);
  if (setsid () < 0 || ioctl (open (name, O_RDWR), TIOCSCTTY, 0) != 0)
    abort ();
}

static void
test_command_on_terminal (gconstpointer script)
{
  g_autofree char *config = g_strdup_printf (
      "{'handlers':[{'kind':'command','command':['sh','-c','%s'],'timeout':3600}]}",
      (const char *) script);
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ("branch", config);
  int terminal = posix_openpt (O_RDWR | O_NOCTTY | O_CLOEXEC);

  g_assert_no_errno (unlockpt (terminal));

  g_autoptr (PlaitOutcome) outcome = run (sandbox, take_terminal, ptsname (terminal));

  g_assert_cmpint (outcome->status, ==, 1);
  plait_assert_holds (outcome->errors, "“sh” tried to use the terminal");
  close (terminal);
}

static void
test_paused_command (void)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox (
      "branch",
      "{'handlers':[{'kind':'command','command':['sh','-c',"
      "'(until grep -q stopped /proc/$$/status; do :; done; kill -CONT $$) & kill -STOP $$']}]}");
  g_autoptr (PlaitOutcome) outcome = plait_cli_run (sandbox, PLAIT_RUN_COPY " --trust", NULL);

  g_assert_cmpint (outcome->status, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/limit/data", GINT_TO_POINTER (RLIMIT_DATA), test_default_budget);
  g_test_add_data_func ("/limit/addresses", GINT_TO_POINTER (RLIMIT_AS), test_default_budget);
  g_test_add_data_func ("/limit/passed", GINT_TO_POINTER (RLIMIT_DATA), test_out_of_memory);
  g_test_add_func ("/signals/ignored-children", test_ignored_children);
  g_test_add_func ("/signals/paused-command", test_paused_command);
  g_test_add_data_func ("/terminal/read", "head -n 1 /dev/tty; true", test_command_on_terminal);
  g_test_add_data_func ("/terminal/set", "stty -echo </dev/tty", test_command_on_terminal);
  return g_test_run ();
}
