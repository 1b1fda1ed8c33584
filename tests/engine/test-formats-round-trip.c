/* Random records are written and read back, whole and a few bytes at a time. */
#include "engine/formats/writer.h"
#include "engine/nodes/files/sink.h"
#include "engine/record/build.h"
#include "engine/store/zip-builder.h"
#include "tests/support/in-process.h"
#include "tests/support/reading.h"
#include "tests/support/sandbox.h"

#define N_SEEDS 150
#define MAX_DEPTH 4

/* Every so often there are enough records to fill several chunks. */
#define LONG_EVERY 50
#define LONG_COUNT 20000

typedef void (*AddValue) (GString *out, GRand *rand);

#define PICK(rand, list) (list)[g_rand_int_range (rand, 0, G_N_ELEMENTS (list))]

static void
add_text (GString *out, GRand *rand)
{
  static const char *const pieces[] = { "a",    "007",
                                        " ",    ",",
                                        ";",    "\t",
                                        "|",    "\"",
                                        "\"\"", "\\",
                                        "\n",   "\r",
                                        "\r\n", "é",
                                        "東京", "😀",
                                        "[",    "]",
                                        "{",    "}",
                                        "=",    "<r>",
                                        "&",    "_x0041_",
                                        "\x01", "a stretch that is longer than a vector" };
  g_autoptr (GString) text = g_string_new (NULL);

  /* An empty cell is absent in a workbook, and a row of them is no row in CSV. */
  for (int count = g_rand_int_range (rand, 0, 5); count > 0; count--)
    g_string_append (text, PICK (rand, pieces));
  g_string_insert_c (text, g_rand_boolean (rand) ? 0 : -1, 'x');
  plait_build_text (out, plait_span_of_string (text));
}

static void
add_scalar (GString *out, GRand *rand)
{
  static const char *const words[] = {
    "true", "false", "0", "-7", "19.99", "0.1", "123456789012345", "0.000123456789012345"
  };

  if (g_rand_boolean (rand))
    add_text (out, rand);
  else
    g_string_append (out, PICK (rand, words));
}

static void
add_nested (GString *out, GRand *rand, guint depth)
{
  static const char *const exact[] = {
    "null", "1.10", "-0", "1E+400", "12345678901234567891", "\"\\ud800\\/\""
  };
  gboolean is_object = g_rand_boolean (rand);

  if (depth == MAX_DEPTH || g_rand_boolean (rand))
    {
      if (g_rand_boolean (rand))
        add_scalar (out, rand);
      else
        g_string_append (out, PICK (rand, exact));
      return;
    }

  g_string_append_c (out, is_object ? '{' : '[');
  for (int count = g_rand_int_range (rand, 0, 4); count > 0; count--)
    {
      plait_build_comma (out);
      if (is_object)
        {
          add_text (out, rand);
          g_string_append_c (out, ':');
        }
      add_nested (out, rand, depth + 1);
    }
  g_string_append_c (out, is_object ? '}' : ']');
}

static void
add_any (GString *out, GRand *rand)
{
  add_nested (out, rand, 0);
}

static PlaitBatch *
make_records (guint seed, GRand *rand, AddValue add_value)
{
  static const char *const names[] = { "id", "a \"b\"", "née", "two\nlines", "a;b", "c, d|e" };
  g_autoptr (PlaitBatchBuilder) builder = plait_batch_builder_new (0);
  int n_columns = g_rand_int_range (rand, 1, G_N_ELEMENTS (names) + 1);
  int first = g_rand_int_range (rand, 0, G_N_ELEMENTS (names));
  int count = seed % LONG_EVERY == 0 ? LONG_COUNT : g_rand_int_range (rand, 1, 20);

  for (; count > 0; count--)
    {
      g_string_append_c (builder->text, '{');
      for (int i = 0; i < n_columns; i++)
        {
          plait_build_name (builder->text, names[(first + i) % G_N_ELEMENTS (names)]);
          add_value (builder->text, rand);
        }
      g_string_append_c (builder->text, '}');
      plait_batch_builder_end_record (builder);
    }

  return plait_batch_builder_finish (builder);
}

