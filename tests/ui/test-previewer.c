/* When the previewer computes, and what it reuses. */

#include "tests/support/listings.h"
#include "tests/support/sandbox.h"
#include "tests/support/widgets.h"
#include "ui/document/previewer.h"

#define FILTERED(path, where)                                                                      \
  "{'id':'s','type':'source','config':{'path':'" path "'}},"                                       \
  "{'id':'f','type':'filter','inputs':{'in':'s'},'config':{'where':'" where "'}}"

typedef struct
{
  PlaitSandbox *sandbox;
  PlaitPreviewer *previewer;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->sandbox = plait_sandbox_new ();
  fixture->previewer = plait_previewer_new (NULL);
  plait_sandbox_write (fixture->sandbox, "1.json", "[{\"n\":1},{\"n\":2},{\"n\":3}]");
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_assert_finalize_object (fixture->previewer);
  plait_sandbox_free (fixture->sandbox);
}

static void
request (Fixture *fixture, PlaitPreviewer *previewer, const char *nodes)
{
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (fixture->sandbox->path, nodes);

  plait_previewer_request (previewer, pipeline, NULL);
}

static PlaitResult *
get_result (PlaitPreviewer *previewer, const char *id)
{
  return plait_preview_get_result (plait_previewer_get_preview (previewer), id);
}

static gboolean
has_settled_on (PlaitPreviewer *previewer, guint64 count)
{
  return !plait_previewer_is_busy (previewer) &&
         plait_result_get_state (get_result (previewer, "f")) == PLAIT_RESULT_READY &&
         plait_spool_get_n_records (
             plait_result_get_records (get_result (previewer, "f"), "success")) == count;
}

static void
test_reuse (Fixture *fixture, gconstpointer data)
{
  PlaitPreviewer *child = plait_previewer_new (fixture->previewer);
  g_autoptr (PlaitResult) source = NULL;

  request (fixture, fixture->previewer, FILTERED ("1.json", "n > 1"));
  plait_wait_until (has_settled_on (fixture->previewer, 2));
  source = plait_result_ref (get_result (fixture->previewer, "s"));

  request (fixture, fixture->previewer, FILTERED ("1.json", "n > 2"));
  plait_wait_until (has_settled_on (fixture->previewer, 1));
  g_assert_true (get_result (fixture->previewer, "s") == source);

  request (fixture, child, FILTERED ("1.json", "n > 0"));
  plait_wait_until (has_settled_on (child, 3));
  g_assert_true (get_result (child, "s") == source);

  /* It goes at once, even with work under way. */
  request (fixture, child, FILTERED ("1.json", "n > 5"));
  g_assert_finalize_object (child);
}

static void
test_pause (Fixture *fixture, gconstpointer data)
{
  plait_previewer_set_paused (fixture->previewer, TRUE);
  request (fixture, fixture->previewer, FILTERED ("1.json", "n >"));
  g_assert_cmpint (plait_result_get_state (get_result (fixture->previewer, "f")), ==,
                   PLAIT_RESULT_PROBLEM);

  request (fixture, fixture->previewer, FILTERED ("1.json", "n > 1"));
  g_assert_false (plait_previewer_is_busy (fixture->previewer));

  plait_previewer_set_paused (fixture->previewer, FALSE);
  plait_wait_until (has_settled_on (fixture->previewer, 2));
}

static void
test_watched_files (Fixture *fixture, gconstpointer data)
{
  request (fixture, fixture->previewer, FILTERED ("*.json", "n > 1"));
  plait_wait_until (has_settled_on (fixture->previewer, 2));

  plait_sandbox_write (fixture->sandbox, "1.json", "[{\"n\":7}]");
  plait_wait_until (has_settled_on (fixture->previewer, 1));

  plait_sandbox_write (fixture->sandbox, "2.json", "[{\"n\":8},{\"n\":9}]");
  plait_wait_until (has_settled_on (fixture->previewer, 3));
}

static void
test_watched_link (Fixture *fixture, gconstpointer data)
{
  plait_sandbox_link (fixture->sandbox, "links/1.json", "../1.json");
  request (fixture, fixture->previewer, FILTERED ("links/1.json", "n > 1"));
  plait_wait_until (has_settled_on (fixture->previewer, 2));

  plait_sandbox_write (fixture->sandbox, "1.json", "[{\"n\":7}]");
  plait_wait_until (has_settled_on (fixture->previewer, 1));
}

static void
test_notifications (Fixture *fixture, gconstpointer data)
{
  PlaitPreviewer *previewer = fixture->previewer;

  plait_watch_notifications (previewer);
  request (fixture, previewer, FILTERED ("1.json", "n > 2"));
  plait_assert_notified (previewer, "preview busy");
  request (fixture, previewer, FILTERED ("1.json", "n > 1"));
  plait_assert_notified (previewer, "preview");
  plait_wait_until (has_settled_on (previewer, 2));
  plait_assert_notified (previewer, "busy");

  g_object_set (previewer, "paused", FALSE, NULL);
  plait_assert_notified (previewer, "");
  plait_previewer_set_paused (previewer, TRUE);
  plait_assert_notified (previewer, "preview paused");
  plait_previewer_set_paused (previewer, FALSE);
  plait_assert_notified (previewer, "preview busy paused");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/previewer/reuse", Fixture, NULL, set_up, test_reuse, tear_down);
  g_test_add ("/previewer/pause", Fixture, NULL, set_up, test_pause, tear_down);
  g_test_add ("/previewer/watched-files", Fixture, NULL, set_up, test_watched_files, tear_down);
  g_test_add ("/previewer/watched-link", Fixture, NULL, set_up, test_watched_link, tear_down);
  g_test_add ("/previewer/notifications", Fixture, NULL, set_up, test_notifications, tear_down);
  return g_test_run ();
}
