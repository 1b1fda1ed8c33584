/* The table finder gives the same table from CSV with any separator and from a sheet, or asks. */
#include "engine/record/json.h"
#include "tests/support/copying.h"
#include "tests/support/reading.h"
#include "tests/support/workbook.h"

typedef struct
{
  const char *name;
  const char *rows; /* Rows end in "/", and cells in "|". */

  /* The first record's names, then each record's first value; or "?" and a setting that the error
   * names. */
  const char *table;
  const char *settings;
} Example;

#define STOCK "sku|qty/K1|4/K2|9"
#define PAYMENTS "2026-05-02|Bakery|-4.5/2026-05-03|Wages|900"
#define LEDGER "day|payee|amount/" PAYMENTS
#define LEDGER_READ "day payee amount: 2026-05-02 2026-05-03"
#define ENTRIES "type|day|payee|sum/DTL|2026-01-02|Al|100/DTL|2026-01-03|Bo|200"
#define PEOPLE "name|town|role/Al|Oslo|cook/Bo|Rome|pilot"
#define PEOPLE_READ "name town role: Al Bo"

static const Example examples[] = {
  { "title", "Statement//" LEDGER, LEDGER_READ, NULL },
  { "title/touching", "Statement/May/" LEDGER, LEDGER_READ, NULL },
  { "title/over-words", "Staff/" PEOPLE, PEOPLE_READ, NULL },
  { "title/over-two-words", "Staff//name|town/Al|Oslo", "name town: Al", NULL },
  { "title/over-header-alone", "Staff//name|town|role", "", NULL },
  { "title/with-date", "Statement||2026-05-31/" LEDGER, LEDGER_READ, NULL },
  { "title/wider", "Report|Sales|North|Final//" STOCK, "sku qty: K1 K2", NULL },
  { "title/one-column", "Counts//size/4/9", "size: 4 9", NULL },
  { "title/one-column-unclear", "Members//name/Ann", "?header_row", NULL },
  { "labels", "Account|Everyday/Currency|EUR//" LEDGER, LEDGER_READ, NULL },
  { "labels/touching", "Account|Everyday/Currency|EUR/" LEDGER, LEDGER_READ, NULL },
  { "labels/amounts", "Account|DE 004200/Opening|10/Closing|20//" LEDGER, LEDGER_READ, NULL },
  { "labels/colons", "From:|2026-05-01/To:|2026-05-31/" STOCK, "sku qty: K1 K2", NULL },
  { "labels/mixed",
    "Statement/Owner|Al/Bank|Aldby/Balance|5|EUR//Sorted by day//day|payee|note|amount/"
    "2026-05-02|Bakery||-4.5",
    "day payee amount: 2026-05-02", NULL },
  { "labels/over-words", "Owner|Al/Printed|today//" PEOPLE, PEOPLE_READ, NULL },
  { "labels/as-wide", "Printed|2026-05-31//" STOCK, "sku qty: K1 K2", NULL },
  { "labels/as-wide-touching", "Owner|Al/Currency|EUR/day|sum/2026-05-02|5/2026-05-03|6",
    "?header_row", NULL },
  { "comments", "# Readings|hourly/# Unit: cm/name|town/Al|Oslo", "name town: Al", NULL },
  { "comments/not-a-name", "# of kids|name/2|Al/0|Bo", "# of kids name: 2 0", NULL },
  { "kept/one-note", "name/Ada/Bo|left/Cy/Di", "name: Ada Bo Cy Di", NULL },
  { "kept/last-note", "name/Ada/Di|left", "name: Ada Di", NULL },
  { "kept/ids-with-note", "id/1/2/x|odd/3/4", "id: 1 2 x 3 4", NULL },
  { "kept/empty-last-name", "name|/Al|4/Bo|9", "name column_2: Al Bo", NULL },
  { "kept/empty-last-name-unclear", "name|/Al|x/Bo|y", "?header_row", NULL },
  { "kept/empty-first-name", "|town/Al|Oslo/Bo|Rome", "column_1 town: Al Bo", NULL },
  { "kept/units", "sku|qty/code|boxes/K1|4", "sku qty: code K1", NULL },
  { "kept/gap-under-header", "name|town//Al|Oslo/Bo|Rome", "name town: Al Bo", NULL },
  { "kept/gap-among-words", PEOPLE "//Cy|Bern|nurse", "name town role: Al Bo Cy", NULL },
  { "kept/gap-before-filler", STOCK "//K3|n.a./K4|2", "sku qty: K1 K2 K3 K4", NULL },
  { "kept/double-spaced", "sku|qty//K1|4//K2|lost//K3|2//K4", "sku qty: K1 K2 K3 K4", NULL },
  { "kept/same-names", "link|link/a|b/c|d", "link link_2: a c", NULL },
  { "header/values", PAYMENTS, "?header", NULL },
  { "header/lone-values", "3 May 2026|Bakery|€4.50", "?header", NULL },
  { "header/values-under-title", "Statement//" PAYMENTS, "?header", NULL },
  { "header/values-under-labels", "Account:|Everyday//" PAYMENTS, "?header", NULL },
  { "header/values-under-bare-label", "Account|Everyday//" PAYMENTS, "?header_row", NULL },
  { "header/values-under-bare-labels", "Account|Everyday/Currency|EUR/" PAYMENTS, "?header_row",
    NULL },
  { "header/odd-first-record", "pending|Rent|-400/" PAYMENTS, "?header", NULL },
  { "header/years-over-years", "Al|1990/Bo|1985", "?header", NULL },
  { "header/vouched-for", "K1|4/K2|9", "K1 4: K2", "'header':true" },
  { "header/years", "region|2024|2025/North|10.5|12", "region 2024 2025: North", NULL },
  { "header/dates", "Sales//shop|2026-01-31|2026-02-28/S1|5|7", "shop 2026-01-31 2026-02-28: S1",
    NULL },
  { "header/numbered", "id|1|2|3/7|0.5|0.2|0.1", "id 1 2 3: 7", NULL },
  { "names", PAYMENTS, "a b c: 2026-05-02 2026-05-03",
    "'header':false,'column_names':['a','b','c']" },
  { "names/replace", LEDGER, "a b amount: 2026-05-02 2026-05-03", "'column_names':['a','b']" },
  { "two-rows", "shop|Spring||Autumn|/|n|sum|n|sum/S1|5|50|7|70", "?header_rows", NULL },
  { "two-rows/repeated", "shop|Spring|Spring/|n|sum/S1|5|50", "?header_rows", NULL },
  { "two-rows/words", "Who||What|/id|name|sku|note/a|b|c|d", "?header_rows", NULL },
  { "two-rows/told", "Sales//shop|2025||2026|/|n|sum|n|sum/S1|5|50|7|70",
    "shop 2025 n 2025 sum 2026 n 2026 sum: S1", "'header_rows':2" },
  { "two-rows/told-of-one-group", "Stock|/" STOCK, "Stock sku Stock qty: K1 K2",
    "'header_rows':2" },
  { "skip-rows", "sku|qty/code|boxes//id|n/K1|4", "sku qty: K1", "'skip_rows':2" },
  { "underline", "sku|qty/---|---/K1|4/K2|9", "sku qty: K1 K2", NULL },
  { "underline/aligned", "name|town/:--|==:/Al|Oslo/Bo|Rome", "name town: Al Bo", NULL },
  { "underline/one-cell", "id|name|qty/----+------+---/1|bolt|5/2|nut|7/(2 rows)",
    "id name qty: 1 2", NULL },
  { "underline/one-column", "name/----/Al/Bo", "name: Al Bo", NULL },
  { "underline/under-title", "Stock//sku|qty/===|===/K1|4/K2|9", "sku qty: K1 K2", NULL },
  { "underline/boxed", "--------/|sku|qty/--------/|K1|4/|K2|9/--------", "sku qty: K1 K2", NULL },
  { "underline/again", "sku|qty/---|---/K1|4/sku|qty/---|---/K2|9/---|---/Total|13",
    "sku qty: K1 K2", NULL },
  { "underline/kept", "sku|qty/---|---/K1|4", "sku qty: --- K1", "'header_rows':1" },
  { "underline/told", "Stock/sku|qty/---|---/K1|4", "sku qty: K1", "'header_rows':2" },
  { "underline/skipped", "sku|qty/---|---/K1|4", "sku qty: K1", "'skip_rows':1" },
  { "kept/dashes-for-a-name", "surname/--/Al", "surname: -- Al", NULL },
  { "kept/dashes-in-some", "a|b|c/--||--/x|y|z", "a c: -- x", NULL },
  { "kept/hidden-values", "name|town/***|***/Al|Oslo", "name town: *** Al", NULL },
  { "repeat", STOCK "//sku|qty/K3|1/sku|qty", "sku qty: K1 K2 K3", NULL },
  { "repeat/one-column", "word/a/word/b", "word: a word b", NULL },
  { "total", STOCK "/Total|13", "sku qty: K1 K2", NULL },
  { "total/later-column", LEDGER "/|Gesamtsumme:|895.5", LEDGER_READ, NULL },
  { "total/among-dates", LEDGER "/合计||895.5", LEDGER_READ, NULL },
  { "total/amounts", "sku|sum/K1|€1.000,50/K2|(0,25)/Totale|1.000,25 €", "sku sum: K1 K2", NULL },
  { "total/rounded", "sku|sum/K1|33.33/K2|33.33/K3|33.33/Sum|100.00", "sku sum: K1 K2 K3", NULL },
  { "total/durations", "who|time/Al|7:30/Bo|8:45/Total|16:15", "who time: Al Bo", NULL },
  { "total/above-notes", LEDGER "//Total||895.5//Printed by Al/Page 1", LEDGER_READ, NULL },
  { "total/wrong", LEDGER "/Total||12", "?footer_rows", NULL },
  { "total/with-average", "sku|qty|price/K1|4|2/K2|9|4/Total|13|3", "?footer_rows", NULL },
  { "total/of-subtotals", STOCK "/Subtotal|13/K3|1/K4|2/Subtotal|3/Total|16", "?footer_rows",
    NULL },
  { "total/firm", "firm|land|staff/Shell|UK|40/Eni|IT|12/Total|FR|31",
    "firm land staff: Shell Eni Total", NULL },
  { "total/payee", "day|payee|out|in/2026-05-02|Wages||900/2026-05-03|Total Wines|20|",
    "day payee in: 2026-05-02 2026-05-03", NULL },
  { "total/bare", STOCK "/K3|1/|14", "?footer_rows", NULL },
  { "total/bare-of-two", STOCK "/|13", "sku qty: K1 K2 13", NULL },
  { "total/bare-and-wrong", STOCK "/K3|1/|15", "sku qty: K1 K2 K3 15", NULL },
  { "total/kept", STOCK "/Total|13", "sku qty: K1 K2 Total", "'footer_rows':0" },
  { "notes", LEDGER "//Source: the bank/Amounts are in euros.", LEDGER_READ, NULL },
  { "notes/touching", LEDGER "/End of statement", LEDGER_READ, NULL },
  { "notes/sentence", PEOPLE "/All of them joined before the merger.", PEOPLE_READ, NULL },
  { "notes/labels", LEDGER "//Closing balance|895.5/Printed|2026-05-31", LEDGER_READ, NULL },
  { "notes/fitting-name", PEOPLE "/Mary Ann", "name town role: Al Bo Mary Ann", NULL },
  { "notes/fitting-code", STOCK "//K3", "sku qty: K1 K2 K3", NULL },
  { "notes/one-column", "name/Al/Bo//That is all of them for this year.",
    "name: Al Bo That is all of them for this year.", NULL },
  { "notes/rule", STOCK "/----------", "sku qty: K1 K2", NULL },
  { "notes/odd-id", "id|name|qty/101|bolt|5/102|nut|7/104A", "id name qty: 101 102 104A", NULL },
  { "notes/odd-word", "day|payee|kind|note|sum/2026-05-02|Bakery|food|x|4/Pending||||45",
    "?footer_rows", NULL },
  { "notes/trailer", ENTRIES "/TRL|2|300", "?footer_rows", NULL },
  { "notes/trailer-above-note", ENTRIES "/TRL|2|300//Printed by Al on Monday", "?footer_rows",
    NULL },
  { "notes/trailer-left-out", ENTRIES "/TRL|2|300", "type day payee sum: DTL DTL",
    "'footer_rows':1" },
  { "notes/one-slip", ENTRIES "/DTL|soon|Cy", "type day payee sum: DTL DTL DTL", NULL },
  { "notes/balance", "day|payee|kind|sum/2026-05-02|Bakery|food|4/Balance||EUR|4", "?footer_rows",
    NULL },
  { "total/mentioned", "item|price/Max|3.49/Gel Total|3.49", "item price: Max Gel Total", NULL },
  { "total/mentioned-with-sums", STOCK "/K3|1/Stock total|14", "sku qty: K1 K2 K3", NULL },
  { "total/mentioned-by-chance", STOCK "/Total Gym|13", "?footer_rows", NULL },
  { "total/dish", "dish|price/Rolls|5/Rice|4/Dim Sum|9", "dish price: Rolls Rice Dim Sum", NULL },
  { "total/series", "land|series|n/NO|People, total|5/ZW|People, total|", "land series n: NO ZW",
    NULL },
  { "total/among-words", "field|type|note/id|int|key/total|decimal|", "field type note: id total",
    NULL },
  { "total/grand", STOCK "/Grand Total|6.5", "?footer_rows", NULL },
  { "total/several", STOCK "/Total: shop|13/Total: firm|13", "sku qty: K1 K2", NULL },
  { "total/above-average", STOCK "/Total|13/Average|6.5", "?footer_rows", NULL },
  { "labels/one-amount", "Owner|Al/Balance|5//" LEDGER, LEDGER_READ, NULL },
  { "labels/one-as-wide", "Region|(All)//" STOCK, "?header_row", NULL },
  { "labels/above-rule", "Aldby Bank||Page one/****|****|****/" LEDGER, LEDGER_READ, NULL },
  { "kept/first-note", "name|age|/Ann|lost|ask/Bo|30/Cy|41", "name age column_3: Ann Bo Cy", NULL },
  { "notes/colon-in-name",
    "film|year|stars/Alien|1979|8/Heat|1995/Up|2009|8/Mission: Impossible|1996",
    "film year stars: Alien Heat Up Mission: Impossible", NULL },
  { "notes/micro", "part|n|bin/bolt|1|A/nut|2|B/µ-switch|4", "part n bin: bolt nut µ-switch",
    NULL },
  { "notes/label-as-wide", STOCK "/Total|13//Printed:|2026-01-02", "sku qty: K1 K2", NULL },
  { "notes/long-name", "name|n|town/Al|1|Oslo/Bo|2|Rome//Cy|7/Christopher|5", "?footer_rows",
    NULL },
  { "kept/number-in-name", "name|ISO 9001//Al|yes/Bo|no", "?header_row", NULL },
  { "kept/year-above-gap", "name|2024//Al|lost/Bo|3/Cy|4", "?header_row", NULL },
  { "total/above-last-row", STOCK "/Total|13//" LEDGER, "sku qty: K1 K2", "'last_row':4" },
  { "notes/other-columns", "a|b|c|d|e/x|y||1|EUR/z|w||2|EUR//||Balance|3|EUR", "?footer_rows",
    NULL },
  { "total/of-one-figure", "item|n/A|4/B|0/C|0/Gel Total|4", "item n: A B C Gel Total", NULL },
  { "footer", STOCK "/K3|1//K4|2", "sku qty: K1 K2", "'footer_rows':2" },
  { "footer/all", STOCK, "", "'footer_rows':5" },
  { "footer/above-last-row", STOCK "/K3|1/K4|2/K5|3", "sku qty: K1 K2",
    "'footer_rows':1,'last_row':4" },
  { "second", STOCK "//" LEDGER, "?last_row", NULL },
  { "second/titled", STOCK "//Payments/" LEDGER, "?last_row", NULL },
  { "second/touching", STOCK "/" LEDGER, "?last_row", NULL },
  { "second/narrower", LEDGER "//" STOCK, "?last_row", NULL },
  { "second/as-wide", STOCK "//shop|sum/S1|5", "?last_row", NULL },
  { "second/under-words", PEOPLE "//" LEDGER, "?last_row", NULL },
  { "second/first-chosen", STOCK "//" LEDGER, "sku qty: K1 K2", "'last_row':3" },
  { "second/second-chosen", STOCK "//" LEDGER, LEDGER_READ, "'header_row':5" },
  { "no-guesses", "K1|4/K1|4//a|b/Total|4", "K1 4: K1 a Total", "'header_row':1,'footer_rows':0" },
};

