/* The actions on the table: what each adds to the pipeline, and the rows that then show. */

#include "engine/run/run.h"
#include "tests/support/listings.h"
#include "tests/support/widgets.h"
#include "ui/preview/preview-pane.h"
#include "ui/table/form.h"
#include "ui/table/table-editor.h"
#include "ui/table/value-filter.h"

#define SALES                                                                                      \
  "{'id':'s','type':'source','config':{'path':'s.csv'}},"                                          \
  "{'id':'out','type':'sink','inputs':{'in':'s'},'config':{'path':'out.csv'}}"

static const char sales[] = "region,Amt. due,qty,day\n"
                            "North,10.50,2,2026-01-31 18:00\n"
                            ", it's ,1,2026-02-01\n"
                            "South,7,4,2026-01-05\n"
                            "South,7,4,2026-01-05\n";

typedef struct
{
  PlaitSandbox *sandbox;
  PlaitDocument *document;
  GtkWidget *window;
  PlaitRecordsView *view;
  PlaitGrid *grid;
  PlaitTableEditor *editor;
} Fixture;

static gboolean
shows_result (Fixture *fixture)
{
  const PlaitListing *listing = plait_records_view_get_current (fixture->view);

  return !plait_previewer_is_busy (plait_document_get_previewer (fixture->document)) &&
         listing != NULL && listing->caught_up && listing->records->state == PLAIT_RESULT_READY &&
         g_str_equal (listing->records->node->id,
                      plait_document_get_shown_node (fixture->document)) &&
         plait_grid_get_summary (fixture->grid, 0) != NULL;
}

static void
show (Fixture *fixture, const char *nodes, const char *id)
{
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (fixture->sandbox->path, nodes);

  plait_document_edit (fixture->document, pipeline);
  plait_document_reveal_node (fixture->document, id);
  plait_wait_until (shows_result (fixture));
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  PlaitPreviewPane *pane = g_object_new (PLAIT_TYPE_PREVIEW_PANE, NULL);

  fixture->sandbox = plait_sandbox_new ();
  plait_sandbox_write (fixture->sandbox, "s.csv", sales);
  fixture->document = plait_document_new ();
  plait_preview_pane_set_document (pane, fixture->document);
  fixture->window = plait_test_window_new (GTK_WIDGET (pane), 1200, 600);
  fixture->view = plait_preview_pane_get_records (pane);
  fixture->grid = plait_records_view_get_grid (fixture->view);
  fixture->editor = plait_table_editor_new (fixture->view, fixture->document);
  show (fixture, SALES, "s");
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_assert_finalize_object (fixture->editor);
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  g_assert_finalize_object (fixture->document);
  plait_sandbox_free (fixture->sandbox);
}

/* @columns has a digit for each. */
static void
begin (Fixture *fixture, const char *columns, const char *action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  for (const char *digit = columns; *digit != '\0'; digit++)
    plait_grid_choose_column (fixture->grid, (guint) (*digit - '0'),
                              digit == columns ? PLAIT_CHOOSE_ALONE : PLAIT_CHOOSE_TOGGLE);
  g_assert_true (g_action_parse_detailed_name (action, &name, &target, NULL));
  g_assert_true (gtk_widget_activate_action_variant (GTK_WIDGET (fixture->grid), name, target));
}

static void
assert_table (Fixture *fixture, const char *expected)
{
  const PlaitPage *page = plait_grid_get_page (fixture->grid);
  g_autofree char *rows = plait_test_page_describe (page);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < plait_listing_get_n_columns (page->listing); i++)
    g_string_append_printf (text, "|%s", plait_column_list_get (page->listing->columns, i)->name);
  g_string_append_printf (text, "\n%s", rows);
  g_assert_cmpstr (text->str, ==, expected);
}

