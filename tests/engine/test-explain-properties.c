/* Holds forecasts and fixes against real runs, on seeded random tables with dirty keys. */

#include "engine/explain/advice.h"
#include "engine/explain/digit-marks.h"
#include "engine/explain/join-keys.h"
#include "engine/explain/match-filter.h"
#include "engine/record/key.h"
#include "tests/support/explaining.h"

#define ROUNDS 10

static const char *
pick (GRand *random, const char *const *choices, gsize count)
{
  return choices[g_rand_int_range (random, 0, (gint32) count)];
}

#define PICK(random, choices) pick (random, choices, G_N_ELEMENTS (choices))

static void
append_part (GString *out, GRand *random, const char *name, int n_keys)
{
  /* Each rule tells some of these apart, and some take two or three rules together. */
  static const char *const spellings[] = {
    "%d",
    "\"%d\"",
    "\"0%d\"",
    "\"%d.0\"",
    "\" 0%d\"",
    "\"%d \"",
    "\"%d\\u200b\"",
    "\"zü%d\"",
    "\"zu%d\"",
    "\"ZÜ%d\"",
    "\"Zu%d\\t\"",
    "\"zu\\u0308%d\"",
    "\"ｚu%d\"",
    "[%d,\"A\"]",
    "[\"0%d\",\"a\"]",
    "\"%dE0\"",
    "\"+%d\"",
    "\"-%d\"",
    "\"(0%d)\"",
    "\"zu-%d\"",
    "\"%d.5\"",
    "\"%d,5\"",
    "\"%d.5\\u200b\"",
    "\"200%d-01-13\"",
    "\"13 Jan 200%d\"",
    "\"1/13/200%d\"",
    "\"11/3/200%d\"",
    "\"113200%d\"",
    "200%d0113",
    "\"-\"",
    "null",
    "\"\"",
    "\" \"",
    "\"\\u200b\"",
    "true",
    "\"TRUE\"",
  };

  g_string_append_printf (out, "\"%s\":", name);
  g_string_append_printf (out, PICK (random, spellings), g_rand_int_range (random, 0, n_keys));
}

static char *
make_rows (GRand *random, guint count, int n_keys)
{
  GString *lines = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    {
      /* The first row always has the key, since a key that no row has is an error. */
      int oddity = i > 0 ? g_rand_int_range (random, 0, 25) : -1;

      if (oddity == 0 || oddity == 1)
        {
          g_string_append (lines, oddity == 0 ? "7\n" : "{}\n");
          continue;
        }

      g_string_append_printf (lines, "{\"i\":%u,\"l\":\"%s\",", i,
                              g_rand_boolean (random) ? "x" : "X");
      append_part (lines, random, "k", n_keys);
      g_string_append (lines, "}\n");
    }

  return g_string_free (lines, FALSE);
}

static PlaitPipeline *
make_join (GRand *random, const char *method, const char *partners, guint round)
{
  static const char *const rules[] = {
    "",
    "",
    "",
    "\"trim\"",
    "\"strict_types\"",
    "\"blanks\"",
    "\"ignore_case\",\"numbers\"",
    "\"dates\"",
    "\"ignore_punctuation\"",
  };
  int size = round < ROUNDS - 1 ? 40 : 600;
  int n_keys = round < ROUNDS - 1 ? 3 : 150;
  gboolean nests = g_str_equal (partners, "collect") || round % 2 == 0;
  g_autofree char *a = make_rows (random, (guint) g_rand_int_range (random, 0, size), n_keys);
  g_autofree char *b = make_rows (random, (guint) g_rand_int_range (random, 0, size), n_keys);
  g_autofree char *config = g_strdup_printf (
      "\"method\":\"%s\",\"partners\":\"%s\",\"keys_a\":\"%s\",\"key_rules\":[%s]%s", method,
      partners, round % 3 == 0 ? "k,l" : "k", PICK (random, rules),
      nests ? ",\"insertion_key\":\"b\"" : "");

  return plait_test_load_join (a, b, config);
}

