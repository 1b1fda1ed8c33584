/* Previews: what they compute, what they reuse, and how a fault spreads. */

#include "engine/preview/preview.h"
#include "tests/support/in-process.h"
#include "tests/support/sandbox.h"

#define NODES                                                                                      \
  "{\"id\":\"a\",\"type\":\"source\",\"config\":{\"path\":\"a.csv\"}},"                            \
  "{\"id\":\"b\",\"type\":\"source\",\"config\":{\"path\":\"b.csv\"}},"                            \
  "{\"id\":\"m\",\"type\":\"merge\",\"inputs\":{\"a\":\"a\",\"b\":\"b\"},"                         \
  "\"config\":{\"keys_a\":\"k\"}},"                                                                \
  "{\"id\":\"out\",\"type\":\"sink\",\"inputs\":{\"in\":\"m\"},\"config\":{\"path\":\"out.csv\"}}"

typedef struct
{
  PlaitSandbox *sandbox;
  PlaitPipeline *pipeline;
  PlaitBudget *budget;
  PlaitPreview *first;
} Fixture;

static PlaitPreview *
compute (const Fixture *fixture, PlaitPipeline *pipeline, const char *up_to)
{
  PlaitPreview *preview = plait_preview_new (pipeline, up_to, fixture->first, fixture->budget);

  plait_preview_compute (preview, NULL);
  return preview;
}

static PlaitPreview *
compute_with (const Fixture *fixture, const char *id, const char *setting, const char *text)
{
  g_autoptr (PlaitNode) node = plait_node_with_text_setting (
      plait_pipeline_find_node (fixture->pipeline, id), setting, text);
  g_autoptr (PlaitPipeline) edited = plait_pipeline_with_node (fixture->pipeline, node);

  return compute (fixture, edited, NULL);
}

/* With one byte of memory, so that every result is read back from disk. */
static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->sandbox = plait_sandbox_new ();
  plait_sandbox_write (fixture->sandbox, "a.csv", "k,x\n1,a\n2,b\n");
  plait_sandbox_write (fixture->sandbox, "b.csv", "k,y\n1,c\n3,d\n");
  fixture->pipeline = plait_test_load (NODES, 1024, fixture->sandbox->path);
  fixture->budget = plait_budget_new (1, 0);
  fixture->first = compute (fixture, fixture->pipeline, NULL);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  plait_preview_unref (fixture->first);
  plait_budget_unref (fixture->budget);
  plait_pipeline_unref (fixture->pipeline);
  plait_sandbox_free (fixture->sandbox);
}

static PlaitBatch *
read_record (PlaitPreview *preview, const char *port, guint64 index)
{
  return plait_spool_read (plait_result_get_records (plait_preview_get_result (preview, "m"), port),
                           index, NULL);
}

static void
assert_record (PlaitPreview *preview, guint64 index, const char *expected)
{
  g_autoptr (PlaitBatch) batch = read_record (preview, "success", index);
  g_autofree char *record = plait_span_dup (plait_batch_get (batch, 0));

  g_assert_cmpstr (record, ==, expected);
}

static PlaitResultState
state_of (PlaitPreview *preview, const char *id)
{
  return plait_result_get_state (plait_preview_get_result (preview, id));
}

static gboolean
is_reused (const Fixture *fixture, PlaitPreview *preview, const char *id)
{
  return plait_preview_get_result (preview, id) == plait_preview_get_result (fixture->first, id);
}

static void
test_every_port (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlaitBatch) failed = read_record (fixture->first, "fail", 1);
  g_autofree char *files = plait_sandbox_list (fixture->sandbox);
  PlaitNote note = plait_batch_get_note (failed, 0);

  assert_record (fixture->first, 0, "{\"k\":\"1\",\"x\":\"a\",\"y\":\"c\"}");
  g_assert_cmpint (note.reason, ==, PLAIT_REASON_NO_MATCH);
  g_assert_cmpuint (note.input, ==, 1);
  g_assert_cmpstr (note.message, ==, "No row of A has the key \"3\".");
  g_assert_cmpint (state_of (fixture->first, "out"), ==, PLAIT_RESULT_READY);
  g_assert_cmpstr (files, ==, "a.csv b.csv");
}

static void
test_edit_recomputes_downstream (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlaitPreview) preview = compute_with (fixture, "m", "method", "left_join");

  g_assert_true (is_reused (fixture, preview, "a") && is_reused (fixture, preview, "b"));
  g_assert_false (is_reused (fixture, preview, "m") || is_reused (fixture, preview, "out"));
  assert_record (preview, 1, "{\"k\":\"2\",\"x\":\"b\"}");
  g_assert_true (
      plait_result_get_columns (plait_preview_get_result (preview, "m"), "success")->complete);
}

static void
test_changed_file_is_read_again (Fixture *fixture, gconstpointer data)
{
  plait_sandbox_write (fixture->sandbox, "b.csv", "k,y\n2,new\n");

  g_autoptr (PlaitPreview) preview = compute (fixture, fixture->pipeline, "m");

  g_assert_true (is_reused (fixture, preview, "a"));
  g_assert_null (plait_preview_get_result (preview, "out"));
  assert_record (preview, 0, "{\"k\":\"2\",\"x\":\"b\",\"y\":\"new\"}");
}

