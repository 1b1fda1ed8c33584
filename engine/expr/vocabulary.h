/* The words of the expression language, for highlighting, completion and the reference. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  const char *signature; /* As "round(x[, decimals])". */
  const char *help;      /* Marked with N_(). */
} PlaitFunctionInfo;

/* Static; NULL past the last. */
const PlaitFunctionInfo *plait_expression_get_function (guint index);

/* The translated heading that the function at @index stands under. */
const char *plait_expression_get_function_group (guint index);

/* Spells a path so that it can stand in an expression. The caller frees it. */
char *plait_expression_spell_field (const char *path);

/* The same for the plain @text as a literal. */
char *plait_expression_spell_text (const char *text);

/* The innermost function whose brackets the unfinished @text ends within, or NULL. Static. */
const PlaitFunctionInfo *plait_expression_find_open_call (const char *text);

/* For each map() or filter() whose "it" can be used at the end of the unfinished @text, the
 * outermost first: the path of its array as it was typed, or "" if that is no path. The caller
 * frees it. */
GStrv plait_expression_list_open_loops (const char *text);

typedef enum
{
  PLAIT_SYNTAX_KEYWORD,
  PLAIT_SYNTAX_FUNCTION,
  PLAIT_SYNTAX_FIELD,
  PLAIT_SYNTAX_TEXT,
  PLAIT_SYNTAX_NUMBER,
  PLAIT_SYNTAX_OPERATOR,
} PlaitSyntaxKind;

typedef struct
{
  PlaitSyntaxKind kind;
  guint start; /* Byte offsets. */
  guint end;
} PlaitSyntaxRange;

/* Returns the PlaitSyntaxRanges of @text, however unfinished it is, for the caller to free. */
GArray *plait_expression_highlight (const char *text);
