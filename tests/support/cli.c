#include "tests/support/cli.h"

#include <unistd.h>

#define HANG_SECONDS 60

/* An alarm outlasts exec. */
static void
set_alarm (gpointer user_data)
{
  alarm (HANG_SECONDS);
}

GSubprocessLauncher *
plait_cli_new_launcher (const PlaitSandbox *sandbox, GSubprocessFlags flags)
{
  GSubprocessLauncher *launcher = g_subprocess_launcher_new (flags);

  g_subprocess_launcher_set_cwd (launcher, sandbox->path);
  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C.UTF-8", TRUE);
  g_subprocess_launcher_unsetenv (launcher, "LANGUAGE");
  g_subprocess_launcher_set_child_setup (launcher, set_alarm, NULL, NULL);
  return launcher;
}

GSubprocess *
plait_cli_start (GSubprocessLauncher *launcher, const char *arguments)
{
  g_autofree char *program = g_shell_quote (PLAIT_CLI_PATH);
  g_autofree char *line = g_strjoin (" ", program, arguments, NULL);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;
  GSubprocess *process = NULL;

  if (g_shell_parse_argv (line, NULL, &words, &error))
    process = g_subprocess_launcher_spawnv (launcher, (const char *const *) words, &error);
  g_assert_no_error (error);
  return process;
}

static char *
dup_stream (GBytes *bytes)
{
  gsize size = 0;
  const char *data = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;

  return g_strndup (size > 0 ? data : "", size);
}

PlaitOutcome *
plait_cli_finish (GSubprocess *process, const char *input)
{
  PlaitOutcome *outcome = g_new (PlaitOutcome, 1);
  g_autoptr (GBytes) given = input != NULL ? g_bytes_new (input, strlen (input)) : NULL;
  g_autoptr (GBytes) output = NULL;
  g_autoptr (GBytes) errors = NULL;
  g_autoptr (GError) error = NULL;

  g_subprocess_communicate (process, given, NULL, &output, &errors, &error);
  g_assert_no_error (error);

  outcome->status = g_subprocess_get_if_exited (process) ? g_subprocess_get_exit_status (process)
                                                         : -g_subprocess_get_term_sig (process);
  outcome->output = dup_stream (output);
  outcome->errors = dup_stream (errors);

  /* A sanitizer exits with 1, which a test may be expecting for another reason. */
  if (strstr (outcome->errors, "Sanitizer") != NULL ||
      strstr (outcome->errors, "runtime error:") != NULL)
    g_test_fail_printf ("%s", outcome->errors);
  return outcome;
}

PlaitOutcome *
plait_cli_run (const PlaitSandbox *sandbox, const char *arguments, const char *input)
{
  GSubprocessFlags flags = PLAIT_CLI_CAPTURE | (input != NULL ? G_SUBPROCESS_FLAGS_STDIN_PIPE : 0);
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (sandbox, flags);
  g_autoptr (GSubprocess) process = plait_cli_start (launcher, arguments);

  return plait_cli_finish (process, input);
}

void
plait_outcome_free (PlaitOutcome *outcome)
{
  g_free (outcome->output);
  g_free (outcome->errors);
  g_free (outcome);
}

void
plait_assert_holds_at (const char *text, const char *part, const char *file, int line)
{
  g_autofree char *message = NULL;

  if (text != NULL && strstr (text, part) != NULL)
    return;

  message = g_strdup_printf ("“%s” is not in:\n%s", part, text != NULL ? text : "(nothing)");
  g_assertion_message (NULL, file, line, "", message);
}

gboolean
plait_skip_if_sanitized (void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  g_test_skip ("A sanitizer takes memory of its own");
  return TRUE;
#else
  return FALSE;
#endif
}