/* Applies the open form, if any, once it can be, and waits for a pipeline other than @before. */
static void
await_edit (Fixture *fixture, const PlaitPipeline *before)
{
  while (plait_document_get_pipeline (fixture->document) == before)
    {
      GtkWidget *form = plait_find_widget (fixture->view, PLAIT_TYPE_TABLE_FORM);

      if (form != NULL && gtk_widget_get_visible (form))
        g_signal_emit_by_name (form, "activate-default");
      g_main_context_iteration (NULL, plait_document_get_pipeline (fixture->document) == before);
    }
  plait_wait_until (shows_result (fixture));
}

/* Where a form opens, it is applied as it stands. */
static void
act (Fixture *fixture, const char *columns, const char *action)
{
  g_autoptr (PlaitPipeline) before =
      plait_pipeline_ref (plait_document_get_pipeline (fixture->document));

  begin (fixture, columns, action);
  await_edit (fixture, before);
}

/* Each node as "id<what feeds it". */
static void
assert_wires (Fixture *fixture, const char *expected)
{
  PlaitPipeline *pipeline = plait_document_get_pipeline (fixture->document);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", node->id);
      for (guint w = 0; w < node->wires->len; w++)
        g_string_append_printf (text, "<%s", ((PlaitWire *) node->wires->pdata[w])->from_node);
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_steps_join_a_transform (Fixture *fixture, gconstpointer data)
{
  act (fixture, "1", "table.trim");
  act (fixture, "10", "table.change-case::upper");
  act (fixture, "3", "table.remove");
  act (fixture, "2", "table.move::start");
  assert_wires (fixture, "s out<transform transform<s");
  assert_table (fixture,
                "|qty|region|Amt. due\n1|2|NORTH|10.50\n2|1||IT'S\n3|4|SOUTH|7\n4|4|SOUTH|7\n");

  for (guint i = 0; i < 3; i++)
    plait_document_undo (fixture->document);
  assert_wires (fixture, "s out<transform transform<s");
  plait_document_undo (fixture->document);
  assert_wires (fixture, "s out<s");
}

static void
test_nodes_keep_the_wires (Fixture *fixture, gconstpointer data)
{
  act (fixture, "0", "table.fill-down");
  act (fixture, "0", "table.remove-duplicates::whole");
  act (fixture, "02", "table.sort-rows::descending");
  act (fixture, "20", "table.keep");
  assert_wires (fixture, "s out<transform window<s dedupe<window sort<dedupe transform<sort");
  assert_table (fixture, "|qty|region\n1|4|South\n2|2|North\n3|1|North\n");
}

static void
test_on_an_input (Fixture *fixture, gconstpointer data)
{
  show (fixture,
        SALES ",{'id':'other','type':'sink','inputs':{'in':'s'},'config':{'path':'o.csv'}}", "out");
  act (fixture, "0", "table.remove-blank-rows");
  assert_wires (fixture, "s out<filter other<s filter<s");
  g_assert_cmpuint (plait_listing_get_n_lines (plait_grid_get_page (fixture->grid)->listing), ==,
                    3);
}

static void
test_branch_afterwards (Fixture *fixture, gconstpointer data)
{
  act (fixture, "0", "table.remove-blank-rows");
  assert_wires (fixture, "s out<filter filter<s");
  g_assert_true (plait_widget_says (fixture->view, "|The later nodes now get these rows|"));
  begin (fixture, "", "table.branch");
  assert_wires (fixture, "s out<s filter<s");

  plait_document_undo (fixture->document);
  assert_wires (fixture, "s out<s");
  begin (fixture, "", "table.branch");
  assert_wires (fixture, "s out<s");
}

static void
test_group_by_month (Fixture *fixture, gconstpointer data)
{
  GtkWidget *form = NULL;

  begin (fixture, "3", "table.group");
  form = plait_find_widget (fixture->view, PLAIT_TYPE_TABLE_FORM);
  gtk_drop_down_set_selected (plait_find_widget (form, GTK_TYPE_DROP_DOWN), 1);
  await_edit (fixture, plait_document_get_pipeline (fixture->document));
  assert_table (fixture, "|day month|row count\n1|2026-01|3\n2|2026-02|1\n");
  assert_wires (fixture, "s out<s transform<s group<transform");
}

static void
test_cells (Fixture *fixture, gconstpointer data)
{
  plait_grid_move_cursor (fixture->grid, 1, 1, FALSE);
  act (fixture, "", "table.like-cell::leave");
  plait_grid_move_cursor (fixture->grid, 0, 0, FALSE);
  act (fixture, "", "table.like-cell::keep");
  assert_table (fixture, "|region|Amt. due|qty|day\n1|North|10.50|2|2026-01-31 18:00\n");
}

static void
test_new_columns (Fixture *fixture, gconstpointer data)
{
  plait_sandbox_write (fixture->sandbox, "n.csv",
                       "a,b,A COPY,on,to\n6,0,x,2026-02-28,2026-03-02\n1.5,2,y,2026-08-05,\n");
  show (fixture, "{'id':'n','type':'source','config':{'path':'n.csv'}}", "n");
  act (fixture, "0", "table.add-copy");
  act (fixture, "01", "table.add-divided");
  act (fixture, "6", "table.round");
  act (fixture, "10", "table.add-minus");
  act (fixture, "7", "table.round");
  act (fixture, "34", "table.add-days");
  act (fixture, "3", "table.add-month");
  act (fixture, "3", "table.add-quarter");
  act (fixture, "20", "table.add-joined");
  act (fixture, "0", "table.running-total");
  act (fixture, "01234", "table.remove");
  assert_table (fixture,
                "|a copy_2|a ÷ b|b − a|days from on to to|on month|on quarter|A COPY a|a so far\n"
                "1|6|null|-6.00|2|2026-02|2026-01-01|x 6|6\n"
                "2|1.5|0.75|0.50|null|2026-08|2026-07-01|y 1.5|7.5\n");
}

static void
test_text_dates_become_dates (Fixture *fixture, gconstpointer data)
{
  plait_sandbox_write (fixture->sandbox, "d.csv",
                       "day,row count\n03/04/2026,1\n14/02/2025,2\n25/01/2026 10:11,3\n");
  show (fixture, "{'id':'d','type':'source','config':{'path':'d.csv'}}", "d");
  act (fixture, "0", "table.sort-rows::ascending");
  assert_table (fixture,
                "|day|row count\n1|2025-02-14|2\n2|2026-01-25T10:11:00|3\n3|2026-04-03|1\n");
  assert_wires (fixture, "d transform<d sort<transform");

  plait_document_undo (fixture->document);
  assert_wires (fixture, "d");
  plait_document_reveal_node (fixture->document, "d");
  plait_wait_until (shows_result (fixture));
  act (fixture, "1", "table.group");
  assert_table (fixture, "|row count|row count_2\n1|1|1\n2|2|1\n3|3|1\n");
}

static void
test_reshaping (Fixture *fixture, gconstpointer data)
{
  act (fixture, "02", "table.keep");
  act (fixture, "1", "table.change-kind::number");
  act (fixture, "0", "table.pivot");
  assert_table (fixture, "|North|South|(blank)\n1|2|8|1\n");
  act (fixture, "2", "table.unpivot::others");
  assert_table (fixture, "|(blank)|column|value\n1|1|North|2\n2|1|South|8\n");
  act (fixture, "0", "table.group");
  assert_table (fixture, "|(blank)|row count\n1|1|2\n");
}

static void
test_merge_finds_its_table (Fixture *fixture, gconstpointer data)
{
  plait_sandbox_write (fixture->sandbox, "x.csv", "k\n1\n");
  plait_sandbox_write (
      fixture->sandbox, "r.json",
      "{\"all\":[{\"boss\":\"Ada\",\"name\":\"North\"},{\"boss\":\"Bo\",\"name\":\"East\"}]}");
  show (
      fixture,
      SALES
      ",{'id':'x','type':'source','config':{'path':'x.csv'}},{'id':'r','type':'source','config':{'path':'r.json'}}",
      "s");
  act (fixture, "0", "table.merge");
  assert_wires (fixture, "s out<merge x r merge<s<r");
  act (fixture, "04", "table.keep");
  assert_table (fixture, "|region|boss\n1|North|Ada\n2||-\n3|South|-\n4|South|-\n");
}

static void
test_rows_within_a_record (Fixture *fixture, gconstpointer data)
{
  const PlaitNode *join = NULL;

  plait_sandbox_write (
      fixture->sandbox, "o.json",
      "{\"orders\":[{\"id\":1,\"lines\":[{\"n\":2},{\"n\":3}]},{\"id\":2,\"lines\":[]}]}");
  show (
      fixture,
      "{'id':'o','type':'source','config':{'path':'o.json'}},{'id':'s','type':'source','config':{'path':'s.csv'}},"
      "{'id':'j','type':'merge','inputs':{'a':'o','b':'s'},'config':{'rows_a':'orders','keys_a':'id','keys_b':'qty'}}",
      "o");
  plait_grid_move_cursor (fixture->grid, 0, 1, FALSE);
  act (fixture, "", "table.make-rows");
  assert_table (fixture, "|id|lines.n\n1|1|2\n2|1|3\n3|2|-\n");
  assert_wires (fixture, "o s j<split_2<s split<o split_2<split");

  join = plait_pipeline_find_node (plait_document_get_pipeline (fixture->document), "j");
  g_assert_false (plait_config_is_set (&join->config, "rows_a"));
}

static void
test_outputs_share_a_workbook (Fixture *fixture, gconstpointer data)
{
  const PlaitNode *second = NULL;
  g_autofree char *settings = NULL;

  act (fixture, "0", "table.add-output");
  act (fixture, "0", "table.sort-rows::ascending");
  act (fixture, "0", "table.add-output");
  assert_wires (fixture, "s out<sort sink<sort sort<s sink_2<sort");

  second = plait_pipeline_find_node (plait_document_get_pipeline (fixture->document), "sink_2");
  settings = plait_span_dup (second->config.json);
  g_assert_cmpstr (settings, ==, "{\"path\":\"result.xlsx\",\"sheet\":\"Sort\",\"sheet_order\":2}");
}

static void
search (PlaitValueFilter *filter, Fixture *fixture, guint column, const char *text)
{
  plait_value_filter_take_values (
      filter,
      plait_column_values_new (plait_grid_get_page (fixture->grid)->listing, column, text, NULL,
                               NULL),
      text);
}

static PlaitValueFilter *
new_filter (Fixture *fixture, guint column, gboolean has_unreadable)
{
  PlaitValueFilter *filter = plait_value_filter_new (
      plait_column_list_get (plait_grid_get_page (fixture->grid)->listing->columns, column),
      has_unreadable);

  search (filter, fixture, column, NULL);
  return filter;
}

/* The count that the filter gives, if any, must be that of the rows which its condition keeps. */
static void
assert_keeps (Fixture *fixture, const PlaitValueFilter *filter, guint64 n_rows)
{
  g_autofree char *condition = plait_value_filter_dup_condition (filter);
  g_autoptr (PlaitPipeline) bare = plait_test_pipeline_new (
      fixture->sandbox->path,
      "{'id':'s','type':'source','config':{'path':'s.csv'}},{'id':'f','type':'filter','inputs':{'in':'s'}}");
  g_autoptr (PlaitNode) node = plait_node_with_text_setting (plait_pipeline_find_node (bare, "f"),
                                                             "where", condition);
  g_autoptr (PlaitPipeline) pipeline = plait_pipeline_with_node (bare, node);
  g_autoptr (PlaitReport) report = plait_run (pipeline, &(PlaitRunOptions){ 0 }, NULL);
  guint64 counted = n_rows;

  g_assert_cmpstr (report->error, ==, NULL);
  g_assert_cmpuint (plait_report_find_node (report, "f")->records_out[0], ==, n_rows);
  plait_value_filter_count (filter, &counted);
  g_assert_cmpuint (counted, ==, n_rows);
}

static void
test_ticks (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlaitValueFilter) filter = new_filter (fixture, 0, FALSE);
  g_autofree char *leaving = NULL;
  g_autofree char *keeping = NULL;

  g_assert_null (plait_value_filter_dup_condition (filter));
  search (filter, fixture, 0, "SOU");
  assert_keeps (fixture, filter, 2);
  search (filter, fixture, 0, NULL);
  g_assert_null (plait_value_filter_dup_condition (filter));

  plait_value_filter_tick (filter, 1, FALSE);
  leaving = plait_value_filter_dup_condition (filter);
  g_assert_cmpstr (leaving, ==, "region != 'North'");
  assert_keeps (fixture, filter, 3);
  plait_value_filter_tick (filter, 0, FALSE);
  assert_keeps (fixture, filter, 2);
  plait_value_filter_set_keeps_others (filter, FALSE);
  keeping = plait_value_filter_dup_condition (filter);
  g_assert_cmpstr (keeping, ==, "region = 'South'");

  plait_value_filter_tick_all (filter, FALSE);
  g_assert_null (plait_value_filter_dup_condition (filter));
  plait_value_filter_tick (filter, 0, TRUE);
  search (filter, fixture, 0, "nor");
  plait_value_filter_tick_all (filter, TRUE);
  assert_keeps (fixture, filter, 2);
}

