/* What cases cannot show of plait-cli: signals, pipes that stall or close, and terminals. */

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/cli.h"
#include "tests/support/model.h"

/* Far more than a pipe holds. */
#define MANY_RECORDS 200000

static PlaitSandbox *
new_sandbox (const char *input)
{
  PlaitSandbox *sandbox = plait_sandbox_new ();
  g_autoptr (GString) records = g_string_new (NULL);
  g_autofree char *text = g_strdup_printf (
      "{'plait':1,'nodes':[{'id':'a','type':'source','config':{'path':'%s','format':'jsonl'}},"
      "{'id':'out','type':'sink','inputs':{'in':'a'},'config':{'path':'out.jsonl'}}]}",
      input);
  g_autofree char *json = plait_model_json (text);

  for (guint i = 0; i < MANY_RECORDS; i++)
    g_string_append_printf (records, "{\"n\":%u}\n", i);
  plait_sandbox_write (sandbox, "in.jsonl", records->str);
  plait_sandbox_write (sandbox, "out.jsonl", "old");
  plait_sandbox_write (sandbox, "p.plait.json", json);
  return sandbox;
}

static void
assert_nothing_changed (const PlaitSandbox *sandbox)
{
  g_autofree char *output = plait_sandbox_read (sandbox, "out.jsonl", NULL);
  g_autofree char *names = plait_sandbox_list (sandbox);

  g_assert_cmpstr (output, ==, "old");
  g_assert_cmpstr (names, ==, "in.jsonl out.jsonl p.plait.json");
}

/* Starts it with a new pipe as its standard output, and returns the end to read. */
static int
start_piped (GSubprocessLauncher *launcher, const char *arguments, GSubprocess **process)
{
  int ends[2];

  g_assert_no_errno (pipe2 (ends, O_CLOEXEC));
  g_subprocess_launcher_take_stdout_fd (launcher, ends[1]);
  *process = plait_cli_start (launcher, arguments);
  g_subprocess_launcher_close (launcher);
  return ends[0];
}

static void
await_output (int fd)
{
  char byte;

  g_assert_cmpint (read (fd, &byte, 1), ==, 1);
}

static void
assert_interrupted (const PlaitSandbox *sandbox, GSubprocess *process, int signal_number)
{
  g_autoptr (PlaitOutcome) outcome = NULL;

  g_subprocess_send_signal (process, signal_number);
  outcome = plait_cli_finish (process, NULL);
  g_assert_cmpint (outcome->status, ==, 130);
  plait_assert_holds (outcome->errors, "interrupted");
  assert_nothing_changed (sandbox);
}

static void
test_signal_while_reading (gconstpointer signal_number)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ("-");
  g_autoptr (GSubprocessLauncher) launcher =
      plait_cli_new_launcher (sandbox, G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GSubprocess) process = NULL;
  int input[2];
  int output;

  g_assert_no_errno (pipe2 (input, O_CLOEXEC));
  g_subprocess_launcher_take_stdin_fd (launcher, input[0]);
  output = start_piped (launcher, "run p.plait.json --print a", &process);

  g_assert_cmpint (write (input[1], "1\n", 2), ==, 2);
  await_output (output);
  assert_interrupted (sandbox, process, GPOINTER_TO_INT (signal_number));
  close (input[1]);
  close (output);
}