static void
describe_record (PlaitSpan record, gboolean is_first, GString *out)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitSpan first = PLAIT_SPAN ("");

  for (PlaitJsonIter iter = plait_json_iter (record); plait_json_iter_next (&iter);)
    {
      /* A sheet has no field for an empty cell. */
      if (plait_span_equal (iter.value, PLAIT_SPAN ("\"\"")))
        continue;
      if (is_first)
        plait_append (g_string_append (out, out->len > 0 ? " " : ""),
                      plait_json_text (iter.name, scratch));
      first = first.len == 0 ? iter.value : first;
    }

  g_string_append (out, is_first ? ": " : " ");
  plait_append (out, first.data[0] == '"' ? plait_json_text (first, scratch) : first);
}

static void
check_reading (const Example *example, PlaitSpan bytes, const char *format)
{
  g_autofree char *settings = g_strdup_printf ("{'format':'%s'%s%s}", format,
                                               example->settings != NULL ? "," : "",
                                               example->settings != NULL ? example->settings : "");
  g_autofree char *read = plait_read_bytes (bytes, settings, NULL);
  g_auto (GStrv) lines = g_strsplit (read, "\n", -1);
  g_autoptr (GString) table = g_string_new (NULL);
  g_autofree char *named = g_strdup_printf ("‘%s’", example->table + (example->table[0] == '?'));
  const char *error = strstr (read, "error: ");

  for (guint i = 0; lines[i] != NULL && lines[i][0] == '{'; i++)
    describe_record (plait_span_of_text (lines[i]), i == 0, table);

  if (example->table[0] == '?' ? error == NULL || strstr (error, named) == NULL
                               : error != NULL || strstr (read, "failed: ") != NULL ||
                                     !g_str_equal (table->str, example->table))
    g_test_fail_printf ("As %s, wanted %s, and got %s", format, example->table, read);
}

