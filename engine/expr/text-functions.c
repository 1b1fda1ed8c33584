/* The functions that make and measure text. They take any value as its text, and count in
 * characters. */
#include <glib/gi18n.h>

#include "engine/expr/function.h"
#include "engine/record/build.h"

#define CAPITAL_SIGMA 0x3a3
#define FINAL_SIGMA 0x3c2

/* Unlike g_utf8_strlen(), these two go on past a NUL. */

static gint64
count_characters (PlaitSpan text)
{
  gint64 count = 0;

  for (gsize i = 0; i < text.len; i++)
    count += (text.data[i] & 0xc0) != 0x80;
  return count;
}

static const char *
skip_characters (const char *at, const char *end, gint64 count)
{
  for (; count > 0 && at < end; count--)
    at = g_utf8_next_char (at);
  return at;
}

static PlaitSpan
make_text (const PlaitCall *call, const GString *text)
{
  return plait_evaluator_make_text (call->evaluator, plait_span_of_string (text));
}

static PlaitSpan
call_text (const PlaitCall *call)
{
  if (plait_json_kind (call->values[0]) == PLAIT_KIND_TEXT)
    return call->values[0];
  return plait_evaluator_make_text (call->evaluator, call->values[0]);
}

/* These two go letter by letter because g_utf8_strdown() and g_utf8_strup() follow the locale. */

static void
append_lower (GString *out, PlaitSpan text, const char *at)
{
  gunichar letter = g_utf8_get_char (at);
  const char *next = g_utf8_next_char (at);

  if (letter == CAPITAL_SIGMA && at > text.data &&
      g_unichar_isalpha (g_utf8_get_char (g_utf8_prev_char (at))) &&
      (next == plait_span_end (text) || !g_unichar_isalpha (g_utf8_get_char (next))))
    g_string_append_unichar (out, FINAL_SIGMA);
  else
    g_string_append_unichar (out, g_unichar_tolower (letter));
}

static void
append_upper (GString *out, PlaitSpan text, const char *at)
{
  gunichar capital = g_unichar_toupper (g_utf8_get_char (at));

  if (!g_unichar_islower (capital))
    {
      g_string_append_unichar (out, capital);
      return;
    }

  /* A letter such as ß, whose capital is several letters. No locale has its own rule for these. */
  g_autofree char *capitals = g_utf8_strup (at, g_utf8_next_char (at) - at);

  g_string_append (out, capitals);
}

static PlaitSpan
change_case (const PlaitCall *call,
             char (*change_ascii) (char letter),
             void (*append_other) (GString *out, PlaitSpan text, const char *at))
{
  PlaitSpan text = plait_call_get_text (call, 0);
  GString *changed = plait_evaluator_take_buffer (call->evaluator);

  for (const char *at = text.data; at < plait_span_end (text); at = g_utf8_next_char (at))
    if ((guchar) *at < 0x80)
      g_string_append_c (changed, change_ascii (*at));
    else if (plait_evaluator_may_go_on (call->evaluator))
      append_other (changed, text, at);
    else
      return PLAIT_ABSENT;
  return make_text (call, changed);
}

static PlaitSpan
call_lower (const PlaitCall *call)
{
  return change_case (call, g_ascii_tolower, append_lower);
}

static PlaitSpan
call_upper (const PlaitCall *call)
{
  return change_case (call, g_ascii_toupper, append_upper);
}

static PlaitSpan
call_trim (const PlaitCall *call)
{
  return plait_evaluator_make_text (call->evaluator,
                                    plait_text_trim (plait_call_get_text (call, 0)));
}

static PlaitSpan
call_length (const PlaitCall *call)
{
  PlaitKind kind = plait_json_kind (call->values[0]);

  if (kind == PLAIT_KIND_ARRAY || kind == PLAIT_KIND_OBJECT)
    return plait_evaluator_make_integer (call->evaluator,
                                         (long) plait_json_count (call->values[0]));
  return plait_evaluator_make_integer (call->evaluator,
                                       (long) count_characters (plait_call_get_text (call, 0)));
}

static gboolean
append_within_limit (const PlaitCall *call, GString *out, PlaitSpan text)
{
  if (!plait_evaluator_check_size (call->evaluator, (guint64) out->len + text.len))
    return FALSE;

  plait_append (out, text);
  return TRUE;
}

