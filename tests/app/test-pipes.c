/* Runs on real pipes. A test that waits for something that never comes is ended by its alarm. */
#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/copying.h"

#define HANG_SECONDS 120
#define LINE "{\"n\":\"abcdefg\"}\n"

/* Far more than every buffer between a source and a sink. */
#define FLOOD_BYTES ((gsize) 64 << 20)

typedef struct
{
  PlaitSandbox *sandbox;
  GSubprocess *process;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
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
tear_down (Fixture *fixture, gconstpointer data)
{
  g_clear_object (&fixture->process);
  plait_sandbox_free (fixture->sandbox);
}

static void
start (Fixture *fixture, const char *from, const char *to)
{
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (fixture->sandbox,
                                                                     PLAIT_CLI_CAPTURE);

  plait_sandbox_plan_copy (fixture->sandbox, from, to);
  fixture->process = plait_cli_start (launcher, PLAIT_RUN_COPY);
}

static void
start_pipeline (Fixture *fixture, const char *pipeline)
{
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (fixture->sandbox,
                                                                     PLAIT_CLI_CAPTURE);

  plait_sandbox_write (fixture->sandbox, "p.plait.json", pipeline);
  fixture->process = plait_cli_start (launcher, "run p.plait.json");
}

/* Waits for the other end. */
static int
open_pipe (const Fixture *fixture, const char *name, int mode)
{
  g_autofree char *path = plait_sandbox_dup_path (fixture->sandbox, name);
  int fd = open (path, mode | O_CLOEXEC);

  g_assert_no_errno (fd);
  return fd;
}

static int
get_output (const Fixture *fixture)
{
  return g_unix_input_stream_get_fd (
      G_UNIX_INPUT_STREAM (g_subprocess_get_stdout_pipe (fixture->process)));
}

static void
send_text (int fd, const char *text)
{
  g_assert_cmpint (write (fd, text, strlen (text)), ==, strlen (text));
}

static void
expect_text (int fd, const char *expected)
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

static void
expect_end (Fixture *fixture, int status, const char *message)
{
  g_autoptr (PlaitOutcome) outcome = plait_cli_finish (fixture->process, NULL);

  plait_assert_holds (outcome->errors, message);
  g_assert_cmpint (outcome->status, ==, status);
  g_assert_cmpstr (outcome->output, ==, "");
}

typedef struct
{
  const char *name;
  const char *first;
  const char *second;
  const char *end;
} Trickle;

static void
test_record_comes_before_close (Fixture *fixture, gconstpointer data)
{
  const Trickle *trickle = data;
  int input;

  start (fixture, trickle->name, "-");
  input = open_pipe (fixture, trickle->name, O_WRONLY);
  send_text (input, trickle->first);
  expect_text (get_output (fixture), "{\"a\":\"1\",\"b\":\"2\"}\n");
  send_text (input, trickle->second);
  expect_text (get_output (fixture), "{\"a\":\"3\",\"b\":\"4\"}\n");
  send_text (input, trickle->end);
  close (input);
  expect_end (fixture, 0, "");
}

static void
test_one_column_comes_before_close (Fixture *fixture, gconstpointer data)
{
  int input;

  start (fixture, "a.csv", "-");
  input = open_pipe (fixture, "a.csv", O_WRONLY);
  send_text (input, "a\n1\n");
  expect_text (get_output (fixture), "{\"a\":\"1\"}\n");
  send_text (input, "2\n");
  expect_text (get_output (fixture), "{\"a\":\"2\"}\n");
  close (input);
  expect_end (fixture, 0, "");
}

static void
test_title_taken_for_one_column (Fixture *fixture, gconstpointer data)
{
  int input;

  start (fixture, "a.csv", "-");
  input = open_pipe (fixture, "a.csv", O_WRONLY);
  send_text (input, "Sales\nMay\n");
  expect_text (get_output (fixture), "{\"Sales\":\"May\"}\n");
  send_text (input, "a,b\n1,2\n");
  expect_end (fixture, 1, "Set ‘header_row’");
  close (input);
}

static void
test_quiet_input_holds_nothing_back (Fixture *fixture, gconstpointer data)
{
  g_autofree char *burst = plait_repeat (LINE, 2000);
  int quiet;
  int busy;

  start (fixture, "a.jsonl b.jsonl", "- table.csv");
  busy = open_pipe (fixture, "b.jsonl", O_WRONLY);
  for (guint i = 0; i < 10; i++)
    {
      send_text (busy, burst);
      expect_text (get_output (fixture), burst);
    }

  quiet = open_pipe (fixture, "a.jsonl", O_WRONLY);
  send_text (quiet, "{}\n");
  expect_text (get_output (fixture), "{}\n");
  close (quiet);
  close (busy);
  expect_end (fixture, 0, "");
}

/* @node is the type and settings of one that passes records on as they come. */
static void
test_quiet_wire_holds_no_node_back (Fixture *fixture, gconstpointer node)
{
  g_autofree char *pipeline = g_strdup_printf (
      "{\"plait\":1,\"nodes\":["
      "{\"id\":\"quiet\",\"type\":\"source\",\"config\":{\"path\":\"a.jsonl\"}},"
      "{\"id\":\"busy\",\"type\":\"source\",\"config\":{\"path\":\"in.jsonl\"}},"
      "{\"id\":\"node\",\"inputs\":{\"in\":[\"quiet\",\"busy\"]},%s},"
      "{\"id\":\"out\",\"type\":\"sink\",\"inputs\":{\"in\":\"node\"},\"config\":{\"path\":\"-\"}},"
      "{\"id\":\"table\",\"type\":\"sink\",\"inputs\":{\"in\":\"node\"},"
      "\"config\":{\"path\":\"table.csv\"}}]}",
      (const char *) node);
  g_autofree char *table = NULL;
  int quiet;

  plait_sandbox_write (fixture->sandbox, "in.jsonl", LINE);
  start_pipeline (fixture, pipeline);
  expect_text (get_output (fixture), LINE);

  quiet = open_pipe (fixture, "a.jsonl", O_WRONLY);
  send_text (quiet, "{\"late\":1}\n");
  expect_text (get_output (fixture), "{\"late\":1}\n");
  close (quiet);
  expect_end (fixture, 0, "");

  table = plait_sandbox_read (fixture->sandbox, "table.csv", NULL);
  g_assert_cmpstr (table, ==, "n,late\nabcdefg,\n,1\n");
}

/* The pipe is opened only after the file has been read, and its separator must count all the same.
 * @node is the type and settings of the one that has both wires. */
static void
test_late_table_is_not_misread (Fixture *fixture, gconstpointer node)
{
  g_autofree char *pipeline = g_strdup_printf (
      "{\"plait\":1,\"nodes\":["
      "{\"id\":\"file\",\"type\":\"source\",\"config\":{\"path\":\"in.csv\"}},"
      "{\"id\":\"late\",\"type\":\"source\",\"config\":{\"path\":\"a.jsonl\",\"format\":\"csv\"}},"
      "{\"id\":\"node\",\"inputs\":{\"in\":[\"file\",\"late\"]},%s},"
      "{\"id\":\"test\",\"type\":\"filter\",\"inputs\":{\"in\":\"node\"},"
      "\"config\":{\"where\":\"v > 0\"}},"
      "{\"id\":\"out\",\"type\":\"sink\",\"inputs\":{\"in\":\"test\"},"
      "\"config\":{\"path\":\"out.jsonl\"}},"
      "{\"id\":\"echo\",\"type\":\"sink\",\"inputs\":{\"in\":\"file\"},"
      "\"config\":{\"path\":\"-\"}}]}",
      (const char *) node);
  int late;

  plait_sandbox_write (fixture->sandbox, "in.csv", "k,v\na,1\n");
  start_pipeline (fixture, pipeline);
  expect_text (get_output (fixture), "{\"k\":\"a\",\"v\":\"1\"}\n");

  late = open_pipe (fixture, "a.jsonl", O_WRONLY);
  send_text (late, "k;v\nx;1.200\n");
  close (late);
  expect_end (fixture, 1, "decimal_mark");
}

static void
test_failure_ends_the_wait (Fixture *fixture, gconstpointer data)
{
  int waiting;
  int failing;

  start (fixture, "a.jsonl b.jsonl", "result.jsonl");
  waiting = open_pipe (fixture, "a.jsonl", O_WRONLY);
  failing = open_pipe (fixture, "b.jsonl", O_WRONLY);
  send_text (failing, "1\n{\n");
  expect_end (fixture, 1, "“b.jsonl”, line 2");
  g_assert_null (plait_sandbox_read (fixture->sandbox, "result.jsonl", NULL));
  close (waiting);
  close (failing);
}

static gboolean
is_asleep (GSubprocess *process)
{
  g_autofree char *folder = g_strdup_printf ("/proc/%s/task",
                                             g_subprocess_get_identifier (process));
  g_autoptr (GDir) threads = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (threads)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, "stat", NULL);
      g_autofree char *status = NULL;

      if (!g_file_get_contents (path, &status, NULL, NULL) || strstr (status, ") S ") == NULL)
        return FALSE;
    }

  return TRUE;
}

