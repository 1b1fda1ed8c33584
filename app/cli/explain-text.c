#include "app/cli/explain-text.h"

#include "app/cli/console.h"
#include "app/cli/prose.h"
#include "engine/base/message.h"
#include "engine/explain/advice.h"
#include "engine/explain/difference.h"
#include "engine/explain/wording.h"
#include "engine/pipeline/members.h"

/* The rest are in the JSON. */
#define MAX_FIXES 5
#define MAX_MISSES 10 /* Of each side. */

#define GUTTER 2

static const char *const side_labels[] = { "A", "B" };
static const PlaitKeyMarks brackets = { .open = "[", .close = "]" };

typedef struct
{
  const char *alignments; /* An 'l' or an 'r' for each column. */
  GPtrArray *cells;       /* Row after row. */
} Table;

/* Takes over @text. */
static void
take_cell (Table *table, char *text)
{
  g_ptr_array_add (table->cells, text);
}

static void
add_cell (Table *table, const char *text)
{
  take_cell (table, g_strdup (text));
}

/* It has a row of @headings, unless those are NULL. */
static Table
make_table (const char *alignments, const char *const *headings)
{
  Table table = { alignments, g_ptr_array_new_with_free_func (g_free) };

  for (guint i = 0; headings != NULL && alignments[i] != '\0'; i++)
    add_cell (&table, headings[i]);
  return table;
}

static void
add_count (Table *table, guint64 count)
{
  take_cell (table, plait_count_to_text (count));
}

/* Appends it as a block, and frees its cells. */
static void
finish_table (Table *table, PlaitProse *prose)
{
  g_autoptr (GPtrArray) cells = g_steal_pointer (&table->cells);
  g_autoptr (GString) line = g_string_new (NULL);
  gsize n_columns = strlen (table->alignments);
  g_autofree int *widths = g_new0 (int, n_columns);

  for (guint i = 0; i < cells->len; i++)
    widths[i % n_columns] = MAX (widths[i % n_columns], plait_console_measure (cells->pdata[i]));

  for (guint i = 0; i < cells->len; i++)
    {
      int padding = widths[i % n_columns] - plait_console_measure (cells->pdata[i]);
      int before = table->alignments[i % n_columns] == 'r' ? padding : 0;

      g_string_append_printf (line, "%*s%s%*s", GUTTER + before, "", (char *) cells->pdata[i],
                              padding - before, "");
      if ((i + 1) % n_columns != 0)
        continue;

      g_string_append_printf (prose->text, "%s\n", g_strchomp (line->str));
      g_string_truncate (line, 0);
    }

  plait_prose_end_list (prose);
}

/* @text may be NULL. */
static void
add_remark (PlaitProse *prose, const char *text)
{
  if (text != NULL)
    plait_prose_add_paragraph (prose, text);
}

static void
add_sides (PlaitProse *prose, const PlaitForecast *forecast)
{
  const char *const headings[] = {
    "", _ ("Rows"), _ ("Matched"), _ ("Unmatched"), _ ("Blank keys"), _ ("Repeated keys"),
  };
  Table table = make_table ("lrrrrr", headings);

  for (guint side = 0; side < PLAIT_N_SIDES; side++)
    {
      add_cell (&table, side_labels[side]);
      add_count (&table, forecast->sides[side].rows);
      add_count (&table, forecast->sides[side].matched);
      add_count (&table, forecast->sides[side].unmatched);
      add_count (&table, forecast->sides[side].blank_keys);
      add_count (&table, forecast->duplicate_keys[side]);
    }

  finish_table (&table, prose);
}

static void
add_forecast (PlaitProse *prose, const PlaitExplanation *explanation)
{
  g_autofree char *title = plait_explanation_describe_outcome (explanation);
  g_autofree char *danger = plait_explanation_name_danger (explanation);
  g_autofree char *cause = plait_explanation_describe_danger (explanation);
  g_autofree char *threshold = plait_explanation_describe_threshold (explanation);
  g_autofree char *first_unmatched = plait_message_to_text (explanation->first_unmatched);
  g_autofree char *slow_condition = plait_message_to_text (explanation->slow_condition);

  plait_prose_add_heading (prose, 1, title);
  add_sides (prose, &explanation->forecast);
  add_remark (prose, threshold);
  add_remark (prose, first_unmatched);
  add_remark (prose, plait_explanation_describe_caveat (explanation));
  add_remark (prose, slow_condition);
  if (danger != NULL)
    {
      /* Translators: a heading, and then whole sentences. */
      g_autofree char *warning = g_strdup_printf (_ ("Warning: %s. %s"), danger, cause);

      add_remark (prose, warning);
    }
}

