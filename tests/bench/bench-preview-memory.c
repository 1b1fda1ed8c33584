/* Previews one node in the preview pane within a budget, works with its rows as a person would, and
 * prints the peak resident size. The script "previewing" runs it on each job. */

#include <signal.h>
#include <sys/resource.h>

#include "app/common/resources.h"
#include "engine/inspect/save-rows.h"
#include "engine/nodes/registry.h"
#include "engine/pipeline/load.h"
#include "tests/support/widgets.h"
#include "ui/document/shared-budget.h"
#include "ui/preview/preview-pane.h"
#include "ui/preview/records-private.h"

/* Most rows hold it. */
#define SEARCHED "1"

static void
wait_for_rows (PlaitRecordsView *view)
{
  const PlaitLister *lister = &view->lister;

  plait_wait_until (lister->records != NULL &&
                    (plait_lister_is_finished (lister) || lister->error != NULL ||
                     !plait_port_records_is_sound (lister->records)));
  if (!plait_lister_is_finished (lister))
    g_error ("%s", lister->error != NULL ? lister->error->message : lister->records->message);

  plait_wait_until (plait_listing_get_n_lines (lister->listing) == 0 ||
                    (plait_grid_get_page (view->grid) != NULL &&
                     plait_grid_get_page (view->grid)->listing == lister->listing));
}

static void
act (PlaitRecordsView *view, const char *action, const char *target)
{
  g_action_group_activate_action (plait_records_view_get_actions (view), action,
                                  g_variant_new_string (target));
  wait_for_rows (view);
}

static void
type_search (PlaitRecordsView *view, const char *text)
{
  gtk_editable_set_text (view->search_entry, text);
  plait_wait_until ((view->lister.query.search == NULL) == (*text == '\0'));
  wait_for_rows (view);
}

static void
search (PlaitRecordsView *view)
{
  type_search (view, SEARCHED);
  type_search (view, "");
}

static void
sort (PlaitRecordsView *view)
{
  act (view, "sort", "descending");
  g_assert_cmpint (view->lister.listing->sort_column, >=, 0);
}

static void
profile (PlaitRecordsView *view)
{
  act (view, "inspect", "column");
  plait_wait_until (plait_widget_says (view->inspector, "Different values"));
}

static void
show_as_json (PlaitRecordsView *view)
{
  act (view, "view", "json");
}

/* As the pane does once a file is chosen. */
static void
save (PlaitRecordsView *view)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autofree char *path = g_build_filename (sandbox->path, "rows.csv", NULL);
  PlaitSaveRequest request = { plait_node_types (), view->lister.listing->rows, NULL, "csv" };
  g_autoptr (GError) error = NULL;

  g_free (plait_rows_save (&request, path, NULL, &error));
  g_assert_no_error (error);
}

static const struct
{
  const char *name;
  void (*take) (PlaitRecordsView *view);
} steps[] = {
  { "search", search },     { "sort", sort }, { "profile", profile },
  { "json", show_as_json }, { "save", save },
};

/* The seconds since the last report, and the peak so far. */
static void
report (const char *step, GTimer *timer)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  g_print ("%s %.1f s %ld MiB, ", step, g_timer_elapsed (timer, NULL), usage.ru_maxrss / 1024);
  g_timer_start (timer);
}

static void
take_steps (PlaitRecordsView *view, const char *const *wanted)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  guint64 n_rows;

  report ("start", timer);
  wait_for_rows (view);
  report ("preview", timer);
  n_rows = plait_rows_get_count (view->lister.listing->rows);

  for (guint i = 0; n_rows > 0 && i < G_N_ELEMENTS (steps); i++)
    if (g_strv_contains (wanted, steps[i].name))
      {
        /* The second column has more different values than the first. */
        plait_grid_move_cursor (view->grid, 0, 1, FALSE);
        steps[i].take (view);
        report (steps[i].name, timer);
      }

  g_print ("%" G_GUINT64_FORMAT " rows\n", n_rows);
}

int
main (int argc, char **argv)
{
  g_autoptr (PlaitPipeline) pipeline = NULL;
  g_autoptr (PlaitDocument) document = NULL;
  g_autoptr (GError) error = NULL;
  GtkWidget *window;
  GtkWidget *pane;

  if (argc < 4)
    {
      g_printerr ("Usage: %s PIPELINE NODE MEMORY [search] [sort] [profile] [json] [save]\n",
                  argv[0]);
      return 2;
    }

  signal (SIGPIPE, SIG_IGN);
  plait_tune_allocator ();
  plait_share_one_heap ();
  G_GNUC_UNUSED g_autoptr (PlaitSandbox) home = plait_test_home_new ();

  adw_init ();
  plait_shared_budget_set (plait_read_budget_flags (argv[3], NULL, &error));
  g_assert_no_error (error);
  pipeline = plait_pipeline_load_file (plait_node_types (), argv[1], &error);
  g_assert_no_error (error);

  document = plait_document_new ();
  pane = g_object_new (PLAIT_TYPE_PREVIEW_PANE, NULL);
  plait_preview_pane_set_document (PLAIT_PREVIEW_PANE (pane), document);
  window = plait_test_window_new (pane, 1280, 800);
  plait_document_edit (document, pipeline);
  plait_document_reveal_node (document, argv[2]);

  take_steps (plait_find_widget (pane, PLAIT_TYPE_RECORDS_VIEW), (const char *const *) argv + 4);
  gtk_window_destroy (GTK_WINDOW (window));

  return 0;
}