/* Writes lines until the pipe is full and the run has gone to sleep on it. Returns how many. */
static gsize
flood (const Fixture *fixture, int fd)
{
  const gsize lines_a_write = PIPE_BUF / strlen (LINE);
  g_autofree char *block = plait_repeat (LINE, lines_a_write);
  gboolean was_asleep = FALSE;
  gsize lines = 0;

  g_assert_no_errno (fcntl (fd, F_SETFL, O_NONBLOCK));
  for (;;)
    {
      g_assert_cmpuint (lines * strlen (LINE), <, FLOOD_BYTES);
      if (write (fd, block, strlen (block)) > 0)
        {
          lines += lines_a_write;
          was_asleep = FALSE;
          continue;
        }

      g_assert_cmpint (errno, ==, EAGAIN);
      if (was_asleep)
        return lines;
      g_thread_yield ();
      was_asleep = is_asleep (fixture->process);
    }
}

static void
test_stalled_reader_stops_the_source (Fixture *fixture, gconstpointer sink)
{
  g_autofree char *all = NULL;
  int input;
  int output;

  start (fixture, "a.jsonl", sink);
  output = g_str_equal (sink, "-") ? dup (get_output (fixture))
                                   : open_pipe (fixture, sink, O_RDONLY);
  input = open_pipe (fixture, "a.jsonl", O_WRONLY);
  all = plait_repeat (LINE, flood (fixture, input));
  close (input);

  expect_text (output, all);
  expect_end (fixture, 0, "");
  close (output);
}

