#include "engine/expr/parser.h"

#include <glib/gi18n.h>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/message.h"

void
plait_parser_advance (PlaitParser *parser)
{
  parser->token = plait_token_read_next (parser->token);
}

gboolean
plait_parser_accept (PlaitParser *parser, PlaitTokenKind kind)
{
  if (parser->token.kind != kind)
    return FALSE;

  plait_parser_advance (parser);
  return TRUE;
}

PlaitTerm *
plait_parser_refuse (PlaitParser *parser, const char *message)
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

PlaitTerm *
plait_parser_refuse_token (PlaitParser *parser, const char *instead, const char *at_end)
{
  g_autofree char *found = plait_message_excerpt (parser->token.text);

  if (parser->token.kind == PLAIT_TOKEN_END)
    return plait_parser_refuse (parser, at_end);

  if (parser->token.kind == PLAIT_TOKEN_OPEN_ARRAY)
    return plait_parser_refuse (parser, _ ("Take an item of an array with a dot, as in items.0."));
  if (plait_token_is_word (parser->token, "when"))
    return plait_parser_refuse (
        parser, _ ("Write a choice as case(condition, value, condition, value, otherwise)."));

  if (parser->token.kind == PLAIT_TOKEN_STRAY)
    plait_set_error (&parser->error, PLAIT_ERROR_SYNTAX, _ ("“%s” has no meaning here. %s"), found,
                     advise_on_stray (parser->token.text));
  else
    plait_set_error (&parser->error, PLAIT_ERROR_SYNTAX, instead, found);
  return NULL;
}

PlaitTerm *
plait_parser_descend (PlaitParser *parser, PlaitParseFunc parse)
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
