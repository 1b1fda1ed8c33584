/* Times the preview pane on a large join and on a wide table. See docs/preview.md.
 *
 * A "hold" is a stretch in which the main loop does not poll. Wall time includes waiting for a
 * core; processor time is the main thread's own. */

#include <signal.h>
#include <time.h>

#include "engine/run/run.h"
#include "tests/support/listings.h"
#include "tests/support/sandbox.h"
#include "tests/support/widgets.h"
#include "ui/chart/chart-view.h"
#include "ui/document/document-run.h"
#include "ui/preview/grid.h"
#include "ui/preview/preview-pane.h"
#include "ui/preview/records-view.h"
#include "ui/table/form.h"
#include "ui/table/table-editor.h"

#define WIDE_COLUMNS 500
#define WIDE_ROWS 5000
#define SCROLL_STEPS 60
#define FRAMES_TO_FILL 30

static const char nested_join[] =
    "{'id':'a','type':'source','config':{'path':'orders.jsonl'}},"
    "{'id':'b','type':'source','config':{'path':'customers.jsonl'}},"
    "{'id':'m','type':'merge','inputs':{'a':'a','b':'b'},'config':{"
    "'keys_a':['customer_id'],'keys_b':['id'],'insertion_key':'customer'}},"
    "{'id':'out','type':'sink','inputs':{'in':'m'},'config':{'path':'out.jsonl'}}";

typedef struct
{
  double wall;
  double processor;
} Time;

typedef struct
{
  PlaitDocument *document;
  PlaitGrid *grid;
  GActionGroup *actions;
  guint n_frames;
} Bench;

static Time woke_at;
static Time longest_hold;

static Time
now (void)
{
  struct timespec own;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &own);
  return (Time){ (double) g_get_monotonic_time () / 1e3,
                 (double) own.tv_sec * 1e3 + (double) own.tv_nsec / 1e6 };
}

static int
poll_and_time (GPollFD *fds, guint count, int timeout)
{
  Time end = now ();
  int result;

  longest_hold.wall = MAX (longest_hold.wall, end.wall - woke_at.wall);
  longest_hold.processor = MAX (longest_hold.processor, end.processor - woke_at.processor);
  result = g_poll (fds, count, timeout);
  woke_at = now ();

  return result;
}

static double
begin (void)
{
  longest_hold = (Time){ 0 };
  woke_at = now ();
  return woke_at.wall;
}

static void
report (const char *what, double start)
{
  g_print ("%-30s %6.0f ms; longest hold %5.1f ms wall, %5.1f ms processor\n", what,
           now ().wall - start, longest_hold.wall, longest_hold.processor);
}

static void
count_frame (Bench *bench)
{
  bench->n_frames++;
}

static void
wait_for_frame (Bench *bench)
{
  guint before = bench->n_frames;

  gtk_widget_queue_draw (GTK_WIDGET (bench->grid));
  plait_wait_until (bench->n_frames > before);
}

static gboolean
shows_cursor (Bench *bench)
{
  const PlaitPage *page = plait_grid_get_page (bench->grid);
  PlaitSelection at = plait_grid_get_selection (bench->grid);

  return page != NULL && plait_page_get_cell (page, at.line, at.column) != NULL;
}

static void
wait_for_all_rows (Bench *bench)
{
  PlaitPreviewer *previewer = plait_document_get_previewer (bench->document);

  plait_wait_until (!plait_previewer_is_busy (previewer) &&
                    g_action_group_get_action_enabled (bench->actions, "save"));
  wait_for_frame (bench);
  wait_for_frame (bench);
}

/* Returns how long the first rows took to be drawn. */
static double
show (Bench *bench, PlaitPipeline *pipeline, const char *id, const char *what)
{
  double start = begin ();
  double first_rows;

  plait_document_edit (bench->document, pipeline);
  plait_document_reveal_node (bench->document, id);
  plait_wait_until (
      shows_cursor (bench) &&
      g_str_equal (plait_grid_get_page (bench->grid)->listing->records->node->id, id));
  wait_for_frame (bench);
  first_rows = now ().wall - start;

  wait_for_all_rows (bench);
  report (what, start);

  return first_rows;
}

