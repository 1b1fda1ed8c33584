/* What holds of similar joins and similar duplicates on any names, tried on seeded ones. */
#include "engine/nodes/common/similar/alignment.h"
#include "engine/nodes/merge/join/join-report.h"
#include "engine/record/build.h"
#include "tests/support/explaining.h"
#include "tests/support/in-process.h"

#define N_NAMES 1200

/* Enough for the index to go by rarer grams. */
#define MANY_NAMES 21000

typedef struct
{
  GString *a; /* Two in three of its people are in B, with a slip in their names. */
  GString *b;
} Lists;

static void
append_word (GString *out, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  for (guint i = 0; i < 3 + seed % 2; i++)
    g_string_append_printf (out, "%c%c", "bdfgklmnprstvz"[g_rand_int_range (random, 0, 14)],
                            "aeiou"[g_rand_int_range (random, 0, 5)]);
}

static void
append_person (GString *out, const GPtrArray *words, guint person, gboolean has_slip)
{
  guint n_given = words->len / 8;

  g_string_append_printf (out, "{\"who\":%u,\"town\":%u,\"name\":\"%s %s", person, person % 3,
                          (char *) words->pdata[person % n_given],
                          (char *) words->pdata[n_given + person / 7]);
  if (has_slip)
    out->str[out->len - 1 - person % 5] = 'x';
  g_string_append (out, "\"}\n");
}

static Lists
make_lists (guint n_in_a, guint n_in_b)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new_with_free_func (g_free);
  Lists lists = { g_string_new (NULL), g_string_new (NULL) };

  while (words->len < n_in_b / 3)
    {
      GString *word = g_string_new (NULL);

      append_word (word, words->len);
      g_ptr_array_add (words, g_string_free (word, FALSE));
    }

  for (guint i = 0; i < n_in_b; i++)
    append_person (lists.b, words, i, FALSE);
  for (guint i = 0; i < n_in_a; i++)
    append_person (lists.a, words,
                   i % 3 == 0 ? n_in_b + i / 3 : (guint) (i * (guint64) n_in_b / n_in_a),
                   i % 10 != 1);
  return lists;
}

static void
lists_clear (Lists *lists)
{
  g_string_free (lists->a, TRUE);
  g_string_free (lists->b, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Lists, lists_clear)

static PlaitPipeline *
load_join (const Lists *lists, const char *more)
{
  g_autofree char *config = g_strconcat ("\"match\":\"similar\",\"similar_a\":\"name\"", more,
                                         NULL);

  return plait_test_load_join (lists->a->str, lists->b->str, config);
}

/* Returns the rows of @port, having seen that they are the same however it is run. */
static char *
watch_every_way (PlaitPipeline *pipeline, const char *port, PlaitReport **report)
{
  static const guint64 memories[] = { 1, 400 << 10 };
  char *rows = plait_test_watch (pipeline, (PlaitRunOptions){ .jobs = 1 }, "m", port, report);

  for (guint i = 0; i < G_N_ELEMENTS (memories); i++)
    {
      g_autoptr (PlaitBudget) budget = plait_budget_new (memories[i], 0);
      g_autofree char *again = plait_test_watch (
          pipeline, (PlaitRunOptions){ 2 + 2 * i, 100 * i, .budget = budget }, "m", port, NULL);

      g_assert_cmpstr (again, ==, rows);
    }

  return rows;
}

static guint
count_lines (const char *text)
{
  guint count = 0;

  for (; *text != '\0'; text++)
    count += *text == '\n';
  return count;
}

static void
test_same_bytes (gconstpointer more)
{
  g_auto (Lists) lists = make_lists (N_NAMES, N_NAMES);
  g_autoptr (PlaitPipeline) pipeline = load_join (&lists, more);
  g_autoptr (PlaitReport) report = NULL;
  g_autofree char *rows = watch_every_way (pipeline, "success", &report);
  g_autoptr (PlaitExplanation) explanation = plait_test_explain (pipeline,
                                                                 (PlaitRunOptions){ .jobs = 2 });
  const PlaitJoinReport *join = plait_report_find_node (report, "m")->section_data;

  g_assert_cmpuint (join->sides[0].matched, >, N_NAMES / 4);
  g_assert_cmpmem (explanation->forecast.sides, sizeof join->sides, join->sides,
                   sizeof join->sides);
  g_assert_cmpuint (explanation->forecast.output_rows, ==, count_lines (rows));
  g_assert_cmpint (explanation->threshold, ==, join->threshold);
}

static void
test_finds_slips (gconstpointer data)
{
  g_auto (Lists) lists = make_lists (600, GPOINTER_TO_UINT (data));
  g_autoptr (PlaitPipeline) pipeline = load_join (&lists, "");
  g_autofree char *rows = plait_test_watch (pipeline, (PlaitRunOptions){ .jobs = 2 }, "m",
                                            "success", NULL);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (rows), "\n", -1);
  guint n_right = 0;

  for (char **line = lines; *line != NULL; line++)
    n_right +=
        plait_span_equal (plait_json_member (plait_span_of_text (*line), PLAIT_SPAN ("who")),
                          plait_json_member (plait_span_of_text (*line), PLAIT_SPAN ("who_b")));

  /* Of the 400 who are in B. Some strangers are a slip or two from someone else. */
  g_assert_cmpfloat (n_right, >=, 0.99 * 400);
  g_assert_cmpfloat (n_right, >=, 0.95 * g_strv_length (lines));
}

