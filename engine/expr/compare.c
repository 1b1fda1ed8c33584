/* What "=", "<" and their kin make of two values. */
#include <glib/gi18n.h>

#include "engine/expr/evaluator.h"
#include "engine/record/instant.h"

static gboolean
is_container (PlaitKind kind)
{
  return kind == PLAIT_KIND_ARRAY || kind == PLAIT_KIND_OBJECT;
}

static PlaitSpan
encode_key (PlaitEvaluator *evaluator, PlaitSpan value)
{
  GString *key = plait_evaluator_take_buffer (evaluator);

  plait_key_encode_value (evaluator->keys, value, key);
  return plait_span_of_string (key);
}

/* Returns FALSE unless both texts are numeric. */
static gboolean
compare_numbers (PlaitSpan a, PlaitSpan b, int *order)
{
  PlaitNumber number_a;
  PlaitNumber number_b;

  if (!plait_number_parse (a, &number_a) || !plait_number_parse (b, &number_b))
    return FALSE;

  *order = plait_number_compare (&number_a, &number_b);
  return TRUE;
}

static int
compare_texts (PlaitSpan a, PlaitSpan b)
{
  PlaitInstant instants[2];
  PlaitSpan utc_a = plait_instant_read (a, &instants[0]);
  PlaitSpan utc_b = plait_span_is_absent (utc_a) ? utc_a : plait_instant_read (b, &instants[1]);

  return plait_span_is_absent (utc_b) ? plait_span_compare (a, b)
                                      : plait_span_compare (utc_a, utc_b);
}

static gboolean
equal (PlaitEvaluator *evaluator, PlaitSpan a, PlaitSpan b)
{
  PlaitKind kind_a = plait_json_kind (a);
  PlaitKind kind_b = plait_json_kind (b);

  if (kind_a == PLAIT_KIND_NULL || kind_b == PLAIT_KIND_NULL)
    return kind_a == kind_b;
  if (is_container (kind_a) || is_container (kind_b))
    return plait_span_equal (encode_key (evaluator, a), encode_key (evaluator, b));

  PlaitSpan text_a = plait_evaluator_read_text (evaluator, a);
  PlaitSpan text_b = plait_evaluator_read_text (evaluator, b);
  int order = 0;

  if (kind_a == PLAIT_KIND_NUMBER || kind_b == PLAIT_KIND_NUMBER)
    return compare_numbers (text_a, text_b, &order) && order == 0;
  return compare_texts (text_a, text_b) == 0;
}

/* It hands its buffers back, since a search through a long array calls it for every element. */
gboolean
plait_evaluator_equal (PlaitEvaluator *evaluator, PlaitSpan a, PlaitSpan b)
{
  guint n_buffers_taken = evaluator->n_buffers_taken;
  gboolean result = equal (evaluator, a, b);

  evaluator->n_buffers_taken = n_buffers_taken;
  return result;
}

static gboolean
satisfies (int order, PlaitTokenKind relation)
{
  if (order == 0)
    return relation == PLAIT_TOKEN_AT_MOST || relation == PLAIT_TOKEN_AT_LEAST;
  return (order < 0) == (relation == PLAIT_TOKEN_LESS || relation == PLAIT_TOKEN_AT_MOST);
}

static PlaitSpan
compare_in_order (PlaitEvaluator *evaluator, PlaitTokenKind relation, PlaitSpan a, PlaitSpan b)
{
  if (plait_json_is_blank (a) || plait_json_is_blank (b))
    return PLAIT_NULL;

  PlaitSpan text_a = plait_evaluator_read_text (evaluator, a);
  PlaitSpan text_b = plait_evaluator_read_text (evaluator, b);
  gboolean a_is_number = plait_json_kind (a) == PLAIT_KIND_NUMBER;
  int order = 0;

  if (compare_numbers (text_a, text_b, &order))
    return plait_value_of_boolean (satisfies (order, relation));

  if (a_is_number || plait_json_kind (b) == PLAIT_KIND_NUMBER)
    return plait_evaluator_refuse (evaluator,
                                   _ ("“%s” is not a number, so it cannot be compared with one."),
                                   a_is_number ? b : a);

  return plait_value_of_boolean (satisfies (compare_texts (text_a, text_b), relation));
}

PlaitSpan
plait_evaluator_compare (PlaitEvaluator *evaluator,
                         PlaitTokenKind relation,
                         PlaitSpan a,
                         PlaitSpan b)
{
  if (relation != PLAIT_TOKEN_EQUAL && relation != PLAIT_TOKEN_UNEQUAL)
    return compare_in_order (evaluator, relation, a, b);

  /* A workbook's empty cell is null where a CSV file's is "", so x != '' must not pass either. */
  if ((plait_value_is_null (a) && plait_json_is_blank (b)) ||
      (plait_value_is_null (b) && plait_json_is_blank (a)))
    return PLAIT_NULL;

  return plait_value_of_boolean (plait_evaluator_equal (evaluator, a, b) ==
                                 (relation == PLAIT_TOKEN_EQUAL));
}
