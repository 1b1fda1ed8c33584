#include "engine/inspect/condition-offers.h"

#include <glib/gi18n.h>

#include "engine/expr/date-order.h"
#include "engine/inspect/field-paths.h"
#include "engine/record/build.h"
#include "engine/record/date.h"
#include "engine/record/scan.h"
#include "engine/record/spelled-number.h"

#define EQUALITIES PLAIT_COMPARISON_IS, PLAIT_COMPARISON_IS_NOT
#define LISTS PLAIT_COMPARISON_ONE_OF, PLAIT_COMPARISON_NONE_OF
#define BLANKS PLAIT_COMPARISON_BLANK, PLAIT_COMPARISON_NOT_BLANK
#define ORDERINGS                                                                                  \
  PLAIT_COMPARISON_GREATER, PLAIT_COMPARISON_AT_LEAST, PLAIT_COMPARISON_LESS,                      \
      PLAIT_COMPARISON_AT_MOST, PLAIT_COMPARISON_BETWEEN
#define SEARCHES                                                                                   \
  PLAIT_COMPARISON_CONTAINS, PLAIT_COMPARISON_NOT_CONTAINS, PLAIT_COMPARISON_STARTS_WITH,          \
      PLAIT_COMPARISON_NOT_STARTS_WITH, PLAIT_COMPARISON_ENDS_WITH, PLAIT_COMPARISON_NOT_ENDS_WITH
#define NUMBER_TESTS PLAIT_COMPARISON_IS_NUMBER, PLAIT_COMPARISON_NOT_NUMBER
#define DATE_TESTS PLAIT_COMPARISON_IS_DATE, PLAIT_COMPARISON_NOT_DATE
#define END PLAIT_N_COMPARISONS

const PlaitComparison *
plait_comparisons_for (PlaitHolds holds)
{
  static const PlaitComparison offers[][PLAIT_N_COMPARISONS + 1] = {
    [PLAIT_HOLDS_ANYTHING] = { EQUALITIES, LISTS, ORDERINGS, SEARCHES, BLANKS, NUMBER_TESTS,
                               DATE_TESTS, END },
    [PLAIT_HOLDS_TEXT] = { EQUALITIES, LISTS, SEARCHES, BLANKS, END },
    [PLAIT_HOLDS_NUMBERS] = { EQUALITIES, LISTS, ORDERINGS, BLANKS, NUMBER_TESTS, END },
    [PLAIT_HOLDS_NUMERIC_TEXT] = { EQUALITIES, LISTS, ORDERINGS, BLANKS, NUMBER_TESTS, SEARCHES,
                                   END },
    [PLAIT_HOLDS_DATES] = { EQUALITIES, LISTS, ORDERINGS, BLANKS, DATE_TESTS, END },
    [PLAIT_HOLDS_BOOLEANS] = { EQUALITIES, BLANKS, END },
    [PLAIT_HOLDS_ARRAYS] = { PLAIT_COMPARISON_CONTAINS, PLAIT_COMPARISON_NOT_CONTAINS, BLANKS,
                             END },
  };

  return offers[holds];
}

const char *
plait_comparison_get_label (PlaitComparison comparison, PlaitHolds holds)
{
  /* For any field, and for one of dates. */
  static const char *const labels[PLAIT_N_COMPARISONS][2] = {
    /* Translators: this and the next stand between a field and a value, as in "city is Oslo". */
    [PLAIT_COMPARISON_IS] = { N_ ("is") },
    [PLAIT_COMPARISON_IS_NOT] = { N_ ("is not") },
    [PLAIT_COMPARISON_ONE_OF] = { N_ ("is one of") },
    [PLAIT_COMPARISON_NONE_OF] = { N_ ("is none of") },
    [PLAIT_COMPARISON_LESS] = { N_ ("is less than"), N_ ("is before") },
    [PLAIT_COMPARISON_AT_MOST] = { N_ ("is at most"), N_ ("is on or before") },
    [PLAIT_COMPARISON_GREATER] = { N_ ("is greater than"), N_ ("is after") },
    [PLAIT_COMPARISON_AT_LEAST] = { N_ ("is at least"), N_ ("is on or after") },
    [PLAIT_COMPARISON_BETWEEN] = { N_ ("is between") },
    [PLAIT_COMPARISON_CONTAINS] = { N_ ("contains") },
    [PLAIT_COMPARISON_NOT_CONTAINS] = { N_ ("does not contain") },
    [PLAIT_COMPARISON_STARTS_WITH] = { N_ ("starts with") },
    [PLAIT_COMPARISON_NOT_STARTS_WITH] = { N_ ("does not start with") },
    [PLAIT_COMPARISON_ENDS_WITH] = { N_ ("ends with") },
    [PLAIT_COMPARISON_NOT_ENDS_WITH] = { N_ ("does not end with") },
    [PLAIT_COMPARISON_BLANK] = { N_ ("is blank") },
    [PLAIT_COMPARISON_NOT_BLANK] = { N_ ("is not blank") },
    [PLAIT_COMPARISON_IS_NUMBER] = { N_ ("is a number") },
    [PLAIT_COMPARISON_NOT_NUMBER] = { N_ ("is not a number") },
    [PLAIT_COMPARISON_IS_DATE] = { N_ ("is a date") },
    [PLAIT_COMPARISON_NOT_DATE] = { N_ ("is not a date") },
    [PLAIT_COMPARISON_NULL] = { N_ ("is null") },
    [PLAIT_COMPARISON_NOT_NULL] = { N_ ("is not null") },
  };

  return _ (labels[comparison][holds == PLAIT_HOLDS_DATES && labels[comparison][1] != NULL]);
}

