/* A recursive descent over the tokens, with a function for each level of precedence. */
#include <glib/gi18n.h>

#include "engine/expr/function.h"
#include "engine/expr/parser.h"

/* Reads the operand that follows the operator @joined_by. */
static gboolean
parse_joined (PlaitParser *parser, PlaitTerm *term, PlaitTokenKind joined_by, PlaitParseFunc parse)
{
  plait_parser_advance (parser);

  PlaitTerm *operand = parse (parser);

  if (operand == NULL)
    return FALSE;

  operand->joined_by = joined_by;
  g_ptr_array_add (term->operands, operand);
  return TRUE;
}

static gboolean
is_among (const PlaitParser *parser, PlaitTokenKind first, PlaitTokenKind last)
{
  return parser->token.kind >= first && parser->token.kind <= last;
}

/* Reads operands joined by the operators from @first to @last. */
static PlaitTerm *
parse_chain (PlaitParser *parser,
             PlaitTermKind kind,
             PlaitTokenKind first,
             PlaitTokenKind last,
             PlaitParseFunc parse)
{
  PlaitTerm *operand = parse (parser);

  if (operand == NULL || !is_among (parser, first, last))
    return operand;

  g_autoptr (PlaitTerm) chain = plait_term_wrap (kind, operand);

  while (is_among (parser, first, last))
    if (!parse_joined (parser, chain, parser->token.kind, parse))
      return NULL;
  return g_steal_pointer (&chain);
}

static PlaitTerm *
parse_product (PlaitParser *parser)
{
  return parse_chain (parser, PLAIT_TERM_ARITHMETIC, PLAIT_TOKEN_TIMES, PLAIT_TOKEN_REMAINDER,
                      plait_parse_value);
}

static PlaitTerm *
parse_sum (PlaitParser *parser)
{
  return parse_chain (parser, PLAIT_TERM_ARITHMETIC, PLAIT_TOKEN_PLUS, PLAIT_TOKEN_MINUS,
                      parse_product);
}

/* These four take over @left. */

static PlaitTerm *
parse_is_null (PlaitParser *parser, PlaitTerm *left)
{
  g_autoptr (PlaitTerm) term = plait_term_wrap (PLAIT_TERM_IS_NULL, left);

  if (plait_parser_accept (parser, PLAIT_TOKEN_NOT))
    term = plait_term_wrap (PLAIT_TERM_NOT, term);
  if (!plait_parser_accept (parser, PLAIT_TOKEN_NULL))
    return plait_parser_refuse (
        parser, _ ("After “is” comes “null” or “not null”. Compare values with “=”."));
  return g_steal_pointer (&term);
}

static PlaitTerm *
parse_in (PlaitParser *parser, PlaitTerm *left)
{
  g_autoptr (PlaitTerm) term = plait_term_wrap (PLAIT_TERM_IN, left);
  gboolean has_in = plait_parser_accept (parser, PLAIT_TOKEN_IN);
  gboolean is_square = has_in && plait_parser_accept (parser, PLAIT_TOKEN_OPEN_ARRAY);

  if (!has_in || (!is_square && !plait_parser_accept (parser, PLAIT_TOKEN_OPEN)))
    return plait_parser_refuse (parser,
                                _ ("Expected “in” and a list in brackets, as in “x in (1, 2)”."));
  if (!plait_parse_list (parser, term, is_square ? PLAIT_TOKEN_CLOSE_ARRAY : PLAIT_TOKEN_CLOSE))
    return NULL;

  plait_term_index_list (term);
  return g_steal_pointer (&term);
}

static PlaitTerm *
parse_between (PlaitParser *parser, PlaitTerm *left)
{
  g_autoptr (PlaitTerm) term = plait_term_wrap (PLAIT_TERM_BETWEEN, left);

  if (!parse_joined (parser, term, PLAIT_TOKEN_AT_LEAST, parse_sum))
    return NULL;
  if (parser->token.kind != PLAIT_TOKEN_AND)
    return plait_parser_refuse (
        parser, _ ("Expected “and” and the upper bound, as in “x between 1 and 9”."));
  return parse_joined (parser, term, PLAIT_TOKEN_AT_MOST, parse_sum) ? g_steal_pointer (&term)
                                                                     : NULL;
}

