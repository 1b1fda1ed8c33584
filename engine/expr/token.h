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
  PLAIT_TOKEN_COMMA,
} PlaitTokenKind;

typedef struct
{
  PlaitTokenKind kind;
  PlaitSpan text;    /* As it was typed. */
  gboolean unclosed; /* It ends inside quotes or backticks. */
} PlaitToken;

/* The first token from @at on, which is NUL-terminated UTF-8. */
PlaitToken plait_token_read (const char *at);

/* Whether @name can stand for a field, or a step of one, without backticks. */
gboolean plait_token_is_plain_word (const char *name);
