#include "tests/support/explaining.h"

#include "tests/support/in-process.h"

PlaitPipeline *
plait_test_load_join (const char *a, const char *b, const char *config)
{
  g_autoptr (GString) sources = g_string_new (NULL);
  g_autofree char *json = g_strdup_printf (
      "{\"id\":\"m\",\"type\":\"merge\",\"inputs\":{\"a\":\"a\",\"b\":\"b\"},\"config\":{%s}}",
      config);

  plait_test_append_source (sources, "a", a);
  plait_test_append_source (sources, "b", b);
  g_string_truncate (sources, sources->len - 1);

  g_autoptr (PlaitPipeline) unjoined = plait_test_load (sources->str, PLAIT_DEFAULT_CAPACITY,
                                                        g_get_tmp_dir ());
  g_autoptr (PlaitNode) join = plait_node_parse (plait_pipeline_get_types (unjoined),
                                                 plait_span_of_text (json));

  return plait_pipeline_with_node (unjoined, join);
}

PlaitExplanation *
plait_test_explain (PlaitPipeline *pipeline, PlaitRunOptions options)
{
  PlaitExplanation *explanation = plait_explanation_new ();

  options.up_to = "m";
  options.stand_in = plait_explainer_make (explanation);

  g_autoptr (PlaitReport) report = plait_run (pipeline, &options, NULL);

  g_assert_cmpstr (report->error, ==, NULL);
  g_assert_cmpint (report->status, ==, PLAIT_RUN_SUCCEEDED);
  return explanation;
}
