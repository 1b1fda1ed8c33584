/* How written workbooks look in a spreadsheet, and runs that write very many sheets or files. */
#include <sys/resource.h>
#include <zip.h>

#include "engine/base/limits.h"
#include "tests/support/copying.h"
#include "tests/support/in-process.h"
#include "tests/support/workbook.h"

#define FEW_DESCRIPTORS 64
#define SHEET "xl/worksheets/sheet1.xml"

static char *
read_part (const PlaitSandbox *sandbox, const char *file, const char *name)
{
  g_autofree char *path = plait_sandbox_dup_path (sandbox, file);
  zip_t *zip = zip_open (path, ZIP_RDONLY | ZIP_CHECKCONS, NULL);
  zip_stat_t status;

  g_assert_nonnull (zip);
  g_assert_cmpint (zip_stat (zip, name, 0, &status), ==, 0);

  zip_file_t *part = zip_fopen (zip, name, 0);
  char *text = g_malloc0 (status.size + 1);

  g_assert_cmpint (zip_fread (part, text, status.size), ==, (zip_int64_t) status.size);
  zip_fclose (part);
  zip_discard (zip);
  return text;
}

/* The first group of the pattern's first match, or "". */
static char *G_GNUC_PRINTF (2, 3) find (const char *text, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *pattern = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, text, 0, &match) ? g_match_info_fetch (match, 1) : g_strdup ("");
}

/* @expected is the cell's stored number, a space, and its format's code, or number if built in. */
static void
assert_cell (const PlaitSandbox *sandbox, const char *file, const char *cell, const char *expected)
{
  g_autofree char *sheet = read_part (sandbox, file, SHEET);
  g_autofree char *styles = read_part (sandbox, file, "xl/styles.xml");
  g_autofree char *value = find (sheet, "<c r=\"%s\"[^>]*><v>([^<]*)", cell);
  g_autofree char *style = find (sheet, "<c r=\"%s\" s=\"(\\d+)", cell);
  g_autofree char *id = find (styles, "<cellXfs(?:.*?<xf ){0%s}.*?<xf numFmtId=\"(\\d+)", style);
  g_autofree char *code = find (styles, "<numFmt numFmtId=\"%s\" formatCode=\"([^\"]*)", id);
  g_autofree char *found = g_strdup_printf ("%s %s", value, code[0] != '\0' ? code : id);

  g_assert_cmpstr (found, ==, expected);
}

static void
copy (const PlaitSandbox *sandbox, const char *from, const char *to)
{
  plait_sandbox_plan_copy (sandbox, from, to);

  g_autoptr (PlaitOutcome) outcome = plait_cli_run (sandbox, PLAIT_RUN_COPY, NULL);

  g_assert_cmpstr (outcome->errors, ==, "");
  g_assert_cmpint (outcome->status, ==, 0);
}

