/* The first lines of a source, and what it makes of each. */
#include "engine/inspect/first-lines.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/load.h"
#include "tests/support/model.h"
#include "tests/support/sandbox.h"
#include "tests/support/workbook.h"

#define REPORT "Sales\nBy Anna\n\nitem;price\nNut;2\nBolt;3\nPin;4\nTotal;9\n"

#define TEXT(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define NUMBER(number) "<c><v>" #number "</v></c>"
#define ROW(number, cells) "<row r='" #number "'>" cells "</row>"

static PlaitPipeline *
load (const PlaitSandbox *sandbox, const char *file, const char *settings)
{
  g_autofree char *text = g_strdup_printf (
      "{'plait':1,'nodes':[{'id':'s','type':'source','config':{'path':'%s'%s}}]}", file, settings);
  g_autofree char *json = plait_model_json (text);

  return plait_pipeline_load_text (plait_node_types (), plait_span_of_text (json), sandbox->path,
                                   NULL);
}

/* Each line is its number, a sign for its role and its cells. A letter for each kind comes last. */
static char *
describe (PlaitSpan bytes, const char *file, const char *settings)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = load (sandbox, file, settings);
  GString *out = g_string_new (NULL);

  if (!plait_span_is_absent (bytes))
    plait_sandbox_write_bytes (sandbox, file, bytes);

  g_autoptr (PlaitFirstLines) first = plait_first_lines_read (pipeline, "s", NULL);

  for (guint i = 0; i < first->lines->len; i++)
    {
      const PlaitFirstLine *line = &g_array_index (first->lines, PlaitFirstLine, i);

      g_string_append_printf (out, "%u%c", (guint) line->number, ".-#?+!"[line->role]);
      for (guint j = 0; j < line->cells->len; j++)
        g_string_append_printf (out, "%s%s", j > 0 ? "|" : "", (char *) line->cells->pdata[j]);
      g_string_append_c (out, ' ');
    }

  for (guint i = 0; i < first->kinds->len; i++)
    g_string_append_c (out, "_utndb"[g_array_index (first->kinds, PlaitColumnKind, i)]);
  if (first->sheet != NULL)
    g_string_append_printf (out, " in %s", first->sheet);
  return g_string_free (out, FALSE);
}

static void
test_text (void)
{
  static const char *const cases[][3] = {
    { REPORT, ",'numbers':['price']",
      "1-Sales 2-By Anna 4#item|price 5+Nut|2 6+Bolt|3 7+Pin|4 8-Total|9 tn" },
    { REPORT, ",'header_row':5,'last_row':7,'skip_rows':1",
      "1-Sales 2-By Anna 4-item|price 5#Nut|2 6-Bolt|3 7+Pin|4 8-Total|9 tt" },
    { "a,b\n\"x\ny\",1\na,b\nz,2,3\n,4\n", "", "1#a|b 2+x\\ny|1 4-a|b 5!z|2|3 6+|4 tt" },
    { "M\xfcller \x96 Sales\n\nitem;price\nNut;2\nBolt;3\n", "",
      "1-Müller – Sales 3#item|price 4+Nut|2 5+Bolt|3 tt" },
    { "1,2\n3,4\n", ",'header':false", "1+1|2 2+3|4 tt" },

    /* Questions. */
    { "name,\nAl,x\nBo,y\n", "", "1?name 2?Al|x 3.Bo|y " },
    { "Al,1\nBo,2\n", "", "1?Al|1 2.Bo|2 " },
    { "a,b\nx,1\ny,2\nGrand Total,9\n", "", "1#a|b 2+x|1 3+y|2 4.Grand Total|9 tt" },

    /* Failures and problems. */
    { "a,b\nx,1\n", ",'numbers':['c']", "1#a|b 2.x|1 " },
    { "a,b\nx,1\n", ",'header_row':50", "1.a|b 2.x|1 " },
    { "a,b\nx,1\n", ",'encoding':'none','skip_rows':99999999", "1#a|b 2+x|1 tt" },
    { "a,b\nZo\xeb,1\n", "", "1#a|b 2.Zo\\xeb|1 tt" },
    { "", "", "" },
    { NULL, "", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *lines = describe (plait_span_of_text (cases[i][0]), "a.csv", cases[i][1]);

      g_assert_cmpstr (lines, ==, cases[i][2]);
    }
}

static void
test_header_far_down (void)
{
  g_autoptr (GString) text = g_string_new ("n,twice\n");

  for (guint i = 2; i < 100000; i++)
    g_string_append_printf (text, "%u,%u\n", i, 2 * i);

  g_autofree char *lines = describe (plait_span_of_string (text), "a.csv", ",'header_row':500");

  g_assert_true (g_pattern_match_simple (
      "1-n|twice 2-2|4 * 30-30|60 500#500|1000 501+501|1002 * 529+529|1058 tt", lines));
}

static void
test_sheet (void)
{
  static const char *const cases[][2] = {
    { "", "1-Sales 3#item|price 4+Nut|2 5+Bolt|3 tn in Data" },
    { ",'header_row':4", "1-Sales 3-item|price 4#Nut|2 5+Bolt|3 tn in Data" },
    { ",'sheet':'None'", "" },
  };
  g_autoptr (GBytes) book = plait_workbook_pack (&(PlaitWorkbookParts){
      .rows = ROW (1, TEXT ("Sales")) ROW (3, TEXT ("item") TEXT ("price"))
          ROW (4, TEXT ("Nut") NUMBER (2)) ROW (5, TEXT ("Bolt") NUMBER (3)) });
  PlaitSpan bytes = { g_bytes_get_data (book, NULL), g_bytes_get_size (book) };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *lines = describe (bytes, "a.xlsx", cases[i][0]);

      g_assert_cmpstr (lines, ==, cases[i][1]);
    }
}

static void
test_choosing_a_header (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitPipeline) pipeline = load (sandbox, "a.csv", ",'header':false,'last_row':5");
  g_autofree char *above =
      plait_first_lines_dup_header_settings (plait_pipeline_get_node (pipeline, 0), 2);
  g_autofree char *below =
      plait_first_lines_dup_header_settings (plait_pipeline_get_node (pipeline, 0), 7);

  g_assert_cmpstr (above, ==, "{\"header_row\":2,\"header\":null}");
  g_assert_cmpstr (below, ==, "{\"header_row\":7,\"header\":null,\"last_row\":null}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/first-lines/text", test_text);
  g_test_add_func ("/first-lines/header-far-down", test_header_far_down);
  g_test_add_func ("/first-lines/sheet", test_sheet);
  g_test_add_func ("/first-lines/choosing-a-header", test_choosing_a_header);

  return g_test_run ();
}