static void
test_ranges (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlaitValueFilter) amounts = new_filter (fixture, 1, TRUE);
  g_autoptr (PlaitValueFilter) days = new_filter (fixture, 3, FALSE);

  g_assert_false (plait_value_filter_set_bound (amounts, FALSE, "many"));
  g_assert_true (plait_value_filter_set_bound (amounts, FALSE, "1,200"));

  g_autofree char *condition = plait_value_filter_dup_condition (amounts);

  g_assert_true (g_str_has_suffix (condition, " >= 1200"));
  g_assert_true (plait_value_filter_set_bound (amounts, FALSE, " 7,5 "));
  assert_keeps (fixture, amounts, 1);

  g_assert_false (plait_value_filter_set_bound (days, TRUE, "03/04/2026"));
  g_assert_true (plait_value_filter_set_bound (days, TRUE, "31 Jan 2026"));
  assert_keeps (fixture, days, 3);
  g_assert_true (plait_value_filter_set_bound (days, FALSE, "2026-01-06"));
  assert_keeps (fixture, days, 1);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*test) (Fixture *fixture, gconstpointer data);
  } tests[] = {
    { "/table/steps-join-a-transform", test_steps_join_a_transform },
    { "/table/nodes-keep-the-wires", test_nodes_keep_the_wires },
    { "/table/on-an-input", test_on_an_input },
    { "/table/branch-afterwards", test_branch_afterwards },
    { "/table/group-by-month", test_group_by_month },
    { "/table/cells", test_cells },
    { "/table/new-columns", test_new_columns },
    { "/table/text-dates-become-dates", test_text_dates_become_dates },
    { "/table/reshaping", test_reshaping },
    { "/table/merge-finds-its-table", test_merge_finds_its_table },
    { "/table/rows-within-a-record", test_rows_within_a_record },
    { "/table/outputs-share-a-workbook", test_outputs_share_a_workbook },
    { "/table/ticks", test_ticks },
    { "/table/ranges", test_ranges },
  };
  G_GNUC_UNUSED g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  gtk_test_init (&argc, &argv, NULL);
  adw_init ();
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, NULL, set_up, tests[i].test, tear_down);
  return g_test_run ();
}