static void
test_reader_may_come_late (Fixture *fixture, gconstpointer data)
{
  int output;
  char byte;

  plait_sandbox_write (fixture->sandbox, "in.jsonl", "1\n");
  start (fixture, "in.jsonl", "out.jsonl -");
  expect_text (get_output (fixture), "1\n");

  output = open_pipe (fixture, "out.jsonl", O_RDONLY);
  expect_text (output, "1\n");
  g_assert_cmpint (read (output, &byte, 1), ==, 0);
  close (output);
  expect_end (fixture, 0, "");
}

static void
test_source_cut_short (Fixture *fixture, gconstpointer data)
{
  g_autofree char *lines = plait_repeat (LINE, FLOOD_BYTES / 4 / strlen (LINE));
  g_autofree char *path = plait_sandbox_dup_path (fixture->sandbox, "in.jsonl");
  g_autoptr (PlaitOutcome) outcome = NULL;

  /* While its output is not read, the run cannot get far into the file. */
  plait_sandbox_write (fixture->sandbox, "in.jsonl", lines);
  start (fixture, "in.jsonl", "- result.jsonl");
  expect_text (get_output (fixture), LINE);
  g_assert_no_errno (truncate (path, FLOOD_BYTES / 8));

  outcome = plait_cli_finish (fixture->process, NULL);
  plait_assert_holds (outcome->errors, "in.jsonl” was cut short while it was being read");
  g_assert_cmpint (outcome->status, ==, 1);
  g_assert_null (plait_sandbox_read (fixture->sandbox, "result.jsonl", NULL));
}

