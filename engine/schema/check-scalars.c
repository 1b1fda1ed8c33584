/* The keywords that look at a value itself, and not at what it holds. */
#include "engine/schema/breach.h"

#include "engine/schema/value-key.h"

static gboolean
is_integer (PlaitSpan json)
{
  PlaitNumber number;

  return plait_number_parse (json, &number) && plait_number_is_whole (&number);
}

gboolean
plait_check_type (PlaitSchemaChecker *checker,
                  const PlaitSubschema *subschema,
                  const PlaitCheckedValue *value)
{
  return (subschema->types & PLAIT_TYPE_BIT (plait_json_kind (value->json))) != 0 ||
         ((subschema->types & PLAIT_INTEGER_BIT) != 0 && is_integer (value->json)) ||
         PLAIT_BREACH (checker, TYPE, subschema, value, .types = subschema->types);
}

gboolean
plait_check_count (PlaitSchemaChecker *checker,
                   const PlaitSubschema *subschema,
                   const PlaitCheckedValue *value,
                   PlaitCounted counted,
                   guint64 count)
{
  return (count >= subschema->least[counted] && count <= subschema->most[counted]) ||
         PLAIT_BREACH (checker, COUNT, subschema, value, .counted = counted, .count = count);
}

static gboolean
check_listed (PlaitSchemaChecker *checker,
              const PlaitSubschema *subschema,
              const PlaitValueSet *values,
              const PlaitCheckedValue *value)
{
  if (values->keys == NULL)
    return TRUE;

  if ((values->types & PLAIT_TYPE_BIT (plait_json_kind (value->json))) != 0)
    {
      plait_value_key_append (g_string_truncate (checker->scratch, 0), value->outer, value->json);
      if (plait_names_find (values->keys, plait_span_of_string (checker->scratch)) != PLAIT_NO_NAME)
        return TRUE;
    }

  return PLAIT_BREACH (checker, VALUE, subschema, value, .values = values);
}

static gboolean
is_within (const PlaitNumber *number, PlaitBound bound, const PlaitNumber *limit)
{
  switch (bound)
    {
    case PLAIT_BOUND_MINIMUM:
      return plait_number_compare (number, limit) >= 0;
    case PLAIT_BOUND_EXCLUSIVE_MINIMUM:
      return plait_number_compare (number, limit) > 0;
    case PLAIT_BOUND_MAXIMUM:
      return plait_number_compare (number, limit) <= 0;
    case PLAIT_BOUND_EXCLUSIVE_MAXIMUM:
      return plait_number_compare (number, limit) < 0;
    default:
      return plait_number_is_multiple (number, limit);
    }
}

static gboolean
check_bounds (PlaitSchemaChecker *checker,
              const PlaitSubschema *subschema,
              const PlaitCheckedValue *value)
{
  gboolean holds = TRUE;
  PlaitNumber number;
  PlaitNumber limit;

  if (!plait_number_parse (value->json, &number))
    return TRUE;

  for (PlaitBound bound = 0; bound < PLAIT_N_BOUNDS; bound++)
    if (!plait_span_is_absent (subschema->bounds[bound]) &&
        plait_number_parse (subschema->bounds[bound], &limit) &&
        !is_within (&number, bound, &limit))
      holds = PLAIT_BREACH (checker, BOUND, subschema, value, .bound = bound);
  return holds;
}

/* Bounds pass over text, which is seldom what someone with a CSV file has in mind. Not every
 * refused record is explained, so noting it then would make the warning depend on timing. */
static void
note_numeric_text (const PlaitSchemaChecker *checker,
                   const PlaitSubschema *subschema,
                   PlaitSpan json)
{
  PlaitSpan inside = plait_json_inside (json);
  int *flag = (int *) &subschema->met_numeric_text;

  if (checker->breaches == NULL && !g_atomic_int_get (flag) &&
      plait_number_parse (inside, &(PlaitNumber){ 0 }))
    g_atomic_int_set (flag, TRUE);
}

static gboolean
starts_surrogate (const char *at, const char *end, const char *second_digits)
{
  return end - at >= 6 && at[0] == '\\' && at[1] == 'u' && g_ascii_tolower (at[2]) == 'd' &&
         strchr (second_digits, at[3]) != NULL;
}

/* From the JSON, in which half of a surrogate pair can still be told from the text of an escape. */
static guint64
count_code_points (PlaitSpan json)
{
  const char *end = plait_span_end (json) - 1;
  guint64 count = 0;

  for (const char *at = json.data + 1; at < end; count++)
    if (*at != '\\')
      at = g_utf8_next_char (at);
    else if (starts_surrogate (at, end, "89abAB") && starts_surrogate (at + 6, end, "cdefCDEF"))
      at += 12;
    else
      at += at[1] == 'u' ? 6 : 2;
  return count;
}

gboolean
plait_checker_matches (PlaitSchemaChecker *checker,
                       const PlaitSchemaPattern *pattern,
                       const PlaitCheckedValue *value,
                       PlaitSpan text)
{
  g_autoptr (GError) error = NULL;
  PlaitSpan match = plait_regex_matcher_search (checker->matcher, pattern->regex,
                                                plait_json_text (text, checker->scratch),
                                                PLAIT_ABSENT, &error);

  if (error != NULL)
    plait_checker_give_up (checker, value, error->message);
  return !plait_span_is_absent (match);
}

static gboolean
check_text (PlaitSchemaChecker *checker,
            const PlaitSubschema *subschema,
            const PlaitCheckedValue *value)
{
  const PlaitCounted counted = PLAIT_COUNTED_CHARACTERS;
  gboolean holds = TRUE;

  if (subschema->has_bounds && (subschema->types & PLAIT_TYPE_BIT (PLAIT_KIND_TEXT)) != 0)
    note_numeric_text (checker, subschema, value->json);
  if (plait_subschema_limits_count (subschema, counted))
    holds = plait_check_count (checker, subschema, value, counted, count_code_points (value->json));
  if (subschema->pattern.regex != NULL &&
      !plait_checker_matches (checker, &subschema->pattern, value, value->json))
    holds = PLAIT_BREACH (checker, PATTERN, subschema, value);
  return holds;
}

gboolean
plait_check_scalars (PlaitSchemaChecker *checker,
                     const PlaitSubschema *subschema,
                     const PlaitCheckedValue *value)
{
  PlaitKind kind = plait_json_kind (value->json);
  gboolean holds = check_listed (checker, subschema, &subschema->enumeration, value);

  holds &= check_listed (checker, subschema, &subschema->constant, value);
  if (kind == PLAIT_KIND_TEXT)
    holds &= check_text (checker, subschema, value);
  else if (subschema->has_bounds)
    holds &= check_bounds (checker, subschema, value);

  if (subschema->format != NULL &&
      !plait_value_format_accepts (subschema->format, kind,
                                   plait_json_text (value->json, checker->scratch),
                                   checker->matcher))
    holds = PLAIT_BREACH (checker, FORMAT, subschema, value);
  return holds;
}
