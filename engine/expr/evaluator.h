/* What operators and functions evaluate with. Private to this folder.
 *
 * A value is a span of compact JSON that lasts until the evaluation ends. An absent field is null.
 * An absent span, like FALSE, means that the evaluator's error has been set. */
#pragma once

#include "engine/expr/decimal.h"
#include "engine/expr/term.h"
#include "engine/record/key.h"

#define PLAIT_NULL PLAIT_SPAN ("null")
#define PLAIT_EMPTY_TEXT PLAIT_SPAN ("\"\"")

/* A value, and the field by whose type its text is read as a number. */
typedef struct
{
  PlaitSpan value;
  const PlaitTypedField *field;
} PlaitOperand;

/* The value of a term that is worked out once, and the evaluation that it belongs to. */
typedef struct
{
  GString *value;
  guint64 evaluation;
} PlaitMemo;

struct _PlaitEvaluator
{
  const PlaitExpression *expression;
  PlaitTree *record;
  PlaitTree *b;
  GCancellable *cancellable; /* The thread's current one when it was made, or NULL. */
  gboolean is_in_turn;
  GError *error;

  PlaitSpan it;
  guint n_open_loops;
  guint n_nested_visits;  /* Of the items of loops within loops, in this evaluation. */
  guint64 n_loop_bytes;   /* That loops have made, likewise. */
  gboolean loops_ran_out; /* Either has passed its limit. */
  guint64 evaluation;     /* Counts the evaluations. */
  GArray *memos;          /* Of PlaitMemo, by their terms' numbers. */

  GPtrArray *buffers; /* Of GString, kept from one evaluation to the next. */
  guint n_buffers_taken;

  /* Free for any use that evaluates no other term meanwhile. */
  PlaitDecimal decimals[2];
  GString *respelled[2];
  PlaitKeyEncoder *keys;
  GArray *found;              /* Of guint. */
  PlaitRegexMatcher *matcher; /* NULL until it is needed. */

  /* The last regex that was not a literal, since the next is often the same. */
  GString *pattern;
  PlaitRegex *regex;
};

static inline PlaitSpan
plait_value_of_boolean (gboolean truth)
{
  return truth ? PLAIT_SPAN ("true") : PLAIT_SPAN ("false");
}

static inline gboolean
plait_value_is_null (PlaitSpan value)
{
  return plait_json_kind (value) == PLAIT_KIND_NULL;
}

static inline void
plait_evaluator_begin (PlaitEvaluator *evaluator, const PlaitExpression *expression)
{
  evaluator->expression = expression;
  evaluator->n_buffers_taken = 0;
  evaluator->n_nested_visits = 0;
  evaluator->n_loop_bytes = 0;
  evaluator->loops_ran_out = FALSE;
  evaluator->evaluation++;
}

PlaitSpan plait_evaluate (PlaitEvaluator *evaluator, const PlaitTerm *term);

/* The same, giving only true, false or null. */
PlaitSpan plait_evaluate_condition (PlaitEvaluator *evaluator, const PlaitTerm *term);

static inline PlaitSpan
plait_evaluate_operand (PlaitEvaluator *evaluator, const PlaitTerm *term, guint index)
{
  return plait_evaluate (evaluator, plait_term_get_operand (term, index));
}

static inline PlaitOperand
plait_evaluate_with_field (PlaitEvaluator *evaluator, const PlaitTerm *term, guint index)
{
  const PlaitTerm *operand = plait_term_get_operand (term, index);

  return (PlaitOperand){ plait_evaluate (evaluator, operand), plait_term_get_column (operand) };
}

/* For the terms of these kinds. */
PlaitSpan plait_evaluate_steps (PlaitEvaluator *evaluator, const PlaitTerm *term);
PlaitSpan plait_evaluate_array (PlaitEvaluator *evaluator, const PlaitTerm *term);
PlaitSpan plait_evaluate_object (PlaitEvaluator *evaluator, const PlaitTerm *term);

/* Whether two values are equal, as "=" sees them: true or false. Null equals only null here. */
PlaitSpan plait_evaluator_equal (PlaitEvaluator *evaluator, PlaitOperand a, PlaitOperand b);

/* Applies the comparison @relation to two values. */
PlaitSpan plait_evaluator_compare (PlaitEvaluator *evaluator,
                                   PlaitTokenKind relation,
                                   PlaitOperand a,
                                   PlaitOperand b);

/* Makes @next the @best, unless it is blank, or the best so far is not and @relation does not hold
 * between them. */
gboolean plait_evaluator_keep_extreme (PlaitEvaluator *evaluator,
                                       PlaitTokenKind relation,
                                       PlaitOperand next,
                                       PlaitOperand *best);

/* An empty string that is the caller's until the evaluation ends. */
GString *plait_evaluator_take_buffer (PlaitEvaluator *evaluator);

/* Sets the error, and returns an absent span. @format has one %s, for an excerpt of @value. */
PlaitSpan plait_evaluator_refuse (PlaitEvaluator *evaluator, const char *format, PlaitSpan value);

/* From a value that is not null. */
PlaitSpan plait_evaluator_read_text (PlaitEvaluator *evaluator, PlaitSpan value);
gboolean plait_evaluator_read_decimal (PlaitEvaluator *evaluator,
                                       PlaitOperand operand,
                                       PlaitDecimal *decimal);
gboolean
plait_evaluator_read_integer (PlaitEvaluator *evaluator, PlaitOperand operand, int *integer);

/* To a value. */
PlaitSpan plait_evaluator_make_text (PlaitEvaluator *evaluator, PlaitSpan text);
PlaitSpan plait_evaluator_make_decimal (PlaitEvaluator *evaluator, const PlaitDecimal *decimal);
PlaitSpan plait_evaluator_make_integer (PlaitEvaluator *evaluator, long integer);

/* FALSE once the evaluation is cancelled. Long loops call it now and then. */
gboolean plait_evaluator_may_go_on (PlaitEvaluator *evaluator);

/* The same, and whether a value of this size may be made. */
gboolean plait_evaluator_check_size (PlaitEvaluator *evaluator, guint64 bytes);

/* Appends @more to @out, if that check allows it. */
gboolean plait_evaluator_append (PlaitEvaluator *evaluator, GString *out, PlaitSpan more);

/* The same for an item of the array that is open in @out. */
gboolean plait_evaluator_add_item (PlaitEvaluator *evaluator, GString *out, PlaitSpan item);

/* Returns @value, unless it is nested too deep for a record to hold. */
PlaitSpan plait_evaluator_check_depth (PlaitEvaluator *evaluator, PlaitSpan value);
