/* The new columns that can be made of the chosen ones by a click. @columns is as in recipes.h. */
#pragma once

#include "ui/table/table-edit.h"

typedef struct
{
  const char *name;        /* Of its action. */
  const char *label;       /* For a menu. This and the next are marked with N_(). */
  const char *column_name; /* It has a %s for each of the first two columns that it takes. */

  /* The same for the expression. One that takes any number has all the fields in its one %s. */
  const char *expression;
  guint n_columns;          /* 0 for two or more. */
  PlaitColumnKind reads_as; /* What they must be read as, or UNKNOWN for anything. */
} PlaitFormula;

/* Ends with one whose name is NULL. */
extern const PlaitFormula plait_formulas[];

/* NULL if none has that @name. */
const PlaitFormula *plait_formula_find (const char *name);

gboolean plait_formula_fits (const PlaitFormula *formula, const GPtrArray *columns);

/* For @columns of @listing that it fits. The caller frees the edit. */
PlaitTableEdit *plait_formula_make_edit (const PlaitFormula *formula,
                                         const PlaitListing *listing,
                                         const GPtrArray *columns);
