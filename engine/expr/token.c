#include "engine/expr/token.h"

typedef struct
{
  const char *spelling;
  PlaitTokenKind kind;
} Spelling;

static const Spelling keywords[] = {
  { "true", PLAIT_TOKEN_TRUE }, { "false", PLAIT_TOKEN_FALSE }, { "null", PLAIT_TOKEN_NULL },
  { "or", PLAIT_TOKEN_OR },     { "and", PLAIT_TOKEN_AND },     { "not", PLAIT_TOKEN_NOT },
  { "in", PLAIT_TOKEN_IN },     { "is", PLAIT_TOKEN_IS },
};

/* The longer of two that start alike comes first. */
static const Spelling symbols[] = {
  { "==", PLAIT_TOKEN_EQUAL },       { "=", PLAIT_TOKEN_EQUAL },
  { "!=", PLAIT_TOKEN_UNEQUAL },     { "<>", PLAIT_TOKEN_UNEQUAL },
  { "<=", PLAIT_TOKEN_AT_MOST },     { "<", PLAIT_TOKEN_LESS },
  { ">=", PLAIT_TOKEN_AT_LEAST },    { ">", PLAIT_TOKEN_GREATER },
  { "+", PLAIT_TOKEN_PLUS },         { "-", PLAIT_TOKEN_MINUS },
  { "*", PLAIT_TOKEN_TIMES },        { "/", PLAIT_TOKEN_DIVIDE },
  { "%", PLAIT_TOKEN_REMAINDER },    { "(", PLAIT_TOKEN_OPEN },
  { ")", PLAIT_TOKEN_CLOSE },        { "[", PLAIT_TOKEN_OPEN_ARRAY },
  { "]", PLAIT_TOKEN_CLOSE_ARRAY },  { "{", PLAIT_TOKEN_OPEN_OBJECT },
  { "}", PLAIT_TOKEN_CLOSE_OBJECT }, { ",", PLAIT_TOKEN_COMMA },
  { ":", PLAIT_TOKEN_COLON },
};

static const char *
skip_space (const char *at)
{
  while (g_unichar_isspace (g_utf8_get_char (at)))
    at = g_utf8_next_char (at);
  return at;
}

static const char *
skip_word (const char *at)
{
  for (;; at = g_utf8_next_char (at))
    {
      gunichar letter = g_utf8_get_char (at);

      if (letter != '_' && !g_unichar_isalnum (letter) && !g_unichar_ismark (letter))
        return at;
    }
}

/* The quote doubled stands for itself. */
static const char *
skip_quoted (const char *at, gboolean *unclosed)
{
  char quote = *at;

  for (at++; *at != '\0'; at++)
    if (*at == quote && *++at != quote)
      return at;

  *unclosed = TRUE;
  return at;
}

static const char *
skip_number (const char *at)
{
  at += strspn (at, G_CSET_DIGITS);
  if (*at == '.')
    at += 1 + strspn (at + 1, G_CSET_DIGITS);
  if (*at != 'e' && *at != 'E')
    return at;

  const char *exponent = at[1] == '+' || at[1] == '-' ? at + 2 : at + 1;

  return g_ascii_isdigit (*exponent) ? exponent + strspn (exponent, G_CSET_DIGITS) : at;
}

static gboolean
starts_step (const char *at)
{
  return *at == '`' || skip_word (at) > at;
}

static const char *
skip_step (const char *at, gboolean *unclosed)
{
  if (*at == '*')
    return at + 1;
  return *at == '`' ? skip_quoted (at, unclosed) : skip_word (at);
}

static const char *
skip_path (const char *at, gboolean *unclosed)
{
  for (;; at++)
    {
      at = skip_step (at, unclosed);
      if (*at != '.' || !starts_step (at + 1))
        return at;
    }
}

const char *
plait_token_skip_step (const char *at)
{
  gboolean unclosed = FALSE;

  return skip_step (at, &unclosed);
}

gboolean
plait_token_is_word (PlaitToken token, const char *word)
{
  return strlen (word) == token.text.len &&
         g_ascii_strncasecmp (word, token.text.data, token.text.len) == 0;
}

static PlaitTokenKind
classify_word (PlaitToken word)
{
  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    if (plait_token_is_word (word, keywords[i].spelling))
      return keywords[i].kind;

  return *skip_space (plait_span_end (word.text)) == '(' ? PLAIT_TOKEN_FUNCTION : PLAIT_TOKEN_FIELD;
}

static PlaitToken
read_symbol (const char *at)
{
  for (guint i = 0; i < G_N_ELEMENTS (symbols); i++)
    {
      gsize length = strlen (symbols[i].spelling);

      if (strncmp (at, symbols[i].spelling, length) == 0)
        return (PlaitToken){ .kind = symbols[i].kind, .text = { at, length } };
    }

  return (PlaitToken){ .kind = PLAIT_TOKEN_STRAY,
                       .text = plait_span_between (at, g_utf8_next_char (at)) };
}

PlaitToken
plait_token_read (const char *at)
{
  at = skip_space (at);

  PlaitToken token = { .kind = PLAIT_TOKEN_END, .text = { at, 0 } };

  if (g_ascii_isdigit (*at) || (*at == '.' && g_ascii_isdigit (at[1])))
    {
      token.kind = PLAIT_TOKEN_NUMBER;
      token.text = plait_span_between (at, skip_number (at));
    }
  else if (*at == '\'' || *at == '"')
    {
      token.kind = PLAIT_TOKEN_TEXT;
      token.text = plait_span_between (at, skip_quoted (at, &token.unclosed));
    }
  else if (starts_step (at))
    {
      const char *end = skip_path (at, &token.unclosed);

      token.text = plait_span_between (at, end);
      token.kind = end == skip_word (at) ? classify_word (token) : PLAIT_TOKEN_FIELD;
    }
  else if (*at != '\0')
    token = read_symbol (at);

  return token;
}

gboolean
plait_token_ends_value (PlaitTokenKind kind)
{
  return (kind >= PLAIT_TOKEN_NUMBER && kind <= PLAIT_TOKEN_NULL && kind != PLAIT_TOKEN_FUNCTION) ||
         kind == PLAIT_TOKEN_CLOSE || kind == PLAIT_TOKEN_CLOSE_ARRAY ||
         kind == PLAIT_TOKEN_CLOSE_OBJECT;
}

PlaitToken
plait_token_read_next (PlaitToken token)
{
  const char *start = plait_span_end (token.text);
  const char *end = start;
  PlaitToken steps = { .kind = PLAIT_TOKEN_STEPS };

  /* 1.2.3 is more likely a date or a version that lacks its quotes. */
  if (plait_token_ends_value (token.kind) && token.kind != PLAIT_TOKEN_NUMBER)
    while (*end == '.' && (end[1] == '*' || starts_step (end + 1)))
      end = skip_step (end + 1, &steps.unclosed);

  steps.text = plait_span_between (start, end);
  return end > start ? steps : plait_token_read (start);
}

gboolean
plait_token_is_plain_word (const char *name)
{
  return *name != '\0' && *skip_word (name) == '\0';
}
