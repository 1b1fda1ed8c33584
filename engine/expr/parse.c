/* A recursive descent over the tokens, with a function for each level of precedence. */
#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"
#include "engine/expr/function.h"

typedef struct
{
  PlaitExpression *expression;
  gboolean both_inputs;
  GHashTable *fields; /* The expression's, by their text. */
  PlaitToken token;   /* The next one. */
  guint depth;
  const char *fault;
  GError *error;
} Parser;

/* Each returns a term for the caller to free, or NULL with the parser's error set. */
typedef PlaitTerm *(*ParseFunc) (Parser *parser);

static PlaitTerm *parse_or (Parser *parser);

static void
advance (Parser *parser)
{
  parser->token = plait_token_read (plait_span_end (parser->token.text));
}

static gboolean
accept (Parser *parser, PlaitTokenKind kind)
{
  if (parser->token.kind != kind)
    return FALSE;

  advance (parser);
  return TRUE;
}

static PlaitTerm *
refuse (Parser *parser, const char *message)
{
  g_set_error_literal (&parser->error, PLAIT_ERROR, PLAIT_ERROR_SYNTAX, message);
  return NULL;
}

/* What to say of a token that people bring from other languages, or from a word processor. */
static const char *
advise_on_stray (PlaitSpan text)
{
  gunichar stray = g_utf8_get_char (text.data);

  if (stray == '&' || stray == '|' || stray == '!')
    return _ ("Write “and”, “or” and “not” as words, and join texts with concat().");
  if (g_utf8_strchr ("‘’“”„", -1, stray) != NULL)
    return _ ("Text takes straight quotes, not curly ones.");
  return _ ("Put text in quotes, and a field name that is not a plain word in backticks.");
}

/* Both messages are whole sentences. The first has a place for the token. */
static PlaitTerm *
refuse_token (Parser *parser, const char *instead, const char *at_end)
{
  g_autofree char *found = plait_message_excerpt (parser->token.text);

  if (parser->token.kind == PLAIT_TOKEN_END)
    return refuse (parser, at_end);

  if (parser->token.kind == PLAIT_TOKEN_STRAY)
    plait_set_error (&parser->error, PLAIT_ERROR_SYNTAX, _ ("“%s” has no meaning here. %s"), found,
                     advise_on_stray (parser->token.text));
  else
    plait_set_error (&parser->error, PLAIT_ERROR_SYNTAX, instead, found);
  return NULL;
}

static gboolean
expect_close (Parser *parser)
{
  if (accept (parser, PLAIT_TOKEN_CLOSE))
    return TRUE;

  refuse_token (parser, _ ("Expected an operator or “)”, but found “%s”."),
                _ ("A closing “)” is missing."));
  return FALSE;
}

static PlaitTerm *
parse_deeper (Parser *parser, ParseFunc parse)
{
  if (parser->depth == PLAIT_MAX_EXPRESSION_DEPTH)
    {
      plait_set_error (&parser->error, PLAIT_ERROR_LIMIT,
                       _ ("The expression is nested more than %d deep, which is the limit."),
                       PLAIT_MAX_EXPRESSION_DEPTH);
      return NULL;
    }

  parser->depth++;

  PlaitTerm *term = parse (parser);

  parser->depth--;
  return term;
}

/* Takes over @operand. NULL gives NULL. */
static PlaitTerm *
wrap (PlaitTermKind kind, PlaitTerm *operand)
{
  if (operand == NULL)
    return NULL;

  PlaitTerm *term = plait_term_new (kind);

  g_ptr_array_add (term->operands, operand);
  return term;
}

/* Reads an operator and the operand that follows it. */
static gboolean
parse_joined (Parser *parser, PlaitTerm *term, ParseFunc parse)
{
  PlaitTokenKind joined_by = parser->token.kind;

  advance (parser);

  PlaitTerm *operand = parse (parser);

  if (operand == NULL)
    return FALSE;

  operand->joined_by = joined_by;
  g_ptr_array_add (term->operands, operand);
  return TRUE;
}

/* Reads what follows a "(" into the operands of @term. */
static gboolean
parse_list (Parser *parser, PlaitTerm *term)
{
  do
    {
      PlaitTerm *item = parse_deeper (parser, parse_or);

      if (item == NULL)
        return FALSE;
      g_ptr_array_add (term->operands, item);
    }
  while (accept (parser, PLAIT_TOKEN_COMMA));

  return expect_close (parser);
}