/* A run that logs to a pipe which nobody reads is stuck where no cancelling reaches it. */
static void
test_signal_while_stuck (void)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ("in.jsonl");
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (sandbox, 0);
  g_autofree char *json = plait_model_json (
      "{'plait':1,'nodes':[{'id':'a','type':'source','config':{'path':'in.jsonl'}},"
      "{'id':'log','type':'branch','inputs':{'in':'a'},'config':{'handlers':[{'kind':'log'}]}},"
      "{'id':'out','type':'sink','inputs':{'in':'log'},'config':{'path':'out.jsonl'}}]}");
  int ends[2];

  plait_sandbox_write (sandbox, "p.plait.json", json);
  g_assert_no_errno (pipe2 (ends, O_CLOEXEC));
  g_assert_no_errno (fcntl (ends[1], F_SETPIPE_SZ, 1));
  g_subprocess_launcher_take_stderr_fd (launcher, ends[1]);

  g_autoptr (GSubprocess) process = plait_cli_start (launcher, "run p.plait.json --report r.json");

  await_output (ends[0]);
  g_subprocess_send_signal (process, SIGTERM);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, 130);

  g_autofree char *output = plait_sandbox_read (sandbox, "out.jsonl", NULL);
  g_autofree char *report = plait_sandbox_read (sandbox, "r.json", NULL);

  g_assert_cmpstr (output, ==, "old");
  g_assert_nonnull (strstr (report, "\"nodes\": []"));
  close (ends[0]);
}

static void
test_signal_while_writing (void)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ("in.jsonl");
  g_autoptr (GSubprocessLauncher) launcher =
      plait_cli_new_launcher (sandbox, G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GSubprocess) process = NULL;
  int output = start_piped (launcher, "run p.plait.json --print a", &process);

  await_output (output);
  assert_interrupted (sandbox, process, SIGINT);
  close (output);
}

static PlaitOutcome *
run_and_stop_reading (const PlaitSandbox *sandbox, const char *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher =
      plait_cli_new_launcher (sandbox, G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GSubprocess) process = NULL;
  int output = start_piped (launcher, arguments, &process);

  await_output (output);
  close (output);
  return plait_cli_finish (process, NULL);
}

static void
test_reader_leaves (void)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ("in.jsonl");
  g_autoptr (PlaitOutcome) preview = run_and_stop_reading (sandbox, "preview p.plait.json a");
  g_autoptr (PlaitOutcome) run = run_and_stop_reading (sandbox, "run p.plait.json --print a");

  g_assert_cmpint (preview->status, ==, 0);
  g_assert_cmpstr (preview->errors, ==, "");
  g_assert_cmpint (run->status, ==, 1);
  plait_assert_holds (run->errors, "standard output");
  assert_nothing_changed (sandbox);
}

static void
close_output (gpointer user_data)
{
  close (STDOUT_FILENO);
}

static void
test_no_standard_output (void)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ("in.jsonl");
  g_autoptr (GSubprocessLauncher) launcher =
      plait_cli_new_launcher (sandbox, G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (PlaitOutcome) outcome = NULL;

  g_subprocess_launcher_set_child_setup (launcher, close_output, NULL, NULL);
  process = plait_cli_start (launcher, "run p.plait.json --print a");
  outcome = plait_cli_finish (process, NULL);

  g_assert_cmpint (outcome->status, ==, 1);
  plait_assert_holds (outcome->errors, "standard output");
  assert_nothing_changed (sandbox);
}

