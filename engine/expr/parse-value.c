/* Parses what operators join: literals, fields, calls, and the paths that follow them. */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/expr/function.h"
#include "engine/expr/parser.h"
#include "engine/record/names.h"

static gboolean
expect_close (PlaitParser *parser, PlaitTokenKind close)
{
  if (plait_parser_accept (parser, close))
    return TRUE;

  if (close == PLAIT_TOKEN_CLOSE)
    plait_parser_refuse_token (parser, _ ("Expected an operator or “)”, but found “%s”."),
                               _ ("A closing “)” is missing."));
  else if (close == PLAIT_TOKEN_CLOSE_ARRAY)
    plait_parser_refuse_token (
        parser,
        _ ("Expected a comma or “]”, but found “%s”. Square brackets make an array; a field name that is not a plain word goes in backticks."),
        _ ("A closing “]” is missing."));
  else
    plait_parser_refuse_token (parser, _ ("Expected a comma or “}”, but found “%s”."),
                               _ ("A closing “}” is missing."));
  return FALSE;
}

static gboolean
parse_operand (PlaitParser *parser, PlaitTerm *term)
{
  gboolean is_loop_body = plait_term_is_loop_body (term, term->operands->len);

  parser->n_open_loops += is_loop_body;

  PlaitTerm *operand = plait_parser_descend (parser, plait_parse_whole);

  parser->n_open_loops -= is_loop_body;
  if (operand != NULL)
    g_ptr_array_add (term->operands, operand);
  return operand != NULL;
}

gboolean
plait_parse_list (PlaitParser *parser, PlaitTerm *term, PlaitTokenKind close)
{
  do
    if (!parse_operand (parser, term))
      return FALSE;
  while (plait_parser_accept (parser, PLAIT_TOKEN_COMMA));

  return expect_close (parser, close);
}

static PlaitTerm *
parse_call (PlaitParser *parser)
{
  g_autoptr (PlaitTerm) call = plait_term_new (PLAIT_TERM_CALL);
  PlaitSpan name = parser->token.text;

  call->function = plait_function_find (name, &parser->error);
  if (call->function == NULL)
    return NULL;

  plait_parser_advance (parser);
  plait_parser_accept (parser, PLAIT_TOKEN_OPEN);
  if (!plait_parser_accept (parser, PLAIT_TOKEN_CLOSE) &&
      !plait_parse_list (parser, call, PLAIT_TOKEN_CLOSE))
    return NULL;

  if (!plait_function_prepare (call, parser->expression, &parser->error))
    {
      parser->fault = name.data;
      return NULL;
    }

  return g_steal_pointer (&call);
}

static const PlaitTermField *
add_field (PlaitParser *parser, const char *text)
{
  gboolean both_inputs = parser->expression->scope.both_inputs;
  char side = g_ascii_tolower (text[0]);

  if (both_inputs && ((side != 'a' && side != 'b') || text[1] != '.'))
    {
      plait_parser_refuse_token (
          parser, _ ("Start “%s” with “a.” or “b.”, to say which input it is a field of."), NULL);
      return NULL;
    }

  PlaitPath *path = plait_path_parse (both_inputs ? text + 2 : text, &parser->error);

  if (path == NULL)
    return NULL;

  PlaitTermField *field = g_new0 (PlaitTermField, 1);

  field->text = g_strdup (text);
  field->column.name = field->text;
  field->path = path;
  field->in_b = both_inputs && side == 'b';
  g_ptr_array_add (parser->expression->fields, field);
  g_hash_table_insert (parser->fields, field->text, field);
  return field;
}

static PlaitTerm *
parse_field (PlaitParser *parser)
{
  g_autofree char *text = plait_span_dup (parser->token.text);
  const PlaitTermField *field = g_hash_table_lookup (parser->fields, text);

  if (field == NULL)
    field = add_field (parser, text);
  if (field == NULL)
    return NULL;

  PlaitTerm *term = plait_term_new (PLAIT_TERM_FIELD);

  term->field = field;
  plait_parser_advance (parser);
  return term;
}

/* Where there is an "it", a field of that name needs backticks. */
static PlaitTerm *
parse_field_or_it (PlaitParser *parser)
{
  PlaitToken first = { .kind = PLAIT_TOKEN_FIELD };
  const char *start = parser->token.text.data;

  first.text = plait_span_between (start, plait_token_skip_step (start));
  if ((parser->n_open_loops == 0 && !parser->expression->scope.has_it) ||
      !plait_token_is_word (first, "it"))
    return parse_field (parser);

  parser->token = plait_token_read_next (first);
  return plait_term_new (PLAIT_TERM_IT);
}

