/* Builds arrays and objects, and follows paths into them. */
#include "engine/expr/evaluator.h"

/* Follows the path at @index of steps. It is absent where @value has no such thing. */
static PlaitSpan
follow (const PlaitTerm *term, guint index, PlaitSpan value)
{
  const PlaitPath *path = term->paths->pdata[index];

  if (path == NULL)
    return value;

  PlaitSpan found = plait_path_read (path, value);
  guint sighting = plait_span_is_absent (found) ? PLAIT_SIGHTING_MISSED : PLAIT_SIGHTING_FOUND;

  if (plait_json_kind (value) == PLAIT_KIND_OBJECT &&
      (g_atomic_int_get (&term->sightings[index]) & sighting) == 0)
    g_atomic_int_or (&term->sightings[index], sighting);
  return found;
}

/* Adds what the steps from the path at @index on lead to, in each item of @container. All go into
 * one array, however many "*" there are. */
static gboolean
gather (PlaitEvaluator *evaluator,
        const PlaitTerm *term,
        guint index,
        PlaitSpan container,
        GString *out)
{
  for (PlaitJsonIter iter = plait_json_iter (container); plait_json_iter_next (&iter);)
    {
      PlaitSpan found = follow (term, index, iter.value);

      if (plait_span_is_absent (found))
        found = PLAIT_NULL;
      if (index + 1 < term->paths->len ? !gather (evaluator, term, index + 1, found, out)
                                       : !plait_evaluator_add_item (evaluator, out, found))
        return FALSE;
    }

  return TRUE;
}

PlaitSpan
plait_evaluate_steps (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  PlaitSpan value = plait_evaluate_operand (evaluator, term, 0);

  if (plait_span_is_absent (value))
    return value;

  value = follow (term, 0, value);
  if (term->paths->len == 1)
    return plait_span_is_absent (value) ? PLAIT_NULL : value;
  if (plait_json_kind (value) != PLAIT_KIND_ARRAY && plait_json_kind (value) != PLAIT_KIND_OBJECT)
    return PLAIT_NULL;

  GString *array = g_string_append_c (plait_evaluator_take_buffer (evaluator), '[');

  if (!gather (evaluator, term, 1, value, array))
    return PLAIT_ABSENT;
  return plait_span_of_string (g_string_append_c (array, ']'));
}

/* @marks are the opening bracket, what follows an operand at an even place, and the closing one. */
static PlaitSpan
build (PlaitEvaluator *evaluator, const PlaitTerm *term, const char marks[3])
{
  GString *out = g_string_append_c (plait_evaluator_take_buffer (evaluator), marks[0]);
  guint n_buffers_taken = evaluator->n_buffers_taken;

  for (guint i = 0; i < term->operands->len; i++)
    {
      PlaitSpan value = plait_evaluate_operand (evaluator, term, i);

      if (i > 0)
        g_string_append_c (out, i % 2 == 1 ? marks[1] : ',');
      if (plait_span_is_absent (value) || !plait_evaluator_append (evaluator, out, value))
        return PLAIT_ABSENT;
      evaluator->n_buffers_taken = n_buffers_taken;
    }

  return plait_evaluator_check_depth (evaluator,
                                      plait_span_of_string (g_string_append_c (out, marks[2])));
}

PlaitSpan
plait_evaluate_array (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  return build (evaluator, term, "[,]");
}

PlaitSpan
plait_evaluate_object (PlaitEvaluator *evaluator, const PlaitTerm *term)
{
  return build (evaluator, term, "{:}");
}