static void
test_preview_leaves_a_pipe_alone (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlaitOutcome) outcome = NULL;
  int held = open_pipe (fixture, "a.jsonl", O_RDWR);

  send_text (held, "1\n");
  plait_sandbox_plan_copy (fixture->sandbox, "a.jsonl", "-");
  outcome = plait_cli_run (fixture->sandbox, "preview p.plait.json in0", NULL);
  plait_assert_holds (outcome->errors, "needs a run");
  expect_text (held, "1\n");
  close (held);
}

static void
add (const char *path, void (*test) (Fixture *, gconstpointer), gconstpointer data)
{
  g_test_add (path, Fixture, data, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  static const Trickle lines = { "a.jsonl",
                                 "{\"a\":\"1\",\"b\":\"2\"}\n{\"a\":", "\"3\",\"b\":\"4\"}\n", "" };
  static const Trickle array = { "a.json", "[{\"a\":\"1\",\"b\":\"2\"}",
                                 ",{\"a\":\"3\",\"b\":\"4\"}", "]" };
  static const Trickle table = { "a.csv", "a;b\r\n1;2\r\n3;", "4\r\n", "" };

  g_test_init (&argc, &argv, NULL);
  add ("/pipes/record-comes-before-close/jsonl", test_record_comes_before_close, &lines);
  add ("/pipes/record-comes-before-close/json", test_record_comes_before_close, &array);
  add ("/pipes/record-comes-before-close/csv", test_record_comes_before_close, &table);
  add ("/pipes/record-comes-before-close/one-column", test_one_column_comes_before_close, NULL);
  add ("/pipes/title-taken-for-one-column", test_title_taken_for_one_column, NULL);
  add ("/pipes/quiet-input-holds-nothing-back", test_quiet_input_holds_nothing_back, NULL);
  add ("/pipes/late-table-is-not-misread/filter", test_late_table_is_not_misread,
       "\"type\":\"filter\",\"config\":{\"where\":\"true\"}");
  add ("/pipes/late-table-is-not-misread/dedupe", test_late_table_is_not_misread,
       "\"type\":\"dedupe\",\"config\":{}");
  add ("/pipes/quiet-wire-holds-no-node-back/filter", test_quiet_wire_holds_no_node_back,
       "\"type\":\"filter\",\"config\":{\"where\":\"true\"}");
  add ("/pipes/quiet-wire-holds-no-node-back/transform", test_quiet_wire_holds_no_node_back,
       "\"type\":\"transform\",\"config\":{\"steps\":[{\"op\":\"remove\",\"fields\":\"x\"}]}");
  add ("/pipes/quiet-wire-holds-no-node-back/dedupe", test_quiet_wire_holds_no_node_back,
       "\"type\":\"dedupe\"");
  add ("/pipes/failure-ends-the-wait", test_failure_ends_the_wait, NULL);
  add ("/pipes/stalled-reader/standard-output", test_stalled_reader_stops_the_source, "-");
  add ("/pipes/stalled-reader/named-pipe", test_stalled_reader_stops_the_source, "out.jsonl");
  add ("/pipes/reader-may-come-late", test_reader_may_come_late, NULL);
  add ("/pipes/source-cut-short", test_source_cut_short, NULL);
  add ("/pipes/preview-leaves-a-pipe-alone", test_preview_leaves_a_pipe_alone, NULL);
  return g_test_run ();
}
