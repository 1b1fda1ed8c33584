/* Runs on real pipes. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "tests/support/copying.h"
#include "tests/support/pipes.h"

#define LINE "{\"n\":\"abcdefg\"}\n"

/* Far more than every buffer between a source and a sink. */
#define FLOOD_BYTES ((gsize) 64 << 20)

static void
start (PlaitPipeTest *fixture, const char *from, const char *to)
{
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (fixture->sandbox,
                                                                     PLAIT_CLI_CAPTURE);

  plait_sandbox_plan_copy (fixture->sandbox, from, to);
  fixture->process = plait_cli_start (launcher, PLAIT_RUN_COPY);
}

typedef struct
{
  const char *name;
  const char *first;
  const char *second;
  const char *end;
} Trickle;

/* One output ends, and so lets a sort finish, while another is still open. */
static void
test_sub_pipeline_streams (PlaitPipeTest *fixture, gconstpointer data)
{
  plait_sandbox_write (fixture->sandbox, "inner.plait.json",
                       "{\"plait\":1,\"nodes\":[{\"id\":\"in\",\"type\":\"input\"},"
                       "{\"id\":\"s\",\"type\":\"source\",\"config\":{\"text\":\"{\\\"n\\\":1}\"}},"
                       "{\"id\":\"live\",\"type\":\"output\",\"inputs\":{\"in\":\"in\"}},"
                       "{\"id\":\"fixed\",\"type\":\"output\",\"inputs\":{\"in\":\"s\"}}]}");
  plait_pipe_test_start (
      fixture,
      "{\"plait\":1,\"nodes\":[{\"id\":\"a\",\"type\":\"source\",\"config\":{\"path\":\"a.jsonl\"}},"
      "{\"id\":\"m\",\"type\":\"pipeline\",\"inputs\":{\"in\":\"a\"},"
      "\"config\":{\"path\":\"inner.plait.json\"}},"
      "{\"id\":\"s\",\"type\":\"sort\",\"inputs\":{\"in\":\"m.fixed\"},"
      "\"config\":{\"by\":[{\"field\":\"n\"}]}},"
      "{\"id\":\"o\",\"type\":\"sink\",\"inputs\":{\"in\":[\"s\",\"m.live\"]},"
      "\"config\":{\"path\":\"-\"}}]}");

  int input = plait_pipe_test_open (fixture, "a.jsonl", O_WRONLY);

  plait_expect_text (plait_pipe_test_get_output (fixture), "{\"n\":1}\n");
  plait_send_text (input, LINE);
  plait_expect_text (plait_pipe_test_get_output (fixture), LINE);
  close (input);
  plait_pipe_test_expect_end (fixture, 0, "m/live");
}

static void
test_pipe_is_no_sub_pipeline (PlaitPipeTest *fixture, gconstpointer data)
{
  plait_pipe_test_start (fixture, "{\"plait\":1,\"nodes\":[{\"id\":\"m\",\"type\":\"pipeline\","
                                  "\"config\":{\"path\":\"a.json\"}}]}");
  plait_pipe_test_expect_end (fixture, 2, "is not a regular file");
}

static void
test_record_comes_before_close (PlaitPipeTest *fixture, gconstpointer data)
{
  const Trickle *trickle = data;
  int input;

  start (fixture, trickle->name, "-");
  input = plait_pipe_test_open (fixture, trickle->name, O_WRONLY);
  plait_send_text (input, trickle->first);
  plait_expect_text (plait_pipe_test_get_output (fixture), "{\"a\":\"1\",\"b\":\"2\"}\n");
  plait_send_text (input, trickle->second);
  plait_expect_text (plait_pipe_test_get_output (fixture), "{\"a\":\"3\",\"b\":\"4\"}\n");
  plait_send_text (input, trickle->end);
  close (input);
  plait_pipe_test_expect_end (fixture, 0, "");
}

static void
test_one_column_comes_before_close (PlaitPipeTest *fixture, gconstpointer data)
{
  int input;

  start (fixture, "a.csv", "-");
  input = plait_pipe_test_open (fixture, "a.csv", O_WRONLY);
  plait_send_text (input, "a\n1\n");
  plait_expect_text (plait_pipe_test_get_output (fixture), "{\"a\":\"1\"}\n");
  plait_send_text (input, "2\n");
  plait_expect_text (plait_pipe_test_get_output (fixture), "{\"a\":\"2\"}\n");
  close (input);
  plait_pipe_test_expect_end (fixture, 0, "");
}

