/* Nodes whose results must come out while their input is still open. */
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "engine/base/limits.h"
#include "tests/support/pipes.h"

/* Runs a node between a pipe and standard output, and returns the pipe to write to and close.
 * @node is its type and settings, with ' for ". */
static int
start_node (PlaitPipeTest *fixture, const char *node)
{
  g_autofree char *pipeline =
      g_strdup_printf ("{'plait':1,'nodes':["
                       "{'id':'pipe','type':'source','config':{'path':'a.jsonl'}},"
                       "{'id':'node','inputs':{'in':'pipe'},%s},"
                       "{'id':'out','type':'sink','inputs':{'in':'node'},'config':{'path':'-'}}]}",
                       node);

  plait_pipe_test_start (fixture, g_strdelimit (pipeline, "'", '"'));
  return plait_pipe_test_open (fixture, "a.jsonl", O_WRONLY);
}

static void
exchange (PlaitPipeTest *fixture, int input, const char *sent, const char *expected)
{
  plait_send_text (input, sent);
  plait_expect_text (plait_pipe_test_get_output (fixture), expected);
}

/* Closes the pipe, after which only @rest comes out. */
static void
finish (PlaitPipeTest *fixture, int input, const char *rest)
{
  close (input);
  plait_expect_text (plait_pipe_test_get_output (fixture), rest);
  plait_pipe_test_expect_end (fixture, 0, "");
}

static void
test_batch_times_out (PlaitPipeTest *fixture, gconstpointer data)
{
  int input = start_node (fixture, "'type':'batch','config':{'size':3,'timeout':0.05}");

  exchange (fixture, input, "1\n", "[1]\n");
  exchange (fixture, input, "2\n3\n4\n5\n6\n", "[2,3,4]\n[5,6]\n");
  finish (fixture, input, "");
}

/* Records come far more often than the timeout, so it must count from the first of them. */
static void
test_batch_times_out_in_a_trickle (PlaitPipeTest *fixture, gconstpointer data)
{
  int input = start_node (fixture, "'type':'batch','config':{'size':1e9,'timeout':0.5}");
  struct pollfd output = { .fd = plait_pipe_test_get_output (fixture), .events = POLLIN };
  g_autoptr (PlaitOutcome) outcome = NULL;

  do
    plait_send_text (input, "1\n");
  while (poll (&output, 1, 1) == 0);

  plait_expect_text (output.fd, "[1");
  close (input);
  outcome = plait_cli_finish (fixture->process, NULL);
  g_assert_cmpint (outcome->status, ==, 0);
}

static void
test_batch_waits_for_its_timeout (PlaitPipeTest *fixture, gconstpointer data)
{
  int input = start_node (fixture, "'type':'batch','config':{'size':2,'timeout':1e30}");

  exchange (fixture, input, "1\n2\n3\n", "[1,2]\n");
  exchange (fixture, input, "4\n5\n", "[3,4]\n");
  finish (fixture, input, "[5]\n");
}

static void
test_limit (PlaitPipeTest *fixture, gconstpointer data)
{
  int input = start_node (fixture, "'type':'limit','config':{'skip':1,'count':2}");

  exchange (fixture, input, "1\n2\n", "2\n");
  exchange (fixture, input, "3\n4\n", "3\n");
  finish (fixture, input, "");
}

static void
test_limit_by_key (PlaitPipeTest *fixture, gconstpointer data)
{
  int input = start_node (fixture, "'type':'limit','config':{'count':1,'by':'k'}");

  exchange (fixture, input, "{\"k\":1}\n", "{\"k\":1}\n");
  exchange (fixture, input, "{\"k\":1}\n{\"k\":2}\n", "{\"k\":2}\n");
  finish (fixture, input, "");
}

static void
test_validate (PlaitPipeTest *fixture, gconstpointer data)
{
  int input = start_node (fixture, "'type':'validate','config':{'rules':[{'where':'n > 1'}]}");

  exchange (fixture, input, "{\"n\":1}\n{\"n\":2}\n", "{\"n\":2}\n");
  finish (fixture, input, "");
}

static void
test_running_total (PlaitPipeTest *fixture, gconstpointer data)
{
  int input = start_node (
      fixture,
      "'type':'window','config':{'by':'k','calculations':[{'name':'n','op':'sum','value':'n'}]}");

  exchange (fixture, input, "{\"k\":1,\"n\":2}\n", "{\"k\":1,\"n\":2}\n");
  exchange (fixture, input, "{\"k\":1,\"n\":3}\n", "{\"k\":1,\"n\":5}\n");
  finish (fixture, input, "");
}

