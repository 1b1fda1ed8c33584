/* The reader of OpenDocument spreadsheets. An input is a whole file, or else two lines of XML to
 * pack into one: sheets and styles. */
#include "tests/fuzz/fuzz.h"
#include "tests/support/reading.h"
#include "tests/support/workbook.h"

static GBytes *
pack (PlaitSpan bytes)
{
  g_autofree char *text = plait_span_dup (bytes);
  g_autofree char *padded = g_strconcat (text, "\n", NULL);
  g_auto (GStrv) lines = g_strsplit (padded, "\n", 2);

  if (g_str_has_prefix (padded, "PK"))
    return g_bytes_new (bytes.data, bytes.len);
  return plait_ods_pack (&(PlaitOdsParts){ .sheets = lines[0], .styles = lines[1] });
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const char *const settings[] = {
    "{'format':'ods'}",
    "{'format':'ods','sheet':'*','sheet_field':'tab','merged_numbers':'fill'}",
    "{'format':'ods','header':false,'merged_numbers':'first'}",
    "{'format':'ods','range':'r'}",
  };
  g_autoptr (GBytes) packed = pack ((PlaitSpan){ (const char *) data, size });
  PlaitSpan bytes = { g_bytes_get_data (packed, NULL), g_bytes_get_size (packed) };
  g_autofree char *result = plait_read_bytes (bytes, settings[size % G_N_ELEMENTS (settings)],
                                              NULL);

  plait_fuzz_check_reading (result);
  return 0;
}
