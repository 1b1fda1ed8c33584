/* Holds every join and partners mode against a plain nested loop, on seeded random tables. */

#include "engine/nodes/merge/join/join-report.h"
#include "tests/support/in-process.h"

#define ROUNDS 12

/* More partners for one row than a condition keeps at a time. */
#define HEAVY_ROWS 11000

typedef struct
{
  int key; /* Below zero for a blank one. */
  int weight;
  gboolean is_scalar;
  char key_json[16]; /* Empty where the field is absent. */
  char rest[32];     /* Its other fields. */
  char text[64];
  gboolean is_matched;
  gboolean is_used;
} Row;

typedef struct
{
  const char *method;
  const char *partners;
  gboolean nests;
  gboolean has_where;
  const char *unmatched;
  GArray *rows[2];

  GString *success;
  GString *fail;
  guint64 dropped;
  PlaitJoinSide sides[2];
} Trial;

static gboolean
is_method (const Trial *trial, const char *method)
{
  return g_str_has_prefix (trial->method, method);
}

static gboolean
is_keyed (const Trial *trial)
{
  return !is_method (trial, "position") && !is_method (trial, "cross");
}

static Row
make_row (GRand *random, guint side, guint number, int n_keys)
{
  static const char *const spellings[] = { "%d", "\"%d\"", "%d.0", "%de0" };
  static const char *const blanks[] = { "", "null", "\"\"" };
  Row row = { .key = g_rand_int_range (random, 0, n_keys),
              .weight = g_rand_int_range (random, 0, 4) };

  /* The first row always has the key, since a key that no row has is an error. */
  if (number > 0 && g_rand_int_range (random, 0, 10) == 0)
    row.key = -1;
  row.is_scalar = number > 0 && g_rand_int_range (random, 0, 20) == 0;

  if (row.key >= 0)
    g_snprintf (row.key_json, sizeof row.key_json, spellings[g_rand_int_range (random, 0, 4)],
                row.key);
  else
    g_strlcpy (row.key_json, blanks[g_rand_int_range (random, 0, 3)], sizeof row.key_json);
  g_snprintf (row.rest, sizeof row.rest, side == 0 ? "\"i\":%u,\"w\":%d" : "\"j\":%u,\"x\":%d",
              number, row.weight);

  if (row.is_scalar)
    row = (Row){ .key = -1, .is_scalar = TRUE };
  if (row.is_scalar)
    g_snprintf (row.text, sizeof row.text, "%u", number);
  else if (row.key_json[0] == '\0')
    g_snprintf (row.text, sizeof row.text, "{%s}", row.rest);
  else
    g_snprintf (row.text, sizeof row.text, "{\"k\":%s,%s}", row.key_json, row.rest);
  return row;
}

static gboolean
is_malformed (const Trial *trial, guint side, const Row *row)
{
  return row->is_scalar && (side == 0 || !trial->nests);
}

static gboolean
are_partners (const Trial *trial, guint i, guint j)
{
  const Row *a = &g_array_index (trial->rows[0], Row, i);
  const Row *b = &g_array_index (trial->rows[1], Row, j);

  if (is_malformed (trial, 0, a) || is_malformed (trial, 1, b))
    return FALSE;
  if (is_method (trial, "position"))
    return i == j;
  if (trial->has_where && (b->is_scalar || a->weight < b->weight))
    return FALSE;
  if (is_method (trial, "cross"))
    return TRUE;
  if (g_str_equal (trial->partners, "once") && b->is_used)
    return FALSE;
  return a->key >= 0 && a->key == b->key;
}

static void
expect_nested (Trial *trial, const Row *a, const char *b)
{
  g_string_append_printf (trial->success, "%.*s,\"b\":%s}\n", (int) strlen (a->text) - 1, a->text,
                          b);
}

static void
expect_pair (Trial *trial, const Row *a, Row *b)
{
  b->is_used = TRUE;
  if (trial->nests)
    {
      expect_nested (trial, a, b->text);
      return;
    }

  g_string_append_printf (trial->success, "%.*s,", (int) strlen (a->text) - 1, a->text);
  if (!is_keyed (trial) && b->key_json[0] != '\0')
    g_string_append_printf (trial->success, "\"k_b\":%s,", b->key_json);
  g_string_append_printf (trial->success, "%s}\n", b->rest);
}

