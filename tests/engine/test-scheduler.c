/* The run's promises: any graph finishes, and gives the same bytes however it is run. */

#include <signal.h>

#include "tests/support/in-process.h"
#include "tests/support/sandbox.h"

#define N_GRAPHS 40
#define N_SOURCES 3
#define N_NODES 9

typedef struct
{
  const char *type;
  guint n_inputs;
  const char *config;
  const char *second_port; /* NULL if it has only Success. */
} Recipe;

/* Each keeps its records objects with the fields k and v, and none can multiply them. */
static const Recipe recipes[] = {
  { "merge", 2, "\"method\":\"union\"", NULL },
  { "merge", 2, "\"keys_a\":\"k\",\"partners\":\"first\",\"on_clash\":\"keep_b\"", "fail" },
  { "merge", 2, "\"keys_a\":\"k\",\"partners\":\"once\",\"insertion_key\":\"b\"", "fail" },
  { "merge", 2, "\"method\":\"outer_join\",\"keys_a\":\"k\",\"partners\":\"last\"", NULL },
  { "merge", 2, "\"method\":\"position_join\",\"on_clash\":\"keep_a\"", "fail" },
  { "merge", 2, "\"method\":\"insert_at\",\"field\":\"v\",\"insertion_key\":\"u\"", "fail" },
  { "merge", 3, "\"method\":\"rows\",\"id_field\":\"\"", NULL },
  { "merge", 3, "\"method\":\"interleave\"", NULL },
  { "merge", 3, "\"method\":\"priority\",\"order_by\":\"v\"", NULL },
  { "filter", 1, "\"where\":\"v % 7 < 2\"", "otherwise" },
  { "filter", 1, "\"where\":\"true\",\"required_fields\":\"u\",\"on_error\":\"route\"", "fail" },
  { "dedupe", 1, "\"by\":\"k\",\"keep\":\"last\"", "duplicates" },
  { "sort", 1, "\"by\":[{\"field\":\"k\"}]", NULL },
  { "transform", 1, "\"steps\":[{\"op\":\"set\",\"field\":\"v\",\"value\":\"v + k\"}]", NULL },
};

static const char *
pick (GRand *random, const GPtrArray *ports)
{
  return ports->pdata[g_rand_int_range (random, 0, (int) ports->len)];
}

static void
add_source (GString *nodes, GPtrArray *ports, GRand *random, guint number)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  char *id = g_strdup_printf ("s%u", number);
  int count = g_rand_int_range (random, 0, number == 0 ? 3000 : 200);

  for (int i = 0; i < count; i++)
    g_string_append_printf (lines, "{\"k\":%d,\"v\":%d}\n", g_rand_int_range (random, 0, 300), i);
  plait_test_append_source (nodes, id, lines->str);
  g_ptr_array_add (ports, id);
}

static void
add_node (GString *nodes, GPtrArray *ports, GRand *random, guint number)
{
  const Recipe *recipe = &recipes[g_rand_int_range (random, 0, G_N_ELEMENTS (recipes))];

  g_string_append_printf (nodes, "{\"id\":\"n%u\",\"type\":\"%s\",\"config\":{%s},\"inputs\":{",
                          number, recipe->type, recipe->config);
  for (guint i = 0; i < recipe->n_inputs; i++)
    {
      const char *first = pick (random, ports);
      const char *second = pick (random, ports);
      const char letter[] = { (char) ('a' + i), '\0' };

      g_string_append_printf (nodes, "%s\"%s\":[\"%s\"", i > 0 ? "," : "",
                              recipe->n_inputs == 1 ? "in" : letter, first);
      if (second != first && g_rand_int_range (random, 0, 4) == 0)
        g_string_append_printf (nodes, ",\"%s\"", second);
      g_string_append_c (nodes, ']');
    }
  g_string_append (nodes, "}},");

  g_ptr_array_add (ports, g_strdup_printf ("n%u", number));
  if (recipe->second_port != NULL)
    g_ptr_array_add (ports, g_strdup_printf ("n%u.%s", number, recipe->second_port));
}

/* Every port is written to a file named after its place in @ports. */
static char *
make_graph (GRand *random, GPtrArray *ports)
{
  GString *nodes = g_string_new (NULL);

  for (guint i = 0; i < N_SOURCES; i++)
    add_source (nodes, ports, random, i);
  for (guint i = 0; i < N_NODES; i++)
    add_node (nodes, ports, random, i);
  for (guint i = 0; i < ports->len; i++)
    g_string_append_printf (nodes,
                            "%s{\"id\":\"out%u\",\"type\":\"sink\",\"inputs\":{\"in\":\"%s\"},"
                            "\"config\":{\"path\":\"%u.%s\"}}",
                            i > 0 ? "," : "", i, (const char *) ports->pdata[i], i,
                            i % 3 == 0 ? "csv" : "jsonl");
  return g_string_free (nodes, FALSE);
}

