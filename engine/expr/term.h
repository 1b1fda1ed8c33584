/* The compiled form of an expression: a tree of terms. Private to this folder. */
#pragma once

#include "engine/expr/constant-set.h"
#include "engine/expr/date-precedent.h"
#include "engine/expr/expression.h"
#include "engine/expr/regex.h"
#include "engine/expr/token.h"

typedef struct _PlaitFunction PlaitFunction;

/* A field that an expression reads, however many times. */
typedef struct
{
  char *text; /* As it was typed. */
  PlaitPath *path;
  gboolean in_b;
  PlaitTypedField column; /* Its name is @text. */
  char *shape;            /* Once fitted, if it is an array or an object (types.h). */
  gint seen;              /* Atomic: some record had it. */
} PlaitTermField;

typedef enum
{
  PLAIT_TERM_LITERAL,
  PLAIT_TERM_FIELD,
  PLAIT_TERM_IT,
  PLAIT_TERM_STEPS, /* A path within its operand. */
  PLAIT_TERM_ARRAY,
  PLAIT_TERM_OBJECT, /* Its operands are each member's name and then its value. */
  PLAIT_TERM_CALL,
  PLAIT_TERM_NOT,
  PLAIT_TERM_NEGATE,
  PLAIT_TERM_IS_NULL,
  PLAIT_TERM_IN, /* The first operand is looked for among the rest. */
  PLAIT_TERM_COMPARE,
  PLAIT_TERM_BETWEEN, /* Its bounds are joined by ">=" and "<=". */

  /* A chain such as a + b - c is one term, so a long one is not a deep one. */
  PLAIT_TERM_LOGIC,
  PLAIT_TERM_ARITHMETIC,
} PlaitTermKind;

/* What has come of following a path into objects. */
typedef enum
{
  PLAIT_SIGHTING_MISSED = 1 << 0,
  PLAIT_SIGHTING_FOUND = 1 << 1,
} PlaitSightings;

/* A term owns all that it points to, but its field and its function. */
typedef struct
{
  PlaitTermKind kind;
  PlaitTokenKind joined_by; /* The operator between it and the operand before it. */
  GPtrArray *operands;
  PlaitSpan literal; /* As JSON. */
  const PlaitTermField *field;
  PlaitTypedField column; /* Once fitted: what its values are read by. */
  PlaitTypedField items;  /* The same for the items of its values. */
  const PlaitFunction *function;
  gboolean respells;             /* Of a call that puts a decimal mark of its own into its text. */
  gboolean divides;              /* Of a call whose result is a quotient. */
  PlaitRegex *regex;             /* Of a call whose regex is a literal. */
  PlaitDatePrecedent *precedent; /* Of an argument that is read as a date without a format. */

  /* Of an "in": the places among its operands of the items that are constants, and of the rest. */
  PlaitConstantSet *constants;
  GArray *variables;

  /* Of steps: the paths before, between and after each "*", with NULL where there is none. */
  GPtrArray *paths;
  guint *sightings; /* Atomic: the PlaitSightings of each of those. */

  gboolean reads_it;
  guint memo; /* From 1, if it is the same for every item of a loop and so is worked out once. */
} PlaitTerm;

struct _PlaitExpression
{
  char *text;
  char *params;               /* The JSON object, or NULL. */
  PlaitExpressionScope scope; /* Its parameters point to @params. */
  char *it_shape;             /* That of the "it" of its scope, once fitted. */
  gboolean makes_objects;
  PlaitTerm *root;
  GPtrArray *fields;   /* Owns the PlaitTermFields, in the order that they first appear. */
  gint observed;       /* Atomic: it has met a record. */
  GStrv bare_names;    /* Atomic: those of the first record that lacked a field, or NULL. */
  gint gave_no_answer; /* Atomic: as a condition, it gave what is neither boolean nor blank. */
};

PlaitTerm *plait_term_new (PlaitTermKind kind);
void plait_term_free (PlaitTerm *term);

/* Returns a term that has taken over @operand as its first. NULL gives NULL. */
PlaitTerm *plait_term_wrap (PlaitTermKind kind, PlaitTerm *operand);

static inline const PlaitTerm *
plait_term_get_operand (const PlaitTerm *term, guint index)
{
  return g_ptr_array_index (term->operands, index);
}

/* The field by whose type the text that it gives is read. */
static inline const PlaitTypedField *
plait_term_get_column (const PlaitTerm *term)
{
  return term->field != NULL ? &term->field->column : &term->column;
}

/* Returns the term for a token that is a number, a text, true, false or null. */
PlaitTerm *plait_term_new_literal (PlaitToken token);

/* Its value as JSON if that is a number, a text, true or false whatever the record, else absent.
 * So is a text that could be two numbers, since comparing with it may fail.
 * @scratch may be overwritten. */
PlaitSpan plait_term_get_constant (const PlaitTerm *term, GString *scratch);

/* Returns the term for a token of steps, without its operand. */
PlaitTerm *plait_term_new_steps (PlaitToken token);

/* For an "in" whose operands have been parsed. */
void plait_term_index_list (PlaitTerm *term);

/* Fills in the root and the fields from the text. On failure, @fault points into the text. */
gboolean plait_expression_parse (PlaitExpression *expression, const char **fault, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitTerm, plait_term_free)
