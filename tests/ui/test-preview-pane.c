/* What the preview pane and the live result show, and that they go when their window does. */

#include "tests/support/listings.h"
#include "tests/support/sandbox.h"
#include "tests/support/widgets.h"
#include "ui/document/document-run.h"
#include "ui/document/document-selection.h"
#include "ui/join/advice-bar.h"
#include "ui/join/match-bar.h"
#include "ui/join/row-filter.h"
#include "ui/preview/grid.h"
#include "ui/preview/inspector.h"
#include "ui/preview/live-result.h"
#include "ui/preview/message-item.h"
#include "ui/preview/message-list.h"
#include "ui/preview/message-rows.h"
#include "ui/preview/port-tabs.h"
#include "ui/preview/preview-pane.h"
#include "ui/preview/trace-panel.h"

#define JOIN(settings)                                                                             \
  "{'id':'staff','type':'source','config':{'path':'staff.csv'}},"                                  \
  "{'id':'teams','type':'source','config':{'path':'teams.csv'}},"                                  \
  "{'id':'join','type':'merge','label':'<Both>','inputs':{'a':'staff','b':'teams'},"               \
  "'config':{" settings "}},"                                                                      \
  "{'id':'out','type':'sink','inputs':{'in':'join'},'config':{'path':'out.csv'}}"

#define BLOCKED JOIN ("") ",{'id':'once','type':'dedupe','inputs':{'in':'join'}}"

typedef struct
{
  PlaitSandbox *sandbox;
  PlaitDocument *document;
  GtkWidget *window;
  GtkWidget *subject;
  PlaitGrid *grid;
} Fixture;

static void
edit (Fixture *fixture, const char *nodes)
{
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (fixture->sandbox->path, nodes);

  plait_document_edit (fixture->document, pipeline);
}

/* With a @live_node, the subject is that node's live result in place of the pane. */
static void
set_up (Fixture *fixture, gconstpointer live_node)
{
  fixture->sandbox = plait_sandbox_new ();
  plait_sandbox_write (fixture->sandbox, "staff.csv", "name,team\nBo,1\nAda,2\nCy,9\nDi,\n");
  plait_sandbox_write (fixture->sandbox, "teams.csv", "team,title\n1,Red\n2,Blue\n3,Green\n");
  fixture->document = plait_document_new ();
  edit (fixture, JOIN ("'keys_a':['team']"));

  fixture->subject = g_object_ref_sink (
      g_object_new (live_node != NULL ? PLAIT_TYPE_LIVE_RESULT : PLAIT_TYPE_PREVIEW_PANE, NULL));
  if (live_node != NULL)
    {
      g_autoptr (PlaitPanels) panels =
          plait_panels_new (plait_document_get_previewer (fixture->document), live_node);

      plait_live_result_follow (PLAIT_LIVE_RESULT (fixture->subject), panels);
    }
  else
    plait_preview_pane_set_document (PLAIT_PREVIEW_PANE (fixture->subject), fixture->document);

  fixture->window = plait_test_window_new (fixture->subject, 1000, 500);
  fixture->grid = plait_find_widget (fixture->subject, PLAIT_TYPE_GRID);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_object_ref (fixture->grid);
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  g_assert_finalize_object (fixture->subject);
  g_assert_finalize_object (fixture->grid);
  g_assert_finalize_object (fixture->document);
  plait_sandbox_free (fixture->sandbox);
}

static gboolean
grid_starts_with (Fixture *fixture, const char *expected)
{
  const PlaitPage *page = plait_grid_get_page (fixture->grid);
  g_autofree char *text = page != NULL ? plait_test_page_describe (page) : NULL;

  return text != NULL && gtk_widget_get_mapped (GTK_WIDGET (fixture->grid)) &&
         g_str_has_prefix (text, expected);
}

static void
act (Fixture *fixture, const char *action, const char *target)
{
  g_assert_true (gtk_widget_activate_action_variant (
      GTK_WIDGET (fixture->grid), action, target != NULL ? g_variant_new_string (target) : NULL));
}

static void
show_join (Fixture *fixture)
{
  plait_document_reveal_node (fixture->document, "join");
  plait_wait_until (grid_starts_with (fixture, "1|Bo|1|Red\n2|Ada|2|Blue\n") &&
                    plait_widget_says (fixture->subject, "|Success|2|"));
}