static void
append_set_flags (GString *out, const char *id, PlaitSpan settings)
{
  for (PlaitJsonIter iter = plait_json_iter (settings); plait_json_iter_next (&iter);)
    {
      g_autofree char *name = plait_json_dup_text (iter.name);
      g_autofree char *plain = plait_json_dup_text (iter.value);
      g_autofree char *value = plait_message_escape (plait_span_of_text (plain));
      g_autofree char *assignment = g_strdup_printf ("%s.%s=%s", id, name, value);
      g_autofree char *quoted = g_shell_quote (assignment);

      g_string_append_printf (out, "%s--set %s", out->len > 0 ? " " : "", quoted);
    }
}

static char *
spell_fix_flags (const PlaitFix *fix, const PlaitPipeline *pipeline, const PlaitNode *join)
{
  g_autofree char *changes = plait_fix_dup_changes (fix, pipeline, join->id);
  GString *flags = g_string_new (NULL);

  for (PlaitJsonIter iter = plait_json_iter (plait_span_of_text (changes));
       plait_json_iter_next (&iter);)
    {
      g_autofree char *id = plait_json_dup_text (iter.name);

      append_set_flags (flags, id, iter.value);
    }

  return g_string_free (flags, FALSE);
}

static void
add_fixes (PlaitProse *prose,
           const GArray *fixes,
           const PlaitPipeline *pipeline,
           const PlaitNode *join)
{
  if (fixes->len == 0)
    return;

  plait_prose_add_heading (prose, 2, _ ("Fixes"));
  for (guint i = 0; i < MIN (fixes->len, MAX_FIXES); i++)
    {
      const PlaitFix *fix = &g_array_index (fixes, PlaitFix, i);
      g_autofree char *gain = plait_fix_describe (fix);
      g_autofree char *effect = plait_fix_describe_effect (fix);
      g_autofree char *flags = spell_fix_flags (fix, pipeline, join);

      g_string_append_printf (prose->text, "  %s\n    %s\n    %s\n\n", gain, effect, flags);
    }
}

/* @doubt is that of a near miss of A, or NULL. */
static void
add_near_miss (Table *table,
               guint side,
               const char *key,
               guint64 rows,
               const char *nearest,
               const PlaitDoubt *doubt)
{
  add_cell (table, side_labels[side]);
  take_cell (table, plait_key_mark (key, nearest, &brackets));
  add_count (table, rows);
  take_cell (table, nearest != NULL ? plait_key_mark (nearest, key, &brackets)
                                    : g_strdup (_ ("(nothing like it)")));
  take_cell (table,
             doubt != NULL ? plait_similarity_to_text (doubt->best.similarity) : g_strdup (""));
}

static void
add_similar_offer (PlaitProse *prose, const PlaitExplanation *explanation, const PlaitNode *join)
{
  static const char *const changed[] = { "match", "similar_a", "similar_b", "keys_a", "keys_b" };
  g_autofree char *gain = plait_explanation_describe_similar_gain (explanation);

  if (gain == NULL)
    return;

  g_autoptr (PlaitNode) similar = plait_node_with_similar_match (join);
  g_autoptr (GString) settings = g_string_new ("{}");
  g_autoptr (GString) flags = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (changed); i++)
    if (plait_member_exists (similar->config.json, changed[i]))
      plait_member_set (settings, changed[i], plait_member_get (similar->config.json, changed[i]));
    else if (plait_member_exists (join->config.json, changed[i]))
      plait_member_set (settings, changed[i], PLAIT_SPAN ("[]"));

  append_set_flags (flags, join->id, plait_span_of_string (settings));
  g_string_append_printf (prose->text, "  %s\n    %s\n\n", gain, flags->str);
}

static void
add_near_misses (PlaitProse *prose, const PlaitExplanation *explanation, const PlaitNode *join)
{
  const guint64 *n_unmatched = explanation->forecast.unmatched_keys;
  guint n_shown[PLAIT_N_SIDES] = { 0, 0 };

  if (explanation->near_misses->len == 0)
    return;

  g_autofree char *sample = plait_explanation_describe_miss_sample (explanation);
  const char *headings[] = { "", _ ("Unmatched key"), _ ("Rows"), _ ("Nearest on the other side"),
                             _ ("Similarity") };
  Table table = make_table ("llrlr", headings);

  for (; n_shown[PLAIT_A] < MIN (explanation->doubtful->len, MAX_MISSES); n_shown[PLAIT_A]++)
    {
      const PlaitDoubt *doubt = &g_array_index (explanation->doubtful, PlaitDoubt,
                                                n_shown[PLAIT_A]);

      add_near_miss (&table, PLAIT_A, doubt->a, doubt->rows, doubt->best.b, doubt);
    }

  for (guint i = 0; i < explanation->near_misses->len; i++)
    {
      const PlaitNearMiss *miss = &g_array_index (explanation->near_misses, PlaitNearMiss, i);

      if ((miss->side == PLAIT_B || miss->nearest == NULL) && n_shown[miss->side]++ < MAX_MISSES)
        add_near_miss (&table, miss->side, miss->key, miss->rows, miss->nearest, NULL);
    }

  plait_prose_add_heading (prose, 2, _ ("Near misses"));
  finish_table (&table, prose);
  if (MAX (n_unmatched[PLAIT_A], n_unmatched[PLAIT_B]) > MAX_MISSES)
    {
      g_autofree char *in_all = plait_forecast_describe_unmatched_keys (&explanation->forecast);
      g_autofree char *more = g_strdup_printf (_ ("%s --json lists more of them."), in_all);

      add_remark (prose, more);
    }
  add_remark (prose, sample);
  add_similar_offer (prose, explanation, join);
}

