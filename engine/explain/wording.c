#include "engine/explain/wording.h"

#include "engine/base/message.h"
#include "engine/explain/difference.h"
#include "engine/explain/join-keys.h"

/* Long enough for any count with separators of several bytes. */
typedef struct
{
  char text[48];
} Count;

static Count
spell (guint64 count)
{
  Count spelled;

  g_snprintf (spelled.text, sizeof spelled.text, "%'" G_GUINT64_FORMAT, count);
  return spelled;
}

char *
plait_explanation_describe_size (const PlaitExplanation *explanation)
{
  guint64 n = explanation->forecast.output_rows;

  if (explanation->by_key_alone)
    return plait_count_format (
        ngettext ("%s row before the condition", "%s rows before the condition", n), n);
  return plait_count_format (ngettext ("%s row out", "%s rows out", n), n);
}

const char *
plait_forecast_describe_cardinality (const PlaitForecast *forecast)
{
  if (forecast->sides[PLAIT_A].matched == 0)
    return NULL;
  if (forecast->repeats[PLAIT_A])
    return forecast->repeats[PLAIT_B] ? _ ("many to many") : _ ("many to one");
  return forecast->repeats[PLAIT_B] ? _ ("one to many") : _ ("one to one");
}

char *
plait_explanation_describe_outcome (const PlaitExplanation *explanation)
{
  g_autofree char *size = plait_explanation_describe_size (explanation);

  return g_strjoin (", ", size, plait_forecast_describe_cardinality (&explanation->forecast), NULL);
}

char *
plait_explanation_name_danger (const PlaitExplanation *explanation)
{
  const PlaitForecast *forecast = &explanation->forecast;
  guint64 rows_in = forecast->sides[PLAIT_A].rows + forecast->sides[PLAIT_B].rows;

  if (forecast->breaks_cardinality)
    return g_strdup (explanation->match == PLAIT_MATCH_EXACT
                         ? _ ("The keys repeat where the cardinality setting rules it out")
                         : _ ("Rows have more partners than the cardinality setting allows"));
  if (!forecast->explodes)
    return NULL;

  return g_strdup_printf (
      explanation->by_key_alone
          ? ngettext ("Before its condition, this join would turn %s row into %s",
                      "Before its condition, this join would turn %s rows into %s", rows_in)
          : ngettext ("This join would turn %s row into %s", "This join would turn %s rows into %s",
                      rows_in),
      spell (rows_in).text, spell (forecast->output_rows).text);
}

char *
plait_explanation_describe_danger (const PlaitExplanation *explanation)
{
  const PlaitForecast *forecast = &explanation->forecast;

  if (forecast->breaks_cardinality)
    return g_strdup_printf (_ ("They are %s, so the run would stop. Remove the repeats, add a key "
                               "field, or loosen that setting."),
                            plait_forecast_describe_cardinality (forecast));
  if (!forecast->explodes)
    return NULL;
  if (!explanation->is_keyed)
    return g_strdup (_ ("Every row of A is joined with every row of B."));
  if (forecast->heaviest_keys->len == 0)
    return g_strdup (_ (
        "Rows of A have many partners each, and each pair makes a row. Add a key field, or take only the first partner."));

  const PlaitHeavyKey *heavy = &g_array_index (forecast->heaviest_keys, PlaitHeavyKey, 0);
  g_autofree char *key = plait_key_quote (heavy->key);

  /* Translators: a key, and then two counts of rows. */
  return g_strdup_printf (_ ("The key %s is in %s of A’s rows and %s of B’s, and each pair makes a "
                             "row. Add a key field, or take only the first partner."),
                          key, spell (heavy->rows[PLAIT_A]).text,
                          spell (heavy->rows[PLAIT_B]).text);
}

const char *
plait_explanation_describe_caveat (const PlaitExplanation *explanation)
{
  if (!explanation->by_key_alone)
    return NULL;
  return _ ("These figures leave out the “Only where” condition, which may rule out some matches.");
}

static void
add_rule_clauses (GPtrArray *list, PlaitKeyRules rules)
{
  /* In the order of PlaitKeyRules. */
  static const char *const clauses[] = {
    /* Translators: these complete "14 more rows match if". */
    N_ ("surrounding spaces are ignored"),
    N_ ("letter case is ignored"),
    N_ ("leading zeros are ignored"),
    N_ ("numbers are compared by value"),
    N_ ("Unicode variants and invisible characters are ignored"),
    N_ ("accents are ignored"),
    N_ ("dates are compared by value"),
    N_ ("punctuation is ignored"),
  };

  G_STATIC_ASSERT ((1U << G_N_ELEMENTS (clauses)) - 1 == PLAIT_LOOSENING_RULES);

  for (guint i = 0; i < G_N_ELEMENTS (clauses); i++)
    if ((rules & (1U << i)) != 0)
      g_ptr_array_add (list, g_strdup (_ (clauses[i])));
}

static char *
describe_date_format (const PlaitDateFormat *format)
{
  g_autofree char *column = plait_message_shorten (plait_span_of_text (format->column),
                                                   PLAIT_EXCERPT_CHARACTERS);

  /* Translators: these complete "14 more rows match if". The second %s is A or B. */
  return g_strdup_printf (format->order == PLAIT_DATE_DAY_FIRST
                              ? _ ("“%s” in %s is read with the day first")
                              : _ ("“%s” in %s is read with the month first"),
                          column, format->side == PLAIT_A ? "A" : "B");
}

