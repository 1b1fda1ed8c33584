/* What the parts of the parser share. Private to this folder.
 *
 * Each function that parses returns a term for the caller to free. NULL, like FALSE, means that the
 * parser's error has been set. */
#pragma once

#include "engine/expr/term.h"

typedef struct
{
  PlaitExpression *expression;
  GHashTable *fields; /* The expression's, by their text. */
  PlaitToken token;   /* The next one. */
  guint depth;
  guint n_open_loops; /* Within one, "it" is its item. */
  const char *fault;
  GError *error;
} PlaitParser;

typedef PlaitTerm *(*PlaitParseFunc) (PlaitParser *parser);

void plait_parser_advance (PlaitParser *parser);

/* Advances if the next token is of this @kind. */
gboolean plait_parser_accept (PlaitParser *parser, PlaitTokenKind kind);

PlaitTerm *plait_parser_refuse (PlaitParser *parser, const char *message);

/* Both messages are whole sentences. The first has a place for the next token. */
PlaitTerm *plait_parser_refuse_token (PlaitParser *parser, const char *instead, const char *at_end);

/* Calls @parse one level of nesting deeper. */
PlaitTerm *plait_parser_descend (PlaitParser *parser, PlaitParseFunc parse);

/* Values with any operators between them; and one value. */
PlaitTerm *plait_parse_whole (PlaitParser *parser);
PlaitTerm *plait_parse_value (PlaitParser *parser);

/* Reads what follows an opening bracket, up to @close, into the operands of @term. */
gboolean plait_parse_list (PlaitParser *parser, PlaitTerm *term, PlaitTokenKind close);
