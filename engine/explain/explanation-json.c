/* An explanation's public JSON form. */
#include "engine/explain/explanation.h"
#include "engine/pipeline/common-settings.h"
#include "engine/record/build.h"

static const char *const side_names[] = { "a", "b" };

static void
open_element (GString *out)
{
  plait_build_element (out, PLAIT_SPAN ("{"));
}

/* A NULL @json stands for null. */
static void
build_json (GString *out, const char *name, const char *json)
{
  plait_build_name (out, name);
  g_string_append (out, json != NULL ? json : "null");
}

static void
build_flag (GString *out, const char *name, gboolean is_set)
{
  if (is_set)
    build_json (out, name, "true");
}

static void
build_side (GString *out, const PlaitForecast *forecast, guint side)
{
  plait_build_open_member (out, side_names[side], '{');
  plait_join_side_build_members (out, &forecast->sides[side]);
  plait_build_count_member (out, "duplicate_keys", forecast->duplicate_keys[side]);
  g_string_append_c (out, '}');
}

static void
build_forecast (GString *out, const PlaitForecast *forecast)
{
  static const char *const cardinalities[2][2] = { { "one_to_one", "one_to_many" },
                                                   { "many_to_one", "many_to_many" } };

  build_side (out, forecast, PLAIT_A);
  build_side (out, forecast, PLAIT_B);
  plait_build_count_member (out, "output_rows", forecast->output_rows);
  build_flag (out, "explodes", forecast->explodes);
  plait_build_text_member (out, "cardinality",
                           cardinalities[forecast->repeats[PLAIT_A]][forecast->repeats[PLAIT_B]]);
  build_flag (out, "breaks_cardinality", forecast->breaks_cardinality);

  plait_build_open_member (out, "heaviest_keys", '[');
  for (guint i = 0; i < forecast->heaviest_keys->len; i++)
    {
      const PlaitHeavyKey *heavy = &g_array_index (forecast->heaviest_keys, PlaitHeavyKey, i);

      open_element (out);
      build_json (out, "key", heavy->key);
      for (guint side = 0; side < PLAIT_N_SIDES; side++)
        plait_build_count_member (out, side_names[side], heavy->rows[side]);
      plait_build_count_member (out, "rows", heavy->output_rows);
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
}

static void
build_date_formats (GString *out, const GArray *formats)
{
  plait_build_open_member (out, "date_formats", '[');
  for (guint i = 0; i < formats->len; i++)
    {
      const PlaitDateFormat *format = &g_array_index (formats, PlaitDateFormat, i);

      open_element (out);
      plait_build_text_member (out, "input", side_names[format->side]);
      plait_build_text_member (out, "source", format->source);
      plait_build_text_member (out, "column", format->column);
      plait_build_text_member (out, "format", format->format);
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
}

static void
build_fixes (GString *out, const GArray *fixes)
{
  plait_build_open_member (out, "fixes", '[');
  for (guint i = 0; i < fixes->len; i++)
    {
      const PlaitFix *fix = &g_array_index (fixes, PlaitFix, i);
      g_auto (GStrv) rules = plait_key_rules_dup_names (fix->rules);

      open_element (out);
      plait_build_name (out, "key_rules");
      plait_build_texts (out, (const char *const *) rules);
      if (fix->date_formats != NULL)
        build_date_formats (out, fix->date_formats);
      plait_build_count_member (out, "gains", fix->gains);
      plait_build_count_member (out, "output_rows", fix->output_rows);
      plait_build_open_member (out, "example", '{');
      for (guint side = 0; side < PLAIT_N_SIDES; side++)
        build_json (out, side_names[side], fix->example[side]);
      g_string_append (out, "}}");
    }
  g_string_append_c (out, ']');
}

static void
build_near_misses (GString *out, const GArray *misses)
{
  plait_build_open_member (out, "near_misses", '[');
  for (guint i = 0; i < misses->len; i++)
    {
      const PlaitNearMiss *miss = &g_array_index (misses, PlaitNearMiss, i);

      open_element (out);
      plait_build_text_member (out, "input", side_names[miss->side]);
      build_json (out, "key", miss->key);
      plait_build_count_member (out, "rows", miss->rows);
      build_json (out, "nearest", miss->nearest);
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
}

static void
build_similarity (GString *out, const char *name, guint hundredths)
{
  plait_build_name (out, name);
  plait_similarity_append (out, hundredths);
}

static void
build_like_row (GString *out, const PlaitLikeRow *row)
{
  build_json (out, "b", row->b);
  build_similarity (out, "similarity", row->similarity);
}

static void
build_doubt (GString *out, const PlaitDoubt *doubt)
{
  open_element (out);
  build_json (out, "a", doubt->a);
  build_like_row (out, &doubt->best);
  build_json (out, "matched", doubt->is_matched ? "true" : "false");
  plait_build_count_member (out, "rows", doubt->rows);
  plait_build_open_member (out, "others", '[');
  for (guint i = 0; i < PLAIT_MAX_OTHER_CANDIDATES && doubt->others[i].b != NULL; i++)
    {
      open_element (out);
      build_like_row (out, &doubt->others[i]);
      g_string_append_c (out, '}');
    }
  g_string_append (out, "]}");
}

static void
build_review (GString *out, const PlaitExplanation *explanation)
{
  if (explanation->threshold != PLAIT_NO_THRESHOLD)
    build_similarity (out, "threshold", (guint) explanation->threshold);
  if (explanation->similar_gains > 0)
    plait_build_count_member (out, "similar_gains", explanation->similar_gains);

  plait_build_open_member (out, "doubtful", '[');
  for (guint i = 0; i < explanation->doubtful->len; i++)
    build_doubt (out, &g_array_index (explanation->doubtful, PlaitDoubt, i));
  g_string_append_c (out, ']');
}

static void
build_suggestions (GString *out, const GArray *suggestions)
{
  plait_build_open_member (out, "suggested_keys", '[');
  for (guint i = 0; i < suggestions->len; i++)
    {
      const PlaitSuggestion *suggestion = &g_array_index (suggestions, PlaitSuggestion, i);

      open_element (out);
      for (guint side = 0; side < PLAIT_N_SIDES; side++)
        {
          plait_build_name (out, side_names[side]);
          plait_build_texts (out, (const char *const *) suggestion->keys[side]);
        }
      plait_build_text_member (out, "rows_a", suggestion->rows_path[PLAIT_A]);
      plait_build_text_member (out, "rows_b", suggestion->rows_path[PLAIT_B]);
      plait_build_count_member (out, "matched", suggestion->matched);
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
}

char *
plait_explanation_to_json (const PlaitExplanation *explanation)
{
  g_autoptr (GString) out = g_string_new ("{");
  GString *pretty = g_string_new (NULL);

  if (explanation->has_forecast)
    {
      build_flag (out, "by_key_alone", explanation->by_key_alone);
      build_forecast (out, &explanation->forecast);
      build_fixes (out, explanation->fixes);
      build_near_misses (out, explanation->near_misses);
      build_flag (out, "near_misses_sampled", explanation->near_misses_are_sampled);
      build_review (out, explanation);
      plait_build_message_member (out, "slow_condition", explanation->slow_condition);
      plait_build_message_member (out, "first_unmatched", explanation->first_unmatched);
    }

  build_suggestions (out, explanation->suggestions);
  build_flag (out, "suggested_keys_sampled", explanation->suggestions_are_sampled);
  g_string_append_c (out, '}');

  plait_build_pretty (pretty, plait_span_of_string (out), 0);
  return g_string_free (g_string_append_c (pretty, '\n'), FALSE);
}