/* With @pads, each row has as many cells as the widest, as a spreadsheet saves it. */
static char *
make_csv (const char *rows, char separator, gboolean pads)
{
  g_auto (GStrv) lines = g_strsplit (rows, "/", -1);
  GString *text = g_string_new (NULL);
  guint width = 0;

  for (guint i = 0; lines[i] != NULL && pads; i++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[i], "|", -1);

      width = MAX (width, g_strv_length (cells));
    }

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[i], "|", -1);
      guint count = g_strv_length (cells);

      for (guint j = 0; j < MAX (count, width); j++)
        {
          if (j > 0)
            g_string_append_c (text, separator);
          if (j < count)
            g_string_append_printf (text, strchr (cells[j], separator) != NULL ? "\"%s\"" : "%s",
                                    cells[j]);
        }
      g_string_append (text, pads ? "\r\n" : "\n");
    }

  return g_string_free (text, FALSE);
}

static GBytes *
make_workbook (const char *rows)
{
  g_auto (GStrv) lines = g_strsplit (rows, "/", -1);
  g_autoptr (GString) xml = g_string_new (NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[i], "|", -1);

      g_string_append_printf (xml, "<row r=\"%u\">", i + 1);
      for (guint j = 0; cells[j] != NULL; j++)
        g_string_append_printf (xml,
                                g_regex_match_simple ("^-?\\d+(\\.\\d*[1-9])?$", cells[j], 0, 0)
                                    ? "<c r=\"%c%u\"><v>%s</v></c>"
                                    : "<c r=\"%c%u\" t=\"inlineStr\"><is><t>%s</t></is></c>",
                                'A' + j, i + 1, cells[j]);
      g_string_append (xml, "</row>");
    }

  return plait_workbook_pack (&(PlaitWorkbookParts){ .rows = xml->str });
}