static PlaitTable *
make_table (const PlaitBatch *records)
{
  PlaitTable *table = plait_table_new ();

  g_assert_true (plait_table_add_record (table, plait_batch_get (records, 0), NULL));
  plait_table_settle (table);
  return table;
}

/* @settings are a sink's, as JSON. */
static PlaitWriter *
write_records (const char *settings,
               const PlaitTable *table,
               const PlaitBatch *records,
               GString *out)
{
  PlaitConfig config = { plait_node_type_get_settings (&plait_sink_type),
                         .json = plait_span_of_text (settings) };
  PlaitWriting written = { .batch = (PlaitBatch *) records, .text = out };
  PlaitWriter *writer = plait_writer_new (&config, table, NULL, &written, NULL);

  g_assert_true (plait_writer_add (writer, &written, NULL));
  g_assert_cmpuint (written.index, ==, records->n_records);
  writer->n_records = records->n_records;
  return writer;
}

static GString *
write_text (const char *settings, const PlaitTable *table, const PlaitBatch *records)
{
  GString *text = g_string_new (NULL);
  g_autoptr (PlaitWriter) writer = write_records (settings, table, records, text);

  g_free (writer->format->writer->finish (writer, text));
  return text;
}

static const char *
spell_flag (gboolean flag)
{
  return flag ? "true" : "false";
}

static void
assert_reads_back (PlaitSpan bytes, const char *settings, const PlaitBatch *records, GRand *rand)
{
  g_autofree char *expected = plait_span_dup (plait_batch_get_lines (records));
  GRand *ways[] = { NULL, rand };

  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autofree char *result = plait_read_bytes (bytes, settings, ways[i]);

      g_assert_cmpstr (result, ==, expected);
    }
}

static void
test_json (void)
{
  for (guint seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlaitBatch) records = make_records (seed, rand, add_any);
      gboolean array = g_rand_boolean (rand);
      g_autofree char *settings =
          g_strdup_printf ("{\"format\":\"json\",\"array\":%s,\"pretty\":%s}", spell_flag (array),
                           spell_flag (seed % 4 == 1));
      g_autoptr (GString) text = write_text (settings, NULL, records);
      g_autofree char *wrapped =
          g_strdup_printf ("{\"before\": %s, \"in\": {\"n\": 10, \"rows\": %s}, \"after\": %s}",
                           text->str, text->str, text->str);

      assert_reads_back (plait_span_of_string (text), "{'format':'json'}", records, rand);
      assert_reads_back (plait_batch_get_lines (records), "{'format':'jsonl'}", records, rand);
      if (array)
        assert_reads_back (plait_span_of_text (wrapped), "{'format':'json','records':'in.rows'}",
                           records, rand);
    }
}

static void
test_csv (void)
{
  static const char *const separators[] = { ",", ";", "tab", "|" };

  for (guint seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlaitBatch) records = make_records (seed, rand, add_text);
      g_autoptr (PlaitTable) table = make_table (records);
      g_autofree char *settings = g_strdup_printf (
          "{\"format\":\"csv\",\"separator\":\"%s\",\"bom\":%s,\"protect_formulas\":false}",
          PICK (rand, separators), spell_flag (seed % 2 == 0));
      g_autoptr (GString) text = write_text (settings, table, records);

      assert_reads_back (plait_span_of_string (text), "{'format':'csv'}", records, rand);
    }
}

/* Anything at all, and above all what a reader or a spreadsheet makes something of. */
static void
add_awkward_text (GString *out, GRand *rand)
{
  static const char *const pieces[] = {
    "'", "'",  "=",  "+",  "-",    "@",    "\t",           "\r",       "\n",   "\r\n", "\"", "\"\"",
    ",", ";",  "|",  " ",  "\\",   "5",    "0.5",          "%",        "$",    "€",    ":",  "°",
    "(", "A1", "km", "# ", "sep=", "null", "\xEF\xBB\xBF", "\xC2\xA0", "\x1A",
  };
  g_autoptr (GString) text = g_string_new (NULL);

  for (int count = g_rand_int_range (rand, 0, 6); count > 0; count--)
    if (g_rand_int_range (rand, 0, 8) > 0)
      g_string_append (text, PICK (rand, pieces));
    else
      g_string_append_unichar (text,
                               g_rand_int_range (rand, 0, g_rand_boolean (rand) ? 0x80 : 0xD800));
  plait_build_text (out, plait_span_of_string (text));
}