static PlaitTerm *
parse_array (PlaitParser *parser)
{
  g_autoptr (PlaitTerm) array = plait_term_new (PLAIT_TERM_ARRAY);

  plait_parser_advance (parser);
  if (!plait_parser_accept (parser, PLAIT_TOKEN_CLOSE_ARRAY) &&
      !plait_parse_list (parser, array, PLAIT_TOKEN_CLOSE_ARRAY))
    return NULL;
  return g_steal_pointer (&array);
}

/* Adds the name to @object and to the @names that it has so far. */
static gboolean
parse_member_name (PlaitParser *parser, PlaitTerm *object, PlaitNames *names)
{
  guint n_earlier = plait_names_get_count (names);

  if (parser->token.kind != PLAIT_TOKEN_TEXT || parser->token.unclosed)
    {
      plait_parser_refuse_token (parser,
                                 _ ("Expected a name in quotes, as in {'id': id}, but found “%s”."),
                                 _ ("A closing “}” is missing."));
      return FALSE;
    }

  PlaitTerm *name = plait_term_new_literal (parser->token);

  g_ptr_array_add (object->operands, name);
  if (plait_names_add (names, name->literal) < n_earlier)
    {
      plait_parser_refuse_token (parser, _ ("The object already has a member named %s."), NULL);
      return FALSE;
    }

  plait_parser_advance (parser);
  if (plait_parser_accept (parser, PLAIT_TOKEN_COLON))
    return TRUE;

  plait_parser_refuse (parser, _ ("After a member’s name come “:” and its value."));
  return FALSE;
}

static PlaitTerm *
parse_object (PlaitParser *parser)
{
  g_autoptr (PlaitTerm) object = plait_term_new (PLAIT_TERM_OBJECT);
  g_autoptr (PlaitNames) names = plait_names_new ();

  parser->expression->makes_objects = TRUE;
  plait_parser_advance (parser);
  if (plait_parser_accept (parser, PLAIT_TOKEN_CLOSE_OBJECT))
    return g_steal_pointer (&object);

  do
    if (!parse_member_name (parser, object, names) || !parse_operand (parser, object))
      return NULL;
  while (plait_parser_accept (parser, PLAIT_TOKEN_COMMA));

  return expect_close (parser, PLAIT_TOKEN_CLOSE_OBJECT) ? g_steal_pointer (&object) : NULL;
}

static PlaitTerm *
parse_bracketed (PlaitParser *parser)
{
  plait_parser_advance (parser);

  g_autoptr (PlaitTerm) term = plait_parser_descend (parser, plait_parse_whole);

  return term != NULL && expect_close (parser, PLAIT_TOKEN_CLOSE) ? g_steal_pointer (&term) : NULL;
}

static PlaitTerm *
refuse_unclosed (PlaitParser *parser)
{
  return plait_parser_refuse (parser, parser->token.kind == PLAIT_TOKEN_TEXT
                                          ? _ ("This text has no closing quote.")
                                          : _ ("This field name has no closing backtick."));
}

static PlaitTerm *
parse_without_steps (PlaitParser *parser)
{
  PlaitToken token = parser->token;

  if (token.unclosed)
    return refuse_unclosed (parser);

  switch (token.kind)
    {
    case PLAIT_TOKEN_NUMBER:
    case PLAIT_TOKEN_TEXT:
    case PLAIT_TOKEN_TRUE:
    case PLAIT_TOKEN_FALSE:
    case PLAIT_TOKEN_NULL:
      plait_parser_advance (parser);
      return plait_term_new_literal (token);
    case PLAIT_TOKEN_FIELD:
      return parse_field_or_it (parser);
    case PLAIT_TOKEN_OPEN_ARRAY:
      return parse_array (parser);
    case PLAIT_TOKEN_OPEN_OBJECT:
      return parse_object (parser);
    case PLAIT_TOKEN_FUNCTION:
      return parse_call (parser);
    case PLAIT_TOKEN_OPEN:
      return parse_bracketed (parser);
    case PLAIT_TOKEN_MINUS:
      plait_parser_advance (parser);
      return plait_term_wrap (PLAIT_TERM_NEGATE, plait_parser_descend (parser, plait_parse_value));
    default:
      return plait_parser_refuse_token (parser, _ ("Expected a value, but found “%s”."),
                                        _ ("The expression ends where a value should be."));
    }
}

PlaitTerm *
plait_parse_value (PlaitParser *parser)
{
  g_autoptr (PlaitTerm) value = parse_without_steps (parser);

  if (value == NULL || parser->token.kind != PLAIT_TOKEN_STEPS)
    return g_steal_pointer (&value);
  if (parser->token.unclosed)
    return refuse_unclosed (parser);

  PlaitTerm *steps = plait_term_new_steps (parser->token);

  g_ptr_array_add (steps->operands, g_steal_pointer (&value));
  plait_parser_advance (parser);
  return steps;
}
