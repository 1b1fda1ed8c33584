/* The pipelines that a release saved still open whole. None of this needs the editor. */

#include "engine/nodes/registry.h"
#include "engine/pipeline/check.h"
#include "engine/pipeline/load.h"
#include "engine/pipeline/members.h"
#include "engine/pipeline/save.h"
#include "tests/support/cli.h"
#include "tests/support/released.h"

/* This node was saved with settings that its method does not use. */
#define WITH_IDLE_SETTINGS "changed_mind"

static const char *const sound_pipelines[] = {
  "editor/files", "editor/merges", "editor/shaping", "editor/nightly",
  "cli/join",     "cli/nest",      "cli/union",
};

static PlaitPipeline *
load (const char *name)
{
  g_autofree char *path = g_strconcat (PLAIT_RELEASED "/", name, PLAIT_PIPELINE_SUFFIX, NULL);
  g_autoptr (GError) error = NULL;
  PlaitPipeline *pipeline = plait_pipeline_load_file (plait_node_types (), path, &error);

  g_assert_no_error (error);
  return pipeline;
}

static void
assert_saves_whole (const char *name, const PlaitPipeline *pipeline)
{
  g_autofree char *file = g_strconcat (name, PLAIT_PIPELINE_SUFFIX, NULL);
  g_autofree char *then = plait_released_read (file);
  g_autofree char *now = plait_pipeline_to_text (pipeline, PLAIT_SAVE_WHOLE);

  plait_assert_nothing_lost (then, now);
}

/* A setting that no longer applied would be kept, and draw no problem, but do nothing. */
static void
assert_settings_count (const char *id, const PlaitConfig *config)
{
  g_auto (GStrv) names = plait_members_dup_names (config->json);

  for (guint i = 0; names[i] != NULL; i++)
    {
      if (!plait_config_is_set (config, names[i]))
        g_error ("The setting %s of %s is no longer read", names[i], id);
      if (plait_config_find (config, names[i])->kind != PLAIT_SETTING_LIST)
        continue;

      g_autoptr (GArray) items = plait_config_dup_items (config, names[i]);

      for (guint j = 0; j < items->len; j++)
        assert_settings_count (id, &g_array_index (items, PlaitConfig, j));
    }
}

static void
test_sound (gconstpointer name)
{
  g_autoptr (PlaitPipeline) pipeline = load (name);
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);

  if (problems->len > 0)
    g_error ("%s", plait_problem_describe (problems->pdata[0]));

  assert_saves_whole (name, pipeline);
  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    {
      const PlaitNode *node = plait_pipeline_get_node (pipeline, i);

      if (!g_str_equal (node->id, WITH_IDLE_SETTINGS))
        assert_settings_count (node->id, &node->config);
    }
}

static void
test_unknown (void)
{
  static const char *const faults[] = { "x_owner",     "x_colour",    "x_checked_by",
                                        "x_collation", "x_sprinkler", "many" };
  g_autoptr (PlaitPipeline) pipeline = load ("editor/unknown");
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);

  g_assert_cmpuint (problems->len, ==, G_N_ELEMENTS (faults));
  for (guint i = 0; i < problems->len; i++)
    plait_assert_holds (((PlaitProblem *) problems->pdata[i])->message, faults[i]);
  assert_saves_whole ("editor/unknown", pipeline);
}

static void
assert_as_written (const char *name, const char *text)
{
  g_autofree char *file = g_build_filename ("cli", "written", name, NULL);
  g_autofree char *expected = plait_released_read (file);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_merges_write_the_same (void)
{
  static const char *const commands[] = { "run join.plait.json", "run nest.plait.json",
                                          "run union.plait.json" };
  static const char *const outputs[] = { "joined.jsonl", "lost.jsonl", "nested.jsonl" };
  g_autoptr (PlaitSandbox) sandbox = plait_sandbox_new ();
  g_autoptr (GString) printed = g_string_new (NULL);

  plait_released_copy ("cli", sandbox);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (PlaitOutcome) outcome = plait_cli_run (sandbox, commands[i], NULL);

      g_assert_cmpint (outcome->status, ==, 0);
      g_string_append (printed, outcome->output);
    }

  assert_as_written ("union.jsonl", printed->str);
  for (guint i = 0; i < G_N_ELEMENTS (outputs); i++)
    {
      g_autofree char *text = plait_sandbox_read (sandbox, outputs[i], NULL);

      assert_as_written (outputs[i], text);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (sound_pipelines); i++)
    {
      g_autofree char *path = g_strconcat ("/released/", sound_pipelines[i], NULL);

      g_test_add_data_func (path, sound_pipelines[i], test_sound);
    }
  g_test_add_func ("/released/editor/unknown", test_unknown);
  g_test_add_func ("/released/cli/write-the-same", test_merges_write_the_same);
  return g_test_run ();
}