static PlaitTerm *
parse_call (Parser *parser)
{
  g_autoptr (PlaitTerm) call = plait_term_new (PLAIT_TERM_CALL);
  PlaitSpan name = parser->token.text;

  call->function = plait_function_find (name, &parser->error);
  if (call->function == NULL)
    return NULL;

  advance (parser);
  accept (parser, PLAIT_TOKEN_OPEN);
  if (!accept (parser, PLAIT_TOKEN_CLOSE) && !parse_list (parser, call))
    return NULL;

  if (!plait_function_prepare (call, parser->expression, &parser->error))
    {
      parser->fault = name.data;
      return NULL;
    }

  return g_steal_pointer (&call);
}

static const PlaitTermField *
add_field (Parser *parser, const char *text)
{
  char side = g_ascii_tolower (text[0]);

  if (parser->both_inputs && ((side != 'a' && side != 'b') || text[1] != '.'))
    {
      refuse_token (parser,
                    _ ("Start “%s” with “a.” or “b.”, to say which input it is a field of."), NULL);
      return NULL;
    }

  PlaitPath *path = plait_path_parse (parser->both_inputs ? text + 2 : text, &parser->error);

  if (path == NULL)
    return NULL;

  PlaitTermField *field = g_new0 (PlaitTermField, 1);

  field->text = g_strdup (text);
  field->column.name = field->text;
  field->path = path;
  field->in_b = parser->both_inputs && side == 'b';
  g_ptr_array_add (parser->expression->fields, field);
  g_hash_table_insert (parser->fields, field->text, field);
  return field;
}

static PlaitTerm *
parse_field (Parser *parser)
{
  g_autofree char *text = plait_span_dup (parser->token.text);
  const PlaitTermField *field = g_hash_table_lookup (parser->fields, text);

  if (field == NULL)
    field = add_field (parser, text);
  if (field == NULL)
    return NULL;

  PlaitTerm *term = plait_term_new (PLAIT_TERM_FIELD);

  term->field = field;
  advance (parser);
  return term;
}

static PlaitTerm *
parse_bracketed (Parser *parser)
{
  advance (parser);

  g_autoptr (PlaitTerm) term = parse_deeper (parser, parse_or);

  return term != NULL && expect_close (parser) ? g_steal_pointer (&term) : NULL;
}

static PlaitTerm *
parse_value (Parser *parser)
{
  PlaitToken token = parser->token;

  if (token.unclosed && token.kind == PLAIT_TOKEN_TEXT)
    return refuse (parser, _ ("This text has no closing quote."));
  if (token.unclosed)
    return refuse (parser, _ ("This field name has no closing backtick."));

  switch (token.kind)
    {
    case PLAIT_TOKEN_NUMBER:
    case PLAIT_TOKEN_TEXT:
    case PLAIT_TOKEN_TRUE:
    case PLAIT_TOKEN_FALSE:
    case PLAIT_TOKEN_NULL:
      advance (parser);
      return plait_term_new_literal (token);
    case PLAIT_TOKEN_FIELD:
      return parse_field (parser);
    case PLAIT_TOKEN_FUNCTION:
      return parse_call (parser);
    case PLAIT_TOKEN_OPEN:
      return parse_bracketed (parser);
    case PLAIT_TOKEN_MINUS:
      advance (parser);
      return wrap (PLAIT_TERM_NEGATE, parse_deeper (parser, parse_value));
    default:
      return refuse_token (parser, _ ("Expected a value, but found “%s”."),
                           _ ("The expression ends where a value should be."));
    }
}

static gboolean
is_between (const Parser *parser, PlaitTokenKind first, PlaitTokenKind last)
{
  return parser->token.kind >= first && parser->token.kind <= last;
}

/* Reads operands joined by the operators from @first to @last. */
static PlaitTerm *
parse_chain (Parser *parser,
             PlaitTermKind kind,
             PlaitTokenKind first,
             PlaitTokenKind last,
             ParseFunc parse)
{
  PlaitTerm *operand = parse (parser);

  if (operand == NULL || !is_between (parser, first, last))
    return operand;

  g_autoptr (PlaitTerm) chain = wrap (kind, operand);

  while (is_between (parser, first, last))
    if (!parse_joined (parser, chain, parse))
      return NULL;
  return g_steal_pointer (&chain);
}