static void
test_unpivot (PlaitPipeTest *fixture, gconstpointer data)
{
  int input = start_node (fixture, "'type':'unpivot','config':{'fields':'a'}");

  exchange (fixture, input, "{\"a\":1}\n", "{\"name\":\"a\",\"value\":1}\n");
  finish (fixture, input, "");
}

static int
start_pivot (PlaitPipeTest *fixture, guint n_values)
{
  int input = start_node (fixture,
                          "'type':'pivot','config':{'by':'k','names_from':'n','op':'count'}");
  g_autoptr (GString) records = g_string_new (NULL);

  for (guint i = 0; i < n_values; i++)
    g_string_append_printf (records, "{\"k\":0,\"n\":%u}\n", i);
  plait_send_text (input, records->str);
  return input;
}

static void
test_pivot_at_the_limit (PlaitPipeTest *fixture, gconstpointer data)
{
  g_autoptr (PlaitOutcome) outcome = NULL;

  close (start_pivot (fixture, PLAIT_MAX_COLUMNS - 1));
  outcome = plait_cli_finish (fixture->process, NULL);
  g_assert_true (g_str_has_suffix (outcome->output, ",\"16382\":1}\n"));
}

static void
test_pivot_is_refused_at_once (PlaitPipeTest *fixture, gconstpointer data)
{
  int input = start_pivot (fixture, PLAIT_MAX_COLUMNS);

  plait_pipe_test_expect_end (fixture, 1, "“n” has so many different values");
  close (input);
}

#define AT(day) "{\"t\":\"2026-05-" day "\"}\n"
#define DAY(day, next, count)                                                                      \
  "{\"window_start\":\"2026-05-" day "T00:00:00Z\",\"window_end\":\"2026-05-" next                 \
  "T00:00:00Z\",\"n\":" count "}\n"

static void
test_windows_close (PlaitPipeTest *fixture, gconstpointer flags)
{
  fixture->flags = flags;

  int input = start_node (
      fixture,
      "'type':'group','config':{'time_field':'t','every':'1d','lateness':'1d','aggregates':[{'name':'n','op':'count'}]}");

  exchange (fixture, input, AT ("01") AT ("03") AT ("01") AT ("04"), DAY ("01", "02", "2"));
  exchange (fixture, input, AT ("03") AT ("09"), DAY ("03", "04", "2") DAY ("04", "05", "1"));
  finish (fixture, input, DAY ("09", "10", "1"));
}

static void
test_windows_close_into_a_table (PlaitPipeTest *fixture, gconstpointer data)
{
  fixture->flags = "--set out.format=csv";

  int input = start_node (
      fixture,
      "'type':'group','config':{'time_field':'t','every':'1d','lateness':'0s','aggregates':[{'name':'n','op':'count'}]}");

  exchange (fixture, input, AT ("01") AT ("03"),
            "window_start,window_end,n\n2026-05-01T00:00:00Z,2026-05-02T00:00:00Z,1\n");
  finish (fixture, input, "2026-05-03T00:00:00Z,2026-05-04T00:00:00Z,1\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  plait_pipe_test_add ("/live/batch/times-out", test_batch_times_out, NULL);
  plait_pipe_test_add ("/live/batch/times-out-in-a-trickle", test_batch_times_out_in_a_trickle,
                       NULL);
  plait_pipe_test_add ("/live/batch/waits-for-its-timeout", test_batch_waits_for_its_timeout, NULL);
  plait_pipe_test_add ("/live/limit/all-records", test_limit, NULL);
  plait_pipe_test_add ("/live/limit/by-key", test_limit_by_key, NULL);
  plait_pipe_test_add ("/live/validate", test_validate, NULL);
  plait_pipe_test_add ("/live/running-total", test_running_total, NULL);
  plait_pipe_test_add ("/live/unpivot", test_unpivot, NULL);
  plait_pipe_test_add ("/live/pivot/at-the-limit", test_pivot_at_the_limit, NULL);
  plait_pipe_test_add ("/live/pivot/is-refused-at-once", test_pivot_is_refused_at_once, NULL);
  plait_pipe_test_add ("/live/windows/close", test_windows_close, NULL);
  plait_pipe_test_add ("/live/windows/close-on-disk", test_windows_close, "--memory 1");
  plait_pipe_test_add ("/live/windows/close-into-a-table", test_windows_close_into_a_table, NULL);
  return g_test_run ();
}
