/* What rows come to in a chart, which chart is proposed, and how one is laid out. */

#include "engine/chart/drawing.h"
#include "engine/chart/svg.h"
#include "engine/chart/wording.h"
#include "engine/inspect/charting.h"
#include "tests/support/listings.h"
#include "tests/support/sandbox.h"

#define SOURCE "{'id':'s','type':'source','config':{'path':'%s'}}"

/* A small budget, so that whatever can spill does. */
static PlaitListing *
list_file (const char *name, const char *text, PlaitQuery query)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitBudget) budget = plait_budget_new (1, 0);
  g_autofree char *nodes = g_strdup_printf (SOURCE, name);

  plait_sandbox_write (sandbox, name, text);

  g_autoptr (PlaitPortRecords) records = plait_test_port_records_new_within (budget, sandbox->path,
                                                                             nodes, "s", "success");

  return plait_test_listing_new (records, query, NULL);
}

static PlaitChart *
chart_listing (const PlaitListing *listing, PlaitChartSpec spec)
{
  g_autoptr (GError) error = NULL;
  PlaitChart *chart = plait_listing_make_chart (listing, &spec, NULL, &error);

  g_assert_no_error (error);
  return chart;
}

static PlaitChart *
chart_csv (const char *text, PlaitChartSpec spec)
{
  g_autoptr (PlaitListing) listing = list_file ("a.csv", text, (PlaitQuery){ 0 });

  return chart_listing (listing, spec);
}

/* Each mark as X/SERIES=Y, and then the notes. */
static char *
describe (const PlaitChart *chart)
{
  g_auto (GStrv) notes = plait_chart_list_notes (chart);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < chart->marks->len; i++)
    {
      const PlaitMark *mark = plait_chart_get_mark (chart, i);
      const char *series = chart->series->pdata[mark->series];

      g_string_append_printf (text, "%s%s%s%s=%s", i > 0 ? "; " : "", mark->x_text,
                              *series != '\0' ? "/" : "", series, mark->y_text);
    }
  for (guint i = 0; notes[i] != NULL; i++)
    g_string_append_printf (text, " | %s", notes[i]);
  return g_string_free (text, FALSE);
}

#define XY .fields = { "x", "y" }
#define XYS .fields = { "x", "y", "s" }
#define COUNTING .op = PLAIT_CHART_COUNT, .fields = { "x" }

static void
test_marks (void)
{
  static const struct
  {
    PlaitChartSpec spec;
    const char *rows;
    const char *marks;
  } cases[] = {
    /* Sums are exact. Mixed rows give the largest first, and sorted ones keep their order. */
    { { XY }, "a,0.1,\nb,9007199254740993,\na,0.2,\nb,1,\n", "b=9007199254740994; a=0.3" },
    { { XY }, "Jan,1,\nJan,1,\nFeb,5,\n", "Jan=2; Feb=5" },
    { { XYS }, "Jan,1,q\nFeb,5,q\nJan,2,p\nFeb,6,p\n", "Jan/p=2; Jan/q=1; Feb/p=6; Feb/q=5" },
    { { .op = PLAIT_CHART_MEAN, XY }, "a,1.5,\na,1,\na,1,\nb,2,\nb,3,\n", "a=1.167; b=2.5" },
    { { COUNTING }, "10,,\n9,,\n,,p\n10,,\n", "9=1; 10=2; (Blank)=1" },
    { { XY },
      "a,n/a,\na,,\na,\"1,200.50\",\n",
      "a=1200.50 | 1 row is left out because its “y” is not a number: “n/a”. | 1 row is left out because its “y” is blank." },

    /* Codes come in their own order, unless the rows are sorted. */
    { { XY }, "7A,2,\n10A,1,\n7B,3,\n", "7A=2; 7B=3; 10A=1" },
    { { XY }, "7A,3,\n10A,2,\n7B,1,\n", "7A=3; 10A=2; 7B=1" },
    { { XY }, "10A,2,\n7B,1,\n7A,3,\n", "10A=2; 7B=1; 7A=3" },

    /* Columns as series keep their order, and one without numbers is none. */
    { { .all_numbers = TRUE, XY },
      "a,,1\nb,2.5,4\nc,n/a,\n",
      "a/s=1; b/y=2.5; b/s=4 | 1 row is left out because its “value” is not a number: “n/a”." },
    { { .all_numbers = TRUE, XY }, "a,1,p\na,2,q\n", "a/y=3" },

    /* Dates. */
    { { XY }, "2026-03-01,1,\n2026-01-01,2,\n", "2026-01=2; 2026-03=1" },
    { { .period = PLAIT_CHART_WEEK, XY },
      "2026-01-04,1,\n2026-01-05,2,\n11.01.2026,4,\n",
      "2025-12-29=1; 2026-01-05=6" },
    { { .period = PLAIT_CHART_QUARTER, XY },
      "1969-12-31T23:59:59,1,\n1970-01-01T00:30:00+01:00,2,\n1970-01-01,4,\n",
      "1969-Q4=3; 1970-Q1=4" },
    { { .period = PLAIT_CHART_HOUR, XY },
      "0002-01-01,1,\n9998-12-31,2,\n",
      "0001=1; 9990=2 | The periods are longer than those chosen, of which there would be too many." },
    { { PLAIT_CHART_LINE, XY },
      "2026-01-02 08:00:00.25,1,\n2026-01-01 17:30,2,\n",
      "2026-01-01 17:30:00=2; 2026-01-02 08:00:00.250=1" },
    { { XY }, "13/01/2026,1,\n02/03/2026,2,\n", "13/01/2026=1; 02/03/2026=2" },

    { { PLAIT_CHART_LINE, XY }, "10,1,\n2.5,2,\n10.0,4,\n", "2.5=2; 10=5" },
    { { PLAIT_CHART_HISTOGRAM, .bins = 3, XY },
      "0.3,,\n0.39,,\n0.6,,\nmany,,\n",
      "0.3 to under 0.4=2; 0.6 to under 0.7=1 | 1 row is left out because its “x” is not a number: “many”." },
    { { PLAIT_CHART_SCATTER, XYS },
      "2,1.50,p\n1,-3,q\n,1,p\n",
      "1/q=-3; 2/p=1.50 | 1 row is left out because its “x” is blank." },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat ("x,y,s\n", cases[i].rows, NULL);
      g_autoptr (PlaitChart) chart = chart_csv (text, cases[i].spec);
      g_autofree char *marks = describe (chart);

      g_assert_cmpstr (marks, ==, cases[i].marks);
    }
}