/* Runs the join under the further @rules. The caller unrefs its report. */
static PlaitNodeReport *
run_join (PlaitPipeline *pipeline, PlaitKeyRules rules)
{
  g_autoptr (PlaitNode) node =
      plait_node_with_further_rules (plait_pipeline_find_node (pipeline, "m"), rules);
  g_autoptr (PlaitPipeline) fixed = plait_pipeline_with_node (pipeline, node);
  g_autoptr (PlaitReport) report = plait_run (fixed, &(PlaitRunOptions){ .jobs = 1 }, NULL);

  g_assert_cmpstr (report->error, ==, NULL);
  return plait_node_report_ref (plait_report_find_node (report, "m"));
}

static const PlaitJoinSide *
get_sides (const PlaitNodeReport *join)
{
  return join->section_data;
}

static void
assert_forecast_holds (const PlaitForecast *forecast, const PlaitNodeReport *run)
{
  g_assert_cmpuint (forecast->output_rows, ==, run->records_out[0]);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      g_assert_cmpuint (forecast->sides[side].rows, ==, get_sides (run)[side].rows);
      g_assert_cmpuint (forecast->sides[side].matched, ==, get_sides (run)[side].matched);
      g_assert_cmpuint (forecast->sides[side].unmatched, ==, get_sides (run)[side].unmatched);
      g_assert_cmpuint (forecast->sides[side].blank_keys, ==, get_sides (run)[side].blank_keys);
    }
}

static gboolean
keys_match (char *const *keys, PlaitKeyRules rules)
{
  g_autoptr (PlaitKeyEncoder) encoder = plait_key_encoder_new (rules);
  g_autoptr (GString) a = g_string_new (NULL);
  g_autoptr (GString) b = g_string_new (NULL);

  plait_key_encode_value (encoder, plait_span_of_text (keys[PLAIT_A]), a);
  plait_key_encode_value (encoder, plait_span_of_text (keys[PLAIT_B]), b);
  return g_string_equal (a, b);
}

/* A row's key under some rules, and the marks of its part "k". No other part has digits. */
typedef struct
{
  GString *encoded;
  PlaitDigitMarks marks;
} MarkedKey;

static void
marked_key_clear (gpointer key)
{
  g_string_free (((MarkedKey *) key)->encoded, TRUE);
}

static GArray *
list_marked_keys (PlaitPipeline *pipeline, const char *source, PlaitKeyRules rules)
{
  const PlaitNode *join = plait_pipeline_find_node (pipeline, "m");
  g_auto (GStrv) names = plait_config_dup_texts (&join->config, "keys_a");
  g_autofree char *text =
      plait_config_dup_text (&plait_pipeline_find_node (pipeline, source)->config, "text");
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (PlaitKeyEncoder) encoder = plait_key_encoder_new (rules);
  g_autoptr (GString) scratch = g_string_new (NULL);
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (MarkedKey));

  g_array_set_clear_func (keys, marked_key_clear);
  for (char **line = lines; *line != NULL; line++)
    {
      if (!g_str_has_prefix (*line, "{\""))
        continue;

      PlaitSpan row = plait_span_of_text (*line);
      MarkedKey key = { g_string_new (NULL),
                        plait_digit_marks_find (plait_json_member (row, PLAIT_SPAN ("k")), rules,
                                                scratch) };
      gboolean is_filled = TRUE;

      for (char **name = names; *name != NULL; name++)
        is_filled &= plait_key_encode_value (
            encoder, plait_json_member (row, plait_span_of_text (*name)), key.encoded);
      g_array_append_val (keys, key);
      if (!is_filled)
        g_array_set_size (keys, keys->len - 1);
    }

  return keys;
}