/* The editor counts the matches at any threshold from the histogram alone. */
static void
test_histogram (void)
{
  g_auto (Lists) lists = make_lists (300, 300);

  for (guint threshold = 20; threshold <= 100; threshold += 20)
    {
      g_autofree char *number = plait_similarity_to_text (threshold);
      g_autofree char *more = g_strconcat (",\"threshold\":", number, NULL);
      g_autoptr (PlaitPipeline) pipeline = load_join (&lists, more);
      g_autoptr (PlaitExplanation) explanation = plait_test_explain (pipeline,
                                                                     (PlaitRunOptions){ 0 });
      guint64 above = 0;

      for (guint similarity = threshold; similarity <= 100; similarity++)
        above += explanation->similarities[similarity];
      g_assert_cmpuint (above, >, 0);
      g_assert_cmpuint (above, ==, explanation->forecast.sides[0].matched);

      for (guint i = 0; i < explanation->doubtful->len; i++)
        {
          const PlaitDoubt *doubt = &g_array_index (explanation->doubtful, PlaitDoubt, i);

          g_assert_cmpint (doubt->is_matched, ==, doubt->best.similarity >= threshold);
        }
    }
}

/* No pair meets the condition, so each row tries every text that shares anything with it. */
static void
test_slow_condition (void)
{
  g_auto (Lists) lists = make_lists (2 * N_NAMES, 4 * N_NAMES);
  g_autoptr (PlaitPipeline) pipeline = load_join (&lists, ",\"where\":\"a.who = b.town - 3\"");
  g_autoptr (PlaitReport) report = NULL;
  g_autofree char *rows = plait_test_watch (pipeline, (PlaitRunOptions){ .jobs = 2 }, "m",
                                            "success", &report);
  const GPtrArray *warnings = plait_report_find_node (report, "m")->warnings;

  g_assert_cmpstr (rows, ==, "");
  g_assert_cmpuint (warnings->len, >, 0);
  g_assert_nonnull (strstr (((PlaitProblem *) warnings->pdata[0])->message, "very many pairs"));
}