static void
test_tabs (Fixture *fixture, gconstpointer data)
{
  plait_wait_until (plait_widget_says (fixture->subject, "No Node Selected"));
  show_join (fixture);
  g_assert_true (plait_widget_says (fixture->subject, "|<Both>|A|4|B|3|Success|2|Fail|3|"));
  gtk_test_accessible_assert_property (
      plait_find_widget (plait_find_widget (fixture->subject, PLAIT_TYPE_PORT_TABS),
                         GTK_TYPE_TOGGLE_BUTTON),
      GTK_ACCESSIBLE_PROPERTY_LABEL, "A, 4 records");

  act (fixture, "preview.tab", "output:fail");
  plait_wait_until (grid_starts_with (fixture, "1|A|"));
  act (fixture, "preview.tab", "input:b");
  plait_wait_until (grid_starts_with (fixture, "1|1|Red\n"));
  act (fixture, "records.view", "json");
  plait_wait_until (grid_starts_with (fixture, "1|{\n0|  \"team\": \"1\",\n"));
}

static void
test_pages (Fixture *fixture, gconstpointer data)
{
  show_join (fixture);

  edit (fixture, JOIN ("'keys_a':['name'],'keys_b':['title']"));
  plait_wait_until (plait_widget_says (fixture->subject, "|No Records|"));
  edit (fixture, JOIN ("'keys_a':['nothing']"));
  plait_wait_until (plait_widget_says (fixture->subject, "|This Node Failed|"));
  edit (fixture, JOIN (""));
  plait_wait_until (plait_widget_says (fixture->subject, "|Needs Attention|"));
  plait_document_reveal_node (fixture->document, "out");
  plait_wait_until (plait_widget_says (fixture->subject, "|Blocked by an Earlier Node|"));

  edit (fixture, "{'id':'out','type':'source','config':{'path':'-'}}");
  plait_wait_until (plait_widget_says (fixture->subject, "|Needs a Run|"));

  act (fixture, "preview.paused", NULL);
  edit (fixture, JOIN ("'keys_a':['team']"));
  plait_wait_until (plait_widget_says (fixture->subject, "|Preview Paused|"));
  act (fixture, "preview.paused", NULL);
  plait_wait_until (grid_starts_with (fixture, "1|Bo|1|Red\n"));
}

static void
test_problems (Fixture *fixture, gconstpointer data)
{
  GtkWidget *list;

  edit (fixture, JOIN (""));
  plait_preview_pane_show_problems (PLAIT_PREVIEW_PANE (fixture->subject));
  plait_wait_until (plait_widget_says (fixture->subject, "|Problems|1|") &&
                    plait_widget_says (fixture->subject, "|<Both>|"));

  list = plait_find_widget (plait_find_widget (fixture->subject, PLAIT_TYPE_MESSAGE_LIST),
                            GTK_TYPE_LIST_VIEW);
  gtk_widget_activate_action (list, "list.activate-item", "u", 0);
  g_assert_cmpstr (plait_document_get_shown_node (fixture->document), ==, "join");
  g_assert_true (gtk_widget_get_mapped (list));
}

static void
test_way_to_problems (Fixture *fixture, gconstpointer data)
{
  edit (fixture, BLOCKED);
  plait_document_reveal_node (fixture->document, "once");
  plait_wait_until (plait_widget_says (fixture->subject,
                                       "|In “<Both>”: “Input A key” is missing. Choose a field.|"));
  g_assert_true (plait_widget_says (fixture->subject, "|Go to That Node|"));

  edit (fixture, "{'id':'loop','type':'dedupe','label':'<Loop>','inputs':{'in':'loop'}},"
                 "{'id':'once','type':'dedupe','inputs':{'in':'loop'}}");
  plait_wait_until (plait_widget_says (fixture->subject, "|Show Problems|"));

  act (fixture, "preview.problems", NULL);
  plait_wait_until (plait_widget_says (fixture->subject, "|<Loop>|"));
}

static void
test_run_log (Fixture *fixture, gconstpointer data)
{
  plait_preview_pane_show_run_log (PLAIT_PREVIEW_PANE (fixture->subject));
  plait_wait_until (plait_widget_says (fixture->subject, "|Not Run Yet|"));

  plait_document_run (fixture->document, NULL);
  plait_wait_until (
      plait_widget_says (fixture->subject, "|The run succeeded · 3 failed rows not kept|"));
  plait_wait_until (
      plait_widget_says (fixture->subject, "|B|2 rows found a partner. 1 found none.|"));
  plait_wait_until (plait_widget_says (fixture->subject, "|name: Cy · team: 9|"));
}