/* Tries every pair of rows, for two whose punctuation matters and that the @further rules match. */
static gboolean
invents_matches (PlaitPipeline *pipeline, PlaitKeyRules further)
{
  PlaitKeyRules own = plait_config_get_choices (&plait_pipeline_find_node (pipeline, "m")->config,
                                                "key_rules");

  if ((further & ~own & PLAIT_KEY_IGNORE_PUNCTUATION) == 0)
    return FALSE;

  g_autoptr (GArray) in_a = list_marked_keys (pipeline, "a", own | further);
  g_autoptr (GArray) in_b = list_marked_keys (pipeline, "b", own | further);

  for (guint i = 0; i < in_a->len; i++)
    for (guint j = 0; j < in_b->len; j++)
      {
        const MarkedKey *a = &g_array_index (in_a, MarkedKey, i);
        const MarkedKey *b = &g_array_index (in_b, MarkedKey, j);

        if (g_string_equal (a->encoded, b->encoded) &&
            plait_digit_marks_conflict (a->marks, b->marks))
          return TRUE;
      }

  return FALSE;
}

static void
assert_fixes_hold (PlaitPipeline *pipeline, const PlaitExplanation *explanation)
{
  const PlaitNode *join = plait_pipeline_find_node (pipeline, "m");
  PlaitKeyRules own = plait_config_get_choices (&join->config, "key_rules");
  guint64 matched = explanation->forecast.sides[PLAIT_A].matched;

  for (guint i = 0; i < explanation->fixes->len; i++)
    {
      const PlaitFix *fix = &g_array_index (explanation->fixes, PlaitFix, i);
      g_autoptr (PlaitNodeReport) run = run_join (pipeline, fix->rules);

      g_assert_cmpuint (fix->gains, >, 0);
      g_assert_cmpuint (get_sides (run)[PLAIT_A].matched, ==, matched + fix->gains);
      g_assert_cmpuint (run->records_out[0], ==, fix->output_rows);
      g_assert_cmpuint (fix->rules & (own | ~PLAIT_LOOSENING_RULES), ==, 0);
      g_assert_true (keys_match (fix->example, own | fix->rules));
      g_assert_false (keys_match (fix->example, own));
      g_assert_false (invents_matches (pipeline, fix->rules));
      if (i > 0)
        g_assert_cmpuint (fix->gains, <=, fix[-1].gains);
    }
}

/* Whatever a set of rules gains without inventing matches, a fix that is no larger gains as much;
 * and no fix has a rule to spare. */
static void
assert_fixes_are_least_and_best (PlaitPipeline *pipeline, const PlaitExplanation *explanation)
{
  guint64 matched = explanation->forecast.sides[PLAIT_A].matched;

  for (guint set = 1; set <= PLAIT_LOOSENING_RULES; set++)
    {
      if (invents_matches (pipeline, set))
        continue;

      g_autoptr (PlaitNodeReport) run = run_join (pipeline, set);
      gboolean is_covered = get_sides (run)[PLAIT_A].matched <= matched;

      for (guint i = 0; i < explanation->fixes->len; i++)
        {
          const PlaitFix *fix = &g_array_index (explanation->fixes, PlaitFix, i);

          if (set != fix->rules && (set & ~fix->rules) == 0)
            g_assert_cmpuint (get_sides (run)[PLAIT_A].matched, <, matched + fix->gains);
          is_covered |= __builtin_popcount (fix->rules) <= __builtin_popcount (set) &&
                        matched + fix->gains >= get_sides (run)[PLAIT_A].matched;
        }

      g_assert_true (is_covered);
    }
}

static void
assert_same_on_disk (PlaitPipeline *pipeline, const PlaitExplanation *in_memory)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (1, 0);
  PlaitRunOptions options = { .jobs = 3, .batch_size = 7, .budget = budget };
  g_autoptr (PlaitExplanation) on_disk = plait_test_explain (pipeline, options);
  g_autofree char *expected = plait_explanation_to_json (in_memory);
  g_autofree char *found = plait_explanation_to_json (on_disk);

  g_assert_cmpstr (found, ==, expected);
}

static void
assert_filter_agrees (PlaitPipeline *pipeline, const PlaitForecast *forecast)
{
  g_autoptr (PlaitBudget) budget = plait_budget_new (0, 0);
  g_autoptr (PlaitPreview) preview = plait_preview_new (pipeline, NULL, NULL, budget);

  plait_preview_compute (preview, NULL);
  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    for (guint fate = 0; fate < PLAIT_N_ROW_FATES; fate++)
      {
        g_autoptr (PlaitSpool) rows = plait_spool_new (budget);

        g_assert_true (plait_match_filter_rows (preview, "m", side, fate, rows, NULL, NULL));
        g_assert_cmpuint (plait_spool_get_n_records (rows), ==,
                          plait_join_side_count (&forecast->sides[side], fate));
      }
}