static void
test_duplicates (void)
{
  g_auto (Lists) lists = make_lists (N_NAMES, N_NAMES);
  g_autoptr (GString) nodes = g_string_new (NULL);

  plait_test_append_source (nodes, "a", g_string_append (lists.a, lists.b->str)->str);
  g_string_append (
      nodes,
      "{\"id\":\"m\",\"type\":\"dedupe\",\"inputs\":{\"in\":\"a\"},\"config\":"
      "{\"match\":\"similar\",\"similar\":\"name\",\"keep\":\"merged\",\"cluster_field\":\"c\"}}");

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (nodes->str, 1024, "/");
  g_autofree char *duplicates = watch_every_way (pipeline, "duplicates", NULL);

  g_assert_cmpfloat_with_epsilon (count_lines (duplicates), 2.0 * N_NAMES / 3, N_NAMES / 50.0);
}

static void
test_alignment (void)
{
  static const struct
  {
    const char *texts[2];
    PlaitAlignment expected;
  } pairs[] = {
    { { "john smith", "jon smith" }, { .likeness = 1 - 1 / 9.0f } },
    { { "maria nowak", "amria nowka" }, { .likeness = 1 - 2 / 10.0f } },
    { { "berg karl", "carl-berg" }, { .likeness = 1 - 1 / 8.0f } },
    { { "иванов петр", "иванов пеер" }, { .likeness = 1 - 1 / 10.0f } },
    { { "acme inc", "acme incorporated" }, { .likeness = 0.85f } },
    { { "book face", "facebook" }, { .likeness = 0.95f } },
    { { "iran", "iraq" }, { .likeness = 0 } },
    { { "australia", "austria" }, { .likeness = 0 } },
    { { "ltd", "limited" }, { .likeness = 0 } },
    { { "john smith", "john p smith" }, { .n_unpaired = 1 } },
    { { "bath north wind", "leeds north wind" }, { 0, 1 / 3.0f, 1, FALSE } },
    { { "a hall north", "b hall north" }, { 0, 1 / 3.0f, 1, TRUE } },
    { { "shirt xl", "shirt xxl" }, { 0, 0.5f, 1, TRUE } },
    { { "10231 invoice", "10232 invoice" }, { 0, 0.5f, 1, TRUE } },
    { { "1-2 flat", "2-1 flat" }, { 0, 1 / 3.0f, 1, TRUE } },
    { { "北京大学图书馆", "南京大学图书馆" }, { .conflict = 0 } },
    { { "บริษัทสยามการค้า", "ร้านสยามพาณิชย์" }, { .conflict = 0 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    for (guint first = 0; first < 2; first++)
      {
        PlaitAlignment found = plait_align_words (plait_span_of_text (pairs[i].texts[first]),
                                                  plait_span_of_text (pairs[i].texts[!first]));

        g_assert_cmpfloat_with_epsilon (found.likeness, pairs[i].expected.likeness, 1e-6);
        g_assert_cmpfloat_with_epsilon (found.conflict, pairs[i].expected.conflict, 1e-6);
        g_assert_cmpuint (found.n_unpaired, ==, pairs[i].expected.n_unpaired);
        g_assert_cmpint (found.codes_differ, ==, pairs[i].expected.codes_differ);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/similar/same-bytes/outer", ",\"method\":\"outer_join\"", test_same_bytes);
  g_test_add_data_func ("/similar/same-bytes/once", ",\"partners\":\"once\",\"threshold\":0.3",
                        test_same_bytes);
  g_test_add_data_func ("/similar/same-bytes/where",
                        ",\"keys_a\":\"town\",\"where\":\"b.who % 4 != 0\",\"partners\":\"last\"",
                        test_same_bytes);
  g_test_add_data_func ("/similar/finds-slips/few", GUINT_TO_POINTER (N_NAMES), test_finds_slips);
  g_test_add_data_func ("/similar/finds-slips/many", GUINT_TO_POINTER (MANY_NAMES),
                        test_finds_slips);
  g_test_add_func ("/similar/histogram", test_histogram);
  g_test_add_func ("/similar/slow-condition", test_slow_condition);
  g_test_add_func ("/similar/duplicates", test_duplicates);
  g_test_add_func ("/similar/alignment", test_alignment);
  return g_test_run ();
}
