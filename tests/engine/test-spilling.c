/* Every node that holds data gives the same records, counts, warnings and errors under any budget.
 * The seeded inputs are large enough to be divided more than once under the smallest. */
#include "engine/run/report-text.h"
#include "tests/support/in-process.h"

#define N_ROWS 9000
#define N_KEYS 7000

#define JOIN "\"type\":\"merge\",\"inputs\":{\"a\":\"a\",\"b\":\"b\"},\"config\":"
#define ALIGN "\"type\":\"merge\",\"inputs\":{\"a\":\"a\",\"b\":\"b\",\"c\":\"c\"},\"config\":"
#define COMPARE "\"type\":\"compare\",\"inputs\":{\"a\":\"a\",\"b\":\"b\"},\"config\":"
#define ON_B(type) "\"type\":\"" type "\",\"inputs\":{\"in\":\"b\"},\"config\":"

#define AGGREGATES                                                                                 \
  "\"on_error\":\"route\",\"aggregates\":["                                                        \
  "{\"name\":\"rows\",\"op\":\"count\"},"                                                          \
  "{\"name\":\"ns\",\"op\":\"count_distinct\",\"value\":\"n\"},"                                   \
  "{\"name\":\"sum\",\"op\":\"sum\",\"value\":\"v\"},"                                             \
  "{\"name\":\"mean\",\"op\":\"mean\",\"value\":\"v\"},"                                           \
  "{\"name\":\"median\",\"op\":\"median\",\"value\":\"v\"},"                                       \
  "{\"name\":\"join\",\"op\":\"join\",\"value\":\"v\",\"where\":\"n > 9\"},"                       \
  "{\"name\":\"min\",\"op\":\"min\",\"value\":\"v\"},"                                             \
  "{\"name\":\"max\",\"op\":\"max\",\"value\":\"v\"},"                                             \
  "{\"name\":\"vs\",\"op\":\"count_distinct\",\"value\":\"v\"},"                                   \
  "{\"name\":\"first\",\"op\":\"first\",\"value\":\"pad\"},"                                       \
  "{\"name\":\"last\",\"op\":\"last\",\"value\":\"v\"},"                                           \
  "{\"name\":\"all\",\"op\":\"collect\"}]"

#define CALCULATIONS(frame)                                                                        \
  "\"on_error\":\"route\",\"calculations\":["                                                      \
  "{\"name\":\"pad\",\"op\":\"previous\",\"value\":\"pad\"},"                                      \
  "{\"name\":\"sum\",\"op\":\"sum\",\"value\":\"v\",\"frame\":\"" frame "\",\"size\":3}]"

typedef struct
{
  const char *name;
  const char *node;  /* Its members but for the id. */
  const char *error; /* Part of the error that it ends in, or NULL. */
} Job;

