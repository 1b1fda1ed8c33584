#include "engine/expr/vocabulary.h"

#include "engine/expr/function.h"
#include "engine/record/path.h"

/* Only a path's first word could be taken for a number or a keyword. */
static void
append_step (GString *out, const char *name)
{
  gboolean could_mislead = out->len == 0 && plait_token_read (name).kind != PLAIT_TOKEN_FIELD;

  if (out->len > 0)
    g_string_append_c (out, '.');

  if (plait_token_is_plain_word (name) && !could_mislead)
    {
      g_string_append (out, name);
      return;
    }

  g_autoptr (GString) quoted = g_string_new (name);

  g_string_replace (quoted, "`", "``", 0);
  g_string_append_printf (out, "`%s`", quoted->str);
}

char *
plait_expression_spell_field (const char *path)
{
  g_autoptr (PlaitPath) parsed = plait_path_parse (path, NULL);
  gboolean is_one_name = parsed == NULL || plait_path_is_one_name (parsed);
  GString *spelling = g_string_new (NULL);

  if (is_one_name)
    append_step (spelling, path);
  for (guint i = 0; !is_one_name && i < parsed->n_steps; i++)
    append_step (spelling, parsed->steps[i].name.data);
  return g_string_free (spelling, FALSE);
}

char *
plait_expression_spell_text (const char *text)
{
  GString *literal = g_string_new (text);

  g_string_replace (literal, "'", "''", 0);
  return g_string_free (g_string_append_c (g_string_prepend_c (literal, '\''), '\''), FALSE);
}

/* A bracket that has not been closed. */
typedef struct
{
  const PlaitFunction *function; /* NULL if it is no call. */
  guint n_commas;
  PlaitSpan array; /* The path whose items the first thing within it has, or absent. */
} Bracket;

static Bracket *
get_innermost (GArray *open)
{
  return &g_array_index (open, Bracket, open->len - 1);
}

static void
close_bracket (GArray *open)
{
  Bracket closed = *get_innermost (open);
  Bracket *outer = get_innermost (g_array_set_size (open, open->len - 1));

  if (outer->n_commas == 0 && closed.function != NULL &&
      closed.function->result == PLAIT_RESULT_FIRST)
    outer->array = closed.array;
}

static void
follow_token (GArray *open, PlaitToken previous, PlaitToken token)
{
  Bracket *innermost = get_innermost (open);
  Bracket opened = { 0 };

  switch (token.kind)
    {
    case PLAIT_TOKEN_OPEN:
    case PLAIT_TOKEN_OPEN_ARRAY:
    case PLAIT_TOKEN_OPEN_OBJECT:
      if (previous.kind == PLAIT_TOKEN_FUNCTION)
        opened.function = plait_function_find (previous.text, NULL);
      g_array_append_val (open, opened);
      break;
    case PLAIT_TOKEN_CLOSE:
    case PLAIT_TOKEN_CLOSE_ARRAY:
    case PLAIT_TOKEN_CLOSE_OBJECT:
      if (open->len > 1)
        close_bracket (open);
      break;
    case PLAIT_TOKEN_COMMA:
      innermost->n_commas++;
      break;
    default:
      if (innermost->n_commas == 0 && token.kind == PLAIT_TOKEN_FIELD)
        innermost->array = token.text;
      else if (innermost->n_commas == 0 && token.kind == PLAIT_TOKEN_STEPS)
        innermost->array = previous.kind == PLAIT_TOKEN_FIELD
                               ? plait_span_between (previous.text.data,
                                                     plait_span_end (token.text))
                               : PLAIT_ABSENT;
    }
}

/* The Brackets that are open at the end of @text, after one that stands for all of it. */
static GArray *
list_open_brackets (const char *text)
{
  GArray *open = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Bracket)), 1);
  PlaitToken previous = { .kind = PLAIT_TOKEN_END };

  for (PlaitToken token = plait_token_read (text); token.kind != PLAIT_TOKEN_END;
       token = plait_token_read_next (token))
    {
      follow_token (open, previous, token);
      previous = token;
    }

  return open;
}

const PlaitFunctionInfo *
plait_expression_find_open_call (const char *text)
{
  g_autoptr (GArray) open = list_open_brackets (text);

  for (guint i = open->len; i-- > 0;)
    if (g_array_index (open, Bracket, i).function != NULL)
      return &g_array_index (open, Bracket, i).function->info;
  return NULL;
}

GStrv
plait_expression_list_open_loops (const char *text)
{
  g_autoptr (GArray) open = list_open_brackets (text);
  g_autoptr (GStrvBuilder) arrays = g_strv_builder_new ();

  for (guint i = 0; i < open->len; i++)
    {
      const Bracket *bracket = &g_array_index (open, Bracket, i);
      g_autofree char *array = plait_span_dup (bracket->array);

      if (bracket->function != NULL && bracket->function->arguments == PLAIT_ARGUMENTS_LOOP &&
          bracket->n_commas == 1)
        g_strv_builder_add (arrays, array != NULL ? array : "");
    }

  return g_strv_builder_end (arrays);
}

static PlaitSyntaxKind
get_syntax_kind (PlaitTokenKind kind)
{
  switch (kind)
    {
    case PLAIT_TOKEN_NUMBER:
      return PLAIT_SYNTAX_NUMBER;
    case PLAIT_TOKEN_TEXT:
      return PLAIT_SYNTAX_TEXT;
    case PLAIT_TOKEN_FIELD:
    case PLAIT_TOKEN_STEPS:
      return PLAIT_SYNTAX_FIELD;
    case PLAIT_TOKEN_FUNCTION:
      return PLAIT_SYNTAX_FUNCTION;
    default:
      return kind <= PLAIT_TOKEN_IS ? PLAIT_SYNTAX_KEYWORD : PLAIT_SYNTAX_OPERATOR;
    }
}

GArray *
plait_expression_highlight (const char *text)
{
  GArray *ranges = g_array_new (FALSE, FALSE, sizeof (PlaitSyntaxRange));
  gboolean follows_value = FALSE;

  for (PlaitToken token = plait_token_read (text); token.kind != PLAIT_TOKEN_END;
       token = plait_token_read_next (token))
    {
      gboolean is_between = follows_value && plait_token_is_word (token, "between");
      PlaitSyntaxRange range = {
        .kind = is_between ? PLAIT_SYNTAX_KEYWORD : get_syntax_kind (token.kind),
        .start = (guint) (token.text.data - text),
        .end = (guint) (plait_span_end (token.text) - text),
      };

      if (token.kind != PLAIT_TOKEN_STRAY)
        g_array_append_val (ranges, range);
      if (token.kind != PLAIT_TOKEN_NOT)
        follows_value = !is_between && plait_token_ends_value (token.kind);
    }

  return ranges;
}
