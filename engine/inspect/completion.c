#include "engine/inspect/completion.h"

#include <glib/gi18n.h>

#include "engine/expr/vocabulary.h"
#include "engine/inspect/field-paths.h"
#include "engine/record/path.h"

/* With fewer letters, most functions would have a word that starts so. */
#define MIN_LATER_WORD 3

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
      gboolean in_word =
          quote == 0 &&
          (g_unichar_isalnum (letter) || letter == '_' || letter == '.' ||
           (letter == '*' && at > start && at[-1] == '.' && !g_ascii_isdigit (*start)));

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

/* What follows "@word." at the start of @path, or NULL. */
static const char *
skip_first_step (const char *path, const char *word)
{
  gsize length = strlen (word);

  return g_ascii_strncasecmp (path, word, length) == 0 && path[length] == '.' ? path + length + 1
                                                                              : NULL;
}

static gboolean
starts_with_it (const char *path)
{
  return g_ascii_strcasecmp (path, "it") == 0 || skip_first_step (path, "it") != NULL;
}

/* The field that a @path of an expression names, or NULL. */
static const PlaitField *
find_field (const PlaitExpressionRows *rows, const char *path)
{
  const PlaitField *start = rows->rows[0];

  if (rows->has_it && starts_with_it (path))
    {
      start = rows->it;
      path = skip_first_step (path, "it");
    }
  else if (rows->both_inputs)
    {
      gboolean in_b = skip_first_step (path, "b") != NULL;

      path = skip_first_step (path, in_b ? "b" : "a");
      start = path != NULL ? rows->rows[in_b] : NULL;
    }

  return start != NULL && path != NULL ? plait_field_find (start, path) : start;
}

void
plait_expression_rows_enter_loops (PlaitExpressionRows *rows, const char *typed)
{
  g_auto (GStrv) arrays = plait_expression_list_open_loops (typed);

  for (guint i = 0; arrays[i] != NULL; i++)
    {
      g_autoptr (GString) path = g_string_new (arrays[i]);
      gboolean has_star = g_string_replace (path, ".*", ".0", 0) > 0;
      const PlaitField *field = find_field (rows, path->str);

      rows->it = field == NULL || has_star ? field : field->element;
      rows->has_it = TRUE;
    }
}

/* Takes over all but @label. */
static void
add_completion (GPtrArray *list, char *text, const char *label, char *detail, char *help)
{
  g_ptr_array_add (list, g_memdup2 (&(PlaitCompletion){ text, g_strdup (label), detail, help },
                                    sizeof (PlaitCompletion)));
}

/* What is being completed. */
typedef struct
{
  GPtrArray *list;
  char *wanted;
  gboolean has_it;
} Search;

/* The path from @row to @field that takes every item of each array on the way. */
static char *
spell_with_stars (const char *prefix, const PlaitField *field, const PlaitField *row)
{
  GString *path = g_string_new (NULL);

  for (; field != row; field = field->parent)
    {
      g_autofree char *name = field->name != NULL ? plait_path_quote_name (field->name) : NULL;
      g_autofree char *step = name != NULL ? plait_expression_spell_field (name) : g_strdup ("*");

      g_string_prepend (path->len > 0 ? g_string_prepend_c (path, '.') : path, step);
    }

  return g_string_free (g_string_prepend (path, prefix), FALSE);
}

static gboolean
is_within_array (const PlaitField *field, const PlaitField *row)
{
  while (field != row && field->name != NULL)
    field = field->parent;
  return field != row;
}

static void
add_field (Search *search,
           const PlaitField *field,
           const char *path,
           const char *prefix,
           gboolean has_stars)
{
  g_autofree char *whole = fold (path);
  g_autofree char *last = fold (field->name);

  if (!g_str_has_prefix (whole, search->wanted) && !g_str_has_prefix (last, search->wanted))
    return;

  char *text = search->has_it && *prefix == '\0' && starts_with_it (path)
                   ? g_strdup_printf ("`%.2s`%s", path, path + 2)
                   : g_strdup (path);

  add_completion (search->list, text, text,
                  has_stars ? g_strdup (plait_kind_get_label (PLAIT_KIND_ARRAY))
                            : plait_field_describe_kinds (field),
                  g_strjoinv (", ", (GStrv) field->samples));
}

