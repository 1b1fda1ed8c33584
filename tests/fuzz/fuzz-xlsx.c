/* The workbook reader. An input is a whole workbook, or else three lines of XML to pack into one:
 * rows, shared strings and styles. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/reading.h"
#include "tests/support/workbook.h"

static GBytes *
pack (PlaitSpan bytes)
{
  g_autofree char *text = plait_span_dup (bytes);
  g_autofree char *padded = g_strconcat (text, "\n\n", NULL);
  g_auto (GStrv) lines = g_strsplit (padded, "\n", 3);

  if (g_str_has_prefix (padded, "PK"))
    return g_bytes_new (bytes.data, bytes.len);
  return plait_workbook_pack (
      &(PlaitWorkbookParts){ .rows = lines[0], .strings = lines[1], .styles = lines[2] });
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) packed = pack ((PlaitSpan){ (const char *) data, size });
  PlaitSpan bytes = { g_bytes_get_data (packed, NULL), g_bytes_get_size (packed) };
  const char *settings = size % 4 != 0 ? "{'format':'xlsx'}" : "{'format':'xlsx','header':false}";
  g_autofree char *result = plait_read_bytes (bytes, settings, NULL);

  plait_fuzz_check_reading (result);
  return 0;
}
