#include "tests/support/pipes.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#define HANG_SECONDS 120

static void
set_up (PlaitPipeTest *fixture, gconstpointer data)
{
  static const char *const pipes[] = { "a.jsonl", "b.jsonl", "a.json", "a.csv", "out.jsonl" };

  alarm (HANG_SECONDS);
  fixture->sandbox = plait_sandbox_new ();
  for (guint i = 0; i < G_N_ELEMENTS (pipes); i++)
    {
      g_autofree char *path = plait_sandbox_dup_path (fixture->sandbox, pipes[i]);

      g_assert_no_errno (mkfifo (path, 0600));
    }
}

static void
tear_down (PlaitPipeTest *fixture, gconstpointer data)
{
  g_clear_object (&fixture->process);
  plait_sandbox_free (fixture->sandbox);
}

void
plait_pipe_test_add (const char *path,
                     void (*test) (PlaitPipeTest *, gconstpointer),
                     gconstpointer data)
{
  g_test_add (path, PlaitPipeTest, data, set_up, test, tear_down);
}

void
plait_pipe_test_start (PlaitPipeTest *fixture, const char *pipeline)
{
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (fixture->sandbox,
                                                                     PLAIT_CLI_CAPTURE);
  g_autofree char *arguments = g_strjoin (" ", "run p.plait.json", fixture->flags, NULL);

  plait_sandbox_write (fixture->sandbox, "p.plait.json", pipeline);
  fixture->process = plait_cli_start (launcher, arguments);
}

int
plait_pipe_test_open (const PlaitPipeTest *fixture, const char *name, int mode)
{
  g_autofree char *path = plait_sandbox_dup_path (fixture->sandbox, name);
  int fd = open (path, mode | O_CLOEXEC);

  g_assert_no_errno (fd);
  return fd;
}

int
plait_pipe_test_get_output (const PlaitPipeTest *fixture)
{
  return g_unix_input_stream_get_fd (
      G_UNIX_INPUT_STREAM (g_subprocess_get_stdout_pipe (fixture->process)));
}

void
plait_send_text (int fd, const char *text)
{
  g_assert_cmpint (write (fd, text, strlen (text)), ==, strlen (text));
}

void
plait_expect_text (int fd, const char *expected)
{
  gsize length = strlen (expected);
  g_autofree char *got = g_malloc0 (length + 1);

  for (gsize done = 0; done < length;)
    {
      struct pollfd ready = { .fd = fd, .events = POLLIN };
      gssize count;

      g_assert_no_errno (poll (&ready, 1, -1));
      count = read (fd, got + done, length - done);
      g_assert_cmpint (count, >, 0);
      done += (gsize) count;
    }

  g_assert_cmpstr (got, ==, expected);
}

void
plait_pipe_test_expect_end (PlaitPipeTest *fixture, int status, const char *message)
{
  g_autoptr (PlaitOutcome) outcome = plait_cli_finish (fixture->process, NULL);

  plait_assert_holds (outcome->errors, message);
  g_assert_cmpint (outcome->status, ==, status);
  g_assert_cmpstr (outcome->output, ==, "");
}
