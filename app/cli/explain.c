/* plait-cli explain FILE NODE */

#include <glib/gi18n.h>

#include "app/cli/console.h"
#include "app/cli/explain-text.h"
#include "app/cli/launch.h"
#include "app/cli/readiness.h"
#include "engine/base/english.h"
#include "engine/base/message.h"
#include "engine/explain/explain.h"
#include "engine/pipeline/flat.h"

static gboolean
check_is_join (const PlaitPipeline *pipeline, const char *id)
{
  g_autoptr (GPtrArray) joins = g_ptr_array_new ();

  if (plait_node_is_join (plait_pipeline_find_node (pipeline, id)))
    return TRUE;

  for (guint i = 0; i < plait_pipeline_get_n_nodes (pipeline); i++)
    if (plait_node_is_join (plait_pipeline_get_node (pipeline, i)))
      g_ptr_array_add (joins, plait_pipeline_get_node (pipeline, i)->id);
  g_ptr_array_add (joins, NULL);

  g_autofree char *offered = plait_message_list ((const char *const *) joins->pdata);

  if (joins->len > 1)
    plait_console_error (_ ("Only a join can be explained, and “%s” is not one. Name one of: %s."),
                         id, offered);
  else
    plait_console_error (_ ("Only a join can be explained, and this pipeline has none."));
  return FALSE;
}

static PlaitExit
tell (const PlaitExplanation *explanation,
      const PlaitPipeline *pipeline,
      const char *id,
      gboolean as_json)
{
  const PlaitNode *join = plait_pipeline_find_node (pipeline, id);
  g_autofree char *text = as_json ? plait_explanation_to_json (explanation)
                                  : plait_explanation_to_text (explanation, pipeline, join);
  g_autofree char *shown = plait_message_to_text (text);
  PlaitExit status = plait_console_print (shown);

  if (explanation->key_error == NULL)
    return status;

  PlaitProblem fault = { .node = join->id, .message = explanation->key_error };
  g_autofree char *line = plait_problem_describe (&fault);

  plait_console_error ("%s", line);
  return PLAIT_EXIT_FAILED;
}

static PlaitExit
explain_main (GStrv arguments)
{
  g_autoptr (PlaitExplanation) explanation = plait_explanation_new ();
  g_auto (PlaitLaunch) launch = { .preview = TRUE, .stand_in = plait_explainer_make (explanation) };
  g_auto (GStrv) operands = NULL;
  g_autoptr (PlaitPipeline) pipeline = NULL;
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON, for programs"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  PlaitExit status;

  operands = plait_launch_parse (&launch, &plait_explain_command, entries, arguments);
  if (as_json)
    plait_english_use_everywhere ();
  if (operands != NULL)
    pipeline = plait_overrides_load (&launch.overrides, operands[0]);
  if (pipeline == NULL || !plait_readiness_check_port (pipeline, operands[1], NULL) ||
      !check_is_join (plait_pipeline_get_flat (pipeline), operands[1]))
    return PLAIT_EXIT_USAGE;

  launch.explained = operands[1];
  launch.excuse = plait_problem_is_missing_key;
  status = plait_launch_run (&launch, pipeline, operands[0]);
  if (status != PLAIT_EXIT_DONE)
    return status;
  return tell (explanation, plait_pipeline_get_flat (pipeline), operands[1], as_json);
}

const PlaitCommand plait_explain_command = {
  .name = "explain",
  .operands = N_ ("FILE NODE"),
  .summary = N_ ("Tell why a join’s rows do not match, and what helps."),
  .main = explain_main,
};