static void
test_title_taken_for_one_column (PlaitPipeTest *fixture, gconstpointer data)
{
  int input;

  start (fixture, "a.csv", "-");
  input = plait_pipe_test_open (fixture, "a.csv", O_WRONLY);
  plait_send_text (input, "Sales\nMay\n");
  plait_expect_text (plait_pipe_test_get_output (fixture), "{\"Sales\":\"May\"}\n");
  plait_send_text (input, "a,b\n1,2\n");
  plait_pipe_test_expect_end (fixture, 1, "Set ‘header_row’");
  close (input);
}

static void
test_quiet_input_holds_nothing_back (PlaitPipeTest *fixture, gconstpointer data)
{
  g_autofree char *burst = plait_repeat (LINE, 2000);
  int quiet;
  int busy;

  start (fixture, "a.jsonl b.jsonl", "- table.csv");
  busy = plait_pipe_test_open (fixture, "b.jsonl", O_WRONLY);
  for (guint i = 0; i < 10; i++)
    {
      plait_send_text (busy, burst);
      plait_expect_text (plait_pipe_test_get_output (fixture), burst);
    }

  quiet = plait_pipe_test_open (fixture, "a.jsonl", O_WRONLY);
  plait_send_text (quiet, "{}\n");
  plait_expect_text (plait_pipe_test_get_output (fixture), "{}\n");
  close (quiet);
  close (busy);
  plait_pipe_test_expect_end (fixture, 0, "");
}

/* @node is the type and settings of one that passes records on as they come. */
static void
test_quiet_wire_holds_no_node_back (PlaitPipeTest *fixture, gconstpointer node)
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
  plait_pipe_test_start (fixture, pipeline);
  plait_expect_text (plait_pipe_test_get_output (fixture), LINE);

  quiet = plait_pipe_test_open (fixture, "a.jsonl", O_WRONLY);
  plait_send_text (quiet, "{\"late\":1}\n");
  plait_expect_text (plait_pipe_test_get_output (fixture), "{\"late\":1}\n");
  close (quiet);
  plait_pipe_test_expect_end (fixture, 0, "");

  table = plait_sandbox_read (fixture->sandbox, "table.csv", NULL);
  g_assert_cmpstr (table, ==, "n,late\nabcdefg,\n,1\n");
}

/* The pipe is opened only after the file has been read, and its separator must count all the same.
 * @node is the type and settings of the one that has both wires. */
static void
test_late_table_is_not_misread (PlaitPipeTest *fixture, gconstpointer node)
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
  plait_pipe_test_start (fixture, pipeline);
  plait_expect_text (plait_pipe_test_get_output (fixture), "{\"k\":\"a\",\"v\":\"1\"}\n");

  late = plait_pipe_test_open (fixture, "a.jsonl", O_WRONLY);
  plait_send_text (late, "k;v\nx;1.200\n");
  close (late);
  plait_pipe_test_expect_end (fixture, 1, "decimal_mark");
}