static char *
make_rows_with_ids (GRand *rand, int count)
{
  GString *lines = g_string_new (NULL);
  int n_texts = g_rand_int_range (rand, 1, 4);
  int id_place = g_rand_int_range (rand, 0, n_texts + 1);

  for (int row = 0; row < count; row++)
    {
      g_string_append_c (lines, '{');
      for (int i = 0; i <= n_texts; i++)
        {
          g_autofree char *name = g_strdup_printf ("note_%c", 'a' + i);

          plait_build_name (lines, i == id_place ? "id" : name);
          if (i == id_place)
            g_string_append_printf (lines, "\"%d\"", row);
          else
            add_awkward_text (lines, rand);
        }
      g_string_append (lines, "}\n");
    }

  return g_string_free (lines, FALSE);
}

/* Through a sink and a source, with no setting but the path. */
static void
test_any_cell (gconstpointer name)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  /* By chance, a last row may look like a total or a note. */
  g_autofree char *source = g_strdup_printf (
      "{\"id\":\"back\",\"type\":\"source\",\"config\":{\"path\":\"%s\",\"footer_rows\":0}}",
      (const char *) name);
  g_autoptr (PlaitPipeline) reading = plait_test_load (source, 1024, sandbox->path);

  for (guint seed = 1; seed <= 10 * N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *lines = make_rows_with_ids (
          rand, seed % (10 * LONG_EVERY) == 0 ? LONG_COUNT : g_rand_int_range (rand, 1, 12));
      g_autoptr (GString) nodes = g_string_new (NULL);

      plait_test_append_source (nodes, "a", lines);
      g_string_append_printf (nodes,
                              "{\"id\":\"out\",\"type\":\"sink\",\"inputs\":{\"in\":\"a\"},"
                              "\"config\":{\"path\":\"%s\"}}",
                              (const char *) name);

      g_autoptr (PlaitPipeline) writing = plait_test_load (nodes->str, 1024, sandbox->path);

      g_free (plait_test_watch (writing, (PlaitRunOptions){ 0 }, "a", "success", NULL));

      g_autofree char *back = plait_test_watch (reading, (PlaitRunOptions){ 0 }, "back", "success",
                                                NULL);

      g_assert_cmpstr (back, ==, lines);
    }
}

static GBytes *
write_workbook (const PlaitBatch *records)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *lines = plait_span_dup (plait_batch_get_lines (records));
  g_autoptr (GString) nodes = g_string_new (NULL);
  gsize size;

  plait_test_append_source (nodes, "a", lines);
  g_string_append (nodes, "{\"id\":\"out\",\"type\":\"sink\",\"inputs\":{\"in\":\"a\"},"
                          "\"config\":{\"path\":\"out.xlsx\"}}");

  g_autoptr (PlaitPipeline) pipeline = plait_test_load (nodes->str, 1024, sandbox->path);

  g_free (plait_test_watch (pipeline, (PlaitRunOptions){ 0 }, "a", "success", NULL));

  char *bytes = plait_sandbox_read (sandbox, "out.xlsx", &size);
  return g_bytes_new_take (bytes, size);
}

static void
test_xlsx (void)
{
  for (guint seed = 1; seed <= LONG_EVERY; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlaitBatch) records = make_records (seed, rand, add_scalar);
      g_autoptr (GBytes) packed = write_workbook (records);
      PlaitSpan bytes = { g_bytes_get_data (packed, NULL), g_bytes_get_size (packed) };

      assert_reads_back (bytes, "{'format':'xlsx'}", records, rand);
    }
}

