/* The functions that make and measure text. They take any value as its text, and count in
 * characters. */
#include <glib/gi18n.h>

#include "engine/expr/function.h"

static PlaitSpan
call_text (const PlaitCall *call)
{
  if (plait_json_kind (call->values[0]) == PLAIT_KIND_TEXT)
    return call->values[0];
  return plait_evaluator_make_text (call->evaluator, call->values[0]);
}

static PlaitSpan
call_trim (const PlaitCall *call)
{
  return plait_evaluator_make_text (call->evaluator,
                                    plait_text_trim (plait_call_get_text (call, 0)));
}

static PlaitSpan
call_squeeze (const PlaitCall *call)
{
  PlaitSpan text = plait_text_trim (plait_call_get_text (call, 0));
  GString *squeezed = plait_evaluator_take_buffer (call->evaluator);

  for (const char *at = text.data; at < plait_span_end (text); at = g_utf8_next_char (at))
    {
      PlaitSpan character = plait_span_between (at, g_utf8_next_char (at));

      if (plait_text_trim (character).len > 0)
        plait_append (squeezed, character);
      else if (squeezed->str[squeezed->len - 1] != ' ')
        g_string_append_c (squeezed, ' ');
    }

  return plait_call_make_text (call, squeezed);
}

static PlaitSpan
call_length (const PlaitCall *call)
{
  PlaitKind kind = plait_json_kind (call->values[0]);

  if (kind == PLAIT_KIND_ARRAY || kind == PLAIT_KIND_OBJECT)
    return plait_evaluator_make_integer (call->evaluator,
                                         (long) plait_json_count (call->values[0]));
  return plait_evaluator_make_integer (
      call->evaluator, (long) plait_text_count_characters (plait_call_get_text (call, 0)));
}

static gboolean
holds_decimal_mark (const PlaitTerm *term)
{
  return !plait_span_is_absent (term->literal) && strpbrk (term->literal.data, ".,") != NULL;
}

gboolean
plait_prepare_insertion (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  term->respells = holds_decimal_mark (plait_term_get_operand (term, term->operands->len - 1));
  return TRUE;
}

static gboolean
prepare_concat (PlaitTerm *term, PlaitExpression *expression, GError **error)
{
  for (guint i = 0; i < term->operands->len; i++)
    term->respells |= holds_decimal_mark (plait_term_get_operand (term, i));
  return TRUE;
}

static PlaitSpan
call_concat (const PlaitCall *call)
{
  GString *joined = plait_evaluator_take_buffer (call->evaluator);

  for (guint i = 0; i < call->count; i++)
    {
      PlaitSpan value = plait_evaluate_operand (call->evaluator, call->term, i);

      if (plait_span_is_absent (value))
        return value;
      if (!plait_value_is_null (value) &&
          !plait_evaluator_append (call->evaluator, joined,
                                   plait_evaluator_read_text (call->evaluator, value)))
        return PLAIT_ABSENT;
    }

  return plait_call_make_text (call, joined);
}

static guint64
count_occurrences (PlaitSpan text, PlaitSpan part)
{
  guint64 count = 0;

  for (const char *found; part.len > 0 && (found = plait_text_find (text, part)) != NULL; count++)
    text = plait_span_between (found + part.len, plait_span_end (text));
  return count;
}

static PlaitSpan
call_replace (const PlaitCall *call)
{
  PlaitSpan rest = plait_call_get_text (call, 0);
  PlaitSpan part = plait_call_get_text (call, 1);
  PlaitSpan replacement = plait_call_get_text (call, 2);
  GString *replaced = plait_evaluator_take_buffer (call->evaluator);
  guint64 count = count_occurrences (rest, part);

  if (!plait_evaluator_check_size (call->evaluator,
                                   rest.len - count * part.len + count * replacement.len))
    return PLAIT_ABSENT;

  for (; count > 0; count--)
    {
      const char *found = plait_text_find (rest, part);

      plait_append (replaced, plait_span_between (rest.data, found));
      plait_append (replaced, replacement);
      rest = plait_span_between (found + part.len, plait_span_end (rest));
    }

  plait_append (replaced, rest);
  return plait_call_make_text (call, replaced);
}

