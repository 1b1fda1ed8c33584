/* How a function is declared, found and called. Private to this folder. */
#pragma once

#include "engine/expr/evaluator.h"
#include "engine/expr/vocabulary.h"

/* The most that a function takes, unless it evaluates its own arguments. */
#define PLAIT_MAX_ARGUMENTS 3

typedef enum
{
  PLAIT_ARGUMENTS_NOT_NULL,  /* A null argument makes the result null, without a call. */
  PLAIT_ARGUMENTS_NOT_BLANK, /* So does "", as in arithmetic. */
  PLAIT_ARGUMENTS_SEARCH,    /* A null first argument counts as "", like an empty cell. */
  PLAIT_ARGUMENTS_LAZY,      /* It evaluates those that it wants itself. */
} PlaitArguments;

/* What its result is made from, which says how text in that is read as a number. */
typedef enum
{
  PLAIT_RESULT_NEW,
  PLAIT_RESULT_DATE,
  PLAIT_RESULT_NUMBER,
  PLAIT_RESULT_EDITED,          /* The text of its first argument. */
  PLAIT_RESULT_JOINED,          /* The texts of all of them. */
  PLAIT_RESULT_CHOSEN,          /* One of them, as it is. */
  PLAIT_RESULT_CHOSEN_BY_FIRST, /* The same, but never the first. */
} PlaitResult;

typedef struct
{
  PlaitEvaluator *evaluator;
  const PlaitTerm *term;
  guint count;
  PlaitSpan values[PLAIT_MAX_ARGUMENTS]; /* Absent where left out, or lazy. */
} PlaitCall;

/* Lists of functions end with one whose name is NULL. */
struct _PlaitFunction
{
  PlaitFunctionInfo info; /* Its signature decides how many arguments it takes. */
  PlaitArguments arguments;
  PlaitResult result;
  PlaitSpan (*call) (const PlaitCall *call);

  /* Checks or compiles literal arguments, so that a mistake in one is a problem. May be NULL. */
  gboolean (*prepare) (PlaitTerm *term, const PlaitExpression *expression, GError **error);
};

extern const PlaitFunction plait_general_functions[];
extern const PlaitFunction plait_number_functions[];
extern const PlaitFunction plait_text_functions[];
extern const PlaitFunction plait_search_functions[];
extern const PlaitFunction plait_date_functions[];

/* @name may be in any letter case. */
const PlaitFunction *plait_function_find (PlaitSpan name, GError **error);

/* Checks a call whose arguments have been parsed. */
gboolean
plait_function_prepare (PlaitTerm *term, const PlaitExpression *expression, GError **error);

PlaitSpan plait_function_call (PlaitEvaluator *evaluator, const PlaitTerm *term);

static inline PlaitOperand
plait_call_get_operand (const PlaitCall *call, guint index)
{
  return (PlaitOperand){ call->values[index],
                         plait_term_get_column (plait_term_get_operand (call->term, index)) };
}

/* An argument as plain text. */
static inline PlaitSpan
plait_call_get_text (const PlaitCall *call, guint index)
{
  return plait_evaluator_read_text (call->evaluator, call->values[index]);
}

/* Where @part first stands in @text, or NULL. */
static inline const char *
plait_text_find (PlaitSpan text, PlaitSpan part)
{
  return memmem (text.data, text.len, part.data, part.len);
}