static void
test_failure_ends_the_wait (PlaitPipeTest *fixture, gconstpointer data)
{
  int waiting;
  int failing;

  start (fixture, "a.jsonl b.jsonl", "result.jsonl");
  waiting = plait_pipe_test_open (fixture, "a.jsonl", O_WRONLY);
  failing = plait_pipe_test_open (fixture, "b.jsonl", O_WRONLY);
  plait_send_text (failing, "1\n{\n");
  plait_pipe_test_expect_end (fixture, 1, "“b.jsonl”, line 2");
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
flood (const PlaitPipeTest *fixture, int fd)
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
test_stalled_reader_stops_the_source (PlaitPipeTest *fixture, gconstpointer sink)
{
  g_autofree char *all = NULL;
  int input;
  int output;

  start (fixture, "a.jsonl", sink);
  output = g_str_equal (sink, "-") ? dup (plait_pipe_test_get_output (fixture))
                                   : plait_pipe_test_open (fixture, sink, O_RDONLY);
  input = plait_pipe_test_open (fixture, "a.jsonl", O_WRONLY);
  all = plait_repeat (LINE, flood (fixture, input));
  close (input);

  plait_expect_text (output, all);
  plait_pipe_test_expect_end (fixture, 0, "");
  close (output);
}

static void
test_reader_may_come_late (PlaitPipeTest *fixture, gconstpointer data)
{
  int output;
  char byte;

  plait_sandbox_write (fixture->sandbox, "in.jsonl", "1\n");
  start (fixture, "in.jsonl", "out.jsonl -");
  plait_expect_text (plait_pipe_test_get_output (fixture), "1\n");

  output = plait_pipe_test_open (fixture, "out.jsonl", O_RDONLY);
  plait_expect_text (output, "1\n");
  g_assert_cmpint (read (output, &byte, 1), ==, 0);
  close (output);
  plait_pipe_test_expect_end (fixture, 0, "");
}

static void
test_source_cut_short (PlaitPipeTest *fixture, gconstpointer data)
{
  g_autofree char *lines = plait_repeat (LINE, FLOOD_BYTES / 4 / strlen (LINE));
  g_autofree char *path = plait_sandbox_dup_path (fixture->sandbox, "in.jsonl");
  g_autoptr (PlaitOutcome) outcome = NULL;

  /* While its output is not read, the run cannot get far into the file. */
  plait_sandbox_write (fixture->sandbox, "in.jsonl", lines);
  start (fixture, "in.jsonl", "- result.jsonl");
  plait_expect_text (plait_pipe_test_get_output (fixture), LINE);
  g_assert_no_errno (truncate (path, FLOOD_BYTES / 8));

  outcome = plait_cli_finish (fixture->process, NULL);
  plait_assert_holds (outcome->errors, "in.jsonl” was cut short while it was being read");
  g_assert_cmpint (outcome->status, ==, 1);
  g_assert_null (plait_sandbox_read (fixture->sandbox, "result.jsonl", NULL));
}

static void
test_preview_leaves_a_pipe_alone (PlaitPipeTest *fixture, gconstpointer data)
{
  g_autoptr (PlaitOutcome) outcome = NULL;
  int held = plait_pipe_test_open (fixture, "a.jsonl", O_RDWR);

  plait_send_text (held, "1\n");
  plait_sandbox_plan_copy (fixture->sandbox, "a.jsonl", "-");
  outcome = plait_cli_run (fixture->sandbox, "preview p.plait.json in0", NULL);
  plait_assert_holds (outcome->errors, "needs a run");
  plait_expect_text (held, "1\n");
  close (held);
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
  plait_pipe_test_add ("/pipes/record-comes-before-close/jsonl", test_record_comes_before_close,
                       &lines);
  plait_pipe_test_add ("/pipes/record-comes-before-close/json", test_record_comes_before_close,
                       &array);
  plait_pipe_test_add ("/pipes/record-comes-before-close/csv", test_record_comes_before_close,
                       &table);
  plait_pipe_test_add ("/pipes/record-comes-before-close/one-column",
                       test_one_column_comes_before_close, NULL);
  plait_pipe_test_add ("/pipes/title-taken-for-one-column", test_title_taken_for_one_column, NULL);
  plait_pipe_test_add ("/pipes/quiet-input-holds-nothing-back", test_quiet_input_holds_nothing_back,
                       NULL);
  plait_pipe_test_add ("/pipes/late-table-is-not-misread/filter", test_late_table_is_not_misread,
                       "\"type\":\"filter\",\"config\":{\"where\":\"true\"}");
  plait_pipe_test_add ("/pipes/late-table-is-not-misread/dedupe", test_late_table_is_not_misread,
                       "\"type\":\"dedupe\",\"config\":{}");
  plait_pipe_test_add ("/pipes/quiet-wire-holds-no-node-back/filter",
                       test_quiet_wire_holds_no_node_back,
                       "\"type\":\"filter\",\"config\":{\"where\":\"true\"}");
  plait_pipe_test_add (
      "/pipes/quiet-wire-holds-no-node-back/transform", test_quiet_wire_holds_no_node_back,
      "\"type\":\"transform\",\"config\":{\"steps\":[{\"op\":\"remove\",\"fields\":\"x\"}]}");
  plait_pipe_test_add ("/pipes/quiet-wire-holds-no-node-back/dedupe",
                       test_quiet_wire_holds_no_node_back, "\"type\":\"dedupe\"");
  plait_pipe_test_add ("/pipes/failure-ends-the-wait", test_failure_ends_the_wait, NULL);
  plait_pipe_test_add ("/pipes/stalled-reader/standard-output",
                       test_stalled_reader_stops_the_source, "-");
  plait_pipe_test_add ("/pipes/stalled-reader/named-pipe", test_stalled_reader_stops_the_source,
                       "out.jsonl");
  plait_pipe_test_add ("/pipes/reader-may-come-late", test_reader_may_come_late, NULL);
  plait_pipe_test_add ("/pipes/sub-pipeline-streams", test_sub_pipeline_streams, NULL);
  plait_pipe_test_add ("/pipes/pipe-is-no-sub-pipeline", test_pipe_is_no_sub_pipeline, NULL);
  plait_pipe_test_add ("/pipes/source-cut-short", test_source_cut_short, NULL);
  plait_pipe_test_add ("/pipes/preview-leaves-a-pipe-alone", test_preview_leaves_a_pipe_alone,
                       NULL);
  return g_test_run ();
}
