#include "tests/fuzz/fuzz.h"

#include "engine/record/scan.h"

void
plait_fuzz_check_value (PlaitSpan value)
{
  g_autofree char *scanned = plait_scan_document (value, NULL);

  g_assert_nonnull (scanned);
  g_assert_true (plait_span_equal (value, plait_span_of_text (scanned)));
}

static gboolean
is_remark (const char *line)
{
  return g_str_has_prefix (line, "failed: ") || g_str_has_prefix (line, "warning: ") ||
         g_str_has_prefix (line, "error: ");
}

void
plait_fuzz_check_reading (const char *result)
{
  g_auto (GStrv) lines = g_strsplit (result, "\n", -1);

  g_assert_true (g_utf8_validate (result, -1, NULL));
  for (guint i = 0; lines[i] != NULL && lines[i][0] != '\0' && !is_remark (lines[i]); i++)
    plait_fuzz_check_value (plait_span_of_text (lines[i]));
}

gboolean
plait_fuzz_has_failed (const char *result)
{
  return g_str_has_prefix (result, "error: ") || strstr (result, "\nerror: ") != NULL;
}