static const Job jobs[] = {
  { "inner", JOIN "{\"keys_a\":[\"k\"],\"explain_failures\":true}", NULL },
  { "outer", JOIN "{\"method\":\"outer_join\",\"keys_a\":[\"k\"],\"insertion_key\":\"b\"}", NULL },
  { "first", JOIN "{\"keys_a\":[\"k\"],\"partners\":\"first\"}", NULL },
  { "last", JOIN "{\"method\":\"right_join\",\"keys_a\":[\"k\"],\"partners\":\"last\"}", NULL },
  { "once", JOIN "{\"keys_a\":[\"k\"],\"partners\":\"once\"}", NULL },
  { "collect", JOIN "{\"keys_a\":[\"k\"],\"partners\":\"collect\",\"insertion_key\":\"b\"}", NULL },
  { "where-first", JOIN "{\"keys_a\":[\"k\"],\"partners\":\"first\",\"where\":\"a.n<b.n\"}", NULL },
  { "where-last", JOIN "{\"keys_a\":[\"k\"],\"partners\":\"last\",\"where\":\"a.n>b.n\"}", NULL },
  { "where-once", JOIN "{\"keys_a\":[\"k\"],\"partners\":\"once\",\"where\":\"a.n<b.n\"}", NULL },
  { "gathered", JOIN "{\"method\":\"outer_join\",\"keys_a\":[\"n\"],\"output_field\":\"r\"}",
    NULL },
  { "nearest", JOIN "{\"match\":\"nearest\",\"value_a\":\"k\",\"partners\":\"once\"}", NULL },
  { "range",
    JOIN
    "{\"match\":\"range\",\"value_a\":\"n\",\"from_b\":\"k\",\"to_b\":\"n\",\"partners\":\"last\"}",
    NULL },
  { "position", JOIN "{\"method\":\"position_join\"}", NULL },
  { "cardinality", JOIN "{\"keys_a\":[\"n\"],\"cardinality\":\"one_to_one\"}", NULL },
  { "breach-a", JOIN "{\"keys_a\":[\"k\"],\"cardinality\":\"one_to_many\"}", "repeats in input A" },
  { "breach-b", JOIN "{\"keys_a\":[\"k\"],\"cardinality\":\"many_to_one\"}", "repeats in input B" },
  { "columns-inner",
    ALIGN "{\"method\":\"columns\",\"id_field\":\"k\",\"column_option\":\"inner_join\"}", NULL },
  { "columns-outer",
    ALIGN "{\"method\":\"columns\",\"id_field\":\"k\",\"column_option\":\"full_outer\"}", NULL },
  { "rows", JOIN "{\"method\":\"rows\",\"id_field\":\"own\"}", NULL },
  { "rows-repeat", JOIN "{\"method\":\"rows\",\"id_field\":\"n\"}", "again in “b”" },
  { "compare", COMPARE "{\"keys_a\":[\"k\"],\"ignore\":[\"n\",\"own\",\"pad\"]}", NULL },
  { "compare-unique", COMPARE "{\"keys_a\":[\"n\"]}", NULL },
  { "limit", ON_B ("limit") "{\"by\":[\"k\"],\"skip\":1,\"count\":2}", NULL },
  { "dedupe-first", ON_B ("dedupe") "{\"by\":[\"k\"]}", NULL },
  { "dedupe-last", ON_B ("dedupe") "{\"by\":[\"k\",\"v\"],\"keep\":\"last\"}", NULL },
  { "dedupe-merged", ON_B ("dedupe") "{\"by\":[\"k\"],\"keep\":\"merged\"}", NULL },
  { "sort", ON_B ("sort") "{\"by\":[{\"field\":\"v\",\"descending\":true},{\"field\":\"k\"}]}",
    NULL },
  { "group", ON_B ("group") "{\"by\":[\"k\"]," AGGREGATES "}", NULL },
  { "group-all", ON_B ("group") "{" AGGREGATES "}", NULL },
  { "pivot", ON_B ("pivot") "{\"by\":\"k\",\"names_from\":\"v\",\"op\":\"collect\"}", NULL },
  { "window", ON_B ("window") "{\"by\":\"k\"," CALCULATIONS ("last") "}", NULL },
  { "window-ahead", ON_B ("window") "{\"order_by\":[{\"field\":\"k\"}]," CALCULATIONS ("all") "}",
    NULL },
};

/* Most keys are rare, but @n_heavy in a thousand rows share one, and a few share some others. */
static char *
make_key (int n_heavy)
{
  int chance = g_test_rand_int_range (0, 1000);

  if (chance < n_heavy)
    return g_strdup ("\"heavy\"");
  if (chance > 990)
    return g_strdup ("null");
  return g_strdup_printf ("%d", g_test_rand_int_range (0, chance > 980 ? 4 : N_KEYS));
}

