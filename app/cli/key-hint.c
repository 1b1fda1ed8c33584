#include "app/cli/key-hint.h"

#include "app/cli/console.h"
#include "engine/explain/explain.h"
#include "engine/explain/wording.h"
#include "engine/pipeline/resource.h"

static gboolean
lacks_only_keys (const PlaitPipeline *pipeline, const char *id)
{
  g_autoptr (GPtrArray) problems = plait_pipeline_check (pipeline);

  for (guint i = 0; i < problems->len; i++)
    if (!plait_problem_is_missing_key (problems->pdata[i], plait_pipeline_find_node (pipeline, id)))
      return FALSE;
  return TRUE;
}

static char *
spell_flags (const PlaitSuggestion *suggestion, const char *id)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *in_a = g_strjoinv (",", suggestion->keys[PLAIT_A]);
  g_autofree char *in_b = g_strjoinv (",", suggestion->keys[PLAIT_B]);

  g_strv_builder_add_many (builder, "--on", in_a, NULL);
  if (!g_str_equal (in_a, in_b))
    g_strv_builder_add_many (builder, "--on-b", in_b, NULL);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    if (suggestion->rows_path[side] != NULL)
      {
        g_autofree char *change = g_strdup_printf ("%s.rows_%c=%s", id, 'a' + side,
                                                   suggestion->rows_path[side]);

        g_strv_builder_add_many (builder, "--set", change, NULL);
      }

  g_auto (GStrv) words = g_strv_builder_end (builder);

  return plait_command_quote ((const char *const *) words);
}

void
plait_key_hint_say (PlaitPipeline *pipeline, const char *id)
{
  g_autoptr (PlaitExplanation) explanation = plait_explanation_new ();
  PlaitRunOptions options = { .up_to = id,
                              .stand_in = plait_explainer_make (explanation),
                              .preview = TRUE };
  g_autoptr (PlaitReport) report = NULL;

  if (!lacks_only_keys (pipeline, id))
    return;

  report = plait_run (pipeline, &options, NULL);
  if (report->status != PLAIT_RUN_SUCCEEDED || explanation->suggestions->len == 0)
    return;

  plait_console_say (_ ("Suggested keys, best first:"));
  for (guint i = 0; i < explanation->suggestions->len; i++)
    {
      const PlaitSuggestion *suggestion = &g_array_index (explanation->suggestions, PlaitSuggestion,
                                                          i);
      g_autofree char *flags = spell_flags (suggestion, id);
      g_autofree char *matches = plait_suggestion_describe_matches (suggestion);

      plait_console_say ("  %s  (%s)", flags, matches);
    }

  if (explanation->suggestions_are_sampled)
    plait_console_say ("%s", plait_explanation_describe_key_sample (explanation));
}