static void
scroll_to_end (Bench *bench, const char *what)
{
  const PlaitListing *listing = plait_grid_get_page (bench->grid)->listing;
  gint64 n_lines = (gint64) plait_listing_get_n_lines (listing);
  int n_columns = (int) plait_listing_get_n_columns (listing);
  double start = begin ();

  for (int step = 1; step <= SCROLL_STEPS; step++)
    {
      plait_grid_move_cursor (bench->grid, n_lines * step / SCROLL_STEPS,
                              n_columns * step / SCROLL_STEPS, FALSE);
      plait_wait_until (shows_cursor (bench));
      wait_for_frame (bench);
    }

  report (what, start);
}

static void
act (Bench *bench, const char *action, const char *target, const char *what)
{
  double start = begin ();

  g_action_group_activate_action (bench->actions, action, g_variant_new_string (target));
  wait_for_all_rows (bench);
  report (what, start);
}

static double
time_full_run (PlaitPipeline *pipeline)
{
  double start = now ().wall;
  g_autoptr (PlaitReport) outcome = plait_run (pipeline, &(PlaitRunOptions){ 0 }, NULL);

  if (outcome->status != PLAIT_RUN_SUCCEEDED)
    g_error ("%s", outcome->error);

  return now ().wall - start;
}

/* Until the window has said @text, and then drawn what it adds a frame at a time. */
static void
wait_for_text (Bench *bench, const char *text)
{
  plait_wait_until (plait_widget_says (gtk_widget_get_root (GTK_WIDGET (bench->grid)), text));
  for (guint i = 0; i < FRAMES_TO_FILL; i++)
    wait_for_frame (bench);
}

/* Every order has its own number, and nearly so its own amount. */
static void
bench_columns (Bench *bench)
{
  static const char *const names[] = { "order_id", "amount" };
  GtkWidget *grid = GTK_WIDGET (bench->grid);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      int column = plait_column_list_find (plait_grid_get_page (bench->grid)->listing->columns,
                                           &(PlaitColumn){ .name = (char *) names[i] });
      g_autofree char *total = g_strdup_printf ("total %s", names[i]);
      g_autofree char *list = g_strdup_printf ("list the values of %s", names[i]);
      g_autofree char *profile = g_strdup_printf ("profile %s", names[i]);
      double start = begin ();

      plait_grid_choose_column (bench->grid, (guint) column, PLAIT_CHOOSE_ALONE);
      wait_for_text (bench, "|Sum of ");
      report (total, start);

      start = begin ();
      gtk_widget_activate_action (grid, "table.filter-rows", NULL);
      wait_for_text (bench, "|Keeps ");
      gtk_popover_popdown (plait_find_widget (gtk_widget_get_root (grid), PLAIT_TYPE_TABLE_FORM));
      wait_for_frame (bench);
      wait_for_frame (bench);
      report (list, start);

      start = begin ();
      gtk_widget_activate_action (grid, "records.inspect", "s", "column");
      wait_for_text (bench, "|Median|");
      gtk_widget_activate_action (grid, "records.details", NULL);
      report (profile, start);
    }
}

static void
draw_chart (Bench *bench, const char *action, const char *target, const char *what)
{
  PlaitChartView *view = plait_find_widget (gtk_widget_get_root (GTK_WIDGET (bench->grid)),
                                            PLAIT_TYPE_CHART_VIEW);
  double start = begin ();

  g_action_group_activate_action (bench->actions, action, g_variant_new_string (target));
  plait_wait_until (!plait_chart_view_is_busy (view));
  for (guint i = 0; i < 2; i++)
    {
      guint before = bench->n_frames;

      gtk_widget_queue_draw (GTK_WIDGET (view));
      plait_wait_until (bench->n_frames > before);
    }
  report (what, start);
}

