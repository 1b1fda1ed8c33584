/* The workbook reader. An input is a whole workbook, or else lines of XML to pack into one: rows,
 * shared strings, styles, what follows the rows, what follows the list of sheets, and a table. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/reading.h"
#include "tests/support/workbook.h"
#include "tests/support/xlsx-dump.h"

static GBytes *
pack (PlaitSpan bytes)
{
  g_autofree char *text = plait_span_dup (bytes);
  g_autofree char *padded = g_strconcat (text, "\n\n\n\n\n", NULL);
  g_auto (GStrv) lines = g_strsplit (padded, "\n", 7);

  if (g_str_has_prefix (padded, "PK"))
    return g_bytes_new (bytes.data, bytes.len);
  return plait_workbook_pack (&(PlaitWorkbookParts){
      .rows = lines[0],
      .strings = lines[1],
      .styles = lines[2],
      .after_rows = lines[3],
      .contents = lines[4],
      .table = lines[5][0] != '\0' ? lines[5] : NULL,
  });
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const char *const settings[] = {
    "{'format':'xlsx'}",
    "{'format':'xlsx','merged_numbers':'fill'}",
    "{'format':'xlsx','header':false,'merged_numbers':'first'}",
    "{'format':'xlsx','range':'r'}",
  };
  g_autoptr (GBytes) packed = pack ((PlaitSpan){ (const char *) data, size });
  PlaitSpan bytes = { g_bytes_get_data (packed, NULL), g_bytes_get_size (packed) };
  g_autofree char *result = plait_read_bytes (bytes, settings[size % G_N_ELEMENTS (settings)],
                                              NULL);

  plait_fuzz_check_reading (result);
  g_free (plait_xlsx_dump (packed));
  return 0;
}