static void
add_review (PlaitProse *prose, const PlaitExplanation *explanation)
{
  if (explanation->match != PLAIT_MATCH_SIMILAR || explanation->doubtful->len == 0)
    return;

  const char *headings[] = { _ ("In A"), _ ("In B"), _ ("Similarity"), "" };
  Table table = make_table ("llrl", headings);

  for (guint i = 0; i < MIN (explanation->doubtful->len, 2 * MAX_MISSES); i++)
    {
      const PlaitDoubt *doubt = &g_array_index (explanation->doubtful, PlaitDoubt, i);

      take_cell (&table, plait_key_mark (doubt->a, doubt->best.b, &brackets));
      take_cell (&table, plait_key_mark (doubt->best.b, doubt->a, &brackets));
      take_cell (&table, plait_similarity_to_text (doubt->best.similarity));
      add_cell (&table, doubt->is_matched ? C_ ("a pair of rows", "matched")
                                          : C_ ("a pair of rows", "not matched"));
    }

  plait_prose_add_heading (prose, 2, _ ("Doubtful pairs"));
  finish_table (&table, prose);
  add_remark (
      prose,
      _ ("To accept or reject one, add it to the setting “pairs”, with the values that --json gives."));
}

/* Where no key repeats, none is heavier than another. */
static void
add_heaviest_keys (PlaitProse *prose, const PlaitForecast *forecast)
{
  if (forecast->heaviest_keys->len == 0 ||
      !(forecast->repeats[PLAIT_A] || forecast->repeats[PLAIT_B]))
    return;

  const char *headings[] = { _ ("Key"), _ ("In A"), _ ("In B"), _ ("Rows out") };
  Table table = make_table ("lrrr", headings);

  for (guint i = 0; i < forecast->heaviest_keys->len; i++)
    {
      const PlaitHeavyKey *heavy = &g_array_index (forecast->heaviest_keys, PlaitHeavyKey, i);

      take_cell (&table, plait_key_show (heavy->key));
      add_count (&table, heavy->rows[PLAIT_A]);
      add_count (&table, heavy->rows[PLAIT_B]);
      add_count (&table, heavy->output_rows);
    }

  plait_prose_add_heading (prose, 2, _ ("Heaviest keys"));
  finish_table (&table, prose);
}

static void
add_suggestions (PlaitProse *prose, const PlaitExplanation *explanation, const PlaitNode *join)
{
  if (explanation->suggestions->len == 0)
    {
      if (!explanation->has_forecast && explanation->match == PLAIT_MATCH_EXACT)
        add_remark (prose, _ ("No key can be suggested: the inputs’ fields share no values."));
      return;
    }

  Table table = make_table ("lll", NULL);

  for (guint i = 0; i < explanation->suggestions->len; i++)
    {
      const PlaitSuggestion *suggestion = &g_array_index (explanation->suggestions, PlaitSuggestion,
                                                          i);

      take_cell (&table, plait_suggestion_describe (suggestion));
      take_cell (&table, plait_suggestion_describe_matches (suggestion));
      add_cell (&table, plait_node_follows_suggestion (join, suggestion) ? _ ("(in use)") : "");
    }

  plait_prose_add_heading (prose, 2, _ ("Suggested keys"));
  finish_table (&table, prose);
  add_remark (prose, plait_explanation_describe_key_sample (explanation));
}

char *
plait_explanation_to_text (const PlaitExplanation *explanation,
                           const PlaitPipeline *pipeline,
                           const PlaitNode *join)
{
  PlaitProse prose = { .text = g_string_new (NULL) };

  if (explanation->has_forecast)
    {
      add_forecast (&prose, explanation);
      add_fixes (&prose, explanation->fixes, pipeline, join);
      add_near_misses (&prose, explanation, join);
      add_review (&prose, explanation);
      add_heaviest_keys (&prose, &explanation->forecast);
    }
  add_suggestions (&prose, explanation, join);

  /* Every block ends in an empty line. */
  return g_string_free (g_string_truncate (prose.text, MAX (prose.text->len, 1) - 1), FALSE);
}