/* The largest is spread thinly over more values than the table holds, and is first seen late. */
static void
test_many_categories (void)
{
  g_autoptr (GString) text = g_string_new ("x,y,s\n");

  for (guint i = 0; i < 50000; i++)
    g_string_append_printf (
        text, i > 20000 && i % 5000 == 1 ? "late,1,\nv%u,2,s%u\n" : "v%u,2,s%u\n", i, i % 10);

  g_autoptr (PlaitListing) listing = list_file ("a.csv", text->str, (PlaitQuery){ 0 });
  g_autoptr (PlaitChart) bars = chart_listing (listing, (PlaitChartSpec){ XY });
  g_autoptr (PlaitChart) series = chart_listing (
      listing, (PlaitChartSpec){ PLAIT_CHART_HISTOGRAM, .fields = { "y", NULL, "s" } });
  g_autofree char *bar_marks = describe (bars);
  g_autofree char *series_marks = describe (series);

  g_assert_true (g_str_has_prefix (bar_marks, "late=6; v0=2; v1=2;"));
  g_assert_true (g_str_has_suffix (
      bar_marks, "v18=2; Other (49981)=99962 | Other stands for 49981 more values of “x”."));
  g_assert_cmpstr (
      series_marks, ==,
      "1/Other (4)=6; 2/s0=5000; 2/s1=5000; 2/s2=5000; 2/s3=5000; 2/s4=5000; 2/s5=5000; 2/s6=5000; "
      "2/Other (4)=15000 | Other stands for 4 more values of “s”.");
  g_assert_cmpfloat (series->y.greatest, ==, 50000);
}

static void
test_many_dots (void)
{
  g_autoptr (GString) text = g_string_new ("x,y\n119.5,1000.25\n");

  for (guint i = 0; i < 10000; i++)
    g_string_append_printf (text, "%u.%u,%u\n", i % 2, i % 7, i % 5);

  g_autoptr (PlaitChart) chart = chart_csv (text->str, (PlaitChartSpec){ PLAIT_CHART_SCATTER, XY });
  g_autofree char *first = plait_chart_describe_mark (chart, 0, ", ");
  g_autofree char *last = plait_chart_describe_mark (chart, 2, ", ");

  g_assert_cmpuint (chart->marks->len, ==, 3);
  g_assert_cmpstr (first, ==, "x: 0 to under 1, y: 0 to under 20, 5000 rows");
  g_assert_cmpstr (last, ==, "x: 119.5, y: 1000.25");
}

static void
test_rows_on_show (void)
{
  const char *wrapped =
      "{\"staff\":[{\"x\":\"b\",\"y\":1},{\"x\":\"a\",\"y\":2},{\"x\":\"ab\",\"y\":4}]}";
  const struct
  {
    PlaitQuery query;
    const char *marks;
  } cases[] = {
    { { .sort.name = "x" }, "b=1; a=2; ab=4" },
    { { .whole_record = TRUE }, "b=1; a=2; ab=4" },
    { { .search = "b" }, "b=1; ab=4" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlaitListing) listing = list_file ("a.jsonl", wrapped, cases[i].query);
      g_autoptr (PlaitChart) chart = chart_listing (listing,
                                                    (PlaitChartSpec){ XY, .array = "staff" });
      g_autofree char *marks = describe (chart);

      g_assert_cmpstr (marks, ==, cases[i].marks);
    }
}

