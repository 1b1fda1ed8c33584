/* Files at a limit are copied whole, and files past it are refused by name. */
#include "engine/base/limits.h"
#include "engine/formats/xlsx/xlsx-values.h"
#include "tests/support/copying.h"

#define MEBIBYTE ((gsize) 1 << 20)

static void
copy (const PlaitSandbox *sandbox, const char *from, const char *to, const char *flags)
{
  g_autofree char *arguments = g_strjoin (" ", PLAIT_RUN_COPY, flags, NULL);
  g_autoptr (PlaitOutcome) outcome = NULL;

  plait_sandbox_plan_copy (sandbox, from, to);
  outcome = plait_cli_run (sandbox, arguments, NULL);
  g_assert_cmpstr (outcome->errors, ==, "");
  g_assert_cmpint (outcome->status, ==, 0);
}

static void
assert_same_files (const PlaitSandbox *sandbox, const char *one, const char *other)
{
  gsize sizes[2];
  g_autofree char *first = plait_sandbox_read (sandbox, one, &sizes[0]);
  g_autofree char *second = plait_sandbox_read (sandbox, other, &sizes[1]);

  g_assert_cmpmem (first, sizes[0], second, sizes[1]);
}

static void
write_nested (const PlaitSandbox *sandbox, const char *name, guint depth)
{
  g_autofree char *opening = plait_repeat ("{\"a\":", depth);
  g_autofree char *closing = plait_repeat ("}", depth);
  g_autofree char *text = g_strconcat (opening, "1", closing, "\n", NULL);

  plait_sandbox_write (sandbox, name, text);
}

static void
test_depth (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  write_nested (sandbox, "in.jsonl", PLAIT_MAX_DEPTH);
  copy (sandbox, "in.jsonl", "array.json out.csv", "");
  copy (sandbox, "array.json", "out.jsonl", "");
  assert_same_files (sandbox, "in.jsonl", "out.jsonl");

  write_nested (sandbox, "deep.jsonl", PLAIT_MAX_DEPTH + 1);
  plait_assert_copy_fails (sandbox, "deep.jsonl", "out.jsonl", "limit of 512 deep");
  write_nested (sandbox, "deep.json", 1000000);
  plait_assert_copy_fails (sandbox, "deep.json", "out.jsonl", "limit of 512 deep");
}

static void
test_columns (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *cells = plait_repeat ("x,", PLAIT_MAX_COLUMNS - 1);
  g_autofree char *at_limit = g_strconcat (cells, "x\n", cells, "y\n", NULL);
  g_autofree char *past_limit = g_strconcat (cells, "x,x\n", NULL);
  g_autofree char *under_header = g_strconcat ("a,b\n1,2\n", past_limit, NULL);
  g_autofree char *fields = NULL;
  g_autoptr (PlaitOutcome) outcome = NULL;

  plait_sandbox_write (sandbox, "in.csv", at_limit);
  plait_sandbox_plan_copy (sandbox, "in.csv", "out.jsonl out.xlsx");
  outcome = plait_cli_run (sandbox, PLAIT_RUN_COPY, NULL);
  g_assert_cmpint (outcome->status, ==, 0);
  g_assert_true (
      g_regex_match_simple ("^Warning: .* more than once, .*\n\\z", outcome->errors, 0, 0));
  copy (sandbox, "out.xlsx", "back.jsonl", "");
  fields = plait_sandbox_read (sandbox, "out.jsonl", NULL);
  g_assert_true (g_str_has_suffix (fields, ",\"x_16384\":\"y\"}\n"));
  assert_same_files (sandbox, "out.jsonl", "back.jsonl");

  plait_sandbox_write (sandbox, "one-more.json", "{\"y\":1}");
  plait_assert_copy_fails (sandbox, "out.jsonl one-more.json", "out.csv",
                           "more than 16384 columns");
  plait_sandbox_write (sandbox, "wide.csv", past_limit);
  plait_assert_copy_fails (sandbox, "wide.csv", "out.jsonl", "limit of 16384 columns");
  plait_sandbox_write (sandbox, "wide.csv", under_header);
  plait_assert_copy_fails (sandbox, "wide.csv", "out.jsonl", "line 3: The table has more than");
}

/* Each of the first rows has a name of its own, and the last two follow them. */
static void
write_many_names (const PlaitSandbox *sandbox, const char *file, const char *last_rows)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < 2 * PLAIT_MAX_COLUMNS; i++)
    g_string_append_printf (lines, "{\"id\":\"%s\",\"%s%u\":1}\n", file, file, i);
  plait_sandbox_write (sandbox, file, g_string_append (lines, last_rows)->str);
}