static void
test_example (gconstpointer data)
{
  const Example *example = data;
  g_autoptr (GBytes) book = make_workbook (example->rows);

  check_reading (example, (PlaitSpan){ g_bytes_get_data (book, NULL), g_bytes_get_size (book) },
                 "xlsx");
  for (const char *separator = ",;\t"; *separator != '\0'; separator++)
    for (gboolean pads = g_str_has_prefix (example->name, "kept"); pads <= TRUE; pads++)
      {
        g_autofree char *text = make_csv (example->rows, *separator, pads);

        check_reading (example, plait_span_of_text (text), "csv");
      }
}

/* @n_rows of "K|2" under a header, and then @end. */
static char *
make_long_table (guint n_rows, const char *end)
{
  GString *rows = g_string_new ("sku|qty");

  for (guint i = 0; i < n_rows; i++)
    g_string_append (rows, "/K1|2");
  return g_string_free (g_string_append (rows, end), FALSE);
}

static void
check_long_table (guint n_rows, const char *end, const char *last_values, const char *settings)
{
  g_autofree char *rows = make_long_table (n_rows, end);
  g_autofree char *text = make_csv (rows, ';', TRUE);
  g_autoptr (GBytes) book = make_workbook (rows);
  g_autoptr (GString) table = g_string_new (last_values[0] == '?' ? "" : "sku qty:");

  for (guint i = 0; i < n_rows && last_values[0] != '?'; i++)
    g_string_append (table, " K1");

  Example example = { .table = g_string_append (table, last_values)->str, .settings = settings };
  check_reading (&example, plait_span_of_text (text), "csv");
  check_reading (&example, (PlaitSpan){ g_bytes_get_data (book, NULL), g_bytes_get_size (book) },
                 "xlsx");
}