static void
test_header (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  plait_sandbox_write (sandbox, "in.csv", "shop,n\nthe little shop on the hill,1\ndeli,2\n");
  copy (sandbox, "in.csv", "out.xlsx");

  g_autofree char *sheet = read_part (sandbox, "out.xlsx", SHEET);
  g_autofree char *book = read_part (sandbox, "out.xlsx", "xl/workbook.xml");

  plait_assert_holds (sheet, "topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"");
  plait_assert_holds (sheet, "<c r=\"B1\" s=\"1\"");
  plait_assert_holds (sheet, "<col min=\"1\" max=\"1\" width=\"29\"");
  plait_assert_holds (sheet, "<autoFilter ref=\"A1:B3\"/>");
  plait_assert_holds (book, ">'Sheet1'!$A$1:$B$3<");
}

/* A copy of the workbook must show each cell as the first does. */
static void
test_formats (void)
{
  static const char *const cells[][2] = {
    { "B2", "1.5 0.000" },
    { "C2", "123456789012 1" }, /* Built in: 0. */
    { "D2", "7 0" },            /* General. */
    { "E2", "46095 yyyy\\-mm\\-dd" },
    { "E3", "59 yyyy\\-mm\\-dd" },
    { "F2", "46095.75 yyyy\\-mm\\-dd\\ hh:mm:ss.000" },
    { "G2", "0.25 hh:mm" },
  };
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  plait_sandbox_write (sandbox, "in.csv",
                       "k,amount,id,n,day,at,opens\n"
                       "a,1.5,123456789012,7,2026-03-14,2026-03-14T18:00:00,06:00\n"
                       "b,2.125,1,8,1900-02-28,2026-03-14T18:00:00.5,07:30\n");
  copy (sandbox, "in.csv", "first.xlsx");
  copy (sandbox, "first.xlsx", "second.xlsx");

  for (guint i = 0; i < G_N_ELEMENTS (cells); i++)
    {
      assert_cell (sandbox, "first.xlsx", cells[i][0], cells[i][1]);
      assert_cell (sandbox, "second.xlsx", cells[i][0], cells[i][1]);
    }
}

static void
test_general_format (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  plait_sandbox_write (sandbox, "in.jsonl",
                       "{\"k\":\"a\",\"rate\":1,\"price\":2.500}\n"
                       "{\"k\":\"b\",\"rate\":0.125,\"price\":3.250}\n");
  copy (sandbox, "in.jsonl", "first.xlsx");
  copy (sandbox, "first.xlsx", "second.xlsx");

  assert_cell (sandbox, "first.xlsx", "B2", "1 0");
  assert_cell (sandbox, "first.xlsx", "C2", "2.500 0.000");
  assert_cell (sandbox, "second.xlsx", "B2", "1 0");
}

/* The cells of column B, by their styles. */
#define DOLLARS "s=\"1\"><v>5</v>"
#define WHOLE_DOLLARS "s=\"2\"><v>5</v>"
#define EUROS "s=\"3\"><v>5</v>"
#define PERCENT "s=\"4\"><v>5</v>"
#define DECIMALS "s=\"5\"><v>5</v>"
#define DAY "s=\"6\"><v>46095</v>"
#define ACCOUNTING "s=\"7\"><v>5</v>"
#define GENERAL "t=\"n\"><v>5</v>"
#define WORD "t=\"str\"><v>pending</v>"
#define BLANK "s=\"3\">"

#define STYLES                                                                                     \
  "<numFmts><numFmt numFmtId='164' formatCode='$0.00'/><numFmt numFmtId='165' "                    \
  "formatCode='[$$-409]#,##0'/><numFmt numFmtId='166' formatCode='0.00 €'/></numFmts>"           \
  "<cellXfs><xf/><xf numFmtId='164'/><xf numFmtId='165'/><xf numFmtId='166'/><xf numFmtId='9'/>"   \
  "<xf numFmtId='2'/><xf numFmtId='14'/><xf numFmtId='7'/></cellXfs>"
#define NO_GUESSES "'header_row':1,'footer_rows':0"

typedef struct
{
  guint count;
  const char *cell;
} CellRun;

/* A header, and two runs of cells. Those that have no address take no shortcut. */
static char *
spell_rows (const CellRun runs[2], gboolean has_addresses)
{
  GString *rows = g_string_new ("<row><c t='str'><v>k</v></c><c t='str'><v>v</v></c></row>");

  for (guint i = 0; i < runs[0].count + runs[1].count; i++)
    {
      g_autofree char *a = g_strdup_printf (" r=\"A%u\"", i + 2);
      g_autofree char *b = g_strdup_printf (" r=\"B%u\"", i + 2);

      g_string_append_printf (rows, "<row><c%s t=\"str\"><v>a</v></c><c%s %s</c></row>",
                              has_addresses ? a : "", has_addresses ? b : "",
                              runs[i >= runs[0].count].cell);
    }

  return g_string_free (rows, FALSE);
}

/* Copies a workbook of @parts to out.xlsx, by a source of these @settings. */
static void
copy_parts (const PlaitSandbox *sandbox, const PlaitWorkbookParts *parts, const char *settings)
{
  g_autoptr (GBytes) packed = plait_workbook_pack (parts);
  g_autofree char *pipeline = g_strdup_printf (
      "{'plait':1,'nodes':[{'id':'in','type':'source','config':{'path':'in.xlsx',%s}},"
      "{'id':'out','type':'sink','inputs':{'in':'in'},'config':{'path':'out.xlsx'}}]}",
      settings);

  plait_sandbox_write_bytes (
      sandbox, "in.xlsx",
      (PlaitSpan){ g_bytes_get_data (packed, NULL), g_bytes_get_size (packed) });
  plait_sandbox_write (sandbox, "p.plait.json", g_strdelimit (pipeline, "'", '"'));

  g_autoptr (PlaitOutcome) outcome = plait_cli_run (sandbox, PLAIT_RUN_COPY, NULL);

  g_assert_cmpstr (outcome->errors, ==, "");
}

static void
test_formats_of_columns (void)
{
  static const struct
  {
    CellRun runs[2];
    const char *settings;
    const char *cell;
    const char *expected;
  } cases[] = {
    { { { 3, DOLLARS }, { 1, WHOLE_DOLLARS } }, "", "B5", "5 $0.00" },
    { { { 3, DOLLARS }, { 1, GENERAL } }, "", "B2", "5 $0.00" },
    { { { 3, DOLLARS }, { 1, EUROS } }, "", "B5", "5 0" },
    { { { 3, DOLLARS }, { 1, DECIMALS } }, "", "B5", "5 0" },
    { { { 3, DECIMALS }, { 1, DOLLARS } }, "", "B2", "5 2" },
    { { { 3, DECIMALS }, { 1, PERCENT } }, "", "B5", "5 0" },
    { { { 1, ACCOUNTING } }, "", "B2", "5 &quot;$&quot;#,##0.00_);(&quot;$&quot;#,##0.00)" },
    { { { 3000, DOLLARS }, { 1, EUROS } }, "", "B3002", "5 0" },
    { { { 3000, DOLLARS }, { 1, BLANK } }, "", "B2", "5 $0.00" },
    { { { 3000, DOLLARS }, { 1, EUROS } }, ",'last_row':3001", "B2", "5 $0.00" },
    { { { 3000, DOLLARS }, { 1, EUROS } }, ",'range':'A1:B3001'", "B2", "5 $0.00" },
    { { { 1, EUROS }, { 3000, DOLLARS } }, ",'skip_rows':1", "B2", "5 $0.00" },
    { { { 3000, WORD }, { 1, DAY } }, "", "B3002", "46095 14" },
    { { { 3000, BLANK }, { 1, DAY } }, "", "B3002", "46095 14" },
    { { { 2, DAY } }, ",'header':false", "B2", "46095 14" },
    { { { 2, DAY } }, ",'header':false,'range':'B:B'", "A2", "46095 14" },
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
      g_autofree char *rows = spell_rows (cases[i / 2].runs, i % 2 == 0);
      g_autofree char *settings = g_strconcat (NO_GUESSES, cases[i / 2].settings, NULL);

      g_test_message ("case %u", i / 2);
      copy_parts (sandbox, &(PlaitWorkbookParts){ .rows = rows, .styles = STYLES }, settings);
      assert_cell (sandbox, "out.xlsx", cases[i / 2].cell, cases[i / 2].expected);
    }
}

/* The other sheet has only a header, or an empty column, or one of words. */
static void
test_dates_on_one_sheet_of_two (void)
{
  static const CellRun others[][2] = { { { 0 } }, { { 2, BLANK } }, { { 2, WORD } } };
  g_autofree char *dates = spell_rows ((CellRun[2]){ { 3, DAY } }, TRUE);

  for (guint i = 0; i < 2 * G_N_ELEMENTS (others); i++)
    {
      g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
      g_autofree char *other = spell_rows (others[i / 2], TRUE);
      PlaitWorkbookParts parts = { .rows = i % 2 == 0 ? dates : other,
                                   .other_rows = i % 2 == 0 ? other : dates,
                                   .styles = STYLES };

      copy_parts (sandbox, &parts, NO_GUESSES ",'sheet':'*'");
      assert_cell (sandbox, "out.xlsx", "B4", "46095 14");
    }
}

static void
test_dates_under_no_name (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  PlaitWorkbookParts parts = {
    .rows = "<row><c t='str'><v>k</v></c></row><row><c " WORD "</c><c " DAY "</c></row>"
            "<row><c " WORD "</c></row>",
    .styles = STYLES,
  };

  copy_parts (sandbox, &parts, NO_GUESSES);
  assert_cell (sandbox, "out.xlsx", "B2", "46095 14");
}

static void
test_range_within_merged_cell (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *rows = spell_rows ((CellRun[2]){ { 1, DAY }, { 2, BLANK } }, TRUE);
  PlaitWorkbookParts parts = {
    .rows = rows,
    .after_rows = "<mergeCells><mergeCell ref='B2:B4'/></mergeCells>",
    .styles = STYLES,
  };

  copy_parts (sandbox, &parts, "'range':'A3:B4','header':false");
  assert_cell (sandbox, "out.xlsx", "B1", "46095 14");
}

static void
test_mean_shows_cents (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *pipeline = g_strdup (
      "{'plait':1,'nodes':[{'id':'in','type':'source','config':{'path':'in.csv'}},"
      "{'id':'g','type':'group','inputs':{'in':'in'},'config':{'aggregates':["
      "{'name':'mean','op':'mean','value':'v'}]}},"
      "{'id':'out','type':'sink','inputs':{'in':'g'},'config':{'path':'out.xlsx'}}]}");

  plait_sandbox_write (sandbox, "in.csv", "k,v\na,12.25\nb,12.75\n");
  plait_sandbox_write (sandbox, "p.plait.json", g_strdelimit (pipeline, "'", '"'));

  g_autoptr (PlaitOutcome) outcome = plait_cli_run (sandbox, PLAIT_RUN_COPY, NULL);

  g_assert_cmpstr (outcome->errors, ==, "");
  assert_cell (sandbox, "out.xlsx", "A2", "12.5 2");
}

static void
test_one_sink_of_two (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *nodes = g_strdup (
      "{'id':'in','type':'source','config':{'text':'1'}},"
      "{'id':'a','type':'sink','inputs':{'in':'in'},'config':{'path':'o.xlsx','sheet':'A'}},"
      "{'id':'b','type':'sink','inputs':{'in':'in'},'config':{'path':'o.xlsx','sheet':'B'}}");
  g_autoptr (PlaitPipeline) pipeline = plait_test_load (g_strdelimit (nodes, "'", '"'), 1024,
                                                        sandbox->path);
  g_autoptr (PlaitReport) whole = plait_run (pipeline, &(PlaitRunOptions){ 0 }, NULL);
  g_autoptr (PlaitReport) part = plait_run (pipeline, &(PlaitRunOptions){ .up_to = "a" }, NULL);

  g_assert_cmpint (whole->status, ==, PLAIT_RUN_SUCCEEDED);
  g_assert_cmpuint (whole->files->len, ==, 1);
  g_assert_cmpint (part->status, ==, PLAIT_RUN_FAILED);
  plait_assert_holds (part->error, "Run the whole pipeline");
}

static void
limit_descriptors (gpointer data)
{
  setrlimit (RLIMIT_NOFILE, &(struct rlimit){ FEW_DESCRIPTORS, FEW_DESCRIPTORS });
}

/* Splits two records for each of @n_values, by a sink of these @settings. */
static PlaitOutcome *
split (const PlaitSandbox *sandbox, guint n_values, const char *settings, const char *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher = plait_cli_new_launcher (sandbox, PLAIT_CLI_CAPTURE);
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autofree char *pipeline = g_strdup_printf (
      "{'plait':1,'nodes':[{'id':'in','type':'source','config':{'path':'in.jsonl'}},"
      "{'id':'out','type':'sink','inputs':{'in':'in'},'config':{'split_by':'k',%s}}]}",
      settings);

  for (guint i = 0; i < 2 * n_values; i++)
    g_string_append_printf (lines, "{\"k\":%u,\"n\":%u}\n", i % n_values, i);
  plait_sandbox_write (sandbox, "in.jsonl", lines->str);
  plait_sandbox_write (sandbox, "p.plait.json", g_strdelimit (pipeline, "'", '"'));
  g_subprocess_launcher_set_child_setup (launcher, limit_descriptors, NULL, NULL);

  g_autoptr (GSubprocess) process = plait_cli_start (launcher, arguments);

  return plait_cli_finish (process, NULL);
}

static void
test_more_files_than_descriptors (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitOutcome) outcome = split (sandbox, 100, "'path':'{}.csv'", PLAIT_RUN_COPY);
  g_autofree char *last = plait_sandbox_read (sandbox, "99.csv", NULL);
  g_autofree char *names = plait_sandbox_list (sandbox);

  g_assert_cmpstr (outcome->errors, ==, "");
  g_assert_cmpstr (last, ==, "k,n\n99,99\n99,199\n");
  g_assert_null (strstr (names, ".tmp"));
}