static char *
run_graph (const char *nodes, guint n_outputs, guint capacity, guint jobs, guint64 memory)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = plait_test_load (nodes, capacity, sandbox->path);
  g_autoptr (PlaitBudget) budget = plait_budget_new (memory, 0);
  g_autoptr (PlaitReport) report =
      plait_run (pipeline, &(PlaitRunOptions){ .jobs = jobs, .budget = budget }, NULL);
  GString *all = g_string_new (NULL);

  g_assert_cmpstr (report->error, ==, NULL);
  for (guint i = 0; i < n_outputs; i++)
    {
      g_autofree char *name = g_strdup_printf ("%u.%s", i, i % 3 == 0 ? "csv" : "jsonl");
      g_autofree char *text = plait_sandbox_read (sandbox, name, NULL);
      g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_MD5, text, -1);

      g_string_append_printf (all, "%s %s\n", name, sum);
    }

  return g_string_free (all, FALSE);
}

static void
test_random_graph (gconstpointer seed)
{
  static const struct
  {
    guint capacity;
    guint jobs;
    guint64 memory;
  } ways[] = { { 1, 1, 0 }, { 1, 4, 0 }, { 1024, 4, 0 }, { 100, 2, 1 } };
  g_autoptr (GRand) random = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autoptr (GPtrArray) ports = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *nodes = make_graph (random, ports);
  g_autofree char *usual = run_graph (nodes, ports->len, 1024, 1, 0);

  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autofree char *other = run_graph (nodes, ports->len, ways[i].capacity, ways[i].jobs,
                                          ways[i].memory);

      g_assert_cmpstr (other, ==, usual);
    }
}

static void
write_keys (const PlaitSandbox *sandbox, guint count, guint n_different)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (lines, "{\"k\":%u}\n", i % n_different);
  plait_sandbox_write (sandbox, "keys.jsonl", lines->str);
}

#define SELF_JOIN                                                                                  \
  "{\"id\":\"s\",\"type\":\"source\",\"config\":{\"path\":\"keys.jsonl\"}},"                       \
  "{\"id\":\"m\",\"type\":\"merge\",\"inputs\":{\"a\":\"s\",\"b\":\"s\"},"                         \
  "\"config\":{\"keys_a\":\"k\"}}"

/* Each row is a batch of its own, so a sanitizer would take minutes to see nothing new. */
#ifdef __SANITIZE_ADDRESS__
#define MANY_ROWS 30000
#else
#define MANY_ROWS 1000000
#endif

static void
test_many_rows_on_both_sides (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  write_keys (sandbox, MANY_ROWS, MANY_ROWS);

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (SELF_JOIN, 1, sandbox->path);
  g_autofree char *input = plait_sandbox_read (sandbox, "keys.jsonl", NULL);
  g_autofree char *output = plait_test_watch (pipeline, (PlaitRunOptions){ 0 }, "m", "success",
                                              NULL);

  g_assert_true (g_str_equal (output, input));
}

static PlaitWatchAnswer
cancel_at_once (PlaitBatch *batch, gpointer cancellable, GError **error)
{
  g_cancellable_cancel (cancellable);
  return PLAIT_WATCH_MORE;
}

static void
test_cancel_exploding_join (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  PlaitRunOptions options = {
    .watched_node = "m",
    .watched_port = "success",
    .watch = cancel_at_once,
    .user_data = cancellable,
  };

  write_keys (sandbox, 100000, 1);
  plait_sandbox_write (sandbox, "out.jsonl", "old\n");

  g_autoptr (PlaitPipeline) pipeline =
      plait_test_load (SELF_JOIN ",{\"id\":\"out\",\"type\":\"sink\",\"inputs\":{\"in\":\"m\"},"
                                 "\"config\":{\"path\":\"out.jsonl\"}}",
                       1024, sandbox->path);
  g_autoptr (PlaitReport) report = plait_run (pipeline, &options, cancellable);
  g_autofree char *output = plait_sandbox_read (sandbox, "out.jsonl", NULL);
  g_autofree char *files = plait_sandbox_list (sandbox);

  g_assert_cmpint (report->status, ==, PLAIT_RUN_CANCELLED);
  g_assert_cmpuint (plait_report_find_node (report, "m")->records_out[0], <, 100000);
  g_assert_cmpstr (output, ==, "old\n");
  g_assert_cmpstr (files, ==, "keys.jsonl out.jsonl");
}

static gpointer
cancel_soon (gpointer cancellable)
{
  g_usleep (200 * G_TIME_SPAN_MILLISECOND);
  g_cancellable_cancel (cancellable);
  return NULL;
}