static void
test_join (gconstpointer data)
{
  g_auto (GStrv) names = g_strsplit (data, "/", 2);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (data));
  gboolean is_keyed = FALSE;
  guint n_fixes = 0;

  for (guint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (PlaitPipeline) pipeline = make_join (random, names[0], names[1], round);
      g_autoptr (PlaitExplanation) explanation = plait_test_explain (pipeline,
                                                                     (PlaitRunOptions){ 0 });
      g_autoptr (PlaitNodeReport) run = run_join (pipeline, 0);

      is_keyed = explanation->is_keyed;
      n_fixes += explanation->fixes->len;
      assert_forecast_holds (&explanation->forecast, run);
      assert_fixes_hold (pipeline, explanation);
      assert_same_on_disk (pipeline, explanation);
      assert_filter_agrees (pipeline, &explanation->forecast);
      if (is_keyed && round < 3)
        assert_fixes_are_least_and_best (pipeline, explanation);
    }

  g_assert_cmpint (n_fixes > 0, ==, is_keyed);
}

/* Enough keys that parts are divided again, and near misses are searched for in a second round. */
static void
test_many_keys_on_disk (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree char *a = make_rows (random, 12000, 20000);
  g_autofree char *b = make_rows (random, 12000, 20000);
  g_autoptr (PlaitPipeline) pipeline = plait_test_load_join (a, b, "\"keys_a\":\"k\"");
  g_autoptr (PlaitExplanation) explanation = plait_test_explain (pipeline, (PlaitRunOptions){ 0 });

  g_assert_true (explanation->near_misses_are_sampled);
  assert_same_on_disk (pipeline, explanation);
}

static char *
apply_rules (PlaitKeyRules rules, const char *text)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  return plait_span_dup (plait_key_rules_apply (rules, plait_span_of_text (text), scratch));
}

/* Fixes rest on this: keys that are equal under some rules stay so under more, but for "dates". */
static void
assert_more_rules_only_loosen (const char *text)
{
  static const PlaitKeyRules rules[] = { PLAIT_KEY_TRIM, PLAIT_KEY_IGNORE_CASE, PLAIT_KEY_UNICODE,
                                         PLAIT_KEY_IGNORE_ACCENTS, PLAIT_KEY_IGNORE_PUNCTUATION };
  PlaitKeyRules all = rules[0] | rules[1] | rules[2] | rules[3] | rules[4];

  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_autofree char *equal = apply_rules (rules[i], text);
      g_autofree char *again = apply_rules (rules[i], equal);
      gboolean is_other_spelling = !g_str_equal (equal, text) && g_str_equal (equal, again);

      for (guint more = 0; more <= all && is_other_spelling; more++)
        if ((more & ~all) == 0 && (more & rules[i]) != 0)
          {
            g_autofree char *expected = apply_rules (more, text);
            g_autofree char *found = apply_rules (more, equal);

            g_assert_cmpstr (found, ==, expected);
          }
    }
}

static void
test_rules_only_loosen (void)
{
  for (gunichar c = 1; c < 0x20000; c++)
    {
      char text[8] = { 0 };

      if (!g_unichar_isdefined (c))
        continue;
      g_unichar_to_utf8 (c, text);
      assert_more_rules_only_loosen (text);
    }
}

static void
add_test (const char *method, const char *partners)
{
  g_autofree char *path = g_strdup_printf ("/explain/%s/%s", method, partners);

  g_test_add_data_func_full (path, g_strdup (path + strlen ("/explain/")), test_join, g_free);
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
  g_test_add_func ("/explain/many-keys-on-disk", test_many_keys_on_disk);
  g_test_add_func ("/explain/rules-only-loosen", test_rules_only_loosen);
  return g_test_run ();
}