/* As a shell's "< @input >> @output" would. */
static PlaitOutcome *
run_redirected (const PlaitSandbox *sandbox,
                const char *arguments,
                const char *input,
                const char *output)
{
  g_autoptr (GSubprocessLauncher) launcher =
      plait_cli_new_launcher (sandbox, G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *from = plait_sandbox_dup_path (sandbox, input);
  g_autofree char *to = plait_sandbox_dup_path (sandbox, output);
  g_autoptr (GSubprocess) process = NULL;

  g_subprocess_launcher_take_stdin_fd (launcher, open (from, O_RDONLY));
  g_subprocess_launcher_take_stdout_fd (launcher, open (to, O_WRONLY | O_APPEND));
  process = plait_cli_start (launcher, arguments);
  return plait_cli_finish (process, NULL);
}

static void
test_redirections (void)
{
  static const struct
  {
    const char *arguments;
    const char *output;
    const char *refusal;
  } runs[] = {
    { "run p.plait.json --set out.path=-", "in.jsonl",
      "redirected to “in.jsonl”, which “a” reads" },
    { "run p.plait.json --set out.path=-", "p.plait.json", "the pipeline’s own file" },
    { "run p.plait.json --print a", "in.jsonl", "redirected to a file that this run also uses" },
    { "run p.plait.json --print a", "out.jsonl", "redirected to a file that this run also uses" },
    { "run p.plait.json --report -", "in.jsonl", "redirected to a file that this run also uses" },
    { "preview p.plait.json a", "in.jsonl", "redirected to a file that this run also uses" },
    { "merge in.jsonl out.jsonl --on n", "out.jsonl",
      "redirected to “out.jsonl”, which is also an input" },
    { "run p.plait.json --set a.path=- --set out.path=in.jsonl", "out.jsonl", "also an input" },
    { "run p.plait.json --set a.path=- --report in.jsonl", "out.jsonl", "would overwrite" },
  };
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ("in.jsonl");
  g_autoptr (PlaitOutcome) harmless = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (PlaitOutcome) outcome = run_redirected (sandbox, runs[i].arguments, "in.jsonl",
                                                         runs[i].output);

      plait_assert_holds (outcome->errors, runs[i].refusal);
      g_assert_cmpint (outcome->status, ==, 2);
      assert_nothing_changed (sandbox);
    }

  /* A preview writes no sink's file, so its own output may go there. */
  harmless = run_redirected (sandbox, "preview p.plait.json a --limit 1", "in.jsonl", "out.jsonl");
  g_assert_cmpint (harmless->status, ==, 0);
}

static void
test_redirected_findings (void)
{
  static const char *const commands[] = {
    "explain p.plait.json m",
    "trace p.plait.json m 1",
    "trace p.plait.json a 1 --forwards",
  };
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *json = plait_model_json (
      "{'plait':1,'nodes':[{'id':'a','type':'source','config':{'path':'a.csv'}},"
      "{'id':'b','type':'source','config':{'path':'b.csv'}},"
      "{'id':'m','type':'merge','inputs':{'a':'a','b':'b'},'config':{'keys_a':'k'}}]}");

  plait_sandbox_write (sandbox, "p.plait.json", json);
  plait_sandbox_write (sandbox, "a.csv", "k\n1\n");
  plait_sandbox_write (sandbox, "b.csv", "k\n1\n");
  plait_sandbox_write (sandbox, "notes.txt", "");

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (PlaitOutcome) refused = run_redirected (sandbox, commands[i], "a.csv", "b.csv");
      g_autoptr (PlaitOutcome) told = run_redirected (sandbox, commands[i], "a.csv", "notes.txt");
      g_autofree char *input = plait_sandbox_read (sandbox, "b.csv", NULL);

      plait_assert_holds (refused->errors, "redirected to a file that this run also uses");
      g_assert_cmpint (refused->status, ==, 2);
      g_assert_cmpstr (input, ==, "k\n1\n");
      g_assert_cmpint (told->status, ==, 0);
    }
}

static void
test_one_reader_to_a_pipe (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "feed");
  g_autofree char *json = plait_model_json (
      "{'plait':1,'nodes':[{'id':'a','type':'source','config':{'path':'feed'}},"
      "{'id':'b','type':'source','config':{'path':'./fe*'}}]}");
  g_autoptr (PlaitOutcome) outcome = NULL;

  g_assert_no_errno (mkfifo (path, 0600));
  plait_sandbox_write (sandbox, "p.plait.json", json);
  outcome = plait_cli_run (sandbox, "run p.plait.json", NULL);
  g_assert_cmpint (outcome->status, ==, 2);
  plait_assert_holds (outcome->errors, "is read by “a” too");
}

static void
test_limit_stops_early (void)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ("in.jsonl");
  g_autoptr (PlaitOutcome) whole =
      plait_cli_run (sandbox, "preview p.plait.json a --set a.max_records=199999", NULL);
  g_autoptr (PlaitOutcome) limited =
      plait_cli_run (sandbox, "preview p.plait.json a --set a.max_records=199999 --limit 1", NULL);

  g_assert_cmpint (whole->status, ==, 1);
  g_assert_cmpint (limited->status, ==, 0);
  g_assert_cmpstr (limited->output, ==, "{\"n\":0}\n");
}

