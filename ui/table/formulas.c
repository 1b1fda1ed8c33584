#include "ui/table/formulas.h"

#include <glib/gi18n.h>

#include "engine/expr/vocabulary.h"
#include "ui/table/recipes.h"

#define NUMBERS PLAIT_COLUMN_NUMBER
#define DATES PLAIT_COLUMN_DATE
#define ANYTHING PLAIT_COLUMN_UNKNOWN

const PlaitFormula plait_formulas[] = {
  /* Translators: a label is followed by the name of the new column, with those of the old. */
  { "plus", N_ ("First _Plus Second"), N_ ("%s + %s"), "%s + %s", 2, NUMBERS },
  { "minus", N_ ("First _Minus Second"), N_ ("%s − %s"), "%s - %s", 2, NUMBERS },
  { "times", N_ ("First _Times Second"), N_ ("%s × %s"), "%s * %s", 2, NUMBERS },
  { "divided", N_ ("First _Divided by Second"), N_ ("%s ÷ %s"), "%s / nullif(%s, 0)", 2, NUMBERS },
  { "year", N_ ("_Year"), N_ ("%s year"), "year(%s)", 1, DATES },
  { "quarter", N_ ("Start of the _Quarter"), N_ ("%s quarter"), "start_of(%s, 'quarter')", 1,
    DATES },
  { "month", N_ ("Year and _Month"), N_ ("%s month"), "format_date(%s, '%%Y-%%m')", 1, DATES },
  { "week", N_ ("Start of the _Week"), N_ ("%s week"), "start_of(%s, 'week')", 1, DATES },
  { "days", N_ ("_Days from First to Second"), N_ ("days from %s to %s"), "days_between(%s, %s)", 2,
    DATES },
  { "joined", N_ ("_Joined with Spaces"), N_ ("%s %s"), "join([%s], ' ')", 0, ANYTHING },
  { "copy", N_ ("_Copy"), N_ ("%s copy"), "%s", 1, ANYTHING },
  { .name = NULL },
};

const PlaitFormula *
plait_formula_find (const char *name)
{
  for (const PlaitFormula *formula = plait_formulas; formula->name != NULL; formula++)
    if (g_str_equal (formula->name, name))
      return formula;
  return NULL;
}

gboolean
plait_formula_fits (const PlaitFormula *formula, const GPtrArray *columns)
{
  for (guint i = 0; formula->reads_as != ANYTHING && i < columns->len; i++)
    if (((const PlaitColumn *) columns->pdata[i])->reads_as != formula->reads_as)
      return FALSE;

  return formula->n_columns != 0 ? columns->len == formula->n_columns : columns->len >= 2;
}

PlaitTableEdit *
plait_formula_make_edit (const PlaitFormula *formula,
                         const PlaitListing *listing,
                         const GPtrArray *columns)
{
  const PlaitColumn *first = columns->pdata[0];
  const PlaitColumn *second = columns->pdata[MIN (1, columns->len - 1)];
  g_auto (GStrv) fields = g_new0 (char *, columns->len + 1);
  g_autofree char *name = g_strdup_printf (_ (formula->column_name), first->name, second->name);
  g_autofree char *all = NULL;
  g_autofree char *expression = NULL;

  for (guint i = 0; i < columns->len; i++)
    fields[i] = plait_expression_spell_field (((const PlaitColumn *) columns->pdata[i])->path);

  all = g_strjoinv (", ", fields);
  expression = g_strdup_printf (formula->expression, formula->n_columns != 0 ? fields[0] : all,
                                fields[1]);
  return plait_recipe_add_column (listing, name, expression);
}
