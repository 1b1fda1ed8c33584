/* A sorted input gives what a plain sort of the same rows would, and its partitions end in the same
 * places, whatever the batches, the threads and the budget. */
#include "engine/nodes/common/sorted-input.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/load.h"
#include "tests/support/in-process.h"

#define N_ROWS 6000

typedef struct
{
  int key;
  int value;
  guint number;
} Row;

typedef struct
{
  const char *name;
  int n_keys;
  int n_heavy; /* So many rows in a hundred share one key. */
  gboolean has_by;
  gboolean has_order;
} Shape;

static const Shape shapes[] = {
  { "small-partitions", N_ROWS, 0, TRUE, TRUE },
  { "large-partitions", 7, 0, TRUE, TRUE },
  { "one-outlasts-a-job", 300, 70, TRUE, TRUE },
  { "as-they-came", 40, 0, TRUE, FALSE },
  { "no-key", 1, 0, FALSE, TRUE },
  { "no-key-or-order", 1, 0, FALSE, FALSE },
};

/* A node that makes [POSITION, RECORD] of each record. */

static const PlaitSetting settings[] = {
  { PLAIT_GROUP_BY_SETTING },
  { PLAIT_KEY_RULES_SETTING },
  { PLAIT_ORDER_SETTING, .name = "order_by" },
  { .name = NULL },
};

static void
send_position (gconstpointer state, PlaitSortedCursor *cursor, PlaitOutput *output)
{
  while (plait_sorted_cursor_next (cursor, output))
    {
      GString *out = plait_output_begin (output, 0);

      /* What is carried lasts just as long as the partition. */
      g_assert_cmpuint (cursor->carried->len, ==, cursor->position);
      g_string_append_c (cursor->carried, '+');

      g_string_append_printf (out, "[%u,", (guint) cursor->position);
      plait_append (out, cursor->record);
      g_string_append_c (out, ']');
      plait_output_end (output, 0);
    }
}

static gboolean
start (PlaitStage *stage, gpointer state, GError **error)
{
  *(PlaitSortedInput **) state = plait_sorted_input_new (stage, "by", "order_by", send_position,
                                                         NULL);
  return TRUE;
}

static PlaitStep
step (PlaitStage *stage, gpointer state, GError **error)
{
  return plait_sorted_input_step (*(PlaitSortedInput **) state, stage, error);
}

static void
clear (gpointer state)
{
  plait_sorted_input_free (*(PlaitSortedInput **) state);
}

static const PlaitNodeType number_type = {
  .name = "number",
  .settings = settings,
  .behaviour = &(const PlaitBehaviour){ sizeof (PlaitSortedInput *), start, step, clear, NULL },
};

/* Returns a new pipeline in which the node "n" with @config reads @lines. */
static PlaitPipeline *
load (const char *lines, const char *config)
{
  static const PlaitNodeType *types[] = { &number_type, NULL, NULL };
  g_autoptr (GString) text = g_string_new ("{\"plait\":1,\"nodes\":[");

  types[1] = plait_node_type_find (plait_node_types (), "source");
  plait_test_append_source (text, "rows", lines);
  g_string_append_printf (
      text, "{\"id\":\"n\",\"type\":\"number\",\"inputs\":{\"in\":\"rows\"},\"config\":{%s}}]}",
      config);
  return plait_pipeline_load_text (types, plait_span_of_string (text), "/", NULL);
}

/* Keys of one width are encoded in their order. The padding makes work for several jobs. */
static void
append_row (GString *out, const Row *row)
{
  g_string_append_printf (out, "{\"k\":\"%05d\",\"v\":%d,\"n\":%u,\"pad\":\"%*s\"}", row->key,
                          row->value, row->number, row->number % 2000 == 77 ? 40000 : 150, "");
}

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  const Row *a = first;
  const Row *b = second;

  if (a->key != b->key)
    return a->key - b->key;
  return a->value != b->value ? b->value - a->value : (int) a->number - (int) b->number;
}

