#include "engine/inspect/condition-values.h"

#include "engine/expr/date-order.h"
#include "engine/inspect/cell-survey.h"
#include "engine/record/build.h"
#include "engine/record/key-rules.h"
#include "engine/record/scan.h"
#include "engine/record/spelled-number.h"

/* With this a row keeps its comparison, which "before the next day" would change. */
#define END_OF_DAY "T23:59:59.999999999"
#define DAY_LENGTH (sizeof "2026-03-31" - 1)

/* Whether the line is drawn just after the value at @index, rather than just before it. */
static gboolean
is_last_value (PlaitComparison comparison, guint index)
{
  return comparison == PLAIT_COMPARISON_AT_MOST || comparison == PLAIT_COMPARISON_GREATER ||
         (comparison == PLAIT_COMPARISON_BETWEEN && index == 1);
}

/* Text is typed as its column spells numbers, and a number as the preview shows it. */
static char *
read_number (const char *typed, const PlaitFieldTraits *traits)
{
  g_autofree char *plain = plait_scan_document (plait_span_of_text (typed), NULL);
  gboolean is_plain = plait_json_kind (plait_span_of_text (plain)) == PLAIT_KIND_NUMBER;
  g_autoptr (GString) spelled = g_string_new (NULL);

  if ((!is_plain || traits->holds != PLAIT_HOLDS_NUMBERS) &&
      plait_spelled_amount_read (plait_span_of_text (typed), &traits->type, spelled) ==
          PLAIT_SPELLS_ONE_NUMBER)
    return g_strdup (spelled->str);
  return is_plain ? g_steal_pointer (&plain) : NULL;
}

static char *
read_date (const char *typed, gboolean is_last)
{
  g_autoptr (GString) iso = g_string_new (NULL);
  PlaitDate date;

  if (plait_date_read (typed, &date) != PLAIT_DATE_READ)
    return NULL;

  plait_date_append (&date, iso);
  if (is_last && iso->len == DAY_LENGTH && strchr (typed, ':') == NULL)
    g_string_append (iso, END_OF_DAY);
  return plait_build_quote (iso->str);
}

char *
plait_condition_read_bound (const char *typed, gboolean is_last, const PlaitFieldTraits *traits)
{
  g_autofree char *trimmed = plait_span_dup (plait_text_trim (plait_span_of_text (typed)));
  char *number = traits->holds != PLAIT_HOLDS_DATES ? read_number (trimmed, traits) : NULL;

  if (number != NULL || traits->holds == PLAIT_HOLDS_NUMBERS ||
      traits->holds == PLAIT_HOLDS_NUMERIC_TEXT)
    return number;
  return read_date (trimmed, is_last);
}

/* NULL if it is to stay the text that it is. */
static char *
read_equal (const char *typed, const PlaitFieldTraits *traits)
{
  PlaitSpan text = plait_span_of_text (typed);

  /* Dates are equal only as texts, so a typed one must be spelled as the field's are. */
  if (traits->holds == PLAIT_HOLDS_DATES)
    return traits->has_iso_dates && !plait_text_starts_as_iso (text) ? read_date (typed, FALSE)
                                                                     : NULL;
  if (traits->holds == PLAIT_HOLDS_BOOLEANS &&
      (g_ascii_strcasecmp (typed, "true") == 0 || g_ascii_strcasecmp (typed, "false") == 0))
    return g_ascii_strdown (typed, -1);
  if (traits->holds == PLAIT_HOLDS_NUMBERS)
    return read_number (typed, traits);

  /* A cell of text such as $5 equals no number. */
  if (traits->holds == PLAIT_HOLDS_TEXT || traits->has_codes || plait_text_is_code (text) ||
      !plait_is_spelled_number (plait_text_trim (text)))
    return NULL;
  return read_number (typed, traits);
}

char *
plait_condition_read_value (const char *typed,
                            PlaitComparison comparison,
                            guint index,
                            const PlaitFieldTraits *traits)
{
  PlaitComparisonTests tests = plait_comparison_tests (comparison);
  gboolean is_text = traits->type.kind == PLAIT_COLUMN_TEXT;
  char *json = NULL;

  if (tests == PLAIT_TESTS_ORDER && !is_text)
    json = plait_condition_read_bound (typed, is_last_value (comparison, index), traits);
  else if (tests == PLAIT_TESTS_EQUALITY && !is_text)
    json = read_equal (typed, traits);
  return json != NULL ? json : plait_build_quote (typed);
}

static char *
spell_value (const PlaitConditionRow *row, guint index, gboolean tells_midnight)
{
  char *text = plait_json_dup_text (plait_json_element (plait_span_of_text (row->values), index));

  if (text == NULL || !is_last_value (row->comparison, index) || strlen (text) < DAY_LENGTH ||
      !plait_text_starts_as_iso (plait_span_of_text (text)))
    return text;

  if (g_str_equal (text + DAY_LENGTH, END_OF_DAY))
    text[DAY_LENGTH] = '\0';
  else if (text[DAY_LENGTH] == '\0' && tells_midnight)
    {
      g_autofree char *day = text;

      text = g_strconcat (day, " 00:00", NULL);
    }

  return text;
}

char *
plait_condition_row_spell_value (const PlaitConditionRow *row, guint index)
{
  return spell_value (row, index, TRUE);
}

char *
plait_condition_row_spell_value_briefly (const PlaitConditionRow *row, guint index)
{
  return spell_value (row, index, FALSE);
}
