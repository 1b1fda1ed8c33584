/* Where a record's fate hangs on other records, it is the same for any threads and batches. The
 * input is long enough for jobs to overtake each other. */
#include "tests/support/in-process.h"

#define N_ROWS 6000
#define FIRST_SLASHED 2500

#define ON_A(type) "\"type\":\"" type "\",\"inputs\":{\"in\":\"a\"},\"config\":{"
#define AGGREGATE(op, value)                                                                       \
  "\"aggregates\":[{\"name\":\"r\",\"op\":\"" op "\",\"value\":\"" value "\"}]"

typedef struct
{
  const char *name;
  const char *node; /* Its members but for the id, with its settings left open. */
  gboolean (*fails) (guint row);
} Job;

/* Only the first slashed date has the month first, so any other that wins shows. */
static gboolean
is_day_first (guint row)
{
  return row > FIRST_SLASHED;
}

static gboolean
is_word (guint row)
{
  return row >= 1000 && row % 3 == 0;
}

static const Job jobs[] = {
  { "filter", ON_A ("filter") "\"where\":\"date(d) > '2026'\"", is_day_first },
  { "transform",
    ON_A ("transform") "\"steps\":[{\"op\":\"set\",\"field\":\"d\",\"value\":\"date(d)\"}]",
    is_day_first },
  { "group", ON_A ("group") AGGREGATE ("min", "date(d)"), is_day_first },
  { "window",
    ON_A ("window") "\"calculations\":[{\"name\":\"p\",\"op\":\"previous\",\"value\":\"date(d)\"}]",
    is_day_first },
  { "join",
    "\"type\":\"merge\",\"inputs\":{\"a\":\"a\",\"b\":\"b\"},\"config\":{"
    "\"method\":\"cross_join\",\"where\":\"date(a.d) > b.since\"",
    is_day_first },
  { "stray-words", ON_A ("group") "\"by\":[\"k\"]," AGGREGATE ("max", "v"), is_word },
};

static void
append_row (GString *lines, guint row)
{
  const char *slashed = is_day_first (row) ? "13/04/2026" : "04/13/2026";

  g_string_append_printf (lines, "{\"k\":%u,\"d\":\"%s\",\"v\":\"%s\"}\n", row % (N_ROWS / 2),
                          row < FIRST_SLASHED ? "2026-04-13" : slashed,
                          is_word (row) ? "n/a" : "7");
}

static void
test_job (gconstpointer data)
{
  const Job *job = data;
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (GString) wanted = g_string_new (NULL);
  g_autoptr (GString) nodes = g_string_new (NULL);

  for (guint row = 0; row < N_ROWS; row++)
    {
      append_row (lines, row);
      if (job->fails (row))
        append_row (wanted, row);
    }

  plait_test_append_source (nodes, "a", lines->str);
  plait_test_append_source (nodes, "b", "{\"since\":\"2026-01-01\"}");
  g_string_append_printf (nodes, "{\"id\":\"m\",%s,\"on_error\":\"route\"}}", job->node);

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (nodes->str, 1024, "/");

  for (guint n_threads = 1; n_threads <= 4; n_threads++)
    {
      g_autoptr (PlaitBudget) budget = plait_budget_new (n_threads % 2 == 0 ? 0 : 1, 0);
      PlaitRunOptions options = { .jobs = n_threads,
                                  .batch_size = 125 * n_threads,
                                  .budget = budget };
      g_autofree char *failed = plait_test_watch (pipeline, options, "m", "fail", NULL);

      g_assert_cmpstr (failed, ==, wanted->str);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    {
      g_autofree char *path = g_strconcat ("/input-order/", jobs[i].name, NULL);

      g_test_add_data_func (path, &jobs[i], test_job);
    }

  return g_test_run ();
}
