/* Holds nearest and range joins, and exact ones with decisions, against a plain nested loop on
 * seeded random tables: under every method and partners mode, and at any --jobs and --memory. */
#include "engine/nodes/merge/join/join-report.h"
#include "tests/support/explaining.h"
#include "tests/support/in-process.h"

#define ROUNDS 9

#define BLANK G_MININT
#define UNREADABLE (G_MININT + 1)

typedef enum
{
  WHOLE_NUMBERS,
  DECIMALS,
  BEYOND_DOUBLES,
  TIMES,
  ADDRESSES,
} Spelling;

typedef struct
{
  int key;       /* Or BLANK. */
  int values[2]; /* Only a range has the second. Either may be BLANK or UNREADABLE. */
  int weight;
  char fields[160];

  guint n_partners;
  int assigned; /* In pairing off: the number of its partner, or -1. */
} Row;

typedef struct
{
  int keys[2];
  gboolean is_match;
} Decision;

typedef struct
{
  const char *match;
  const char *method;
  const char *partners;
  const char *direction;
  Spelling spelling;
  int within; /* Below zero for none. */
  gboolean has_key;
  gboolean has_where;
  gboolean includes_end;
  Decision decisions[4];
  guint n_decisions;
  Row *rows[2];
  int counts[2];

  GString *success;
  GString *fail;
  guint64 n_rows_out;
  PlaitJoinSide sides[2];
  gboolean repeats[2];
} Trial;

static int
pick (GRand *random, int count)
{
  return g_rand_int_range (random, 0, count);
}

static gboolean
is (const char *setting, const char *choice)
{
  return g_str_has_prefix (setting, choice);
}

static void
append_value (GString *out, GRand *random, Spelling spelling, int value)
{
  int hours_ahead = pick (random, 3);

  if (value == BLANK)
    g_string_append (out, pick (random, 2) ? "null" : "\" \"");
  else if (value == UNREADABLE)
    g_string_append (out, pick (random, 2) ? "\"soon\"" : "\"03/04/2026\"");
  else if (spelling == WHOLE_NUMBERS)
    g_string_append_printf (out, pick (random, 2) ? "%d" : "\"%d\"", value - 9);
  else if (spelling == DECIMALS && pick (random, 2))
    g_string_append_printf (out, "%de-1", value);
  else if (spelling == DECIMALS)
    g_string_append_printf (out, "\"%d.%d0\"", value / 10, value % 10);
  else if (spelling == BEYOND_DOUBLES)
    g_string_append_printf (out, "-7000000000000000000000000%04d", 9999 - value);
  else if (spelling == ADDRESSES)
    g_string_append_printf (out, pick (random, 2) ? "\"10.0.%d.%d\"" : "\"::ffff:10.0.%d.%d\"",
                            value / 7, value % 7);
  else if (hours_ahead == 0)
    g_string_append_printf (out, "\"14 March 2026 0:%02d:%02d\"", value / 60, value % 60);
  else
    g_string_append_printf (out, "\"2026-03-14T%02d:%02d:%02d%s\"", hours_ahead - 1, value / 60,
                            value % 60, hours_ahead > 1 ? "+01:00" : "");
}

/* The first row has every field, since one that no row has is an error. */
static Row
make_row (const Trial *trial, GRand *random, guint side, int number, int spread)
{
  static const char *const names[][2] = { { "v", NULL }, { "from", "to" } };
  g_autoptr (GString) fields = g_string_new (NULL);
  Row row = { .key = pick (random, is (trial->match, "exact") ? 5 : 3),
              .weight = pick (random, 4),
              .assigned = -1 };

  row.values[0] = pick (random, spread);
  row.values[1] = row.values[0] + pick (random, pick (random, 3) ? 4 : spread) -
                  (row.values[0] > 0);
  g_string_printf (fields, side == 0 ? "\"i\":%d,\"w\":%d" : "\"j\":%d,\"x\":%d", number,
                   row.weight);
  if (number > 0 && pick (random, 12) == 0)
    row.key = BLANK;
  else
    g_string_append_printf (fields, side == 0 ? ",\"k\":%d" : ",\"l\":%d", row.key);

  for (int end = 0; end < (is (trial->match, "exact")                ? 0
                           : side == 1 && is (trial->match, "range") ? 2
                                                                     : 1);
       end++)
    {
      if (pick (random, 8) == 0)
        row.values[end] = pick (random, 3) ? BLANK : UNREADABLE;
      g_string_append_printf (fields, ",\"%s\":", names[side][end]);
      append_value (fields, random, trial->spelling, row.values[end]);
    }

  g_strlcpy (row.fields, fields->str, sizeof row.fields);
  return row;
}