/* Other tools write a field as [city], which here is an array and would quietly equal no text. */
static gboolean
is_field_in_square_brackets (const PlaitTerm *term, const PlaitTerm *other)
{
  return term->kind == PLAIT_TERM_ARRAY && term->operands->len == 1 &&
         plait_term_get_operand (term, 0)->kind == PLAIT_TERM_FIELD &&
         other->kind == PLAIT_TERM_LITERAL;
}

static PlaitTerm *
parse_right_side (PlaitParser *parser, PlaitTerm *left)
{
  g_autoptr (PlaitTerm) term = plait_term_wrap (PLAIT_TERM_COMPARE, left);

  if (!parse_joined (parser, term, parser->token.kind, parse_sum))
    return NULL;
  if (is_among (parser, PLAIT_TOKEN_EQUAL, PLAIT_TOKEN_AT_LEAST))
    return plait_parser_refuse (parser, _ ("Comparisons cannot be chained. Join them with “and”."));
  if (is_field_in_square_brackets (left, plait_term_get_operand (term, 1)))
    return plait_parser_refuse (
        parser, _ ("Square brackets make an array. Write a field without them, or in backticks."));
  return g_steal_pointer (&term);
}

static PlaitTerm *
parse_comparison (PlaitParser *parser)
{
  PlaitTerm *left = parse_sum (parser);

  if (left == NULL)
    return NULL;
  if (plait_parser_accept (parser, PLAIT_TOKEN_IS))
    return parse_is_null (parser, left);
  if (is_among (parser, PLAIT_TOKEN_EQUAL, PLAIT_TOKEN_AT_LEAST))
    return parse_right_side (parser, left);

  gboolean is_negated = plait_parser_accept (parser, PLAIT_TOKEN_NOT);

  if (plait_token_is_word (parser->token, "between"))
    left = parse_between (parser, left);
  else if (is_negated || parser->token.kind == PLAIT_TOKEN_IN)
    left = parse_in (parser, left);
  return is_negated ? plait_term_wrap (PLAIT_TERM_NOT, left) : left;
}

static PlaitTerm *
parse_not (PlaitParser *parser)
{
  if (plait_parser_accept (parser, PLAIT_TOKEN_NOT))
    return plait_term_wrap (PLAIT_TERM_NOT, plait_parser_descend (parser, parse_not));
  return parse_comparison (parser);
}

static PlaitTerm *
parse_and (PlaitParser *parser)
{
  return parse_chain (parser, PLAIT_TERM_LOGIC, PLAIT_TOKEN_AND, PLAIT_TOKEN_AND, parse_not);
}

PlaitTerm *
plait_parse_whole (PlaitParser *parser)
{
  return parse_chain (parser, PLAIT_TERM_LOGIC, PLAIT_TOKEN_OR, PLAIT_TOKEN_OR, parse_and);
}

/* Numbers the largest terms within loops that do not read "it". No loop can see the item of one
 * around it, so they have one value for the whole evaluation. */
static void
number_memos (PlaitTerm *term, gboolean is_in_loop, guint *count)
{
  term->reads_it = term->kind == PLAIT_TERM_IT;
  for (guint i = 0; i < term->operands->len; i++)
    {
      PlaitTerm *operand = term->operands->pdata[i];

      number_memos (operand, is_in_loop || plait_term_is_loop_body (term, i), count);
      term->reads_it |= operand->reads_it && !plait_term_is_loop_body (term, i);
    }

  for (guint i = 0; i < term->operands->len; i++)
    {
      PlaitTerm *operand = term->operands->pdata[i];
      gboolean is_repeated = plait_term_is_loop_body (term, i) || (is_in_loop && term->reads_it);

      if (is_repeated && !operand->reads_it && operand->operands->len > 0)
        operand->memo = ++*count;
    }
}

gboolean
plait_expression_parse (PlaitExpression *expression, const char **fault, GError **error)
{
  g_autoptr (GHashTable) fields = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_memos = 0;
  PlaitParser parser = {
    .expression = expression,
    .fields = fields,
    .token = plait_token_read (expression->text),
  };

  expression->root = plait_parse_whole (&parser);
  if (expression->root != NULL && parser.token.kind != PLAIT_TOKEN_END)
    plait_parser_refuse_token (&parser,
                               _ ("Expected an operator, but found “%s”. "
                                  "A field name that is not a plain word goes in backticks."),
                               NULL);
  if (parser.error == NULL)
    {
      number_memos (expression->root, FALSE, &n_memos);
      return TRUE;
    }

  *fault = parser.fault != NULL ? parser.fault : parser.token.text.data;
  g_propagate_error (error, parser.error);
  return FALSE;
}
