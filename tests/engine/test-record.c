/* The record scanner, and reading and building JSON in place. */

#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/base/suggest.h"
#include "engine/record/build.h"
#include "engine/record/key-rules.h"
#include "engine/record/names.h"
#include "engine/record/number.h"
#include "engine/record/path.h"
#include "engine/record/scan.h"
#include "tests/support/copying.h"

#define ALL_KINDS                                                                                  \
  "{\"a b\":[1.10,-0,1E+2,12345678901234567891],\"t\":\" \\u0000\\\" 東京 😀\",\"o\":{},"      \
  "\"n\":null,\"y\":true}"

static void
assert_span (PlaitSpan span, const char *expected)
{
  g_autofree char *text = plait_span_dup (span);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_scan_drops_only_white_space (void)
{
  g_autoptr (GString) pretty = g_string_new ("\r\n\t");

  plait_build_pretty (pretty, PLAIT_SPAN (ALL_KINDS), 0);
  g_assert_true (g_str_has_prefix (pretty->str, "\r\n\t{\n  \"a b\": [\n    1.10,\n    -0,"));

  g_autofree char *compact = plait_scan_document (plait_span_of_string (pretty), NULL);

  g_assert_cmpstr (compact, ==, ALL_KINDS);
}

static void
test_scan_places_faults (void)
{
  static const char *const faults[][2] = {
    { "{\"é\":1,}", "line 1, column 8: a trailing comma" },
    { "[1\n 2]", "line 2, column 2: expected “,” or “]”" },
    { "[007]", "column 2: digits with a leading zero" },
    { "[1.]", "column 4: expected a digit" },
    { "{\"a\" 1}", "expected “:”" },
    { "[NaN]", "NaN and Infinity" },
    { "[,1]", "expected a value" },
    { "\"a\tb\"", "column 3: expected a closing quote" },
    { "\"\\x\"", "a backslash" },
    { "\"\\u12g4\"", "four hexadecimal digits" },
    { "\"\xC0\xAF\"", "not UTF-8" },
    { "\"\xED\xA0\x80\"", "not UTF-8" },
    { "1 2", "nothing more" },
    { "", "ends before" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plait_scan_document (plait_span_of_text (faults[i][0]), &error));
      if (strstr (error->message, faults[i][1]) == NULL)
        g_error ("%s gave: %s", faults[i][0], error->message);
    }
}

/* Each is copied to a block of its own size, so that the sanitizer sees any read past its end. */
static void
test_scan_every_prefix_is_cut_short (void)
{
  g_autoptr (GString) out = g_string_new ("kept");

  for (gsize length = 1; length < strlen (ALL_KINDS); length++)
    {
      g_autofree char *prefix = g_memdup2 (ALL_KINDS, length);
      PlaitScan scan = { .at = prefix, .end = prefix + length, .more_follows = TRUE };

      g_assert_cmpint (plait_scan_value (&scan, out), ==, PLAIT_SCAN_CUT_SHORT);
      g_assert_cmpstr (out->str, ==, "kept");
    }
}

static PlaitScanStatus
scan_nested (gsize depth)
{
  g_autofree char *opening = g_strnfill (depth, '[');
  g_autofree char *closing = g_strnfill (depth, ']');
  g_autofree char *text = g_strconcat (opening, closing, NULL);
  g_autoptr (GString) out = g_string_new (NULL);

  return plait_scan_value (&(PlaitScan){ .at = text, .end = text + 2 * depth }, out);
}

static void
test_scan_depth_limit (void)
{
  g_assert_cmpint (scan_nested (PLAIT_MAX_DEPTH), ==, PLAIT_SCAN_OK);
  g_assert_cmpint (scan_nested (PLAIT_MAX_DEPTH + 1), ==, PLAIT_SCAN_TOO_DEEP);
  g_assert_cmpint (scan_nested (1000000), ==, PLAIT_SCAN_TOO_DEEP);
}

static void
test_text_round_trip (void)
{
  g_autoptr (GString) plain = g_string_new (NULL);
  g_autoptr (GString) json = g_string_new (NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (gunichar c = 0; c < 0x200; c++)
    g_string_append_unichar (plain, c);
  plait_build_text (json, plait_span_of_string (plain));

  g_autofree char *scanned = plait_scan_document (plait_span_of_string (json), NULL);
  PlaitSpan decoded = plait_json_text (plait_span_of_text (scanned), scratch);

  g_assert_cmpmem (decoded.data, decoded.len, plain->str, plain->len);
  g_assert_true (plait_json_text_equal (plait_span_of_string (json), plait_span_of_string (plain)));
  assert_span (plait_json_text (PLAIT_SPAN ("\"\\ud83d\\ude00 \\ud83d!\""), scratch), "😀 \\ud83d!");
}

/* The same name may stand anywhere in a long record, as a member or only inside a value. */
static void
test_member_is_the_last_of_its_name (void)
{
  for (gsize padding = 0; padding < 70; padding++)
    {
      g_autofree char *filler = g_strnfill (padding, 'k');
      g_autofree char *again = g_strdup_printf ("{\"key\":1,\"x\":\"%s\",\"key\":2}", filler);
      g_autofree char *inner = g_strdup_printf ("{\"key\":1,\"x%s\":{\"key\":2}}", filler);
      g_autofree char *escaped = g_strdup_printf ("{\"x\":\"%s\",\"ke\\u0079\":3}", filler);
      g_autofree char *replaced = g_strdup_printf ("{\"key\":0,\"x\":\"%s\"}", filler);
      g_autoptr (GString) out = g_string_new (NULL);

      assert_span (plait_json_member (plait_span_of_text (again), PLAIT_SPAN ("key")), "2");
      assert_span (plait_json_member (plait_span_of_text (inner), PLAIT_SPAN ("key")), "1");
      assert_span (plait_json_member (plait_span_of_text (escaped), PLAIT_SPAN ("key")), "3");
      assert_span (plait_json_member (plait_span_of_text (again), PLAIT_SPAN ("ey")), NULL);
      plait_build_with_member (out, plait_span_of_text (again), PLAIT_SPAN ("key"),
                               PLAIT_SPAN ("0"));
      g_assert_cmpstr (out->str, ==, replaced);
    }
}

static void
test_paths (void)
{
  static const char *const reads[][3] = {
    /* Path, read, located. */
    { "a.l.1", "6", "6" }, { "A.L.0", "5", NULL }, { "a.l.01", NULL, NULL }, { "x.y", "1", "1" },
    { "X.Y", "1", NULL },  { "`x.y`", "1", "1" },  { "`b``t`", "2", "2" },   { "0", "3", "3" },
  };
  PlaitSpan record = PLAIT_SPAN ("{\"a\":{\"l\":[5,6]},\"x.y\":1,\"b`t\":2,\"0\":3}");
  g_autofree char *quoted = plait_path_quote_name ("b`t");

  for (guint i = 0; i < G_N_ELEMENTS (reads); i++)
    {
      g_autoptr (PlaitPath) path = plait_path_parse (reads[i][0], NULL);

      assert_span (plait_path_read (path, record), reads[i][1]);
      assert_span (plait_path_read_exactly (path, record), reads[i][2]);
    }

  g_assert_cmpstr (quoted, ==, "`b``t`");
  g_assert_null (plait_path_parse ("`open", NULL));
  g_assert_null (plait_path_parse ("`a`b", NULL));
}

static void
test_numbers_order_by_value (void)
{
  static const char *const rising[] = {
    "-1e99999999999999999999",
    "-12",
    "-1.5",
    "-1e-400",
    "0",
    ".001",
    "0.0011",
    "1",
    "9.99",
    "1e1",
    "12345678901234567890",
    "12345678901234567891",
    "1e400",
    "1e99999999999999999999",
  };

  for (guint i = 0; i < G_N_ELEMENTS (rising); i++)
    for (guint j = 0; j < G_N_ELEMENTS (rising); j++)
      {
        PlaitNumber a;
        PlaitNumber b;

        g_assert_true (plait_number_parse (plait_span_of_text (rising[i]), &a));
        g_assert_true (plait_number_parse (plait_span_of_text (rising[j]), &b));
        g_assert_cmpint (CLAMP (plait_number_compare (&a, &b), -1, 1), ==, (i > j) - (i < j));
      }
}

static void
test_names_keep_their_numbers (void)
{
  g_autoptr (PlaitNames) names = plait_names_new ();

  for (guint round = 0; round < 2; round++)
    for (guint i = 0; i < 5000; i++)
      g_assert_cmpuint (plait_names_add (names, (PlaitSpan){ (const char *) &i, sizeof i }), ==, i);

  plait_names_add (names, PLAIT_SPAN ("v"));
  plait_names_add (names, PLAIT_SPAN ("v_2"));
  assert_span (plait_names_get (names, plait_names_add_unique (names, PLAIT_SPAN ("v"), "_")),
               "v_3");
  g_assert_cmpuint (plait_names_find (names, PLAIT_SPAN ("w")), ==, PLAIT_NO_NAME);
}

static void
test_messages (void)
{
  static const char *const names[] = { "keys_a", "method", "insertion_key", NULL };
  g_autofree char *escaped = plait_message_escape (PLAIT_SPAN ("é\n\x1b[0m\0\xFF"));

  g_assert_cmpstr (escaped, ==, "é\\n\\u001b[0m\\u0000\\xff");
  g_assert_cmpstr (plait_suggest_name ("metohd", names), ==, "method");
  g_assert_cmpstr (plait_suggest_name ("insert", names), ==, "insertion_key");
  g_assert_null (plait_suggest_name ("colour", names));
  g_assert_null (plait_suggest_name ("ins", (const char *const[]){ "insertion_key", NULL }));
  g_assert_null (plait_suggest_name ("b", (const char *const[]){ "a", "in", NULL }));
  g_assert_null (plait_suggest_name ("c.csv", (const char *const[]){ "a.csv", NULL }));
  g_assert_null (plait_suggest_name ("semi_join", (const char *const[]){ "left_join", NULL }));
  g_assert_null (plait_suggest_name ("город", (const char *const[]){ "завод", NULL }));
  g_assert_cmpstr (plait_suggest_name ("A", (const char *const[]){ "b", "a", NULL }), ==, "a");
  g_assert_nonnull (plait_suggest_name ("iner_join", (const char *const[]){ "inner_join", NULL }));
  g_assert_nonnull (plait_suggest_name ("seperater", (const char *const[]){ "separator", NULL }));
}

/* Keys are folded in runs, and those remembered, which must not show. */
static void
test_folding_in_runs (void)
{
  static const char *const letters[] = { "a", "E",  "1", " ",      "ü",      "Ü",      "ß",     "ﬁ",
                                         "İ", "東", "Σ", "\u0301", "\u0323", "\u1100", "\u1161" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint round = 0; round < 5000; round++)
    {
      gboolean normalizes = g_rand_boolean (random);
      PlaitKeyRules rules = PLAIT_KEY_IGNORE_CASE | (normalizes ? PLAIT_KEY_UNICODE : 0);

      g_string_truncate (text, 0);
      for (int count = g_rand_int_range (random, 1, 12); count > 0; count--)
        g_string_append (text, letters[g_rand_int_range (random, 0, G_N_ELEMENTS (letters))]);

      g_autofree char *apart = g_utf8_normalize (text->str, -1, G_NORMALIZE_NFKD);
      g_autofree char *usual = g_utf8_casefold (normalizes ? apart : text->str, -1);
      g_auto (GStrv) around_dotted_i = g_strsplit (usual, "i\u0307", -1);
      g_autofree char *folded = g_strjoinv ("i", around_dotted_i);
      g_autofree char *composed = g_utf8_normalize (folded, -1, G_NORMALIZE_NFC);
      g_autofree char *found =
          plait_span_dup (plait_key_rules_apply (rules, plait_span_of_string (text), text));

      g_assert_cmpstr (found, ==, normalizes ? composed : folded);
    }
}

/* A long text without ASCII is normalised in pieces, which must not show. */
static void
test_long_unicode_key (void)
{
  static const char *const pairs[][2] = {
    { "\u00e9\u1ec7", "\u00e9\u00ea\u0323" },
    { "\ud55c\uae00", "\u1112\u1161\u11ab\u1100\u1173\u11af" },
    { "\u30ac\u30d1", "\uff76\uff9e\uff8a\uff9f" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autofree char *composed = plait_repeat (pairs[i][0], 1000);
      g_autofree char *apart = plait_repeat (pairs[i][1], 1000);
      g_autoptr (GString) scratch = g_string_new (NULL);

      assert_span (plait_key_rules_apply (PLAIT_KEY_UNICODE, plait_span_of_text (apart), scratch),
                   composed);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/record/scan/drops-only-white-space", test_scan_drops_only_white_space);
  g_test_add_func ("/record/scan/places-faults", test_scan_places_faults);
  g_test_add_func ("/record/scan/every-prefix-is-cut-short", test_scan_every_prefix_is_cut_short);
  g_test_add_func ("/record/scan/depth-limit", test_scan_depth_limit);
  g_test_add_func ("/record/text-round-trip", test_text_round_trip);
  g_test_add_func ("/record/member-is-the-last-of-its-name", test_member_is_the_last_of_its_name);
  g_test_add_func ("/record/paths", test_paths);
  g_test_add_func ("/record/numbers-order-by-value", test_numbers_order_by_value);
  g_test_add_func ("/record/names-keep-their-numbers", test_names_keep_their_numbers);
  g_test_add_func ("/record/messages", test_messages);
  g_test_add_func ("/record/folding-in-runs", test_folding_in_runs);
  g_test_add_func ("/record/long-unicode-key", test_long_unicode_key);
  return g_test_run ();
}