/* The search would take hours, so the test runs out of time unless it is cancelled within. */
static void
test_cancel_slow_record (gconstpointer jobs)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *letters = g_strnfill (3000000, 'a');
  g_autofree char *record = g_strdup_printf ("{\"k\":\"%s\"}", letters);
  g_autoptr (GString) nodes = g_string_new (NULL);

  plait_test_append_source (nodes, "a", record);
  g_string_append (nodes, "{\"id\":\"m\",\"type\":\"filter\",\"inputs\":{\"in\":\"a\"},"
                          "\"config\":{\"where\":\"regex_test(k, '[a-z]+[@#]')\"}}");

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (nodes->str, 1024, "/");
  GThread *canceller = g_thread_new ("cancel", cancel_soon, cancellable);
  g_autoptr (PlaitReport) report =
      plait_run (pipeline, &(PlaitRunOptions){ .jobs = GPOINTER_TO_UINT (jobs) }, cancellable);

  g_thread_join (canceller);
  g_assert_cmpint (report->status, ==, PLAIT_RUN_CANCELLED);
  g_assert_null (plait_report_find_node (report, "m")->error);
  g_assert_cmpuint (plait_report_find_node (report, "m")->failed, ==, 0);
}

static void
cancel_on_alert (const char *node, const char *warning, gpointer cancellable)
{
  g_assert_cmpstr (node, ==, "m");
  g_assert_nonnull (strstr (warning, "exploding"));
  g_cancellable_cancel (cancellable);
}

static PlaitReport *
join_until_alert (guint n_rows, guint n_keys)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  PlaitRunOptions options = { .alert = cancel_on_alert, .user_data = cancellable };

  write_keys (sandbox, n_rows, n_keys);

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (SELF_JOIN, 1024, sandbox->path);

  return plait_run (pipeline, &options, cancellable);
}

static void
test_explosion_is_told_early (void)
{
  g_autoptr (PlaitReport) exploding = join_until_alert (10000, 1);
  g_autoptr (PlaitReport) tame = join_until_alert (10000, 2000);

  /* Of 100,000,000. */
  g_assert_cmpint (exploding->status, ==, PLAIT_RUN_CANCELLED);
  g_assert_cmpuint (plait_report_find_node (exploding, "m")->records_out[0], <, 500000);
  g_assert_cmpint (tame->status, ==, PLAIT_RUN_SUCCEEDED);
}

static void
test_temp_space_limit (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitBudget) budget = plait_budget_new (1, 1000);

  write_keys (sandbox, 1000, 1000);

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (SELF_JOIN, 1024, sandbox->path);
  g_autoptr (PlaitReport) report = plait_run (pipeline, &(PlaitRunOptions){ .budget = budget },
                                              NULL);

  g_assert_cmpint (report->status, ==, PLAIT_RUN_FAILED);
  g_assert_nonnull (strstr (report->error, "--temp-space"));
}

static void
test_bypass_holds_no_other_input (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitBudget) budget = plait_budget_new (1, 1000);

  write_keys (sandbox, 100000, 100000);

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (
      "{\"id\":\"s\",\"type\":\"source\",\"config\":{\"path\":\"keys.jsonl\"}},"
      "{\"id\":\"m\",\"type\":\"merge\",\"bypass\":true,\"inputs\":{\"a\":\"s\",\"b\":\"s\"},"
      "\"config\":{\"keys_a\":\"k\"}}",
      1024, sandbox->path);
  g_autofree char *input = plait_sandbox_read (sandbox, "keys.jsonl", NULL);
  g_autofree char *output = plait_test_watch (pipeline, (PlaitRunOptions){ .budget = budget }, "m",
                                              "success", NULL);

  g_assert_true (g_str_equal (output, input));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  signal (SIGPIPE, SIG_IGN);

  for (guint seed = 0; seed < N_GRAPHS; seed++)
    {
      g_autofree char *path = g_strdup_printf ("/scheduler/random-graph/%u", seed);

      g_test_add_data_func (path, GUINT_TO_POINTER (seed), test_random_graph);
    }

  g_test_add_func ("/scheduler/many-rows-on-both-sides", test_many_rows_on_both_sides);
  g_test_add_func ("/scheduler/cancel-exploding-join", test_cancel_exploding_join);
  g_test_add_data_func ("/scheduler/cancel-slow-record/alone", GUINT_TO_POINTER (1),
                        test_cancel_slow_record);
  g_test_add_data_func ("/scheduler/cancel-slow-record/in-a-pool", GUINT_TO_POINTER (4),
                        test_cancel_slow_record);
  g_test_add_func ("/scheduler/explosion-is-told-early", test_explosion_is_told_early);
  g_test_add_func ("/scheduler/temp-space-limit", test_temp_space_limit);
  g_test_add_func ("/scheduler/bypass-holds-no-other-input", test_bypass_holds_no_other_input);
  return g_test_run ();
}
