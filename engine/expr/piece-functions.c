/* The functions that cut text into pieces, and join them again. */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/message.h"
#include "engine/expr/function.h"
#include "engine/record/build.h"

/* Reads the argument at @index as a count of characters. */
static gboolean
get_count (const PlaitCall *call, guint index, int *count)
{
  if (!plait_call_get_integer (call, index, count))
    return FALSE;
  if (*count >= 0)
    return TRUE;

  g_autofree char *shown = plait_message_excerpt (plait_call_get_text (call, index));

  return plait_set_error (&call->evaluator->error, PLAIT_ERROR_DATA,
                          _ ("%s() cannot take %s characters."), call->term->function->info.name,
                          shown);
}

static PlaitSpan
skip_start (PlaitSpan text, gint64 count)
{
  return plait_span_between (plait_span_end (plait_text_get_start (text, count)),
                             plait_span_end (text));
}

static PlaitSpan
call_substring (const PlaitCall *call)
{
  int from = 0;
  int count = G_MAXINT;

  if (!plait_call_get_integer (call, 1, &from))
    return PLAIT_ABSENT;
  if (from < 1)
    return plait_evaluator_refuse (call->evaluator,
                                   _ ("substring() counts from 1, so it cannot start at %s."),
                                   call->values[1]);
  if (call->count > 2 && !get_count (call, 2, &count))
    return PLAIT_ABSENT;

  return plait_evaluator_make_text (
      call->evaluator,
      plait_text_get_start (skip_start (plait_call_get_text (call, 0), from - 1), count));
}

static PlaitSpan
take_edge (const PlaitCall *call, gboolean at_end)
{
  PlaitSpan text = plait_call_get_text (call, 0);
  int count = 0;

  if (!get_count (call, 1, &count))
    return PLAIT_ABSENT;
  return plait_evaluator_make_text (
      call->evaluator, at_end ? skip_start (text, plait_text_count_characters (text) - count)
                              : plait_text_get_start (text, count));
}

static PlaitSpan
call_left (const PlaitCall *call)
{
  return take_edge (call, FALSE);
}

static PlaitSpan
call_right (const PlaitCall *call)
{
  return take_edge (call, TRUE);
}

/* Where the first piece of @text ends, or NULL if it is the last. */
static const char *
find_cut (PlaitSpan text, PlaitSpan separator)
{
  if (separator.len > 0)
    return plait_text_find (text, separator);

  const char *next = plait_span_end (plait_text_get_start (text, 1));

  return next < plait_span_end (text) ? next : NULL;
}

static PlaitSpan
call_split (const PlaitCall *call)
{
  PlaitSpan rest = plait_call_get_text (call, 0);
  PlaitSpan separator = plait_call_get_text (call, 1);
  GString *array = plait_evaluator_take_buffer (call->evaluator);

  g_string_append_c (array, '[');
  for (const char *cut; (cut = find_cut (rest, separator)) != NULL;)
    {
      plait_build_text (array, plait_span_between (rest.data, cut));
      if (!plait_evaluator_append (call->evaluator, array, PLAIT_SPAN (",")))
        return PLAIT_ABSENT;
      rest = plait_span_between (cut + separator.len, plait_span_end (rest));
    }

  plait_build_text (array, rest);
  g_string_append_c (array, ']');
  return plait_span_of_string (array);
}

static PlaitSpan
call_join (const PlaitCall *call)
{
  PlaitSpan separator = plait_call_get_text (call, 1);
  PlaitSpan before = PLAIT_SPAN ("");
  GString *joined = plait_evaluator_take_buffer (call->evaluator);
  GString *scratch = plait_evaluator_take_buffer (call->evaluator);

  if (plait_json_kind (call->values[0]) != PLAIT_KIND_ARRAY)
    return plait_evaluator_refuse (
        call->evaluator, _ ("“%s” is not an array, which join() needs. Texts join with concat()."),
        call->values[0]);

  for (PlaitJsonIter iter = plait_json_iter (call->values[0]); plait_json_iter_next (&iter);)
    {
      if (plait_value_is_null (iter.value))
        continue;
      if (!plait_evaluator_append (call->evaluator, joined, before) ||
          !plait_evaluator_append (call->evaluator, joined, plait_json_text (iter.value, scratch)))
        return PLAIT_ABSENT;
      before = separator;
    }

  return plait_call_make_text (call, joined);
}

const PlaitFunction plait_piece_functions[] = {
  {
      .info = { "left", "left(x, count)", N_ ("The first characters of the text.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_left,
  },
  {
      .info = { "right", "right(x, count)", N_ ("The last characters of the text.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_right,
  },
  {
      .info = { "substring", "substring(x, from[, count])",
                N_ ("A part of the text. The first character is number 1.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_substring,
  },
  {
      .info = { "split", "split(x, separator)",
                N_ ("An array of the pieces between the separators.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_split,
  },
  {
      .info = { "join", "join(array, separator)",
                N_ ("An array’s items as one text, with a separator between them.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_join,
      .prepare = plait_prepare_insertion,
  },
  { .call = NULL },
};
