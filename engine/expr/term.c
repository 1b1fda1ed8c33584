#include "engine/expr/term.h"

#include "engine/record/build.h"
#include "engine/record/number.h"

PlaitTerm *
plait_term_new (PlaitTermKind kind)
{
  PlaitTerm *term = g_new0 (PlaitTerm, 1);

  term->kind = kind;
  term->operands = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_term_free);
  return term;
}

void
plait_term_free (PlaitTerm *term)
{
  g_ptr_array_unref (term->operands);
  g_free ((char *) term->literal.data);
  g_clear_pointer (&term->regex, plait_regex_free);
  g_clear_pointer (&term->constants, plait_constant_set_free);
  g_clear_pointer (&term->variables, g_array_unref);
  g_clear_pointer (&term->paths, g_ptr_array_unref);
  g_free (term->sightings);
  if (term->precedent != NULL)
    plait_date_precedent_clear (term->precedent);
  g_free (term->precedent);
  g_free (term);
}

/* Keeps its digits, but for what JSON forbids: 007, .5 and 5. are 7, 0.5 and 5. */
static void
append_number (GString *json, PlaitSpan typed)
{
  PlaitNumber number;

  plait_number_parse (typed, &number);
  number.whole = plait_digits_skip_zeros (number.whole);
  plait_append (json, number.whole.len > 0 ? number.whole : PLAIT_SPAN ("0"));

  if (number.fraction.len > 0)
    g_string_append_c (json, '.');
  plait_append (json, number.fraction);

  if (number.exponent.len > 0)
    g_string_append_c (json, 'e');
  plait_append (json, number.exponent);
}

static void
append_text (GString *json, PlaitSpan typed)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char quote = typed.data[0];

  for (gsize i = 1; i + 1 < typed.len; i += typed.data[i] == quote ? 2 : 1)
    g_string_append_c (text, typed.data[i]);
  plait_build_text (json, plait_span_of_string (text));
}

PlaitTerm *
plait_term_new_literal (PlaitToken token)
{
  PlaitTerm *term = plait_term_new (PLAIT_TERM_LITERAL);
  GString *json = g_string_new (NULL);

  if (token.kind == PLAIT_TOKEN_NUMBER)
    append_number (json, token.text);
  else if (token.kind == PLAIT_TOKEN_TEXT)
    append_text (json, token.text);
  else
    g_string_ascii_down (g_string_append_len (json, token.text.data, (gssize) token.text.len));

  term->literal = plait_span_of_text (g_string_free (json, FALSE));
  return term;
}

/* @steps start with a dot, unless there are none. */
static PlaitPath *
parse_steps (PlaitSpan steps)
{
  g_autofree char *text = plait_span_dup (steps);

  return steps.len > 0 ? plait_path_parse (text + 1, NULL) : NULL;
}

PlaitTerm *
plait_term_new_steps (PlaitToken token)
{
  PlaitTerm *term = plait_term_new (PLAIT_TERM_STEPS);
  const char *start = token.text.data;
  const char *end = plait_span_end (token.text);

  term->paths = g_ptr_array_new_with_free_func ((GDestroyNotify) plait_path_free);
  for (const char *dot = start; dot < end; dot = plait_token_skip_step (dot + 1))
    if (dot[1] == '*')
      {
        g_ptr_array_add (term->paths, parse_steps (plait_span_between (start, dot)));
        start = dot + 2;
      }

  g_ptr_array_add (term->paths, parse_steps (plait_span_between (start, end)));
  term->sightings = g_new0 (guint, term->paths->len);
  return term;
}

PlaitSpan
plait_term_get_constant (const PlaitTerm *term, GString *scratch)
{
  PlaitNumber number;

  if (plait_value_read_number (term->literal, &plait_no_field.type, &scratch, &number) ==
      PLAIT_SPELLS_TWO_NUMBERS)
    return PLAIT_ABSENT;
  if (term->kind != PLAIT_TERM_NEGATE)
    return plait_json_kind (term->literal) != PLAIT_KIND_NULL ? term->literal : PLAIT_ABSENT;

  PlaitSpan magnitude = plait_term_get_operand (term, 0)->literal;

  if (plait_json_kind (magnitude) != PLAIT_KIND_NUMBER)
    return PLAIT_ABSENT;

  plait_append (g_string_assign (scratch, "-"), magnitude);
  return plait_span_of_string (scratch);
}

void
plait_term_index_list (PlaitTerm *term)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  term->constants = plait_constant_set_new ();
  term->variables = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 1; i < term->operands->len; i++)
    {
      PlaitSpan value = plait_term_get_constant (plait_term_get_operand (term, i), scratch);

      if (plait_span_is_absent (value))
        g_array_append_val (term->variables, i);
      else
        plait_constant_set_add (term->constants, value, i);
    }
}

PlaitTerm *
plait_term_wrap (PlaitTermKind kind, PlaitTerm *operand)
{
  if (operand == NULL)
    return NULL;

  PlaitTerm *term = plait_term_new (kind);

  g_ptr_array_add (term->operands, operand);
  return term;
}
