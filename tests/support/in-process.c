#include "tests/support/in-process.h"

#include "engine/nodes/registry.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/link.h"
#include "engine/pipeline/load.h"
#include "engine/record/build.h"

PlaitPipeline *
plait_test_load (const char *nodes, guint capacity, const char *folder)
{
  g_autofree char *text = g_strdup_printf ("{\"plait\":1,\"capacity\":%u,\"nodes\":[%s]}", capacity,
                                           nodes);
  g_autoptr (GError) error = NULL;
  g_autoptr (PlaitPipeline) loaded =
      plait_pipeline_load_text (plait_node_types (), plait_span_of_text (text), folder, &error);

  g_assert_no_error (error);

  PlaitPipeline *pipeline = plait_pipeline_link (loaded);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);

  if (problems->len > 0)
    g_error ("%s", plait_problem_describe (problems->pdata[0]));
  return pipeline;
}

void
plait_test_append_source (GString *nodes, const char *id, const char *lines)
{
  /* An empty text would count as not set. */
  g_autofree char *text = plait_build_quote (*lines != '\0' ? lines : "\n");

  g_string_append_printf (
      nodes, "{\"id\":\"%s\",\"type\":\"source\",\"config\":{\"format\":\"jsonl\",\"text\":%s}},",
      id, text);
}

static PlaitWatchAnswer
keep_lines (PlaitBatch *batch, gpointer lines, GError **error)
{
  plait_append (lines, plait_batch_get_lines (batch));
  return PLAIT_WATCH_MORE;
}

char *
plait_test_watch (PlaitPipeline *pipeline,
                  PlaitRunOptions options,
                  const char *node,
                  const char *port,
                  PlaitReport **report)
{
  GString *lines = g_string_new (NULL);

  options.watched_node = node;
  options.watched_port = port;
  options.watch = keep_lines;
  options.user_data = lines;

  g_autoptr (PlaitReport) outcome = plait_run (pipeline, &options, NULL);

  g_assert_cmpstr (outcome->error, ==, NULL);
  g_assert_cmpint (outcome->status, ==, PLAIT_RUN_SUCCEEDED);
  if (report != NULL)
    *report = g_steal_pointer (&outcome);
  return g_string_free (lines, FALSE);
}
