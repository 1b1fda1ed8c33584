/* The CSV reader: finding its own way, and with its settings given. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/reading.h"

/* A pipe is not held up to see what else its start might be. So a signature may go unseen, a title
 * may be read as records until that proves wrong, and a refusal may be for another reason. */
static gboolean
may_differ (const char *whole, const char *trickled)
{
  if (g_str_has_prefix (whole, "error: The text: ") || strstr (trickled, "The pipe paused") != NULL)
    return TRUE;
  return plait_fuzz_has_failed (trickled) &&
         (plait_fuzz_has_failed (whole) || strstr (whole, "skipped as a title") != NULL);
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

      if (!may_differ (whole, trickled))
        g_assert_cmpstr (whole, ==, trickled);
    }

  return 0;
}