static void
bench_charts (Bench *bench)
{
  draw_chart (bench, "view", PLAIT_CHART_VIEW_NAME, "draw the proposed chart");
  draw_chart (bench, "chart-kind", "bar", "draw a bar chart");
  draw_chart (bench, "chart-kind", "scatter", "draw a scatter plot");
  draw_chart (bench, "chart-kind", "histogram", "draw a histogram");
  act (bench, "view", "table", "go back to the table");
}

static void
bench_nested (Bench *bench, const char *folder)
{
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (folder, nested_join);
  double full_run = time_full_run (pipeline);
  double first_rows = show (bench, pipeline, "m", "preview the nested join");

  g_print ("first rows after %.0f ms, which is %.2f of the full run's %.0f ms\n", first_rows,
           first_rows / full_run, full_run);

  bench_columns (bench);
  bench_charts (bench);
  scroll_to_end (bench, "scroll to its last row");
  act (bench, "sort", "descending", "sort it");
  act (bench, "view", "json", "show it as JSON");
  scroll_to_end (bench, "scroll to its last line");
  act (bench, "view", "table", "show it as a table again");
}

static void
bench_run_log (Bench *bench, PlaitPreviewPane *pane)
{
  double start = begin ();

  plait_preview_pane_show_run_log (pane);
  plait_document_run (bench->document, NULL);
  plait_wait_until (plait_document_get_report (bench->document) != NULL);
  wait_for_frame (bench);
  report ("run it, and show the report", start);
}

static void
bench_wide (Bench *bench)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (
      sandbox->path, "{'id':'wide','type':'source','config':{'path':'wide.csv'}}");

  for (int row = 0; row <= WIDE_ROWS; row++)
    for (int column = 1; column <= WIDE_COLUMNS; column++)
      g_string_append_printf (text, "%s%d%c", row == 0 ? "c" : "", (row + 1) * column,
                              column < WIDE_COLUMNS ? ',' : '\n');
  plait_sandbox_write (sandbox, "wide.csv", text->str);

  show (bench, pipeline, "wide", "replace it by 500 columns");
  scroll_to_end (bench, "scroll to their last cell");
}

int
main (int argc, char **argv)
{
  g_autoptr (PlaitDocument) document = NULL;
  g_autofree char *folder = NULL;
  PlaitTableEditor *editor;
  GtkWidget *window;
  GtkWidget *pane;
  Bench bench;

  if (argc < 2)
    {
      g_printerr ("Usage: %s FOLDER-WITH-ORDERS-AND-CUSTOMERS [PANE-HEIGHT]\n", argv[0]);
      return 2;
    }

  signal (SIGPIPE, SIG_IGN);
  G_GNUC_UNUSED g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  adw_init ();
  folder = g_canonicalize_filename (argv[1], NULL);
  document = plait_document_new ();
  pane = g_object_new (PLAIT_TYPE_PREVIEW_PANE, NULL);
  plait_preview_pane_set_document (PLAIT_PREVIEW_PANE (pane), document);
  window = plait_test_window_new (pane, 1280,
                                  argc > 2 ? (int) g_ascii_strtoll (argv[2], NULL, 10) : 320);

  editor = plait_table_editor_new (plait_preview_pane_get_records (PLAIT_PREVIEW_PANE (pane)),
                                   document);

  bench = (Bench){
    .document = document,
    .grid = plait_find_widget (pane, PLAIT_TYPE_GRID),
    .actions = plait_records_view_get_actions (plait_find_widget (pane, PLAIT_TYPE_RECORDS_VIEW)),
  };
  g_signal_connect_swapped (gtk_widget_get_frame_clock (window), "after-paint",
                            G_CALLBACK (count_frame), &bench);
  plait_wait_until (bench.n_frames > 0);
  g_main_context_set_poll_func (NULL, poll_and_time);

  bench_nested (&bench, folder);
  bench_run_log (&bench, PLAIT_PREVIEW_PANE (pane));
  bench_wide (&bench);
  g_object_unref (editor);
  gtk_window_destroy (GTK_WINDOW (window));

  return 0;
}