/* The headline, with a "!" before it if it has a warning sign. */
static void
assert_headline (Fixture *fixture, const char *nodes, const char *wanted)
{
  edit (fixture, nodes);
  plait_document_run (fixture->document, NULL);
  plait_wait_until (!plait_document_is_running (fixture->document));

  g_autoptr (GPtrArray) rows = plait_message_rows_of_run (fixture->document);
  const PlaitMessageRow *row = plait_message_item_get_row (rows->pdata[0]);
  g_autofree char *headline = g_strconcat (row->tone == PLAIT_MESSAGE_ROW_WARNING ? "!" : "",
                                           row->title, NULL);

  g_assert_cmpstr (headline, ==, wanted);
}

#define STAFF "{'id':'staff','type':'source','config':{'path':'staff.csv'}}"
#define FIRST_OF_STAFF(id)                                                                         \
  ",{'id':'" id "','type':'limit','inputs':{'in':'staff'},'config':{'count':1}},"                  \
  "{'id':'" id "_out','type':'sink','inputs':{'in':'" id "'},'config':{'path':'" id ".csv'}}"

static void
test_headlines (Fixture *fixture, gconstpointer data)
{
  assert_headline (fixture, STAFF FIRST_OF_STAFF ("a"), "The run succeeded · 3 rows set aside");
  assert_headline (fixture, STAFF FIRST_OF_STAFF ("a") FIRST_OF_STAFF ("b"),
                   "The run succeeded · rows set aside in 2 places");
  assert_headline (fixture, STAFF, "!The run succeeded · 4 rows not written");
  assert_headline (fixture, JOIN ("'keys_a':['team']"),
                   "!The run succeeded · 3 failed rows not kept");
}

static void
test_tallies (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GString) numbers = g_string_new ("n\n");

  for (guint i = 1; i <= 101; i++)
    g_string_append_printf (numbers, "%u\n", i);
  plait_sandbox_write (fixture->sandbox, "numbers.csv", numbers->str);
  edit (fixture, "{'id':'numbers','type':'source','config':{'path':'numbers.csv'}},"
                 "{'id':'tally','type':'branch','inputs':{'in':'numbers'},'config':{'handlers':["
                 "{'kind':'count','name':'low','value':'n < 3'},"
                 "{'kind':'count','name':'each','value':'n'}]}}");

  plait_preview_pane_show_run_log (PLAIT_PREVIEW_PANE (fixture->subject));
  plait_document_run (fixture->document, NULL);
  plait_wait_until (plait_widget_says (fixture->subject, "|Counts|low: true × 2, false × 99|"));
  plait_wait_until (plait_widget_says (fixture->subject, "\"100\" × 1, …|"));
}

static gboolean
clipboard_holds (Fixture *fixture, const char *expected)
{
  GdkContentProvider *content =
      gdk_clipboard_get_content (gtk_widget_get_clipboard (fixture->window));
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_STRING);
  return content != NULL && gdk_content_provider_get_value (content, &value, NULL) &&
         g_str_equal (g_value_get_string (&value), expected);
}

static void
test_sort_search_and_copy (Fixture *fixture, gconstpointer data)
{
  show_join (fixture);

  act (fixture, "records.sort", "ascending");
  plait_wait_until (grid_starts_with (fixture, "2|Ada|2|Blue\n1|Bo|1|Red\n"));

  act (fixture, "records.copy", NULL);
  plait_wait_until (clipboard_holds (fixture, "Ada"));
  plait_grid_move_cursor (fixture->grid, 1, 0, TRUE);
  act (fixture, "records.copy", NULL);
  plait_wait_until (clipboard_holds (fixture, "name\tteam\ttitle\nAda\t2\tBlue\nBo\t1\tRed\n"));

  plait_grid_move_cursor (fixture->grid, 1, 0, FALSE);
  act (fixture, "records.copy-table", NULL);
  plait_wait_until (clipboard_holds (fixture, "name\tteam\ttitle\nBo\t1\tRed\n"));
  act (fixture, "records.copy-records", NULL);
  plait_wait_until (
      clipboard_holds (fixture, "{\"name\":\"Bo\",\"team\":\"1\",\"title\":\"Red\"}\n"));

  act (fixture, "records.inspect", "column");
  plait_wait_until (plait_widget_says (fixture->subject, "|Different values|2|Least|Ada|"));

  act (fixture, "records.find", NULL);
  gtk_editable_set_text (plait_find_widget (fixture->subject, GTK_TYPE_SEARCH_ENTRY), "RED");
  plait_wait_until (grid_starts_with (fixture, "1|Bo|1|Red*\n") &&
                    plait_widget_says (fixture->subject, "|1 of 2 rows|"));
}