static void
test_last_file_fails (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();

  plait_sandbox_write (sandbox, "0.csv", "old");
  plait_sandbox_write (sandbox, "99.csv/in-the-way", "");

  g_autoptr (PlaitOutcome) outcome = split (sandbox, 100, "'path':'{}.csv'", PLAIT_RUN_COPY);
  g_autofree char *first = plait_sandbox_read (sandbox, "0.csv", NULL);
  g_autofree char *names = plait_sandbox_list (sandbox);

  g_assert_cmpint (outcome->status, ==, 1);
  g_assert_cmpstr (first, ==, "old");
  g_assert_cmpstr (names, ==, "0.csv 99.csv in.jsonl p.plait.json");
}

static void
test_sheets_at_the_limit (void)
{
  const char *settings = "'path':'out.xlsx','sheet':'{}'";
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitOutcome) at = split (sandbox, PLAIT_MAX_SPLIT_VALUES, settings, PLAIT_RUN_COPY);
  gsize size;
  g_autofree char *in_memory = plait_sandbox_read (sandbox, "out.xlsx", &size);
  g_autofree char *last = read_part (sandbox, "out.xlsx", "xl/worksheets/sheet10000.xml");
  g_autoptr (PlaitOutcome) past = split (sandbox, PLAIT_MAX_SPLIT_VALUES + 1, settings,
                                         PLAIT_RUN_COPY);
  g_autoptr (PlaitOutcome) again = split (sandbox, PLAIT_MAX_SPLIT_VALUES, settings,
                                          PLAIT_RUN_COPY " --jobs 1 --memory 1");
  gsize spilled_size;
  g_autofree char *spilled = plait_sandbox_read (sandbox, "out.xlsx", &spilled_size);

  g_assert_cmpstr (at->errors, ==, "");
  plait_assert_holds (last, "<c r=\"B3\"><v>19999</v>");
  plait_assert_holds (past->errors, "more than 10000 values");
  g_assert_cmpstr (again->errors, ==, "");
  g_assert_cmpmem (spilled, spilled_size, in_memory, size);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/written-workbooks/header", test_header);
  g_test_add_func ("/written-workbooks/formats", test_formats);
  g_test_add_func ("/written-workbooks/general-format", test_general_format);
  g_test_add_func ("/written-workbooks/formats-of-columns", test_formats_of_columns);
  g_test_add_func ("/written-workbooks/dates-on-one-sheet-of-two", test_dates_on_one_sheet_of_two);
  g_test_add_func ("/written-workbooks/dates-under-no-name", test_dates_under_no_name);
  g_test_add_func ("/written-workbooks/range-within-merged-cell", test_range_within_merged_cell);
  g_test_add_func ("/written-workbooks/mean-shows-cents", test_mean_shows_cents);
  g_test_add_func ("/written-workbooks/one-sink-of-two", test_one_sink_of_two);
  g_test_add_func ("/split/more-files-than-descriptors", test_more_files_than_descriptors);
  g_test_add_func ("/split/last-file-fails", test_last_file_fails);
  g_test_add_func ("/split/sheets-at-the-limit", test_sheets_at_the_limit);
  return g_test_run ();
}
