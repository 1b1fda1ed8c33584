/* The functions that change letter case. They go letter by letter, because g_utf8_strdown() and
 * g_utf8_strup() follow the locale. */
#include <glib/gi18n.h>

#include "engine/expr/function.h"

#define CAPITAL_SIGMA 0x3a3
#define FINAL_SIGMA 0x3c2
#define RIGHT_QUOTE 0x2019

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
  return plait_call_make_text (call, changed);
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

/* An apostrophe neither starts a word nor ends one, so that "it's" is not "It'S". */
static PlaitSpan
call_title (const PlaitCall *call)
{
  PlaitSpan text = plait_call_get_text (call, 0);
  GString *changed = plait_evaluator_take_buffer (call->evaluator);
  gboolean is_in_word = FALSE;

  for (const char *at = text.data; at < plait_span_end (text); at = g_utf8_next_char (at))
    {
      gunichar letter = g_utf8_get_char (at);

      if (is_in_word || letter == 0)
        append_lower (changed, text, at);
      else
        g_string_append_unichar (changed, g_unichar_totitle (letter));

      if (letter != '\'' && letter != RIGHT_QUOTE && !g_unichar_ismark (letter))
        is_in_word = g_unichar_isalnum (letter);
      if (!is_in_word && !plait_evaluator_may_go_on (call->evaluator))
        return PLAIT_ABSENT;
    }

  return plait_call_make_text (call, changed);
}

const PlaitFunction plait_letter_functions[] = {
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
      .info = { "title", "title(x)",
                N_ ("The text with a capital at the start of each word, and small letters elsewhere.") },
      .result = PLAIT_RESULT_EDITED,
      .call = call_title,
  },
  { .call = NULL },
};