static void
trace_and_expect (Fixture *fixture, const char *action, const char *text)
{
  act (fixture, action, NULL);
  plait_wait_until (plait_widget_says (fixture->subject, text));
}

static void
test_trace_finds_the_row (Fixture *fixture, gconstpointer data)
{
  show_join (fixture);

  act (fixture, "records.sort", "ascending");
  plait_wait_until (grid_starts_with (fixture, "2|Ada|"));
  trace_and_expect (fixture, "records.trace-backwards", "|staff.csv, line 3 (record 2)|");

  act (fixture, "records.view", "json");
  plait_wait_until (grid_starts_with (fixture, "2|{\n"));
  plait_grid_move_cursor (fixture->grid, 7, 0, FALSE);
  trace_and_expect (fixture, "records.trace-backwards", "|Record 1 of <Both> (Success)|");
}

static int
get_least (GtkWidget *widget, GtkOrientation orientation, int for_size)
{
  int least = 0;

  gtk_widget_measure (widget, orientation, for_size, &least, NULL, NULL, NULL);
  return least;
}

static void
test_banners_take_no_width (Fixture *fixture, gconstpointer data)
{
  const char *warning = "3 records failed. The first: No row of B";
  int lowest;

  show_join (fixture);
  plait_wait_until (plait_widget_says (fixture->subject, warning));
  lowest = get_least (fixture->subject, GTK_ORIENTATION_VERTICAL, -1);
  g_assert_cmpint (get_least (fixture->subject, GTK_ORIENTATION_HORIZONTAL, lowest), ==,
                   get_least (fixture->subject, GTK_ORIENTATION_HORIZONTAL, -1));

  trace_and_expect (fixture, "records.trace-backwards", "|staff.csv, line 2 (record 1)|");
  g_assert_false (plait_widget_says (fixture->subject, warning));
  gtk_widget_activate_action (plait_find_widget (fixture->subject, PLAIT_TYPE_TRACE_PANEL),
                              "trace.close", NULL);
  plait_wait_until (plait_widget_says (fixture->subject, warning));
}

static void
test_hidden_banners_take_no_width (Fixture *fixture, gconstpointer data)
{
  int narrowest;

  show_join (fixture);
  plait_wait_until (plait_widget_says (fixture->subject, "3 records failed"));
  narrowest = get_least (fixture->subject, GTK_ORIENTATION_HORIZONTAL, -1);

  plait_preview_pane_show_run_log (PLAIT_PREVIEW_PANE (fixture->subject));
  plait_wait_until (plait_widget_says (fixture->subject, "|Not Run Yet|"));
  g_assert_cmpint (get_least (fixture->subject, GTK_ORIENTATION_HORIZONTAL, -1), <=, narrowest);
}

static GtkWidget *
open_side_pane (Fixture *fixture, GType type, const char *action)
{
  GtkWidget *pane = plait_find_widget (fixture->subject, type);

  show_join (fixture);
  act (fixture, action, NULL);
  plait_wait_until (gtk_widget_get_width (pane) > 0);
  return pane;
}

static void
expect_width_is_remembered (Fixture *fixture, GType type, const char *action)
{
  GtkWidget *pane = open_side_pane (fixture, type, action);
  GtkPaned *paned = GTK_PANED (gtk_widget_get_parent (pane));
  int widened = gtk_widget_get_width (pane) + 100;

  gtk_paned_set_position (paned, gtk_paned_get_position (paned) - 100);
  plait_wait_until (gtk_widget_get_width (pane) == widened);

  tear_down (fixture, NULL);
  set_up (fixture, NULL);
  pane = open_side_pane (fixture, type, action);
  plait_wait_until (gtk_widget_get_width (pane) == widened);
}

static void
test_details_width (Fixture *fixture, gconstpointer data)
{
  expect_width_is_remembered (fixture, PLAIT_TYPE_INSPECTOR, "records.details");
}

static void
test_trace_width (Fixture *fixture, gconstpointer data)
{
  expect_width_is_remembered (fixture, PLAIT_TYPE_TRACE_PANEL, "records.trace-backwards");
}

