#include "engine/expr/vocabulary.h"

#include "engine/expr/token.h"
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
  GString *spelling = g_string_new (NULL);

  if (parsed == NULL)
    append_step (spelling, path);
  for (guint i = 0; parsed != NULL && i < parsed->n_steps; i++)
    append_step (spelling, parsed->steps[i].name.data);
  return g_string_free (spelling, FALSE);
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