static void
append_source (GString *nodes, const char *id, guint n_rows, int n_heavy)
{
  static const char *const values[] = { "1",    "1.0",  "\"2.50\"", "-3",
                                        "null", "\"\"", "1e30",     "\"n/a\"" };
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < n_rows; i++)
    {
      g_autofree char *key = make_key (n_heavy);
      int width = i % 3000 == 77 ? 20000 : g_test_rand_int_range (0, 20);

      if (i % 1000 == 500)
        g_string_append (lines, "\"no row\"\n");
      g_string_append_printf (
          lines, "{\"n\":%u,\"own\":\"%s%u\",\"k\":%s,\"v\":%s,\"pad\":\"%*s\"}\n", i, id, i, key,
          values[g_test_rand_int_range (0, G_N_ELEMENTS (values))], width, "");
    }

  plait_test_append_source (nodes, id, lines->str);
}

static PlaitWatchAnswer
add_to_checksum (PlaitBatch *batch, gpointer checksum, GError **error)
{
  PlaitSpan lines = plait_batch_get_lines (batch);

  g_checksum_update (checksum, (const guchar *) lines.data, (gssize) lines.len);
  return PLAIT_WATCH_MORE;
}

static void
describe_report (GString *out, const PlaitNodeReport *node)
{
  g_autofree char *counts = plait_node_report_describe (node);

  g_string_append_printf (out, "%s, dropped %" G_GUINT64_FORMAT "\n", counts, node->dropped);
  for (guint side = 0; node->section != NULL && side < 2; side++)
    {
      const char *title;
      g_autofree char *matches = plait_node_report_describe_section (node, side, &title);

      g_string_append_printf (out, "%s\n", matches);
    }

  for (guint i = 0; i < node->warnings->len; i++)
    g_string_append_printf (out, "%s\n", ((PlaitProblem *) node->warnings->pdata[i])->message);
}

/* Returns all that a user could see of @port, for the caller to free. */
static char *
describe_run (PlaitPipeline *pipeline, const char *port, guint64 memory, guint64 temp_space)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (memory, temp_space);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);
  PlaitRunOptions options = { .jobs = 2,
                              .batch_size = 300,
                              .budget = budget,
                              .up_to = "m",
                              .watched_node = "m",
                              .watched_port = port,
                              .watch = add_to_checksum,
                              .user_data = checksum };
  g_autoptr (PlaitReport) report = plait_run (pipeline, &options, NULL);

  if (report->error != NULL)
    return g_strdup (report->error);

  GString *out = g_string_new (g_checksum_get_string (checksum));

  describe_report (g_string_append_c (out, '\n'), plait_report_find_node (report, "m"));
  return g_string_free (out, FALSE);
}

static void
test_job (gconstpointer data)
{
  const Job *job = data;
  g_autoptr (GString) nodes = g_string_new (NULL);

  append_source (nodes, "a", N_ROWS - 100, 1);
  append_source (nodes, "b", N_ROWS, 400);
  append_source (nodes, "c", N_ROWS / 4, 1);
  g_string_append_printf (nodes, "{\"id\":\"m\",%s}", job->node);

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (nodes->str, 1024, "/");
  const GPtrArray *ports = plait_pipeline_find_node (pipeline, "m")->ports.outputs;

  for (guint i = 0; i < ports->len; i++)
    {
      const char *port = ((const PlaitPort *) ports->pdata[i])->name;
      g_autofree char *in_memory = describe_run (pipeline, port, 0, 1);
      g_autofree char *partly = describe_run (pipeline, port, 500 << 10, 0);
      g_autofree char *wholly = describe_run (pipeline, port, 1, 0);
      g_autofree char *cramped = describe_run (pipeline, port, 1, 100 << 10);

      g_assert_nonnull (strstr (in_memory, job->error != NULL ? job->error : "dropped"));
      g_assert_cmpstr (partly, ==, in_memory);
      g_assert_cmpstr (wholly, ==, in_memory);
      g_assert_nonnull (strstr (cramped, "--temp-space"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    {
      g_autofree char *path = g_strconcat ("/spilling/", jobs[i].name, NULL);

      g_test_add_data_func (path, &jobs[i], test_job);
    }

  return g_test_run ();
}