static void
test_changed_schema_is_checked_again (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlaitPipeline) loaded =
      plait_test_load ("{\"id\":\"a\",\"type\":\"source\",\"config\":{\"path\":\"a.csv\"}},"
                       "{\"id\":\"m\",\"type\":\"validate\",\"inputs\":{\"in\":\"a\"},"
                       "\"config\":{\"rules\":[{\"where\":\"true\"}]}}",
                       1024, fixture->sandbox->path);
  g_autoptr (PlaitPipeline) bare = plait_pipeline_with_settings (loaded,
                                                                 "{\"m\":{\"schema\":\"s\"}}");
  g_autoptr (PlaitPipeline) lax = plait_pipeline_with_member (bare, "schemas",
                                                              PLAIT_SPAN ("{\"s\":{}}"));
  g_autoptr (PlaitPipeline) strict = plait_pipeline_with_member (
      bare, "schemas", PLAIT_SPAN ("{\"s\":{\"properties\":{\"x\":{\"const\":\"b\"}}}}"));
  g_autoptr (PlaitPreview) before = compute (fixture, lax, NULL);
  g_autoptr (PlaitPreview) after = plait_preview_new (strict, NULL, before, fixture->budget);

  plait_preview_compute (after, NULL);
  assert_record (before, 0, "{\"k\":\"1\",\"x\":\"a\"}");
  assert_record (after, 0, "{\"k\":\"2\",\"x\":\"b\"}");
}

static void
test_faults_block_only_downstream (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlaitPreview) missing = compute_with (fixture, "b", "path", "gone.csv");
  g_autoptr (PlaitPreview) unsound = compute_with (fixture, "m", "method", "no_such_join");
  g_autoptr (PlaitPreview) piped = compute_with (fixture, "b", "path", "-");

  g_assert_cmpint (state_of (missing, "a"), ==, PLAIT_RESULT_READY);
  g_assert_cmpint (state_of (missing, "b"), ==, PLAIT_RESULT_FAILED);
  g_assert_cmpint (state_of (missing, "out"), ==, PLAIT_RESULT_BLOCKED);
  g_assert_cmpstr (plait_result_get_message (plait_preview_get_result (missing, "out")), ==,
                   "It waits for “b”, which failed.");
  g_assert_cmpint (state_of (unsound, "m"), ==, PLAIT_RESULT_PROBLEM);
  g_assert_cmpint (state_of (unsound, "out"), ==, PLAIT_RESULT_BLOCKED);
  g_assert_cmpint (state_of (piped, "out"), ==, PLAIT_RESULT_NEEDS_RUN);
}

static void
test_cancel (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlaitPreview) preview = plait_preview_new (fixture->pipeline, NULL, NULL,
                                                        fixture->budget);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_assert_cmpint (state_of (preview, "m"), ==, PLAIT_RESULT_PENDING);
  g_cancellable_cancel (cancellable);
  plait_preview_compute (preview, cancellable);
  g_assert_cmpint (state_of (preview, "m"), ==, PLAIT_RESULT_STOPPED);
}

static void
assert_today (PlaitPreview *preview)
{
  guint32 today = plait_preview_get_today (preview);
  g_autofree char *expected = g_strdup_printf ("{\"k\":%u,\"x\":%u}", today, today);

  assert_record (preview, 0, expected);
}

/* These two zones are 26 hours apart, so they never have the same day. */
static void
test_another_day (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlaitPipeline) pipeline = plait_test_load (
      "{\"id\":\"a\",\"type\":\"source\",\"config\":{\"path\":\"a.csv\"}},"
      "{\"id\":\"m\",\"type\":\"transform\",\"inputs\":{\"in\":\"a\"},\"config\":{\"steps\":["
      "{\"op\":\"each\",\"value\":\"days_between('0001-01-01', today()) + 1\"}]}}",
      1024, fixture->sandbox->path);
  g_autoptr (PlaitPreview) earlier = NULL;
  g_autoptr (PlaitPreview) later = NULL;

  g_setenv ("TZ", "-12:00", TRUE);
  earlier = plait_preview_new (pipeline, NULL, NULL, fixture->budget);
  g_setenv ("TZ", "+14:00", TRUE);
  plait_preview_compute (earlier, NULL);
  later = plait_preview_new (pipeline, NULL, earlier, fixture->budget);
  plait_preview_compute (later, NULL);
  g_unsetenv ("TZ");

  g_assert_cmpuint (plait_preview_get_today (earlier), <, plait_preview_get_today (later));
  assert_today (earlier);
  assert_today (later);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/preview/every-port", Fixture, NULL, set_up, test_every_port, tear_down);
  g_test_add ("/preview/edit", Fixture, NULL, set_up, test_edit_recomputes_downstream, tear_down);
  g_test_add ("/preview/changed-file", Fixture, NULL, set_up, test_changed_file_is_read_again,
              tear_down);
  g_test_add ("/preview/changed-schema", Fixture, NULL, set_up,
              test_changed_schema_is_checked_again, tear_down);
  g_test_add ("/preview/faults", Fixture, NULL, set_up, test_faults_block_only_downstream,
              tear_down);
  g_test_add ("/preview/cancel", Fixture, NULL, set_up, test_cancel, tear_down);
  g_test_add ("/preview/another-day", Fixture, NULL, set_up, test_another_day, tear_down);
  return g_test_run ();
}
