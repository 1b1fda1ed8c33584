/* The record scanner, and the JSON readers with each of their settings. */
#include "engine/record/json.h"
#include "engine/record/scan.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/reading.h"

static char *
read_json (PlaitSpan bytes, const char *settings, GRand *rand)
{
  char *result = plait_read_bytes (bytes, settings, rand);

  plait_fuzz_check_reading (result);
  return result;
}

/* How the bytes arrive must not matter. */
static void
compare_ways (PlaitSpan bytes, const char *settings)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed ((guint32) bytes.len);
  g_autofree char *whole = read_json (bytes, settings, NULL);
  g_autofree char *trickled = read_json (bytes, settings, rand);

  g_assert_cmpint (plait_fuzz_has_failed (whole), ==, plait_fuzz_has_failed (trickled));
  if (!plait_fuzz_has_failed (whole))
    g_assert_cmpstr (whole, ==, trickled);
}

/* The reader must agree with the scanner on what a document holds. */
static void
compare_with_scanner (PlaitSpan bytes)
{
  g_autofree char *document = plait_scan_document (bytes, NULL);
  g_autofree char *result = NULL;
  g_autoptr (GString) expected = g_string_new (NULL);

  if (document == NULL)
    return;

  plait_fuzz_check_value (plait_span_of_text (document));
  if (document[0] != '[')
    g_string_printf (expected, "%s\n", document);
  else
    for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (document));
         plait_json_iter_next (&iter);)
      g_string_append_printf (expected, "%.*s\n", (int) iter.value.len, iter.value.data);

  result = read_json (bytes, "{'format':'json'}", NULL);
  g_assert_cmpstr (result, ==, expected->str);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  PlaitSpan bytes = { (const char *) data, size };
  g_autofree char *lines = plait_read_bytes (bytes, "{'format':'jsonl'}", NULL);

  plait_fuzz_check_reading (lines);
  compare_with_scanner (bytes);
  compare_ways (bytes, "{'format':'json'}");
  compare_ways (bytes, "{'format':'json','records':'a.0.b'}");
  compare_ways (bytes, "{'format':'json','records':'a','key_field':'k'}");
  return 0;
}