/* These take several chunks, and the sums take a second pass. */
static void
test_long_tables (void)
{
  g_autofree char *empty_rows = g_strnfill (300000, '/');
  g_autofree char *notes = plait_repeat ("/Past results are no guide to those to come.", 40);
  g_autofree char *padded = g_strconcat ("/Total|100000", empty_rows, NULL);

  check_long_table (200, notes, "?footer_rows", NULL);
  check_long_table (50000, "/Total|100000", "", NULL);
  check_long_table (50000, "/sku|500/Total|100500", " sku", NULL);
  check_long_table (50000, padded, "", NULL);
  check_long_table (50000, "/Total|100900", " Total", NULL);
  check_long_table (50000, "/|100000", "?footer_rows", NULL);
  check_long_table (50000, "/K2|1/K3|1/K4|1", " K2", "'footer_rows':2");
  check_long_table (50000, "/K2|1/K3|1/K4|1", " K2", "'last_row':50002");
}

/* A header's years are no figures, however often it comes. */
static void
test_repeated_years (void)
{
  g_autoptr (GString) text = g_string_new ("sku,2024,2025\n");

  for (guint i = 0; i < 200; i++)
    g_string_append (text, i == 150 ? "sku,2024,2025\nK1,1,2\n" : "K1,1,2\n");
  g_string_append (text, "Total,200,400\n");

  g_autofree char *read = plait_read_bytes (plait_span_of_string (text), "{'format':'csv'}", NULL);
  g_assert_nonnull (strstr (read, "The totals row (line 203) is skipped."));
}

/* The empty row, the title and the second header each come to be the first of a chunk. */
static void
test_second_table_at_chunk_end (void)
{
  const guint rows_in_chunk = (192 << 10) / (sizeof "K1;2\r\n" - 1);
  g_autofree char *end = make_long_table (100, "");

  for (guint n_rows = rows_in_chunk - 6; n_rows < rows_in_chunk + 2; n_rows++)
    {
      g_autofree char *second = g_strconcat ("//Shops/shop|sum", end + strlen ("sku|qty"), NULL);
      g_autofree char *rows = make_long_table (n_rows, second);
      g_autofree char *text = make_csv (rows, ';', TRUE);

      check_reading (&(Example){ .table = "?last_row" }, plait_span_of_text (text), "csv");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *name = g_strdelimit (g_strdup (examples[i].name), "/", '-');
      g_autofree char *path = g_strconcat ("/table-finder/", name, NULL);

      g_test_add_data_func (path, &examples[i], test_example);
    }

  g_test_add_func ("/table-finder/repeated-years", test_repeated_years);
  g_test_add_func ("/table-finder/long-tables", test_long_tables);
  g_test_add_func ("/table-finder/second-table-at-chunk-end", test_second_table_at_chunk_end);
  return g_test_run ();
}
