/* Cuts an expression into tokens. It never fails, so that unfinished text can be highlighted. */
#pragma once

#include "engine/base/span.h"

typedef enum
{
  PLAIT_TOKEN_END,
  PLAIT_TOKEN_STRAY, /* A character that means nothing here. */
  PLAIT_TOKEN_NUMBER,
  PLAIT_TOKEN_TEXT,
  PLAIT_TOKEN_FIELD,
  PLAIT_TOKEN_FUNCTION, /* A plain word that a "(" follows. */
  PLAIT_TOKEN_STEPS,    /* A path that follows a value, with its first dot: .0 or .*.qty. */

  /* Keywords. */
  PLAIT_TOKEN_TRUE,
  PLAIT_TOKEN_FALSE,
  PLAIT_TOKEN_NULL,
  PLAIT_TOKEN_OR,
  PLAIT_TOKEN_AND,
  PLAIT_TOKEN_NOT,
  PLAIT_TOKEN_IN,
  PLAIT_TOKEN_IS,

  /* Comparisons. */
  PLAIT_TOKEN_EQUAL,
  PLAIT_TOKEN_UNEQUAL,
  PLAIT_TOKEN_LESS,
  PLAIT_TOKEN_AT_MOST,
  PLAIT_TOKEN_GREATER,
  PLAIT_TOKEN_AT_LEAST,

  PLAIT_TOKEN_PLUS,
  PLAIT_TOKEN_MINUS,
  PLAIT_TOKEN_TIMES,
  PLAIT_TOKEN_DIVIDE,
  PLAIT_TOKEN_REMAINDER,
  PLAIT_TOKEN_OPEN,
  PLAIT_TOKEN_CLOSE,
  PLAIT_TOKEN_OPEN_ARRAY,
  PLAIT_TOKEN_CLOSE_ARRAY,
  PLAIT_TOKEN_OPEN_OBJECT,
  PLAIT_TOKEN_CLOSE_OBJECT,
  PLAIT_TOKEN_COMMA,
  PLAIT_TOKEN_COLON,
} PlaitTokenKind;

typedef struct
{
  PlaitTokenKind kind;
  PlaitSpan text;    /* As it was typed. */
  gboolean unclosed; /* It ends inside quotes or backticks. */
} PlaitToken;

/* The first token from @at on, which is NUL-terminated UTF-8. */
PlaitToken plait_token_read (const char *at);

/* The token after @token. Straight after a value, a dot starts steps and not a number. */
PlaitToken plait_token_read_next (PlaitToken token);

/* Whether a value may end with a token of this @kind, so that an operator comes next. */
gboolean plait_token_ends_value (PlaitTokenKind kind);

/* Whether it is @word, in any letter case. "between" and "it" have a meaning only in their places,
 * and are read as fields. */
gboolean plait_token_is_word (PlaitToken token, const char *word);

/* Where the step of a path that starts at @at ends: a word, a name in backticks or a "*". */
const char *plait_token_skip_step (const char *at);

/* Whether @name can stand for a field, or a step of one, without backticks. */
gboolean plait_token_is_plain_word (const char *name);