static gboolean
is_malformed (const Row *row)
{
  return row->values[0] == UNREADABLE || row->values[1] == UNREADABLE;
}

static gboolean
is_blank (const Trial *trial, guint side, const Row *row)
{
  return !is_malformed (row) &&
         ((trial->has_key && row->key == BLANK) ||
          (row->values[0] == BLANK && (side == 0 || is (trial->match, "nearest"))));
}

static gboolean
decides_for (const Trial *trial, const Row *a, const Row *b)
{
  gboolean has_accepted = FALSE;
  gboolean is_accepted = FALSE;

  for (const Decision *decision = trial->decisions;
       decision < trial->decisions + trial->n_decisions; decision++)
    {
      gboolean is_overruled = FALSE;

      for (const Decision *other = trial->decisions; other < trial->decisions + trial->n_decisions;
           other++)
        is_overruled |= !other->is_match &&
                        memcmp (other->keys, decision->keys, sizeof other->keys) == 0;
      if (decision->keys[0] != a->key)
        continue;
      if (is_overruled && decision->keys[1] == b->key)
        return FALSE;
      has_accepted |= !is_overruled;
      is_accepted |= decision->keys[1] == b->key;
    }

  return has_accepted ? is_accepted : a->key == b->key;
}

/* How far apart they are, if they could be partners; else -1. */
static int
measure (const Trial *trial, const Row *a, const Row *b)
{
  if (is_malformed (a) || is_malformed (b) || is_blank (trial, 0, a) || is_blank (trial, 1, b) ||
      (trial->has_key && !decides_for (trial, a, b)) || (trial->has_where && a->weight < b->weight))
    return -1;
  if (is (trial->match, "exact"))
    return 0;
  if (is (trial->match, "range"))
    return a->values[0] >= b->values[0] &&
                   (b->values[1] == BLANK || a->values[0] < b->values[1] + trial->includes_end)
               ? 0
               : -1;

  int distance = b->values[0] - a->values[0];

  if ((distance > 0 && is (trial->direction, "before")) ||
      (distance < 0 && is (trial->direction, "after")))
    return -1;
  return trial->within < 0 || ABS (distance) <= trial->within ? ABS (distance) : -1;
}

static void
pair_off (Trial *trial)
{
  int farthest = 0;

  for (int distance = 0; distance <= farthest; distance++)
    for (int i = 0; i < trial->counts[0]; i++)
      for (int j = 0; j < trial->counts[1] && trial->rows[0][i].assigned < 0; j++)
        {
          int found = trial->rows[1][j].assigned < 0
                          ? measure (trial, &trial->rows[0][i], &trial->rows[1][j])
                          : -1;

          farthest = MAX (farthest, found);
          if (found != distance)
            continue;
          trial->rows[0][i].assigned = j;
          trial->rows[1][j].assigned = i;
        }
}

static GPtrArray *
list_partners (const Trial *trial, const Row *a)
{
  GPtrArray *partners = g_ptr_array_new ();
  int best = G_MAXINT;

  for (int j = 0; j < trial->counts[1]; j++)
    {
      Row *b = &trial->rows[1][j];
      int distance = is (trial->partners, "once") && j != a->assigned ? -1 : measure (trial, a, b);

      /* The lower wins a tie. */
      int rank = 2 * distance + (is (trial->match, "nearest") && b->values[0] > a->values[0]);

      if (distance < 0 || rank > best)
        continue;
      if (rank < best)
        g_ptr_array_set_size (partners, 0);
      best = rank;
      g_ptr_array_add (partners, b);
    }

  return partners;
}

static gboolean
has_distance (const Trial *trial)
{
  return is (trial->match, "nearest") && trial->spelling != DECIMALS;
}

static void
expect_row (Trial *trial, const Row *a, const char *rest, const Row *b)
{
  g_string_append_printf (trial->success, "{%s,%s", a->fields, rest);
  if (has_distance (trial))
    g_string_append_printf (trial->success, ",\"d\":%d", b->values[0] - a->values[0]);
  g_string_append (trial->success, "}\n");
  trial->n_rows_out++;
}