static void
expect_kept (Trial *trial, guint side, const Row *row)
{
  gboolean collects = g_str_equal (trial->partners, "collect");
  gboolean has_key = row->key_json[0] != '\0';
  g_autofree char *key = has_key ? g_strconcat ("\"k\":", row->key_json, NULL) : g_strdup ("");
  g_autofree char *placeholder = g_strconcat ("{", key, "}", NULL);

  if (trial->nests && side == 1)
    g_string_append_printf (trial->success, collects ? "{%s%s\"b\":[%s]}\n" : "{%s%s\"b\":%s}\n",
                            key, has_key ? "," : "", row->text);
  else if (trial->nests && (collects || is_method (trial, "outer")))
    expect_nested (trial, row, collects ? "[]" : placeholder);
  else
    g_string_append_printf (trial->success, "%s\n", row->text);
}

static void
expect_unmatched (Trial *trial, guint side, const Row *row)
{
  gboolean malformed = is_malformed (trial, side, row);
  gboolean is_kept = is_method (trial, "outer") || is_method (trial, side == 0 ? "left" : "right");
  gboolean fails = (!is_method (trial, "cross") || trial->has_where) &&
                   (g_str_equal (trial->unmatched, "both") ||
                    g_str_equal (trial->unmatched, side == 0 ? "a" : "b"));

  if (is_keyed (trial) && row->key < 0 && !malformed)
    trial->sides[side].blank_keys++;
  else
    trial->sides[side].unmatched++;

  if (is_kept && !malformed)
    expect_kept (trial, side, row);
  else if (fails || malformed)
    g_string_append_printf (trial->fail, "%s\n", row->text);
  else
    trial->dropped++;
}

static void
expect_partners (Trial *trial, const Row *a, GPtrArray *partners)
{
  g_autoptr (GString) array = g_string_new (NULL);

  trial->sides[0].matched++;
  for (guint n = 0; n < partners->len; n++)
    {
      Row *b = partners->pdata[n];
      gboolean is_chosen = g_str_equal (trial->partners, "last") ? n == partners->len - 1 : n == 0;

      b->is_matched |= !g_str_equal (trial->partners, "once") || is_chosen;
      if (g_str_equal (trial->partners, "collect"))
        {
          g_string_append_printf (array, "%c%s", n == 0 ? '[' : ',', b->text);
          b->is_used = TRUE;
        }
      else if (g_str_equal (trial->partners, "all") || is_chosen)
        expect_pair (trial, a, b);
    }

  if (array->len > 0)
    expect_nested (trial, a, g_string_append_c (array, ']')->str);
}

static void
join_by_nested_loop (Trial *trial)
{
  for (guint i = 0; i < trial->rows[0]->len; i++)
    {
      g_autoptr (GPtrArray) partners = g_ptr_array_new ();

      for (guint j = 0; j < trial->rows[1]->len; j++)
        if (are_partners (trial, i, j))
          g_ptr_array_add (partners, &g_array_index (trial->rows[1], Row, j));

      if (partners->len > 0)
        expect_partners (trial, &g_array_index (trial->rows[0], Row, i), partners);
      else
        expect_unmatched (trial, 0, &g_array_index (trial->rows[0], Row, i));
    }

  for (guint j = 0; j < trial->rows[1]->len; j++)
    {
      const Row *b = &g_array_index (trial->rows[1], Row, j);

      trial->sides[1].matched += b->is_matched;
      trial->dropped += b->is_matched && !b->is_used;
      if (!b->is_matched)
        expect_unmatched (trial, 1, b);
    }
}

static PlaitPipeline *
load_trial (const Trial *trial, guint capacity)
{
  g_autoptr (GString) nodes = g_string_new (NULL);

  for (guint side = 0; side < 2; side++)
    {
      g_autoptr (GString) lines = g_string_new (NULL);

      for (guint i = 0; i < trial->rows[side]->len; i++)
        g_string_append_printf (lines, "%s\n", g_array_index (trial->rows[side], Row, i).text);
      plait_test_append_source (nodes, side == 0 ? "a" : "b", lines->str);
    }

  g_string_append_printf (nodes,
                          "{\"id\":\"m\",\"type\":\"merge\",\"inputs\":{\"a\":\"a\",\"b\":\"b\"},"
                          "\"config\":{\"method\":\"%s\",\"keys_a\":\"k\",\"partners\":\"%s\","
                          "\"unmatched\":\"%s\"%s%s}}",
                          trial->method, trial->partners, trial->unmatched,
                          trial->nests ? ",\"insertion_key\":\"b\"" : "",
                          trial->has_where ? ",\"where\":\"a.w >= b.x\"" : "");
  return plait_test_load (nodes->str, capacity, g_get_tmp_dir ());
}