/* Doubles what it has, so that a wide padding takes few steps. */
static void
append_copies (GString *out, PlaitSpan text, gsize count)
{
  gsize start = out->len;
  gsize size = text.len * count;
  char *copies = g_string_set_size (out, start + size)->str + start;

  memcpy (copies, text.data, MIN (text.len, size));
  for (gsize done = text.len; done < size; done *= 2)
    memcpy (copies + done, copies, MIN (done, size - done));
}

static PlaitSpan
pad (const PlaitCall *call, gboolean at_end)
{
  PlaitSpan text = plait_call_get_text (call, 0);
  PlaitSpan fill = plait_call_get_text (call, 2);
  GString *padded = plait_evaluator_take_buffer (call->evaluator);
  gint64 fill_length = plait_text_count_characters (fill);
  int width = 0;

  if (!plait_call_get_integer (call, 1, &width))
    return PLAIT_ABSENT;

  gint64 missing = width - plait_text_count_characters (text);

  if (missing <= 0 || fill_length == 0)
    return plait_evaluator_make_text (call->evaluator, text);
  if (!plait_evaluator_check_size (call->evaluator,
                                   text.len + (guint64) (missing / fill_length) * fill.len))
    return PLAIT_ABSENT;

  if (at_end)
    plait_append (padded, text);
  append_copies (padded, fill, (gsize) (missing / fill_length));
  plait_append (padded, plait_text_get_start (fill, missing % fill_length));
  if (!at_end)
    plait_append (padded, text);
  return plait_call_make_text (call, padded);
}

static PlaitSpan
call_pad_left (const PlaitCall *call)
{
  return pad (call, FALSE);
}

static PlaitSpan
call_pad_right (const PlaitCall *call)
{
  return pad (call, TRUE);
}

static PlaitSpan
call_sha256 (const PlaitCall *call)
{
  PlaitSpan text = plait_call_get_text (call, 0);
  g_autofree char *digest = g_compute_checksum_for_data (G_CHECKSUM_SHA256,
                                                         (const guchar *) text.data, text.len);

  return plait_evaluator_make_text (call->evaluator, plait_span_of_text (digest));
}

const PlaitFunction plait_text_functions[] = {
  {
      .info = { "text", "text(x)", N_ ("A value as text.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_text,
  },
  {
      .info = { "trim", "trim(x)", N_ ("The text without the white space around it.") },
      .result = PLAIT_RESULT_TRIMMED,
      .call = call_trim,
  },
  {
      .info = { "squeeze", "squeeze(x)",
                N_ ("The text trimmed, with one space for each run of white space.") },
      .result = PLAIT_RESULT_TRIMMED,
      .call = call_squeeze,
  },
  {
      .info = { "length", "length(x)",
                N_ ("How many characters a text has, or how many items an array has.") },
      .result = PLAIT_RESULT_NUMBER,
      .call = call_length,
  },
  {
      .info = { "concat", "concat(x, y, ...)", N_ ("The values as one text. Null adds nothing.") },
      .arguments = PLAIT_ARGUMENTS_LAZY,
      .result = PLAIT_RESULT_JOINED,
      .call = call_concat,
      .prepare = prepare_concat,
  },
  {
      .info = { "replace", "replace(x, old, new)",
                N_ ("The text with one part replaced by another, wherever it occurs.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_replace,
      .prepare = plait_prepare_insertion,
  },
  {
      .info = { "pad_left", "pad_left(x, width, fill)",
                N_ ("The text, filled on the left up to a width.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_pad_left,
  },
  {
      .info = { "pad_right", "pad_right(x, width, fill)",
                N_ ("The text, filled on the right up to a width.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_pad_right,
  },
  {
      .info = { "sha256", "sha256(x)",
                N_ ("The SHA-256 hash of the text, in 64 hexadecimal digits.") },
      .result = PLAIT_RESULT_UNKNOWN,
      .call = call_sha256,
  },
  { .call = NULL },
};
