/* Expressions, compiled once and then evaluated on any number of records and threads. */
#pragma once

#include "engine/record/path.h"

/* Immutable, but for its memory of which fields it has met. */
typedef struct _PlaitExpression PlaitExpression;

/* Scratch space for evaluating; each thread needs its own. */
typedef struct _PlaitEvaluator PlaitEvaluator;

typedef struct
{
  PlaitSpan params;     /* The pipeline's "params" object, or absent. */
  gboolean both_inputs; /* Every field starts with "a." or "b.". */
} PlaitExpressionScope;

/* A syntax error gives its column, from 1 and in characters, in the message and in @column, which
 * may be NULL. */
PlaitExpression *plait_expression_compile (const char *text,
                                           const PlaitExpressionScope *scope,
                                           guint *column,
                                           GError **error);
void plait_expression_free (PlaitExpression *expression);

/* Whether any of its fields is a path of several steps. */
gboolean plait_expression_reads_nested (const PlaitExpression *expression);

/* Notes which of its fields @record has, as evaluating does, for a record that it is spared. */
void plait_expression_observe (const PlaitExpression *expression, PlaitSpan record, PlaitSpan b);

/* The fields that none of the records so far had; none before the first record.
 * The caller frees the list. */
GStrv plait_expression_dup_unseen_fields (const PlaitExpression *expression);

PlaitEvaluator *plait_evaluator_new (void);
void plait_evaluator_free (PlaitEvaluator *evaluator);

/* Returns the value as compact JSON, valid until @evaluator is next used, or absent with @error
 * set. @b is the B row of an expression over both inputs, and otherwise absent. */
PlaitSpan plait_expression_evaluate (const PlaitExpression *expression,
                                     PlaitEvaluator *evaluator,
                                     PlaitSpan record,
                                     PlaitSpan b,
                                     GError **error);

/* Evaluates it as a condition. It does not hold if it fails, which sets @error. */
gboolean plait_expression_holds (const PlaitExpression *expression,
                                 PlaitEvaluator *evaluator,
                                 PlaitSpan record,
                                 PlaitSpan b,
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
