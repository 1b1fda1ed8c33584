#include "engine/inspect/completion.h"

#include <glib/gi18n.h>

#include "engine/expr/vocabulary.h"
#include "engine/inspect/field-paths.h"

static void
completion_free (gpointer data)
{
  PlaitCompletion *completion = data;

  g_free (completion->text);
  g_free (completion->label);
  g_free (completion->detail);
  g_free (completion->help);
  g_free (completion);
}

gssize
plait_completion_find_word (const char *typed)
{
  const char *start = typed;
  gunichar quote = 0;

  for (const char *at = typed; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar letter = g_utf8_get_char (at);
      gboolean in_name = quote == '`' || (quote == 0 && letter == '`');
      gboolean in_word = quote == 0 &&
                         (g_unichar_isalnum (letter) || letter == '_' || letter == '.');

      if (letter == quote)
        quote = 0;
      else if (quote == 0 && (letter == '`' || letter == '\'' || letter == '"'))
        quote = letter;

      if (!in_name && !in_word)
        start = g_utf8_next_char (at);
    }

  return quote == '\'' || quote == '"' || g_ascii_isdigit (*start) ? -1 : start - typed;
}

/* Neither letter case nor backticks need to be typed. */
static char *
fold (const char *text)
{
  g_autoptr (GString) bare = g_string_new (text);

  g_string_replace (bare, "`", "", 0);
  return g_utf8_casefold (bare->str, -1);
}

static void
add_fields (GPtrArray *list, const char *wanted, const char *prefix, const PlaitField *row)
{
  g_autoptr (GPtrArray) fields = row != NULL ? plait_field_list_all (row) : g_ptr_array_new ();

  for (guint i = 0; i < fields->len && list->len < PLAIT_MAX_COMPLETIONS; i++)
    {
      const PlaitField *field = g_ptr_array_index (fields, i);
      g_autofree char *inner = plait_field_dup_path (field, row);
      g_autofree char *path = g_strconcat (prefix, inner, NULL);
      g_autofree char *whole = fold (path);
      g_autofree char *last = fold (field->name);
      PlaitCompletion *completion;

      if (!g_str_has_prefix (whole, wanted) && !g_str_has_prefix (last, wanted))
        continue;

      completion = g_new (PlaitCompletion, 1);
      completion->text = plait_expression_spell_field (path);
      completion->label = g_strdup (completion->text);
      completion->detail = plait_field_describe_kinds (field);
      completion->help = g_strjoinv (", ", (GStrv) field->samples);
      g_ptr_array_add (list, completion);
    }
}

static void
add_functions (GPtrArray *list, const char *wanted)
{
  for (guint i = 0; plait_expression_get_function (i) != NULL; i++)
    {
      const PlaitFunctionInfo *function = plait_expression_get_function (i);
      PlaitCompletion *completion;

      if (!g_str_has_prefix (function->name, wanted))
        continue;

      completion = g_new (PlaitCompletion, 1);
      completion->text = g_strconcat (function->name, "(", NULL);
      completion->label = g_strdup (function->signature);
      completion->detail = g_strdup ("");
      completion->help = g_strdup (_ (function->help));
      g_ptr_array_add (list, completion);
    }
}

GPtrArray *
plait_completions_list (const char *word, const PlaitExpressionRows *rows)
{
  GPtrArray *list = g_ptr_array_new_with_free_func (completion_free);
  g_autofree char *wanted = fold (word);

  add_fields (list, wanted, rows->both_inputs ? "a." : "", rows->rows[0]);
  if (rows->both_inputs)
    add_fields (list, wanted, "b.", rows->rows[1]);
  add_functions (list, wanted);
  return list;
}