static void
add_fields (Search *search, const char *prefix, const PlaitField *row)
{
  g_autoptr (GPtrArray) fields = row != NULL ? plait_field_list_all (row) : g_ptr_array_new ();

  for (guint i = 0; i < fields->len && search->list->len < PLAIT_MAX_COMPLETIONS; i++)
    {
      const PlaitField *field = g_ptr_array_index (fields, i);
      g_autofree char *inner = plait_field_dup_path (field, row);
      g_autofree char *path = g_strconcat (prefix, inner, NULL);
      g_autofree char *first = plait_expression_spell_field (path);
      g_autofree char *every = is_within_array (field, row) ? spell_with_stars (prefix, field, row)
                                                            : NULL;

      add_field (search, field, first, prefix, FALSE);
      if (every != NULL && *every != '*' && search->list->len < PLAIT_MAX_COMPLETIONS)
        add_field (search, field, every, prefix, TRUE);
    }
}

static void
add_it (Search *search, const PlaitField *it)
{
  if (g_str_has_prefix ("it", search->wanted))
    add_completion (search->list, g_strdup ("it"), "it",
                    it != NULL ? plait_field_describe_kinds (it) : g_strdup (""),
                    g_strdup (_ ("Each item or field in its turn.")));
  add_fields (search, "it.", it);
}

/* Those that start as wanted, or else those that have a later word which does. */
static void
add_functions (Search *search, gboolean by_later_word)
{
  g_autofree char *later = g_strconcat ("_", search->wanted, NULL);

  for (guint i = 0; plait_expression_get_function (i) != NULL; i++)
    {
      const PlaitFunctionInfo *function = plait_expression_get_function (i);
      gboolean starts_so = g_str_has_prefix (function->name, search->wanted);

      if (by_later_word ? !starts_so && strstr (function->name, later) != NULL : starts_so)
        add_completion (search->list,
                        g_strconcat (function->name,
                                     g_str_has_suffix (function->signature, "()") ? "()" : "(",
                                     NULL),
                        function->signature, g_strdup (plait_expression_get_function_group (i)),
                        g_strdup (_ (function->help)));
    }
}

GPtrArray *
plait_completions_list (const char *word, const PlaitExpressionRows *rows)
{
  g_autofree char *wanted = fold (word);
  Search search = { g_ptr_array_new_with_free_func (completion_free), wanted, rows->has_it };

  if (rows->has_it)
    add_it (&search, rows->it);
  add_fields (&search, rows->both_inputs ? "a." : "", rows->rows[0]);
  if (rows->both_inputs)
    add_fields (&search, "b.", rows->rows[1]);

  add_functions (&search, FALSE);
  if (g_str_has_prefix ("between", wanted))
    add_completion (search.list, g_strdup ("between"), "x between low and high",
                    g_strdup (_ ("Choice")),
                    g_strdup (_ ("Whether a value lies within two bounds, or on one of them.")));
  if (strlen (wanted) >= MIN_LATER_WORD)
    add_functions (&search, TRUE);
  return search.list;
}

char *
plait_completion_fit (const char *typed, const char *piece, gboolean is_closed, int *steps)
{
  const PlaitFunctionInfo *call = plait_expression_find_open_call (typed);
  char last = *typed != '\0' ? typed[strlen (typed) - 1] : ' ';
  gboolean opens = g_str_has_suffix (piece, "(");
  gboolean needs_space = last != ' ' && last != '(' && *piece != ',' && *piece != ')';
  gboolean fills_call = call != NULL && strchr (call->signature, ',') == NULL &&
                        g_str_has_suffix (typed, "(");

  *steps = opens ? -1 : is_closed && (fills_call || *piece == ')');
  if (is_closed && *piece == ')')
    return g_strdup ("");
  return g_strconcat (needs_space ? " " : "", piece, opens ? ")" : "", NULL);
}
