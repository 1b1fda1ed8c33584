/* The CSV reader: finding its own way, and with its settings given. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/reading.h"

/* A pipe is not held up to see what else its start or its end might be. So a signature may go
 * unseen, rows may be split and read as records until that proves wrong, a second table may be told
 * from fewer records, and a refusal may be for another reason. */
static gboolean
may_differ (const char *settings, const char *whole, const char *trickled)
{
  if (g_str_has_prefix (whole, "error: The text: ") || strstr (whole, "A second table") != NULL)
    return TRUE;
  return plait_fuzz_has_failed (trickled) &&
         (plait_fuzz_has_failed (whole) || strstr (settings, "separator") == NULL ||
          strstr (whole, " skipped") != NULL ||
          g_regex_match_simple ("The pipe paused|a pipe’s rows|A second table", trickled, 0, 0));
}

/* A pipe is warned of its titles at once, and so in other words and in another order. */
static char *
drop_warnings (const char *result)
{
  g_autoptr (GRegex) warning = g_regex_new ("^warning: [^\\n]*\\n",
                                            G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF, 0, NULL);

  return g_regex_replace_literal (warning, result, -1, 0, "", 0, NULL);
}

static char *
read_csv (PlaitSpan bytes, const char *settings, GRand *rand)
{
  char *result = plait_read_bytes (bytes, settings, rand);

  plait_fuzz_check_reading (result);
  return result;
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const char *const settings[] = {
    "{'format':'csv','protect_formulas':false}",
    ("{'format':'csv','separator':',','header_rows':2,'skip_rows':1,'footer_rows':2,'last_row':9,"
     "'empty_rows':'keep','column_names':['a','b'],'escape':'backslash'}"),
    "{'format':'tsv','header_row':2,'protect_formulas':false}",
    ("{'format':'csv','header':false,'separator':';','decimal_mark':',','numbers':['1'],"
     "'null_values':['NA'],'protect_formulas':false}"),
  };
  PlaitSpan bytes = { (const char *) data, size };
  g_autoptr (GRand) rand = g_rand_new_with_seed ((guint32) size);

  /* How the bytes arrive must not matter. */
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autofree char *whole = read_csv (bytes, settings[i], NULL);
      g_autofree char *trickled = read_csv (bytes, settings[i], rand);
      g_autofree char *wanted = drop_warnings (whole);
      g_autofree char *got = drop_warnings (trickled);

      if (!may_differ (settings[i], whole, trickled))
        g_assert_cmpstr (got, ==, wanted);
    }

  return 0;
}
