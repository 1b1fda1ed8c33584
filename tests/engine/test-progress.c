/* The rate, the time left and the words for them, at times that the test makes up. */

#include "engine/run/run.h"
#include "tests/support/listings.h"
#include "tests/support/sandbox.h"

#define MB G_GUINT64_CONSTANT (1000000)
#define SECOND G_TIME_SPAN_SECOND

static void
assert_says (PlaitProgress progress, PlaitProgressLength length, const char *expected)
{
  g_autofree char *text = plait_progress_describe (&progress, length);
  g_autoptr (GString) plain = g_string_new (text);

  g_string_replace (plain, "\u00a0", " ", 0);
  g_assert_cmpstr (plain->str, ==, expected);
}

static void
test_steady (void)
{
  g_autoptr (PlaitMeter) meter = plait_meter_new (7 * SECOND);
  PlaitProgress progress;

  plait_meter_add (meter, 1000 * MB, 50 * MB);
  assert_says (plait_meter_read (meter, 7 * SECOND + 1), PLAIT_PROGRESS_FULL, "");
  plait_meter_read (meter, 8 * SECOND);
  plait_meter_add (meter, 0, 150 * MB);
  progress = plait_meter_read (meter, 11 * SECOND);

  assert_says (progress, PLAIT_PROGRESS_FULL,
               "Read 200.0 MB of 1.0 GB (20%) · 50.0 MB/s · 16 seconds left");
  assert_says (progress, PLAIT_PROGRESS_SHORT, "Read 20% · 16 seconds left");
  assert_says (progress, PLAIT_PROGRESS_SHORTEST, "Read 20%");
  g_assert_cmpfloat_with_epsilon (plait_progress_get_fraction (&progress), 0.2, 1e-9);
}

static void
test_change_of_pace (void)
{
  g_autoptr (PlaitMeter) meter = plait_meter_new (0);
  PlaitProgress progress;

  plait_meter_add (meter, 100000 * MB, 0);
  for (gint64 second = 1; second <= 120; second++)
    {
      plait_meter_add (meter, 0, second <= 60 ? 100 * MB : 10 * MB);
      progress = plait_meter_read (meter, second * SECOND);
      if (second == 61)
        g_assert_cmpuint (progress.rate, >, 80 * MB);
    }

  assert_says (progress, PLAIT_PROGRESS_FULL,
               "Read 6.6 GB of 100.0 GB (6%) · 10.0 MB/s · 3 hours left");
  progress.seconds_left = 280;
  assert_says (progress, PLAIT_PROGRESS_SHORT, "Read 6% · 5 minutes left");
}

static void
test_work_without_reading (void)
{
  g_autoptr (PlaitMeter) meter = plait_meter_new (0);
  PlaitProgress progress;

  plait_meter_add (meter, 100 * MB, 40 * MB);
  plait_meter_read (meter, SECOND);
  assert_says (plait_meter_read (meter, 9 * SECOND), PLAIT_PROGRESS_FULL,
               "Read 40.0 MB of 100.0 MB (40%) · still working after 0:09");

  plait_meter_add (meter, 0, 30 * MB);
  assert_says (plait_meter_read (meter, 10 * SECOND), PLAIT_PROGRESS_FULL,
               "Read 70.0 MB of 100.0 MB (70%) · 30.0 MB/s · 1 second left");

  plait_meter_add (meter, 0, 30 * MB);
  progress = plait_meter_read (meter, 65 * SECOND);
  assert_says (progress, PLAIT_PROGRESS_FULL, "Read all 100.0 MB · still working after 1:05");
  g_assert_cmpfloat (plait_progress_get_fraction (&progress), <, 0);
}

static void
test_pipe_beside_a_file (void)
{
  g_autoptr (PlaitMeter) meter = plait_meter_new (0);

  plait_meter_set_open_ended (meter);
  plait_meter_add (meter, MB, 8 * MB);
  assert_says (plait_meter_read (meter, 2 * SECOND), PLAIT_PROGRESS_FULL, "Read 8.0 MB · 4.0 MB/s");
}

static void
test_run_counts_its_files (void)
{
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (PlaitMeter) meter = plait_meter_new (0);
  g_autoptr (PlaitPipeline) pipeline = plait_test_pipeline_new (
      sandbox->path, "{'id':'s','type':'source','config':{'path':'s.jsonl'}}");
  g_autoptr (PlaitReport) report = NULL;

  plait_sandbox_write (sandbox, "s.jsonl", "{\"n\": 1}\n");
  report = plait_run (pipeline, &(PlaitRunOptions){ .meter = meter }, NULL);
  g_assert_cmpint (report->status, ==, PLAIT_RUN_SUCCEEDED);
  assert_says (plait_meter_read (meter, SECOND), PLAIT_PROGRESS_FULL,
               "Read all 9 bytes · still working after 0:01");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/progress/steady", test_steady);
  g_test_add_func ("/progress/change-of-pace", test_change_of_pace);
  g_test_add_func ("/progress/work-without-reading", test_work_without_reading);
  g_test_add_func ("/progress/pipe-beside-a-file", test_pipe_beside_a_file);
  g_test_add_func ("/progress/run-counts-its-files", test_run_counts_its_files);
  return g_test_run ();
}