static char *
describe_spec (const PlaitChartSpec *spec)
{
  GString *text = g_string_new (plait_chart_kinds[spec->kind].name);

  if (plait_chart_spec_adds_up (spec))
    g_string_append_printf (text, " %s", plait_chart_ops[spec->op].name);
  if (plait_chart_spec_takes_columns (spec))
    g_string_append (text, " of all");
  for (guint role = 0; role < PLAIT_N_CHART_ROLES; role++)
    if (plait_chart_spec_get_field (spec, role) != NULL)
      g_string_append_printf (text, " %s=%s", plait_chart_role_settings[role], spec->fields[role]);
  return g_string_free (text, FALSE);
}

static void
test_proposals (void)
{
  static const struct
  {
    const char *text;
    const char *proposed;
    const char *as_histogram;
  } cases[] = {
    { "day,shop,qty,total\n2026-01-01,a,1,5\n2026-01-02,b,7,5\n2026-01-03,a,2,5\n2026-01-04,b,1,5\n2026-01-05,a,1,5\n2026-01-06,b,4,5\n",
      "line sum x=day y=total series=shop", "histogram x=total series=shop" },
    { "customerId,name,team,unit price\n17,Ann,red,2.5\n4,Bo,red,3\n9,Cy,blue,1\n",
      "bar mean x=team y=unit price", "histogram x=unit price" },
    { "n,colour\n1,red\n2,red\n3,blue\n4,blue\n", "bar count x=colour", "histogram x=n" },
    { "when,got\n2024,17\n2025,4\n2026,9\n", "bar sum x=when y=got", "histogram x=got" },
    { "vet,2026-10,2026-11\nAnn,1336,\nBo,404.9,7\n", "bar sum of all x=vet",
      "histogram x=2026-10" },
    { "shop,Jan,Feb\na,10,12\nb,7,30\n", "bar sum of all x=shop", "histogram x=Jan" },
    { "shop,count,pay\na,10,12.5\nb,7,30\n", "bar sum x=shop y=pay", "histogram x=pay" },
    { "shop,staff,pay\na,10,1200.5\nb,7,30\n", "bar sum x=shop y=pay", "histogram x=pay" },
    { "tall,heavy\n170,61.5\n182,80\n", "scatter x=tall y=heavy", "histogram x=heavy" },
    { "`No.`\n1.5\n7\n", "histogram x=```No.```", "histogram x=```No.```" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlaitListing) listing = list_file ("a.csv", cases[i].text, (PlaitQuery){ 0 });
      g_autoptr (GArray) columns = plait_listing_survey_for_chart (listing, NULL, NULL);
      g_autoptr (PlaitChartSpec) spec = plait_chart_propose (columns);
      g_autoptr (PlaitChartSpec) histogram = plait_chart_propose_kind (columns, spec,
                                                                       PLAIT_CHART_HISTOGRAM);
      g_autoptr (PlaitChart) chart = chart_listing (listing, *spec);
      g_autofree char *proposed = describe_spec (spec);
      g_autofree char *as_histogram = describe_spec (histogram);

      g_assert_cmpstr (proposed, ==, cases[i].proposed);
      g_assert_cmpstr (as_histogram, ==, cases[i].as_histogram);
      g_assert_cmpuint (chart->marks->len, >, 1);
    }
}

static void
test_titles (void)
{
  PlaitChartSpec of_means = { .op = PLAIT_CHART_MEAN, .fields = { "x", "mean of y" } };
  g_autoptr (PlaitChart) as_it_is = chart_csv ("x,mean of y\na,1\nb,2\n", of_means);
  g_autoptr (PlaitChart) averaged = chart_csv ("x,mean of y\na,1\na,2\n", of_means);
  g_autoptr (PlaitChart) cross_tab = chart_csv (
      "x,p,q\na,1,2\nb,3,4\n", (PlaitChartSpec){ .all_numbers = TRUE, .fields = { "x" } });
  g_autofree char *summary = plait_chart_describe (cross_tab);

  g_assert_cmpstr (as_it_is->title, ==, "mean of y by x");
  g_assert_cmpstr (averaged->title, ==, "Mean of mean of y by x");
  g_assert_cmpstr (summary, ==, "Bar chart: Sum by x (2 rows)");
}

static double
measure (const char *text, gpointer data)
{
  return 7 * (double) g_utf8_strlen (text, -1);
}

