/* Expressions, compiled once and then evaluated on any number of records and threads. */
#pragma once

#include <gio/gio.h>

#include "engine/record/numeric-text.h"
#include "engine/record/path.h"
#include "engine/record/tree.h"
#include "engine/record/types.h"

/* Immutable, except that it records which of its fields it has seen, and whether its dates have
 * the day or the month first. */
typedef struct _PlaitExpression PlaitExpression;

/* Scratch space for evaluating; each thread needs its own. */
typedef struct _PlaitEvaluator PlaitEvaluator;

typedef struct
{
  PlaitSpan params;     /* The pipeline's "params" object, or absent. */
  gboolean both_inputs; /* Every field starts with "a." or "b.". */
  gboolean has_it;      /* "it" is what plait_evaluator_set_it() gave, and not a field. */
  guint32 today;        /* A day number (date.h) for today(), or 0 to read the clock. */
} PlaitExpressionScope;

/* A syntax error gives its column, from 1 and in characters, in the message and in @column, which
 * may be NULL. */
PlaitExpression *plait_expression_compile (const char *text,
                                           const PlaitExpressionScope *scope,
                                           guint *column,
                                           GError **error);
void plait_expression_free (PlaitExpression *expression);

/* Returns the same expression, not yet fitted, for the caller to free. */
PlaitExpression *plait_expression_copy (const PlaitExpression *expression);

const char *plait_expression_get_text (const PlaitExpression *expression);

/* Returns the paths that it reads in the record, or in the B row, for the caller to unref. They
 * belong to the expression. */
GPtrArray *plait_expression_list_paths (const PlaitExpression *expression, gboolean in_b);

/* Call before the first record. Its fields take their @types from the input, or with @in_b from B.
 * Until then they are unknown. */
void plait_expression_fit (PlaitExpression *expression, PlaitTypeIndex *types, gboolean in_b);

/* Gives the "it" of its scope a type, by its @shape (types.h). Call it before fitting. */
void plait_expression_set_it_shape (PlaitExpression *expression, PlaitSpan shape);

/* Whether a value may be or hold an object, even if the record has none within it. */
gboolean plait_expression_makes_objects (const PlaitExpression *expression);

/* What its values are read by, once it is fitted. It belongs to the expression. */
const PlaitTypedField *plait_expression_get_column (const PlaitExpression *expression);

/* Appends the shape (types.h) of its values, for records that have these @types. */
void plait_expression_append_shape (const PlaitExpression *expression,
                                    PlaitTypeIndex *types,
                                    GString *out);

/* Notes which of its fields the evaluator's record has, as evaluating does, for a record that is
 * not evaluated. Returns whether it has now seen them all. */
gboolean plait_expression_observe (const PlaitExpression *expression, PlaitEvaluator *evaluator);

/* The fields that none of the records so far had; none before the first record.
 * The caller frees the list. */
GStrv plait_expression_dup_unseen_fields (const PlaitExpression *expression);

/* It gives up, with an error, once the thread's current cancellable is cancelled. */
PlaitEvaluator *plait_evaluator_new (void);
void plait_evaluator_free (PlaitEvaluator *evaluator);

/* What expressions are evaluated on from now, which is not copied. @b is the B row of those over
 * both inputs. */
void plait_evaluator_set_record (PlaitEvaluator *evaluator, PlaitSpan record);
void plait_evaluator_set_b (PlaitEvaluator *evaluator, PlaitSpan b);

/* The same for the "it" of an expression whose scope has one. */
void plait_evaluator_set_it (PlaitEvaluator *evaluator, PlaitSpan value);

/* Says whether every earlier record of the input has been evaluated, which a new evaluator assumes.
 * If not, a record that could change the fate of later ones is put off: evaluating gives an error
 * that is no failure, and the caller goes on from that record once it is in turn. That happens to
 * the first dates that show whether the day or the month comes first. */
void plait_evaluator_set_in_turn (PlaitEvaluator *evaluator, gboolean is_in_turn);

static inline gboolean
plait_error_puts_off (const GError *error)
{
  return error != NULL && g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
}

/* It belongs to the evaluator, and may be read or edited between evaluations. */
PlaitTree *plait_evaluator_get_record (PlaitEvaluator *evaluator);

/* Returns the value as compact JSON, valid until @evaluator is next used, or absent with @error
 * set. */
PlaitSpan plait_expression_evaluate (const PlaitExpression *expression,
                                     PlaitEvaluator *evaluator,
                                     GError **error);

/* Evaluates it as a condition. It does not hold if it fails, which sets @error. */
gboolean plait_expression_holds (const PlaitExpression *expression,
                                 PlaitEvaluator *evaluator,
                                 GError **error);

/* Whether, as a condition, it has ever given a value that is neither a boolean nor blank. */
gboolean plait_expression_gave_no_answer (const PlaitExpression *expression);

/* Whether a value passes a condition, which only true does. */
static inline gboolean
plait_value_is_true (PlaitSpan value)
{
  return plait_span_equal (value, PLAIT_SPAN ("true"));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitExpression, plait_expression_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitEvaluator, plait_evaluator_free)
