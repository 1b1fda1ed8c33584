#include "engine/inspect/condition-offers.h"

#include <glib/gi18n.h>

#include "engine/expr/date-order.h"
#include "engine/inspect/cell-survey.h"
#include "engine/inspect/column.h"
#include "engine/inspect/field-paths.h"
#include "engine/record/date.h"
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

/* As the table reads such a column. Texts are offered no order only if none of them has one. */
static PlaitHolds
classify_texts (const char *const *texts, PlaitColumnType type)
{
  PlaitColumnKind kind = plait_texts_read_as (type, texts);

  if (kind != PLAIT_COLUMN_UNKNOWN)
    return kind == PLAIT_COLUMN_DATE ? PLAIT_HOLDS_DATES : PLAIT_HOLDS_NUMERIC_TEXT;

  for (; *texts != NULL; texts++)
    if (plait_is_spelled_number (plait_span_of_text (*texts)) ||
        plait_text_is_date (plait_span_of_text (*texts)))
      return PLAIT_HOLDS_ANYTHING;
  return PLAIT_HOLDS_TEXT;
}

static PlaitHolds
classify (const PlaitField *field, PlaitColumnType type)
{
  PlaitColumnKind declared = type.kind;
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
  return classify_texts ((const char *const *) field->samples, type);
}

PlaitFieldTraits
plait_field_get_traits (const PlaitField *row, const char *path)
{
  const PlaitField *field = row != NULL && path != NULL ? plait_field_find (row, path) : NULL;

  if (field == NULL)
    return (PlaitFieldTraits){ .holds = PLAIT_HOLDS_ANYTHING };

  g_autoptr (PlaitPath) parsed = plait_path_parse (path, NULL);
  PlaitFieldTraits traits = { .type = plait_columns_get_type (row->columns, parsed) };

  traits.holds = classify (field, traits.type);
  for (guint i = 0; field->samples[i] != NULL; i++)
    {
      traits.has_codes |= plait_text_is_code (plait_span_of_text (field->samples[i]));
      traits.has_iso_dates |= plait_text_starts_as_iso (plait_span_of_text (field->samples[i]));
    }

  return traits;
}