static gboolean
holds_decimal_mark (const PlaitTerm *term)
{
  return !plait_span_is_absent (term->literal) && strpbrk (term->literal.data, ".,") != NULL;
}

/* For a function that puts its last argument into the text. */
static gboolean
prepare_insertion (PlaitTerm *term, const PlaitExpression *expression, GError **error)
{
  term->respells = holds_decimal_mark (plait_term_get_operand (term, term->operands->len - 1));
  return TRUE;
}

static gboolean
prepare_concat (PlaitTerm *term, const PlaitExpression *expression, GError **error)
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
          !append_within_limit (call, joined, plait_evaluator_read_text (call->evaluator, value)))
        return PLAIT_ABSENT;
    }

  return make_text (call, joined);
}

static PlaitSpan
call_substring (const PlaitCall *call)
{
  int from = 0;
  int count = G_MAXINT;

  if (!plait_evaluator_read_integer (call->evaluator, plait_call_get_operand (call, 1), &from) ||
      (call->count > 2 &&
       !plait_evaluator_read_integer (call->evaluator, plait_call_get_operand (call, 2), &count)))
    return PLAIT_ABSENT;
  if (from < 1)
    return plait_evaluator_refuse (call->evaluator,
                                   _ ("substring() counts from 1, so it cannot start at %s."),
                                   call->values[1]);
  if (count < 0)
    return plait_evaluator_refuse (call->evaluator, _ ("substring() cannot take %s characters."),
                                   call->values[2]);

  PlaitSpan text = plait_call_get_text (call, 0);
  const char *start = skip_characters (text.data, plait_span_end (text), from - 1);
  const char *end = skip_characters (start, plait_span_end (text), count);

  return plait_evaluator_make_text (call->evaluator, plait_span_between (start, end));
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
  return make_text (call, replaced);
}

static PlaitSpan
call_pad_left (const PlaitCall *call)
{
  PlaitSpan text = plait_call_get_text (call, 0);
  PlaitSpan fill = plait_call_get_text (call, 2);
  GString *padded = plait_evaluator_take_buffer (call->evaluator);
  gint64 fill_length = count_characters (fill);
  int width = 0;

  if (!plait_evaluator_read_integer (call->evaluator, plait_call_get_operand (call, 1), &width))
    return PLAIT_ABSENT;

  gint64 missing = fill_length > 0 ? width - count_characters (text) : 0;

  if (missing > 0 && !plait_evaluator_check_size (
                         call->evaluator, text.len + (guint64) (missing / fill_length) * fill.len))
    return PLAIT_ABSENT;

  for (; missing > 0; missing -= fill_length)
    plait_append (padded,
                  plait_span_between (fill.data,
                                      skip_characters (fill.data, plait_span_end (fill), missing)));
  plait_append (padded, text);
  return make_text (call, padded);
}

/* Where the first piece of @text ends, or NULL if it is the last. */
static const char *
find_cut (PlaitSpan text, PlaitSpan separator)
{
  if (separator.len > 0)
    return plait_text_find (text, separator);

  const char *next = skip_characters (text.data, plait_span_end (text), 1);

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
      if (!append_within_limit (call, array, PLAIT_SPAN (",")))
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
      if (!append_within_limit (call, joined, before) ||
          !append_within_limit (call, joined, plait_json_text (iter.value, scratch)))
        return PLAIT_ABSENT;
      before = separator;
    }

  return make_text (call, joined);
}

const PlaitFunction plait_text_functions[] = {
  {
      .info = { "text", "text(x)", N_ ("A value as text.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_text,
  },
  {
      .info = { "lower", "lower(x)", N_ ("The text in small letters.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_lower,
  },
  {
      .info = { "upper", "upper(x)", N_ ("The text in capital letters.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_upper,
  },
  {
      .info = { "trim", "trim(x)", N_ ("The text without the white space around it.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_trim,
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
      .info = { "substring", "substring(x, from[, count])",
                N_ ("A part of the text. The first character is number 1.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_substring,
  },
  {
      .info = { "replace", "replace(x, old, new)",
                N_ ("The text with one part replaced by another, wherever it occurs.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_replace,
      .prepare = prepare_insertion,
  },
  {
      .info = { "pad_left", "pad_left(x, width, fill)",
                N_ ("The text, filled on the left up to a width.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_pad_left,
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
      .prepare = prepare_insertion,
  },
  { .call = NULL },
};