static PlaitTerm *
parse_product (Parser *parser)
{
  return parse_chain (parser, PLAIT_TERM_ARITHMETIC, PLAIT_TOKEN_TIMES, PLAIT_TOKEN_REMAINDER,
                      parse_value);
}

static PlaitTerm *
parse_sum (Parser *parser)
{
  return parse_chain (parser, PLAIT_TERM_ARITHMETIC, PLAIT_TOKEN_PLUS, PLAIT_TOKEN_MINUS,
                      parse_product);
}

/* These three take over @left. */

static PlaitTerm *
parse_is_null (Parser *parser, PlaitTerm *left)
{
  g_autoptr (PlaitTerm) term = wrap (PLAIT_TERM_IS_NULL, left);

  if (accept (parser, PLAIT_TOKEN_NOT))
    term = wrap (PLAIT_TERM_NOT, term);
  if (!accept (parser, PLAIT_TOKEN_NULL))
    return refuse (parser, _ ("After “is” comes “null” or “not null”. Compare values with “=”."));
  return g_steal_pointer (&term);
}

static PlaitTerm *
parse_in (Parser *parser, PlaitTerm *left)
{
  g_autoptr (PlaitTerm) term = wrap (PLAIT_TERM_IN, left);
  gboolean negated = accept (parser, PLAIT_TOKEN_NOT);

  if (!accept (parser, PLAIT_TOKEN_IN) || !accept (parser, PLAIT_TOKEN_OPEN))
    return refuse (parser, _ ("Expected “in” and a list in brackets, as in “x in (1, 2)”."));
  if (!parse_list (parser, term))
    return NULL;

  plait_term_index_list (term);
  return negated ? wrap (PLAIT_TERM_NOT, g_steal_pointer (&term)) : g_steal_pointer (&term);
}

static PlaitTerm *
parse_right_side (Parser *parser, PlaitTerm *left)
{
  g_autoptr (PlaitTerm) term = wrap (PLAIT_TERM_COMPARE, left);

  if (!parse_joined (parser, term, parse_sum))
    return NULL;
  if (is_between (parser, PLAIT_TOKEN_EQUAL, PLAIT_TOKEN_AT_LEAST))
    return refuse (parser, _ ("Comparisons cannot be chained. Join them with “and”."));
  return g_steal_pointer (&term);
}

static PlaitTerm *
parse_comparison (Parser *parser)
{
  PlaitTerm *left = parse_sum (parser);

  if (left == NULL)
    return NULL;
  if (accept (parser, PLAIT_TOKEN_IS))
    return parse_is_null (parser, left);
  if (is_between (parser, PLAIT_TOKEN_NOT, PLAIT_TOKEN_IN))
    return parse_in (parser, left);
  if (is_between (parser, PLAIT_TOKEN_EQUAL, PLAIT_TOKEN_AT_LEAST))
    return parse_right_side (parser, left);
  return left;
}

static PlaitTerm *
parse_not (Parser *parser)
{
  if (accept (parser, PLAIT_TOKEN_NOT))
    return wrap (PLAIT_TERM_NOT, parse_deeper (parser, parse_not));
  return parse_comparison (parser);
}

static PlaitTerm *
parse_and (Parser *parser)
{
  return parse_chain (parser, PLAIT_TERM_LOGIC, PLAIT_TOKEN_AND, PLAIT_TOKEN_AND, parse_not);
}

static PlaitTerm *
parse_or (Parser *parser)
{
  return parse_chain (parser, PLAIT_TERM_LOGIC, PLAIT_TOKEN_OR, PLAIT_TOKEN_OR, parse_and);
}

gboolean
plait_expression_parse (PlaitExpression *expression,
                        gboolean both_inputs,
                        const char **fault,
                        GError **error)
{
  g_autoptr (GHashTable) fields = g_hash_table_new (g_str_hash, g_str_equal);
  Parser parser = {
    .expression = expression,
    .both_inputs = both_inputs,
    .fields = fields,
    .token = plait_token_read (expression->text),
  };

  expression->root = parse_or (&parser);
  if (expression->root != NULL && parser.token.kind != PLAIT_TOKEN_END)
    refuse_token (&parser,
                  _ ("Expected an operator, but found “%s”. "
                     "A field name that is not a plain word goes in backticks."),
                  NULL);
  if (parser.error == NULL)
    return TRUE;

  *fault = parser.fault != NULL ? parser.fault : parser.token.text.data;
  g_propagate_error (error, parser.error);
  return FALSE;
}