static void
test_clash_past_the_names_of_a_table (void)
{
  static const char rows_a[] = "{\"id\":1,\"price\":5}\n{\"id\":2}\n";
  static const char rows_b[] = "{\"id\":2,\"price\":7}\n";
  static const char *const joins[] = { "many-a.jsonl b.jsonl", "a.jsonl many-b.jsonl" };
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  plait_sandbox_write (sandbox, "a.jsonl", rows_a);
  plait_sandbox_write (sandbox, "b.jsonl", rows_b);
  write_many_names (sandbox, "many-a.jsonl", rows_a);
  write_many_names (sandbox, "many-b.jsonl", rows_b);
  for (guint i = 0; i < G_N_ELEMENTS (joins); i++)
    {
      g_autofree char *arguments = g_strdup_printf ("merge %s --on id", joins[i]);
      g_autoptr (PlaitOutcome) outcome = plait_cli_run (sandbox, arguments, NULL);

      g_assert_cmpstr (outcome->output, ==, "{\"id\":2,\"price_b\":7}\n");
    }

  g_autoptr (PlaitOutcome) both = plait_cli_run (sandbox, "merge many-a.jsonl many-b.jsonl --on id",
                                                 NULL);

  g_assert_nonnull (strstr (both->errors, "Both inputs have more than 16384 field names"));
}

static void
test_long_record (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *text = plait_repeat ("a,\\\"b\\\"\\n[", MEBIBYTE);
  g_autofree char *records =
      g_strdup_printf ("{\"a\":\"%s\",\"b\":\"1\"}\n{\"a\":\"2\",\"b\":\"%s\"}\n", text, text);

  plait_sandbox_write (sandbox, "in.jsonl", records);
  copy (sandbox, "in.jsonl", "out.csv", "");
  copy (sandbox, "out.csv", "out.json", "");
  copy (sandbox, "out.json", "out.jsonl", "");
  assert_same_files (sandbox, "in.jsonl", "out.jsonl");
}

static void
test_record_that_unpacks_past_the_limit (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (GString) members = g_string_new (NULL);
  g_autofree char *digits = g_strnfill (MEBIBYTE, '1');
  g_autofree char *member = g_malloc (MEBIBYTE);
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  gsize used;
  gsize size;
  GConverterResult result = g_converter_convert (G_CONVERTER (gzip), digits, MEBIBYTE, member,
                                                 MEBIBYTE, G_CONVERTER_INPUT_AT_END, &used, &size,
                                                 NULL);

  g_assert_cmpint (result, ==, G_CONVERTER_FINISHED);
  for (gsize i = 0; i < 4 * PLAIT_MAX_RECORD_BYTES / MEBIBYTE; i++)
    g_string_append_len (members, member, (gssize) size);
  plait_sandbox_write_bytes (sandbox, "in.jsonl.gz", plait_span_of_string (members));
  plait_assert_copy_fails (sandbox, "in.jsonl.gz", "out.jsonl",
                           "line 1: A record is longer than the limit of 1 GiB");
}

static void
write_cell (const PlaitSandbox *sandbox, const char *character, gsize count)
{
  g_autofree char *text = plait_repeat (character, count);
  g_autofree char *record = g_strdup_printf ("{\"a\":\"%s\"}\n", text);

  plait_sandbox_write (sandbox, "in.jsonl", record);
}

static void
test_workbook (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *rows = plait_repeat ("{\"a\":null}\n", PLAIT_XLSX_MAX_ROWS);

  write_cell (sandbox, "é", PLAIT_XLSX_MAX_CHARACTERS);
  copy (sandbox, "in.jsonl", "out.xlsx", "");
  copy (sandbox, "out.xlsx", "out.jsonl", "");
  assert_same_files (sandbox, "in.jsonl", "out.jsonl");

  write_cell (sandbox, "😀", PLAIT_XLSX_MAX_CHARACTERS / 2 + 1);
  plait_assert_copy_fails (sandbox, "in.jsonl", "out.xlsx", "limit of 32,767 characters");

  /* The header is a row too. */
  plait_sandbox_write (sandbox, "in.jsonl", strchr (rows, '\n'));
  copy (sandbox, "in.jsonl", "out.xlsx", "");
  plait_sandbox_write (sandbox, "in.jsonl", rows);
  plait_assert_copy_fails (sandbox, "in.jsonl", "out.xlsx", "limit of 1,048,576");
}

static void
test_packed_bytes_repeat (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < 20000; i++)
    g_string_append_printf (lines, "{\"n\":%u,\"hash\":\"%x\"}\n", i, i * 2654435761U);
  plait_sandbox_write (sandbox, "in.jsonl", lines->str);

  copy (sandbox, "in.jsonl", "a.jsonl.gz a.xlsx", "");
  copy (sandbox, "in.jsonl", "b.jsonl.gz b.xlsx",
        "--jobs 1 --memory 1 --set out0.capacity=7 --set out1.capacity=7");
  assert_same_files (sandbox, "a.jsonl.gz", "b.jsonl.gz");
  assert_same_files (sandbox, "a.xlsx", "b.xlsx");
  copy (sandbox, "a.jsonl.gz", "out.jsonl", "");
  assert_same_files (sandbox, "in.jsonl", "out.jsonl");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/file-limits/depth", test_depth);
  g_test_add_func ("/file-limits/columns", test_columns);
  g_test_add_func ("/file-limits/clash-past-the-names-of-a-table",
                   test_clash_past_the_names_of_a_table);
  g_test_add_func ("/file-limits/long-record", test_long_record);
  g_test_add_func ("/file-limits/record-that-unpacks-past-the-limit",
                   test_record_that_unpacks_past_the_limit);
  g_test_add_func ("/file-limits/workbook", test_workbook);
  g_test_add_func ("/file-limits/packed-bytes-repeat", test_packed_bytes_repeat);
  return g_test_run ();
}