/* What a trace finds comes by the main loop, so until that runs it is under way. */
static void
test_trace_is_stopped (Fixture *fixture, gconstpointer data)
{
  GtkWidget *panel = plait_find_widget (fixture->subject, PLAIT_TYPE_TRACE_PANEL);

  show_join (fixture);
  act (fixture, "records.trace-backwards", NULL);
  g_assert_true (plait_widget_says (panel, "Tracing…"));

  GtkButton *stop = plait_find_widget (plait_find_widget (panel, PLAIT_TYPE_MESSAGE_LIST),
                                       GTK_TYPE_BUTTON);

  g_assert_cmpstr (gtk_button_get_label (stop), ==, "Stop");
  g_signal_emit_by_name (stop, "clicked");
  g_assert_false (gtk_widget_get_visible (panel));
  g_assert_null (plait_document_get_trace (fixture->document));

  trace_and_expect (fixture, "records.trace-forwards", "|Goes to out.csv, as record 1|");
  g_assert_false (plait_widget_says (panel, "Stop"));
}

static void
test_trace_of_fan_in (Fixture *fixture, gconstpointer data)
{
  edit (fixture, "{'id':'staff','type':'source','config':{'path':'staff.csv'}},"
                 "{'id':'teams','type':'source','config':{'path':'teams.csv'}},"
                 "{'id':'out','type':'sink','inputs':{'in':['staff','teams']},"
                 "'config':{'path':'out.csv'}}");
  plait_document_reveal_node (fixture->document, "out");
  plait_wait_until (plait_widget_says (fixture->subject, "|In|7|") &&
                    grid_starts_with (fixture, "1|Bo|") &&
                    plait_listing_get_n_lines (plait_grid_get_page (fixture->grid)->listing) == 7);

  plait_grid_move_cursor (fixture->grid, 3, 0, FALSE);
  trace_and_expect (fixture, "records.trace-backwards", "|teams.csv, line 3 (record 2)|");
  trace_and_expect (fixture, "records.trace-forwards", "|Goes to out.csv, as record 4|");

  plait_watch_notifications (fixture->document);
  edit (fixture, JOIN ("'keys_a':['team']"));
  g_assert_null (plait_document_get_trace (fixture->document));
  plait_assert_notified (fixture->document, "pipeline trace");
}

/* The node keeps its id, and so stays selected. */
static void
test_panels_follow_the_type (Fixture *fixture, gconstpointer data)
{
  show_join (fixture);
  g_assert_nonnull (plait_find_widget (fixture->subject, PLAIT_TYPE_ADVICE_BAR));
  edit (fixture, "{'id':'join','type':'dedupe'}");
  g_assert_cmpstr (plait_document_get_shown_node (fixture->document), ==, "join");
  g_assert_null (plait_find_widget (fixture->subject, PLAIT_TYPE_ADVICE_BAR));
  plait_document_undo (fixture->document);
  g_assert_nonnull (plait_find_widget (fixture->subject, PLAIT_TYPE_ADVICE_BAR));
  plait_document_select (fixture->document, "staff");
  g_assert_null (plait_find_widget (fixture->subject, PLAIT_TYPE_ADVICE_BAR));
}

static void
test_live_result (Fixture *fixture, gconstpointer data)
{
  GtkWidget *bar = plait_find_widget (fixture->subject, PLAIT_TYPE_MATCH_BAR);

  plait_wait_until (plait_widget_says (fixture->subject, "|2 rows out|one to one|") &&
                    grid_starts_with (fixture, "1|Bo|1|Red\n"));
  gtk_test_accessible_assert_property (bar, GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       "Input A · staff: 2 matched, 1 unmatched, 1 blank key");

  edit (fixture, JOIN ("'method':'union'"));
  plait_wait_until (plait_widget_says (fixture->subject, "|7 records out|"));
  g_assert_false (gtk_widget_get_mapped (bar));
}

static void
test_live_result_has_no_problems_page (Fixture *fixture, gconstpointer data)
{
  edit (fixture, BLOCKED);
  plait_wait_until (plait_widget_says (fixture->subject, "|Blocked by an Earlier Node|"));
  g_assert_false (plait_widget_says (fixture->subject, "|Show Problems|"));
}