/* Counted from the engine's own output, not from the nested loop. */
static void
assert_every_row_is_accounted_for (const Trial *trial,
                                   const char *success,
                                   const PlaitNodeReport *report)
{
  guint64 n_in_output = 0;

  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < trial->rows[side]->len; i++)
      {
        const Row *row = &g_array_index (trial->rows[side], Row, i);
        g_autofree char *nested = g_strdup_printf ("\"b\":%s}", row->text);
        g_autofree char *collected = g_strdup_printf ("\"b\":[%s]}", row->text);

        if (!row->is_scalar)
          n_in_output += strstr (success, row->rest) != NULL;
        else if (side == 1)
          n_in_output += strstr (success, nested) != NULL || strstr (success, collected) != NULL;
      }

  g_assert_cmpuint (n_in_output + report->failed + report->dropped, ==,
                    trial->rows[0]->len + trial->rows[1]->len);
}

static const PlaitJoinSide *
get_sides (const PlaitNodeReport *join)
{
  return ((const PlaitJoinReport *) join->section_data)->sides;
}

static void
assert_engine_agrees (const Trial *trial, GRand *random)
{
  g_autoptr (PlaitPipeline) pipeline = load_trial (trial, g_rand_boolean (random) ? 7 : 1024);
  PlaitRunOptions options = { .jobs = (guint) g_rand_int_range (random, 1, 5) };
  g_autoptr (PlaitReport) report = NULL;
  g_autofree char *success = plait_test_watch (pipeline, options, "m", "success", &report);
  g_autofree char *fail = plait_test_watch (pipeline, options, "m", "fail", NULL);
  const PlaitNodeReport *merge = plait_report_find_node (report, "m");

  g_assert_cmpstr (success, ==, trial->success->str);
  g_assert_cmpstr (fail, ==, trial->fail->str);
  g_assert_cmpuint (merge->dropped, ==, trial->dropped);
  for (guint side = 0; side < 2; side++)
    {
      g_assert_cmpuint (get_sides (merge)[side].rows, ==, trial->rows[side]->len);
      g_assert_cmpuint (get_sides (merge)[side].matched, ==, trial->sides[side].matched);
      g_assert_cmpuint (get_sides (merge)[side].unmatched, ==, trial->sides[side].unmatched);
      g_assert_cmpuint (get_sides (merge)[side].blank_keys, ==, trial->sides[side].blank_keys);
    }

  assert_every_row_is_accounted_for (trial, success, merge);
}

static void
test_join (gconstpointer data)
{
  static const char *const unmatched[] = { "both", "a", "b", "none" };
  g_auto (GStrv) names = g_strsplit (data, "/", 2);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (data));

  for (guint round = 0; round <= ROUNDS; round++)
    {
      /* The last rounds are large enough to go to other threads, and to be made in pieces. */
      int size = round < ROUNDS - 2 ? 12 : 400;
      gboolean is_heavy = round == ROUNDS;
      int n_keys = is_heavy ? 1 : round == ROUNDS - 1 ? 3 : size / 2;
      Trial trial = {
        .method = names[0],
        .partners = names[1],
        .nests = g_str_equal (names[1], "collect") || round % 2 == 0,
        .has_where = is_heavy || g_rand_boolean (random),
        .unmatched = unmatched[g_rand_int_range (random, 0, 4)],
        .success = g_string_new (NULL),
        .fail = g_string_new (NULL),
      };

      for (guint side = 0; side < 2; side++)
        {
          guint count = (guint) g_rand_int_range (random, size > 100 ? size / 2 : 0, size);

          if (is_heavy)
            count = side == 0 ? 3 : HEAVY_ROWS;
          trial.rows[side] = g_array_sized_new (FALSE, FALSE, sizeof (Row), count);
          g_array_set_size (trial.rows[side], count);
          for (guint i = 0; i < count; i++)
            g_array_index (trial.rows[side], Row, i) = make_row (random, side, i, n_keys);
        }

      join_by_nested_loop (&trial);
      assert_engine_agrees (&trial, random);

      g_array_unref (trial.rows[0]);
      g_array_unref (trial.rows[1]);
      g_string_free (trial.success, TRUE);
      g_string_free (trial.fail, TRUE);
    }
}

static void
add_test (const char *method, const char *partners)
{
  g_autofree char *path = g_strdup_printf ("/join/%s/%s", method, partners);

  g_test_add_data_func_full (path, g_strdup (path + strlen ("/join/")), test_join, g_free);
}

int
main (int argc, char **argv)
{
  static const char *const methods[] = { "inner_join", "left_join", "right_join", "outer_join" };
  static const char *const partners[] = { "all", "first", "last", "collect", "once" };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (methods); i++)
    for (guint j = 0; j < G_N_ELEMENTS (partners); j++)
      add_test (methods[i], partners[j]);
  add_test ("position_join", "all");
  add_test ("cross_join", "all");
  return g_test_run ();
}