static void
test_bars_and_steps (void)
{
  g_autoptr (PlaitChart) chart = chart_csv ("x,y,s\na,40,p\na,-20,q\nb,20,p\nc,10,q\n",
                                            (PlaitChartSpec){ XYS });
  g_autoptr (PlaitDrawing) drawing =
      plait_drawing_new (chart, &(PlaitPaper){ 600, 300, 16, measure, NULL, FALSE });
  PlaitBox tall = plait_drawing_get_mark (drawing, 0)->box;
  PlaitBox down = plait_drawing_get_mark (drawing, 1)->box;
  PlaitBox half = plait_drawing_get_mark (drawing, 2)->box;

  g_assert_cmpfloat (tall.y, ==, drawing->plot.y);
  g_assert_cmpfloat (down.y, ==, tall.y + tall.height);
  g_assert_cmpfloat (down.x, ==, tall.x + tall.width + 1);
  g_assert_cmpfloat_with_epsilon (half.height, tall.height / 2, 1.1);
  g_assert_cmpint (plait_drawing_find_mark (drawing, half.x + 1, tall.y), ==, 2);
  g_assert_cmpint (plait_drawing_find_mark (drawing, 0, tall.y), ==, -1);

  g_assert_cmpuint (plait_chart_step_along (chart, 1, 1), ==, 3);
  g_assert_cmpuint (plait_chart_step_along (chart, 0, 10), ==, 2);
  g_assert_cmpuint (plait_chart_step_along (chart, 1, -1), ==, 1);
  g_assert_cmpuint (plait_chart_step_across (chart, 3, -1), ==, 2);
  g_assert_cmpuint (plait_chart_step_across (chart, 0, -1), ==, 0);
}

static void
check_drawing (PlaitChart *chart, double size)
{
  g_autoptr (PlaitDrawing) drawing =
      plait_drawing_new (chart, &(PlaitPaper){ size, size, 16, measure, NULL, FALSE });
  const PlaitBox *plot = &drawing->plot;

  g_assert_cmpuint (drawing->marks->len, ==, chart->marks->len);
  for (guint i = 0; i < drawing->marks->len; i++)
    {
      const PlaitBox *box = &plait_drawing_get_mark (drawing, i)->box;

      g_assert_cmpfloat_with_epsilon (box->x + box->width / 2, plot->x + plot->width / 2,
                                      plot->width / 2 + 1.1);
      g_assert_cmpfloat_with_epsilon (box->y + box->height / 2, plot->y + plot->height / 2,
                                      plot->height / 2 + 1.1);
    }
}

static void
test_awkward_values (void)
{
  static const char *const texts[] = {
    "x,y,s\n",
    "x,y,s\n0,0,\n",
    "x,y,s\n-5,-5,a\n-5,-5,b\n",
    "x,y,s\n1e300,1e300,a\n-1e300,-1e300,a\n1e300,1e300,a\n1e999,1e999,a\n",
    "x,y,s\n1e-320,1e-320,a\n0,0,a\n",
    "x,y,s\n9007199254740993,0.1000000000000000001,a\n9007199254740992,0.1,a\n",
    "x,y,s\n0002-01-01,1,a\n9998-12-31T23:59:59,2,a\n",
    "x,y,s\n2026-01-01T00:00:00.1,1,a\n2026-01-01T00:00:00.2,1,a\n",
    "x,y,s\n2026-02-03,1,a\n",
    "x,y,s\n</text>&,1,\x01\xef\xbf\xbf\n",
  };
  static const GMarkupParser any_markup = { NULL };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    for (PlaitChartKind kind = 0; kind < PLAIT_N_CHART_KINDS; kind++)
      {
        g_autoptr (PlaitChart) chart = chart_csv (texts[i], (PlaitChartSpec){ kind, XYS });
        g_autoptr (GString) svg = plait_chart_to_svg (chart, 200, 200);
        g_autoptr (GMarkupParseContext) parser = g_markup_parse_context_new (&any_markup, 0, NULL,
                                                                             NULL);

        check_drawing (chart, 1);
        check_drawing (chart, 500);
        g_assert_true (g_markup_parse_context_parse (parser, svg->str, -1, NULL));
        g_assert_true (g_markup_parse_context_end_parse (parser, NULL));
        g_assert_false (g_regex_match_simple ("nan|inf|&#x1;|\xef\xbf\xbf", svg->str, 0, 0));
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/chart/marks", test_marks);
  g_test_add_func ("/chart/many-categories", test_many_categories);
  g_test_add_func ("/chart/many-dots", test_many_dots);
  g_test_add_func ("/chart/rows-on-show", test_rows_on_show);
  g_test_add_func ("/chart/proposals", test_proposals);
  g_test_add_func ("/chart/titles", test_titles);
  g_test_add_func ("/chart/bars-and-steps", test_bars_and_steps);
  g_test_add_func ("/chart/awkward-values", test_awkward_values);
  return g_test_run ();
}
