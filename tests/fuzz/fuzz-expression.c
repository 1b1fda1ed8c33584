/* Compiles an expression, and evaluates it on a record that has a value of each kind. */
#include "engine/expr/expression.h"
#include "tests/fuzz/fuzz.h"

#define RECORD                                                                                     \
  "{\"n\":-12.50,\"t\":\"Zürich, 7\",\"d\":\"2026-11-30\",\"b\":true,\"z\":null,"                 \
  "\"l\":[1,\"2\"],\"o\":{\"e\":\"\"},\"r\":[{\"q\":2,\"l\":[3]},{}]}"

#define SHAPE "{\"t\":\"u,;-\",\"d\":\"d---\",\"r\":[{\"q\":\"n---\",\"l\":[\"t---\"]}]}"

static void
check_types (PlaitExpression *expression)
{
  g_autoptr (PlaitTypeIndex) types =
      plait_type_index_new (plait_types_reshape (PLAIT_UNKNOWN_TYPES, PLAIT_SPAN (SHAPE)));
  g_autoptr (GString) shape = g_string_new (NULL);

  plait_expression_fit (expression, types, FALSE);
  plait_expression_append_shape (expression, types, shape);
  plait_fuzz_check_value (plait_span_of_string (shape));
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const PlaitExpressionScope scope = { .params = PLAIT_SPAN ("{\"p\":\"x\"}") };
  g_autofree char *text = g_utf8_make_valid ((const char *) data, (gssize) size);
  g_autoptr (GError) error = NULL;
  g_autoptr (PlaitExpression) expression = plait_expression_compile (text, &scope, NULL, &error);
  g_autoptr (PlaitEvaluator) evaluator = plait_evaluator_new ();
  PlaitSpan value = PLAIT_ABSENT;

  plait_evaluator_set_record (evaluator, PLAIT_SPAN (RECORD));
  if (expression != NULL)
    {
      check_types (expression);
      value = plait_expression_evaluate (expression, evaluator, &error);
    }

  g_assert_true (plait_span_is_absent (value) == (error != NULL));
  if (error == NULL)
    plait_fuzz_check_value (value);
  else
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
  return 0;
}