static void
expect_partners (Trial *trial, const Row *a, const GPtrArray *partners)
{
  g_autoptr (GString) array = g_string_new ("\"b\":");

  trial->sides[0].matched++;
  trial->repeats[1] |= partners->len > 1;
  for (guint n = 0; n < partners->len; n++)
    {
      Row *b = partners->pdata[n];

      trial->repeats[0] |= ++b->n_partners > 1;
      if (is (trial->partners, "collect"))
        g_string_append_printf (array, "%c{%s}", n == 0 ? '[' : ',', b->fields);
      else if (is (trial->partners, "all") ||
               n == (is (trial->partners, "last") ? partners->len - 1 : 0))
        expect_row (trial, a, b->fields, b);
    }

  if (is (trial->partners, "collect"))
    expect_row (trial, a, g_string_append_c (array, ']')->str, partners->pdata[0]);
}

static void
expect_unmatched (Trial *trial, guint side, const Row *row)
{
  gboolean is_kept = is (trial->method, "outer") ||
                     is (trial->method, side == 0 ? "left" : "right");
  g_autofree char *key = trial->has_key && row->key != BLANK
                             ? g_strdup_printf ("\"k\":%d,", row->key)
                             : g_strdup ("");

  trial->sides[side].blank_keys += is_blank (trial, side, row);
  trial->sides[side].unmatched += !is_blank (trial, side, row);
  trial->n_rows_out += is_kept && !is_malformed (row);
  if (!is_kept || is_malformed (row))
    g_string_append_printf (trial->fail, "{%s}\n", row->fields);
  else if (!is (trial->partners, "collect"))
    g_string_append_printf (trial->success, "{%s}\n", row->fields);
  else if (side == 0)
    g_string_append_printf (trial->success, "{%s,\"b\":[]}\n", row->fields);
  else
    g_string_append_printf (trial->success, "{%s\"b\":[{%s}]}\n", key, row->fields);
}

static void
join_by_nested_loop (Trial *trial)
{
  if (is (trial->partners, "once"))
    pair_off (trial);

  for (const Row *a = trial->rows[0]; a < trial->rows[0] + trial->counts[0]; a++)
    {
      g_autoptr (GPtrArray) partners = list_partners (trial, a);

      if (partners->len > 0)
        expect_partners (trial, a, partners);
      else
        expect_unmatched (trial, 0, a);
    }

  for (const Row *b = trial->rows[1]; b < trial->rows[1] + trial->counts[1]; b++)
    if (b->n_partners > 0)
      trial->sides[1].matched++;
    else
      expect_unmatched (trial, 1, b);
}

static PlaitPipeline *
load_trial (const Trial *trial)
{
  g_autoptr (GString) a = g_string_new (NULL);
  g_autoptr (GString) b = g_string_new (NULL);
  g_autoptr (GString) config = g_string_new (NULL);

  for (guint side = 0; side < 2; side++)
    for (int i = 0; i < trial->counts[side]; i++)
      g_string_append_printf (side == 0 ? a : b, "{%s}\n", trial->rows[side][i].fields);

  g_string_printf (config,
                   "\"method\":\"%s\",\"match\":\"%s\",\"partners\":\"%s\",\"direction\":\"%s\","
                   "\"value_a\":\"v\",\"value_b\":\"from\",\"from_b\":\"from\",\"to_b\":\"to\","
                   "\"to_included\":%s%s%s%s%s,\"pairs\":[",
                   trial->method, trial->match, trial->partners, trial->direction,
                   trial->includes_end ? "true" : "false",
                   trial->has_key ? ",\"keys_a\":\"k\",\"keys_b\":\"l\"" : "",
                   trial->has_where ? ",\"where\":\"a.w >= b.x\"" : "",
                   has_distance (trial) ? ",\"distance_field\":\"d\"" : "",
                   is (trial->partners, "collect") ? ",\"insertion_key\":\"b\"" : "");
  for (guint i = 0; i < trial->n_decisions; i++)
    g_string_append_printf (config, "%s{\"a\":[%d],\"b\":[\"%d\"],\"match\":%s}", i > 0 ? "," : "",
                            trial->decisions[i].keys[0], trial->decisions[i].keys[1],
                            trial->decisions[i].is_match ? "true" : "false");
  g_string_append_c (config, ']');
  if (trial->within >= 0)
    g_string_append_printf (config, ",\"within\":\"%d%s\"", trial->within,
                            trial->spelling == TIMES      ? "s"
                            : trial->spelling == DECIMALS ? "e-1"
                                                          : "");
  return plait_test_load_join (a->str, b->str, config->str);
}

