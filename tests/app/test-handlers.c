/* A branch's commands run side by side, and none outlives its run. Named pipes make each test wait
 * on what has happened, never on the clock. */
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/cli.h"

/* Only a test that is failing waits this long. */
#define PATIENCE_MS 60000

#define RUN "run p.plait.json --trust"

/* It leaves a grandchild behind. Both hold the pipe "alive" open for as long as they live. */
#define LINGER "exec 3> alive; sleep 1000 & echo >&3; "

static int
make_pipe (const PlaitSandbox *sandbox, const char *name)
{
  g_autofree char *path = plait_sandbox_dup_path (sandbox, name);

  return mkfifo (path, 0600);
}

/* @more_nodes is empty, or starts with a comma. */
static void
write_pipeline (const PlaitSandbox *sandbox, const char *handlers, const char *more_nodes)
{
  g_autofree char *text = g_strdup_printf (
      "{'plait':1,'nodes':[{'id':'a','type':'source','config':{'text':'[1]'}},"
      "{'id':'b','type':'branch','inputs':{'in':'a'},'config':{'handlers':[%s]}}%s]}",
      handlers, more_nodes);

  plait_sandbox_write (sandbox, "p.plait.json", g_strdelimit (text, "'", '"'));
}

/* Opening a named pipe waits for its other end, so neither could finish if they took turns. */
static void
test_parallel (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  g_assert_no_errno (make_pipe (sandbox, "meeting"));
  write_pipeline (sandbox,
                  "{'kind':'command','command':['sh','-c','cat > meeting']},"
                  "{'kind':'command','command':['sh','-c','cat meeting > got']}",
                  "");

  g_autoptr (PlaitOutcome) outcome = plait_cli_run (sandbox, RUN " --jobs 1", NULL);
  g_autofree char *got = plait_sandbox_read (sandbox, "got", NULL);

  g_assert_cmpint (outcome->status, ==, 0);
  g_assert_cmpstr (got, ==, "1\n");
}

/* Returns 1 for a byte, and 0 once all who had opened the pipe have gone. */
static gssize
await_byte (int fd)
{
  struct pollfd awaited = { .fd = fd, .events = POLLIN };
  char byte = 0;

  g_assert_cmpint (poll (&awaited, 1, PATIENCE_MS), ==, 1);
  return read (fd, &byte, 1);
}

static void
await_end (int fd)
{
  gssize count = 1;

  while (count > 0)
    count = await_byte (fd);
  g_assert_cmpint (count, ==, 0);
}

typedef struct
{
  const char *name;
  const char *handler;
  const char *input; /* For plait-cli, once the command is at work; or NULL. */
  int signal;        /* Sent to it then; or 0. */
  int status;
} Ending;

#define HANDLER(script, more) "{'kind':'command','command':['sh','-c','" LINGER script "']" more "}"

static const Ending endings[] = {
  { "success", HANDLER ("true", ""), NULL, 0, 0 },
  { "failure", HANDLER ("false", ""), NULL, 0, 1 },
  { "timeout", HANDLER ("test -e ran && exit; touch ran; wait", ",'timeout':0.2,'retries':300"),
    NULL, 0, 0 },
  { "failure-elsewhere", HANDLER ("wait", ",'timeout':1000"), "not JSON\n", 0, 1 },
  { "cancel", HANDLER ("wait", ",'timeout':1000"), NULL, SIGINT, 130 },
  { "kill", HANDLER ("wait", ",'timeout':1000"), NULL, SIGKILL, -SIGKILL },
};

static void
test_nothing_outlives (gconstpointer data)
{
  const Ending *ending = data;
  gboolean has_input = ending->input != NULL;
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *path = plait_sandbox_dup_path (sandbox, "alive");
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (
      sandbox, PLAIT_CLI_CAPTURE | (has_input ? G_SUBPROCESS_FLAGS_STDIN_PIPE : 0));

  g_assert_no_errno (make_pipe (sandbox, "alive"));
  write_pipeline (sandbox, ending->handler,
                  has_input ? ",{'id':'c','type':'source','config':{'path':'-','format':'jsonl'}}"
                            : "");

  int alive = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  int holder = open (path, O_WRONLY | O_CLOEXEC);

  g_assert_cmpint (MIN (alive, holder), >=, 0);

  g_autoptr (GSubprocess) process = plait_cli_start (launcher, RUN);

  g_assert_cmpint (await_byte (alive), ==, 1);
  close (holder);
  if (ending->signal != 0)
    g_subprocess_send_signal (process, ending->signal);

  g_autoptr (PlaitOutcome) outcome = plait_cli_finish (process, ending->input);

  g_assert_cmpint (outcome->status, ==, ending->status);
  await_end (alive);
  close (alive);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/handlers/parallel", test_parallel);
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *name = g_strconcat ("/handlers/nothing-outlives/", endings[i].name, NULL);

      g_test_add_data_func (name, &endings[i], test_nothing_outlives);
    }

  return g_test_run ();
}