/* Appends the input to @lines, and what the node should make of it to @expected. */
static void
make_rows (const Shape *shape, GString *lines, GString *expected)
{
  g_autofree Row *rows = g_new (Row, N_ROWS);

  for (guint i = 0; i < N_ROWS; i++)
    {
      gboolean is_heavy = g_test_rand_int_range (0, 100) < shape->n_heavy;

      rows[i] = (Row){ is_heavy ? shape->n_keys / 2 : g_test_rand_int_range (0, shape->n_keys),
                       shape->has_order ? g_test_rand_int_range (-20, 20) : 0, i };
      append_row (lines, &rows[i]);
      g_string_append_c (lines, '\n');
    }

  qsort (rows, N_ROWS, sizeof (Row), compare_rows);
  for (guint i = 0, position = 0; i < N_ROWS; i++)
    {
      position = i > 0 && rows[i].key == rows[i - 1].key ? position + 1 : 0;
      g_string_append_printf (expected, "[%u,", position);
      append_row (expected, &rows[i]);
      g_string_append (expected, "]\n");
    }
}

static void
assert_gives (PlaitPipeline *pipeline, guint64 memory, guint batch_size, const char *expected)
{
  /* The default memory gets no temporary space, so it cannot have spilled. */
  g_autoptr (PlaitBudget) budget = plait_budget_new (memory, memory == 0 ? 1 : 0);
  PlaitRunOptions options = { .jobs = 3, .batch_size = batch_size, .budget = budget };
  g_autofree char *made = plait_test_watch (pipeline, options, "n", "success", NULL);

  g_assert_true (g_str_equal (made, expected));
}

static void
assert_fails (PlaitPipeline *pipeline, guint64 memory, guint64 temp_space, const char *part)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (memory, temp_space);
  g_autoptr (PlaitReport) report = plait_run (pipeline, &(PlaitRunOptions){ .budget = budget },
                                              NULL);

  g_assert_nonnull (plait_report_find_node (report, "n")->error);
  g_assert_nonnull (strstr (report->error, part));
}

static void
test_shape (gconstpointer data)
{
  const Shape *shape = data;
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autofree char *config =
      g_strdup_printf ("\"by\":[%s],\"order_by\":[%s]", shape->has_by ? "\"k\"" : "",
                       shape->has_order ? "{\"field\":\"v\",\"descending\":true}" : "");

  make_rows (shape, lines, expected);

  g_autoptr (PlaitPipeline) pipeline = load (lines->str, config);

  assert_gives (pipeline, 0, 0, expected->str);
  assert_gives (pipeline, 0, 1, expected->str);
  assert_gives (pipeline, 400 << 10, 300, expected->str);
  assert_gives (pipeline, 1, 37, expected->str);
  assert_fails (pipeline, 400 << 10, 100 << 10, "--temp-space");
}

static void
assert_small_gives (const char *lines, const char *config, const char *expected)
{
  g_autoptr (PlaitPipeline) pipeline = load (lines, config);

  assert_gives (pipeline, 0, 0, expected);
  assert_gives (pipeline, 1, 1, expected);
}

static void
test_keys (void)
{
  assert_small_gives ("", "\"by\":[\"k\"]", "");

  /* Blanks agree with each other, and the rules apply. */
  assert_small_gives ("{\"k\":null}\n{\"k\":\"A\"}\n{}\n{\"k\":\"a\"}\n{\"k\":\"\"}\n",
                      "\"by\":[\"k\"],\"key_rules\":[\"ignore_case\"]",
                      "[0,{\"k\":\"A\"}]\n[1,{\"k\":\"a\"}]\n"
                      "[0,{\"k\":null}]\n[1,{}]\n[2,{\"k\":\"\"}]\n");

  /* The parts of a key do not run together. */
  assert_small_gives ("[\"a\",\"bc\"]\n[\"ab\",\"c\"]\n[\"a\",\"bc\"]\n", "\"by\":[\"0\",\"1\"]",
                      "[0,[\"ab\",\"c\"]]\n[0,[\"a\",\"bc\"]]\n[1,[\"a\",\"bc\"]]\n");
}

static void
test_misspelt_key (void)
{
  g_autoptr (PlaitPipeline) pipeline = load ("{\"city\":1}\n", "\"by\":[\"cty\"]");

  assert_fails (pipeline, 0, 0, "has the key “cty”");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sorted-input/keys", test_keys);
  g_test_add_func ("/sorted-input/misspelt-key", test_misspelt_key);
  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autofree char *path = g_strconcat ("/sorted-input/", shapes[i].name, NULL);

      g_test_add_data_func (path, &shapes[i], test_shape);
    }

  return g_test_run ();
}