/* Reads on until @text holds @part. */
static void
await_text (int fd, GString *text, const char *part)
{
  while (strstr (text->str, part) == NULL)
    {
      char byte;

      g_assert_cmpint (read (fd, &byte, 1), ==, 1);
      g_string_append_c (text, byte);
    }
}

/* Starts it with a new terminal as its standard error, and returns the end to read. */
static int
start_on_terminal (const PlaitSandbox *sandbox, const char *arguments, GSubprocess **process)
{
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (sandbox,
                                                                     G_SUBPROCESS_FLAGS_STDIN_PIPE);
  int terminal = posix_openpt (O_RDWR | O_NOCTTY | O_CLOEXEC);

  g_assert_no_errno (unlockpt (terminal));
  g_subprocess_launcher_take_stderr_fd (launcher, open (ptsname (terminal), O_WRONLY | O_NOCTTY));
  g_subprocess_launcher_setenv (launcher, "TERM", "xterm", TRUE);
  *process = plait_cli_start (launcher, arguments);
  g_subprocess_launcher_close (launcher);
  return terminal;
}

static void
test_progress_on_a_terminal (void)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ("-");
  g_autoptr (GString) screen = g_string_new (NULL);
  g_autoptr (GSubprocess) process = NULL;
  int terminal = start_on_terminal (sandbox, "run p.plait.json", &process);

  await_text (terminal, screen, "bytes · still working after 0:");
  g_assert_no_errno (ioctl (terminal, TIOCSWINSZ, &(struct winsize){ .ws_col = 20 }));
  await_text (terminal, screen, "bytes\r");
  g_output_stream_close (g_subprocess_get_stdin_pipe (process), NULL, NULL);
  await_text (terminal, screen, "Done in");
  plait_assert_holds (screen->str, "\r\033[Ka ");
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
  close (terminal);
}

/* The record is the last of forty thousand million, so the trace is still at work when it shows. */
static void
test_progress_of_a_trace (void)
{
  g_autoptr (PlaitSandbox) sandbox = new_sandbox ("in.jsonl");
  g_autoptr (GString) screen = g_string_new (NULL);
  g_autoptr (GSubprocess) process = NULL;
  g_autofree char *json = plait_model_json (
      "{'plait':1,'nodes':[{'id':'a','type':'source','config':{'path':'in.jsonl'}},"
      "{'id':'m','type':'merge','inputs':{'a':'a','b':'a'},'config':{'method':'cross_join'}}]}");
  int terminal;

  plait_sandbox_write (sandbox, "p.plait.json", json);
  terminal = start_on_terminal (sandbox, "trace p.plait.json m 40000000000", &process);
  await_text (terminal, screen, " · ");
  plait_assert_holds (screen->str, "\r\033[KRead ");

  g_subprocess_force_exit (process);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  close (terminal);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/signal/int-while-reading", GINT_TO_POINTER (SIGINT),
                        test_signal_while_reading);
  g_test_add_data_func ("/signal/term-while-reading", GINT_TO_POINTER (SIGTERM),
                        test_signal_while_reading);
  g_test_add_func ("/signal/while-stuck", test_signal_while_stuck);
  g_test_add_func ("/signal/while-writing", test_signal_while_writing);
  g_test_add_func ("/output/reader-leaves", test_reader_leaves);
  g_test_add_func ("/output/closed", test_no_standard_output);
  g_test_add_func ("/output/redirections", test_redirections);
  g_test_add_func ("/output/redirected-findings", test_redirected_findings);
  g_test_add_func ("/input/one-reader-to-a-pipe", test_one_reader_to_a_pipe);
  g_test_add_func ("/preview/limit-stops-early", test_limit_stops_early);
  g_test_add_func ("/terminal/progress", test_progress_on_a_terminal);
  g_test_add_func ("/terminal/progress-of-a-trace", test_progress_of_a_trace);
  return g_test_run ();
}