static gboolean
is_code (const char *text)
{
  return text[0] == '0' && g_ascii_isdigit (text[1]);
}

static PlaitHolds
classify_text (const char *text)
{
  if (plait_is_spelled_number (plait_span_of_text (text)))
    return PLAIT_HOLDS_NUMERIC_TEXT;
  return plait_text_is_date (plait_span_of_text (text)) ? PLAIT_HOLDS_DATES : PLAIT_HOLDS_TEXT;
}

static PlaitHolds
classify (const PlaitField *field, PlaitColumnKind declared)
{
  guint kinds = field->kinds & ~(1U << PLAIT_KIND_NULL);

  if (kinds == 1U << PLAIT_KIND_ARRAY)
    return PLAIT_HOLDS_ARRAYS;
  if (declared == PLAIT_COLUMN_TEXT)
    return PLAIT_HOLDS_TEXT;
  if (declared == PLAIT_COLUMN_DATE)
    return PLAIT_HOLDS_DATES;
  if (declared == PLAIT_COLUMN_NUMBER || kinds == 1U << PLAIT_KIND_NUMBER)
    return PLAIT_HOLDS_NUMBERS;
  if (declared == PLAIT_COLUMN_BOOLEAN || kinds == 1U << PLAIT_KIND_BOOLEAN)
    return PLAIT_HOLDS_BOOLEANS;
  if (kinds != 1U << PLAIT_KIND_TEXT || field->samples[0] == NULL)
    return PLAIT_HOLDS_ANYTHING;

  for (guint i = 1; field->samples[i] != NULL; i++)
    if (classify_text (field->samples[i]) != classify_text (field->samples[0]))
      return PLAIT_HOLDS_ANYTHING;
  return classify_text (field->samples[0]);
}

PlaitFieldTraits
plait_field_get_traits (const PlaitField *row, const char *path)
{
  const PlaitField *field = row != NULL && path != NULL ? plait_field_find (row, path) : NULL;

  if (field == NULL)
    return (PlaitFieldTraits){ .holds = PLAIT_HOLDS_ANYTHING };

  g_autoptr (PlaitPath) parsed = plait_path_parse (path, NULL);
  PlaitFieldTraits traits = { .type = plait_columns_get_type (row->columns, parsed) };

  traits.holds = classify (field, traits.type.kind);
  for (guint i = 0; field->samples[i] != NULL; i++)
    {
      traits.has_codes |= is_code (field->samples[i]);
      traits.has_iso_dates |= plait_text_starts_as_iso (plait_span_of_text (field->samples[i]));
    }

  return traits;
}

/* Text is typed as its column spells numbers, and a number as the preview shows it. */
static char *
read_number (const char *typed, const PlaitFieldTraits *traits)
{
  g_autofree char *plain = plait_scan_document (plait_span_of_text (typed), NULL);
  gboolean is_plain = plait_json_kind (plait_span_of_text (plain)) == PLAIT_KIND_NUMBER;
  g_autoptr (GString) spelled = g_string_new (NULL);

  if ((!is_plain || traits->holds != PLAIT_HOLDS_NUMBERS) &&
      plait_spelled_number_read (plait_span_of_text (typed), &traits->type, spelled) ==
          PLAIT_SPELLS_ONE_NUMBER)
    return g_strdup (spelled->str);
  return is_plain ? g_steal_pointer (&plain) : NULL;
}

/* Dates are equal only as texts, so a typed one must be spelled as the field's are. */
static char *
read_date (const char *typed)
{
  g_autoptr (GString) iso = g_string_new (NULL);
  PlaitDate date;

  if (plait_text_starts_as_iso (plait_span_of_text (typed)) ||
      plait_date_read (typed, &date) != PLAIT_DATE_READ)
    return plait_build_quote (typed);

  plait_date_append (&date, iso);
  return plait_build_quote (iso->str);
}

char *
plait_condition_read_value (const char *typed,
                            PlaitComparison comparison,
                            const PlaitFieldTraits *traits)
{
  gboolean is_equality = comparison <= PLAIT_COMPARISON_NONE_OF;
  gboolean is_text = traits->holds == PLAIT_HOLDS_TEXT || traits->has_codes ||
                     (is_code (typed) && traits->holds != PLAIT_HOLDS_NUMBERS);
  char *number = NULL;

  if (comparison > PLAIT_COMPARISON_BETWEEN || traits->type.kind == PLAIT_COLUMN_TEXT)
    return plait_build_quote (typed);
  if (traits->holds == PLAIT_HOLDS_DATES)
    return traits->has_iso_dates ? read_date (typed) : plait_build_quote (typed);
  if (traits->holds == PLAIT_HOLDS_BOOLEANS &&
      (g_ascii_strcasecmp (typed, "true") == 0 || g_ascii_strcasecmp (typed, "false") == 0))
    return g_ascii_strdown (typed, -1);

  if (!is_equality || !is_text)
    number = read_number (typed, traits);
  return number != NULL ? number : plait_build_quote (typed);
}