static char *
describe_conditions (const PlaitFix *fix)
{
  g_autoptr (GPtrArray) clauses = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; fix->date_formats != NULL && i < fix->date_formats->len; i++)
    g_ptr_array_add (clauses,
                     describe_date_format (&g_array_index (fix->date_formats, PlaitDateFormat, i)));
  add_rule_clauses (clauses, fix->rules);

  char *list = g_strdup (clauses->pdata[0]);

  for (guint i = 1; i < clauses->len; i++)
    {
      g_autofree char *so_far = list;

      list = g_strdup_printf (i + 1 < clauses->len ? C_ ("list of conditions", "%s, %s")
                                                   : C_ ("list of conditions", "%s and %s"),
                              so_far, (char *) clauses->pdata[i]);
    }

  return list;
}

char *
plait_fix_describe (const PlaitFix *fix)
{
  g_autofree char *conditions = describe_conditions (fix);

  return g_strdup_printf (
      ngettext ("%s more row matches if %s", "%s more rows match if %s", fix->gains),
      spell (fix->gains).text, conditions);
}

char *
plait_fix_describe_effect (const PlaitFix *fix)
{
  g_autofree char *a = plait_key_quote (fix->example[PLAIT_A]);
  g_autofree char *b = plait_key_quote (fix->example[PLAIT_B]);
  /* Translators: two keys that nearly match. */
  g_autofree char *example = g_strdup_printf (_ ("%s in A, %s in B"), a, b);

  /* Translators: the first %s is an example, as "“alfki” in A, “ALFKI” in B". */
  return g_strdup_printf (ngettext ("%s. The result would have %s row.",
                                    "%s. The result would have %s rows.", fix->output_rows),
                          example, spell (fix->output_rows).text);
}

static char *
describe_paths (const PlaitSuggestion *suggestion, guint side)
{
  const char *rows_path = suggestion->rows_path[side];
  g_autoptr (GString) list = g_string_new (NULL);

  for (char **path = suggestion->keys[side]; *path != NULL; path++)
    {
      g_string_append (list, list->len > 0 ? ", " : "");
      if (rows_path != NULL)
        g_string_append_printf (list, "%s.", rows_path);
      g_string_append (list, *path);
    }

  return plait_message_excerpt (plait_span_of_string (list));
}

char *
plait_suggestion_describe (const PlaitSuggestion *suggestion)
{
  g_autofree char *a = describe_paths (suggestion, PLAIT_A);
  g_autofree char *b = describe_paths (suggestion, PLAIT_B);

  return g_str_equal (a, b) ? g_steal_pointer (&a) : g_strjoin (" = ", a, b, NULL);
}

char *
plait_suggestion_describe_matches (const PlaitSuggestion *suggestion)
{
  guint64 n = suggestion->matched;
  g_autofree char *strictly =
      g_strdup_printf (ngettext ("%s of %s rows matches", "%s of %s rows match", n), spell (n).text,
                       spell (suggestion->rows).text);

  if (suggestion->matched_loosely <= n)
    return g_steal_pointer (&strictly);

  /* Translators: as "812 of 830 rows match", and then a greater count. */
  return g_strdup_printf (_ ("%s, or %s with key rules"), strictly,
                          spell (suggestion->matched_loosely).text);
}

char *
plait_forecast_describe_unmatched_keys (const PlaitForecast *forecast)
{
  guint64 in_a = forecast->unmatched_keys[PLAIT_A];

  return g_strdup_printf (ngettext ("In all, A has %s unmatched key and B has %s.",
                                    "In all, A has %s unmatched keys and B has %s.", in_a),
                          spell (in_a).text, spell (forecast->unmatched_keys[PLAIT_B]).text);
}

const char *
plait_explanation_describe_key_sample (const PlaitExplanation *explanation)
{
  if (!explanation->suggestions_are_sampled)
    return NULL;
  return _ ("Judged by a sample from the start of the inputs, so more rows may match.");
}

char *
plait_explanation_describe_miss_sample (const PlaitExplanation *explanation)
{
  if (!explanation->near_misses_are_sampled)
    return NULL;
  return g_strdup_printf (
      _ ("This is a sample: at most the first %d keys of each input. A key that "
         "differs in several places may have been overlooked."),
      PLAIT_MAX_NEAR_MISSES);
}

char *
plait_explanation_describe_similar_gain (const PlaitExplanation *explanation)
{
  guint64 n = explanation->similar_gains;

  if (!explanation->offers_similar)
    return NULL;
  if (n == 0)
    return g_strdup (_ ("More rows match by similar text"));
  return plait_count_format (
      ngettext ("%s more row matches by similar text", "%s more rows match by similar text", n), n);
}

char *
plait_explanation_describe_threshold (const PlaitExplanation *explanation)
{
  if (explanation->threshold == PLAIT_NO_THRESHOLD)
    return NULL;

  g_autofree char *number = plait_similarity_to_text ((guint) explanation->threshold);

  return g_strdup_printf (
      explanation->threshold_is_chosen
          ? _ ("Rows match from a similarity of %s, which was chosen from the data.")
          : _ ("Rows match from a similarity of %s."),
      number);
}