static void
filter_rows (Fixture *fixture, guint side, PlaitRowFate fate, const char *first_rows)
{
  g_autofree char *name = plait_row_filter_name (side, fate);

  gtk_widget_activate_action (fixture->subject, "preview.tab", "s", name);
  plait_wait_until (grid_starts_with (fixture, first_rows));
}

static void
test_row_filters (Fixture *fixture, gconstpointer data)
{
  plait_wait_until (plait_widget_says (fixture->subject, "|2 rows out|"));
  filter_rows (fixture, PLAIT_A, PLAIT_ROW_UNMATCHED, "1|Cy|9\n");
  g_assert_true (plait_widget_says (fixture->subject, "|1 unmatched row of A|"));
  filter_rows (fixture, PLAIT_A, PLAIT_ROW_BLANK_KEY, "1|Di|");
  filter_rows (fixture, PLAIT_B, PLAIT_ROW_MATCHED, "1|1|Red\n2|2|Blue\n");
  filter_rows (fixture, PLAIT_B, PLAIT_ROW_UNMATCHED, "1|3|Green\n");

  edit (fixture, JOIN ("'keys_a':['name'],'keys_b':['title']"));
  plait_wait_until (plait_widget_says (fixture->subject, "|3 unmatched rows of B|") &&
                    grid_starts_with (fixture, "1|1|Red\n2|2|Blue\n3|3|Green\n"));
}

static void
test_near_misses (Fixture *fixture, gconstpointer data)
{
  plait_sandbox_write (fixture->sandbox, "staff.csv", "name,team\nBo,<b>&\n");
  plait_sandbox_write (fixture->sandbox, "teams.csv", "team,title\n<b>& ,Red\n");
  edit (fixture, JOIN ("'keys_a':['team'],'method':'left_join'"));
  gtk_widget_activate_action (fixture->subject, "preview.tab", "s", "review");
  plait_wait_until (plait_widget_says (fixture->subject, "|A|<b>&|Not matched|B|<b>&␣|1.00|"));
  g_assert_true (plait_widget_says (fixture->subject, "|Rows|<b>&␣|<b>&|1|"));
}

int
main (int argc, char **argv)
{
  G_GNUC_UNUSED g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  gtk_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add ("/pane/tabs", Fixture, NULL, set_up, test_tabs, tear_down);
  g_test_add ("/pane/pages", Fixture, NULL, set_up, test_pages, tear_down);
  g_test_add ("/pane/problems", Fixture, NULL, set_up, test_problems, tear_down);
  g_test_add ("/pane/way-to-problems", Fixture, NULL, set_up, test_way_to_problems, tear_down);
  g_test_add ("/pane/run-log", Fixture, NULL, set_up, test_run_log, tear_down);
  g_test_add ("/pane/headlines", Fixture, NULL, set_up, test_headlines, tear_down);
  g_test_add ("/pane/tallies", Fixture, NULL, set_up, test_tallies, tear_down);
  g_test_add ("/pane/sort-search-and-copy", Fixture, NULL, set_up, test_sort_search_and_copy,
              tear_down);
  g_test_add ("/pane/trace-finds-the-row", Fixture, NULL, set_up, test_trace_finds_the_row,
              tear_down);
  g_test_add ("/pane/banners", Fixture, NULL, set_up, test_banners_take_no_width, tear_down);
  g_test_add ("/pane/hidden-banners", Fixture, NULL, set_up, test_hidden_banners_take_no_width,
              tear_down);
  g_test_add ("/pane/trace-stopped", Fixture, NULL, set_up, test_trace_is_stopped, tear_down);
  g_test_add ("/pane/trace-of-fan-in", Fixture, NULL, set_up, test_trace_of_fan_in, tear_down);
  g_test_add ("/pane/details-width", Fixture, NULL, set_up, test_details_width, tear_down);
  g_test_add ("/pane/trace-width", Fixture, NULL, set_up, test_trace_width, tear_down);
  g_test_add ("/pane/panels", Fixture, NULL, set_up, test_panels_follow_the_type, tear_down);
  g_test_add ("/live-result/join", Fixture, "join", set_up, test_live_result, tear_down);
  g_test_add ("/live-result/blocked", Fixture, "once", set_up,
              test_live_result_has_no_problems_page, tear_down);
  g_test_add ("/live-result/row-filters", Fixture, "join", set_up, test_row_filters, tear_down);
  g_test_add ("/live-result/near-misses", Fixture, "join", set_up, test_near_misses, tear_down);
  return g_test_run ();
}
