/* Finds the names of fields that an expression has without the backticks that they need, as in
 * e-mail, which reads as a difference. The caller frees each result that is not const. */
#pragma once

#include "engine/expr/expression.h"

/* The names that stand so in the unfinished @text, as it spells them, and that members of the JSON
 * @records have, at any depth. */
GStrv plait_bare_names_list (const char *text, PlaitSpan records);

/* Returns @text with backticks round those names. */
char *plait_bare_names_quote (const char *text, PlaitSpan records);

/* The same list for the first record that lacked one of @expression's fields, or NULL. */
const char *const *plait_expression_get_bare_names (const PlaitExpression *expression);

/* The one of @names, which may be NULL, that @field was cut out of; or NULL. */
const char *plait_bare_names_find (const char *const *names, const char *field);

/* A message that says how to write @name. */
char *plait_bare_name_advise (const char *name);