static void
assert_same_counts (const Trial *trial, const PlaitJoinSide *sides)
{
  for (guint side = 0; side < 2; side++)
    {
      g_assert_cmpuint (sides[side].rows, ==, trial->counts[side]);
      g_assert_cmpuint (sides[side].matched, ==, trial->sides[side].matched);
      g_assert_cmpuint (sides[side].unmatched, ==, trial->sides[side].unmatched);
      g_assert_cmpuint (sides[side].blank_keys, ==, trial->sides[side].blank_keys);
    }
}

static void
assert_engine_agrees (const Trial *trial, GRand *random)
{
  g_autoptr (PlaitPipeline) pipeline = load_trial (trial);
  g_autoptr (PlaitBudget) budget =
      plait_budget_new (pick (random, 2) ? 0 : 1 + (guint) pick (random, 20000), 0);
  PlaitRunOptions options = { (guint) pick (random, 4) + 1, pick (random, 2) ? 7 : 0,
                              .budget = budget };
  g_autoptr (PlaitReport) report = NULL;
  g_autofree char *success = plait_test_watch (pipeline, options, "m", "success", &report);
  g_autofree char *fail = plait_test_watch (pipeline, options, "m", "fail", NULL);

  g_assert_cmpstr (success, ==, trial->success->str);
  g_assert_cmpstr (fail, ==, trial->fail->str);
  assert_same_counts (
      trial, ((PlaitJoinReport *) plait_report_find_node (report, "m")->section_data)->sides);

  /* An exact join is forecast by its keys alone. */
  if (trial->has_where && is (trial->match, "exact"))
    return;

  g_autoptr (PlaitExplanation) explanation = plait_test_explain (pipeline, options);

  assert_same_counts (trial, explanation->forecast.sides);
  g_assert_cmpuint (explanation->forecast.output_rows, ==, trial->n_rows_out);
  g_assert_cmpmem (explanation->forecast.repeats, sizeof trial->repeats, trial->repeats,
                   sizeof trial->repeats);
}

static void
test_match (gconstpointer data)
{
  static const char *const directions[] = { "before", "after", "either" };
  g_auto (GStrv) names = g_strsplit (data, "/", 3);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (data));
  gboolean is_exact = is (names[0], "exact");

  for (int round = 0; round < (is_exact ? ROUNDS / 2 : ROUNDS); round++)
    {
      /* The first round is large enough to go to other threads. */
      int size = round == 0 && !is_exact ? 300 : 30;
      int spread = pick (random, 2) ? size / 5 : size;
      g_autoptr (GString) success = g_string_new (NULL);
      g_autoptr (GString) fail = g_string_new (NULL);
      g_autofree Row *a = g_new (Row, size);
      g_autofree Row *b = g_new (Row, size);
      Trial trial = { names[0],         names[1],           names[2],    directions[round % 3],
                      .rows = { a, b }, .success = success, .fail = fail };

      trial.spelling = pick (random, is (names[0], "range") ? ADDRESSES + 1 : ADDRESSES);
      trial.within = pick (random, 2) ? -1 : pick (random, 5);
      trial.has_key = is_exact || pick (random, 2);
      trial.has_where = pick (random, 2);
      trial.includes_end = pick (random, 2);
      for (; is_exact && trial.n_decisions <= (guint) round; trial.n_decisions++)
        trial.decisions[trial.n_decisions] = (Decision){ { pick (random, 2), pick (random, 3) },
                                                         pick (random, 3) > 0 };

      for (guint side = 0; side < 2; side++)
        {
          trial.counts[side] = round == 0 ? size : pick (random, size);
          for (int i = 0; i < trial.counts[side]; i++)
            trial.rows[side][i] = make_row (&trial, random, side, i, spread);
        }

      join_by_nested_loop (&trial);
      assert_engine_agrees (&trial, random);
    }
}

int
main (int argc, char **argv)
{
  static const char *const matches[] = { "nearest", "range", "exact" };
  static const char *const methods[] = { "inner_join", "left_join", "right_join", "outer_join" };
  static const char *const partners[] = { "all", "first", "last", "collect", "once" };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (matches); i++)
    for (guint j = 0; j < G_N_ELEMENTS (methods); j++)
      for (guint k = 0; k < G_N_ELEMENTS (partners); k++)
        {
          char *name = g_strjoin ("/", matches[i], methods[j], partners[k], NULL);
          g_autofree char *path = g_strconcat ("/match/", name, NULL);

          g_test_add_data_func_full (path, name, test_match, g_free);
        }

  return g_test_run ();
}