static guint
read_little_endian (const guchar *bytes, guint length)
{
  guint number = 0;

  while (length > 0)
    number = number << 8 | bytes[--length];
  return number;
}

/* Goes from one file's own header to the next, as a program that reads a zip in one pass does, and
 * asserts that this ends at the directory. Returns whether the sheet's header has 64-bit sizes. */
static gboolean
sheet_is_zip64 (GBytes *packed)
{
  enum
  {
    FLAGS = 6,
    SIZES_FOLLOW_DATA = 8,
    PACKED_SIZE = 18,
    NAME_LENGTH = 26,
    EXTRA_LENGTH = 28,
    NAME = 30,
    ZIP64_TAG = 1,
    ZIP64_PACKED_SIZE = 12
  };
  const guchar *at = g_bytes_get_data (packed, NULL);
  const guchar *end = at + g_bytes_get_size (packed);
  gboolean is_zip64 = FALSE;

  while (memcmp (at, "PK\3\4", 4) == 0)
    {
      const guchar *extra = at + NAME + read_little_endian (at + NAME_LENGTH, 2);
      guint extra_length = read_little_endian (at + EXTRA_LENGTH, 2);
      g_autofree char *name = g_strndup ((const char *) at + NAME, extra - at - NAME);

      if (g_str_has_suffix (name, "/sheet1.xml"))
        is_zip64 = extra_length >= 20 && read_little_endian (extra, 2) == ZIP64_TAG;
      g_assert_false (read_little_endian (at + FLAGS, 2) & SIZES_FOLLOW_DATA);
      at = extra + extra_length +
           read_little_endian (is_zip64 ? extra + ZIP64_PACKED_SIZE : at + PACKED_SIZE, 4);
      g_assert_true (at + NAME < end);
    }

  g_assert_cmpmem (at, 4, "PK\1\2", 4);
  return is_zip64;
}

/* Some programs read no zip64. */
static void
test_xlsx_plain_zip (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (LONG_EVERY);
  g_autoptr (PlaitBatch) records = make_records (LONG_EVERY, rand, add_scalar);
  g_autoptr (GBytes) packed = write_workbook (records);

  g_assert_false (sheet_is_zip64 (packed));
}

/* It takes 4 GiB of temporary space and half a minute, so it runs only with -m slow. */
static void
test_xlsx_zip64 (void)
{
  const gsize size = 1 << 20;
  PlaitBudget *budget = plait_budget_new (0, 0);
  g_autoptr (PlaitZipBuilder) zip = plait_zip_builder_new (budget);
  g_autofree char *spaces = g_strnfill (size, ' ');
  g_autoptr (GString) piece = g_string_new (NULL);
  GString *whole = g_string_new (NULL);

  plait_budget_unref (budget);
  plait_zip_builder_begin_entry (zip, "xl/worksheets/sheet1.xml");
  while (plait_zip_builder_get_size (zip) <= G_MAXUINT32)
    g_assert_true (plait_zip_builder_write (zip, (PlaitSpan){ spaces, size }, NULL));
  g_assert_true (plait_zip_builder_pack (zip, NULL));
  while (plait_zip_builder_read (zip, piece, NULL) && piece->len > 0)
    plait_append (whole, plait_span_of_string (piece));

  g_autoptr (GBytes) packed = g_string_free_to_bytes (whole);

  g_assert_true (sheet_is_zip64 (packed));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/round-trip/json", test_json);
  g_test_add_func ("/round-trip/csv", test_csv);
  g_test_add_data_func ("/round-trip/any-cell/csv", "cells.csv", test_any_cell);
  g_test_add_data_func ("/round-trip/any-cell/tsv", "cells.tsv", test_any_cell);
  g_test_add_func ("/round-trip/xlsx", test_xlsx);
  g_test_add_func ("/round-trip/xlsx-plain-zip", test_xlsx_plain_zip);
  if (g_test_slow ())
    g_test_add_func ("/round-trip/xlsx-zip64", test_xlsx_zip64);
  return g_test_run ();
}
