/* The functions that look for something in a text. */
#include <glib/gi18n.h>

#include "engine/expr/function.h"

/* The place of the first item that equals the second argument, from 1. It is 0 if there is none,
 * and negative for a failure. */
static long
find_item (const PlaitCall *call)
{
  PlaitJsonIter iter = plait_json_iter (call->values[0]);

  for (long place = 1; plait_json_iter_next (&iter); place++)
    {
      PlaitSpan answer = plait_evaluator_equal (
          call->evaluator, (PlaitOperand){ iter.value, plait_call_get_operand (call, 0).field },
          plait_call_get_operand (call, 1));

      if (plait_span_is_absent (answer))
        return -1;
      if (plait_value_is_true (answer))
        return place;
    }

  return 0;
}

/* The same in an array, or for a character of any other value. */
static long
find_place (const PlaitCall *call)
{
  if (plait_json_kind (call->values[0]) == PLAIT_KIND_ARRAY)
    return find_item (call);

  PlaitSpan text = plait_call_get_text (call, 0);
  const char *found = plait_text_find (text, plait_call_get_text (call, 1));

  return found != NULL
             ? (long) plait_text_count_characters (plait_span_between (text.data, found)) + 1
             : 0;
}

static PlaitSpan
call_contains (const PlaitCall *call)
{
  long place = find_place (call);

  return place < 0 ? PLAIT_ABSENT : plait_value_of_boolean (place > 0);
}

static PlaitSpan
call_index_of (const PlaitCall *call)
{
  long place = find_place (call);

  if (place < 0)
    return PLAIT_ABSENT;
  return place > 0 ? plait_evaluator_make_integer (call->evaluator, place) : PLAIT_NULL;
}

static PlaitSpan
has_edge (const PlaitCall *call, gboolean at_end)
{
  PlaitSpan text = plait_call_get_text (call, 0);
  PlaitSpan part = plait_call_get_text (call, 1);

  if (part.len > text.len)
    return plait_value_of_boolean (FALSE);

  PlaitSpan edge = { at_end ? plait_span_end (text) - part.len : text.data, part.len };

  return plait_value_of_boolean (plait_span_equal (edge, part));
}

static PlaitSpan
call_starts_with (const PlaitCall *call)
{
  return has_edge (call, FALSE);
}

static PlaitSpan
call_ends_with (const PlaitCall *call)
{
  return has_edge (call, TRUE);
}

const PlaitFunction plait_search_functions[] = {
  {
      .info = { "contains", "contains(x, part)",
                N_ ("Whether a text holds another, or an array holds an item.") },
      .arguments = PLAIT_ARGUMENTS_SEARCH,
      .call = call_contains,
  },
  {
      .info = { "starts_with", "starts_with(x, start)",
                N_ ("Whether a text starts with another.") },
      .arguments = PLAIT_ARGUMENTS_SEARCH,
      .call = call_starts_with,
  },
  {
      .info = { "ends_with", "ends_with(x, end)", N_ ("Whether a text ends with another.") },
      .arguments = PLAIT_ARGUMENTS_SEARCH,
      .call = call_ends_with,
  },
  {
      .info = { "index_of", "index_of(x, part)",
                N_ ("Where a part first stands in the text, from 1. Null if it is not there.") },
      .result = PLAIT_RESULT_NUMBER,
      .call = call_index_of,
  },
  { .call = NULL },
};
