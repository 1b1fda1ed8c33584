/* How a function is declared, found and called. Private to this folder. */
#pragma once

#include "engine/expr/evaluator.h"
#include "engine/expr/vocabulary.h"

/* The most that a function takes, unless it evaluates its own arguments. */
#define PLAIT_MAX_ARGUMENTS 4

typedef enum
{
  PLAIT_ARGUMENTS_NOT_NULL,  /* A null argument makes the result null, without a call. */
  PLAIT_ARGUMENTS_NOT_BLANK, /* So does "", as in arithmetic. */
  PLAIT_ARGUMENTS_SEARCH,    /* A null first argument counts as "", like an empty cell. */
  PLAIT_ARGUMENTS_LAZY,      /* It evaluates those that it wants itself. */
  PLAIT_ARGUMENTS_LOOP,      /* The same, and the second for each item of the first, as "it". */
} PlaitArguments;

/* What its result is made from, which says how text in that is read as a number. */
typedef enum
{
  PLAIT_RESULT_NEW,     /* Like a literal, it has no say in a type. */
  PLAIT_RESULT_UNKNOWN, /* Its values say what they are. */
  PLAIT_RESULT_DATE,
  PLAIT_RESULT_NUMBER,
  PLAIT_RESULT_FORMATTED, /* A number as text, whose decimal mark is the third argument. */
  PLAIT_RESULT_EDITED,    /* The text of its first argument. */
  PLAIT_RESULT_TRIMMED,   /* The same, less some white space. */
  PLAIT_RESULT_JOINED,    /* The texts of all of them. */
  PLAIT_RESULT_CHOSEN,    /* One of them, as it is. */
  PLAIT_RESULT_CHOSEN_BY_CONDITION, /* The same, but one that follows a condition, or the last. */
  PLAIT_RESULT_FIRST,               /* The first, or some of its items. */
  PLAIT_RESULT_ITEM,                /* One item of the first. */
  PLAIT_RESULT_MAPPED,              /* An array of values of the second. */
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
  gboolean (*prepare) (PlaitTerm *term, PlaitExpression *expression, GError **error);
};

extern const PlaitFunction plait_choice_functions[];
extern const PlaitFunction plait_kind_functions[];
extern const PlaitFunction plait_number_functions[];
extern const PlaitFunction plait_text_functions[];
extern const PlaitFunction plait_letter_functions[];
extern const PlaitFunction plait_piece_functions[];
extern const PlaitFunction plait_search_functions[];
extern const PlaitFunction plait_regex_functions[];
extern const PlaitFunction plait_date_functions[];
extern const PlaitFunction plait_time_functions[];
extern const PlaitFunction plait_array_functions[];

/* @name may be in any letter case. */
const PlaitFunction *plait_function_find (PlaitSpan name, GError **error);

/* Checks a call whose arguments have been parsed. */
gboolean plait_function_prepare (PlaitTerm *term, PlaitExpression *expression, GError **error);

PlaitSpan plait_function_call (PlaitEvaluator *evaluator, const PlaitTerm *term);

/* Whether the operand at @index of @term is evaluated for each item of an array. */
static inline gboolean
plait_term_is_loop_body (const PlaitTerm *term, guint index)
{
  return index == 1 && term->function != NULL && term->function->arguments == PLAIT_ARGUMENTS_LOOP;
}

/* An argument as JSON, if it is a literal other than null. Otherwise, or if it is left out, absent.
 */
static inline PlaitSpan
plait_term_get_literal (const PlaitTerm *term, guint index)
{
  PlaitSpan literal = index < term->operands->len ? plait_term_get_operand (term, index)->literal
                                                  : PLAIT_ABSENT;

  return plait_value_is_null (literal) ? PLAIT_ABSENT : literal;
}

/* For a function that puts its last argument into the text. */
gboolean plait_prepare_insertion (PlaitTerm *term, PlaitExpression *expression, GError **error);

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

static inline gboolean
plait_call_get_integer (const PlaitCall *call, guint index, int *integer)
{
  return plait_evaluator_read_integer (call->evaluator, plait_call_get_operand (call, index),
                                       integer);
}

static inline PlaitSpan
plait_call_make_text (const PlaitCall *call, const GString *text)
{
  return plait_evaluator_make_text (call->evaluator, plait_span_of_string (text));
}

/* Unlike g_utf8_strlen(), these two go on past a NUL. */

static inline gint64
plait_text_count_characters (PlaitSpan text)
{
  gint64 count = 0;

  for (gsize i = 0; i < text.len; i++)
    count += (text.data[i] & 0xc0) != 0x80;
  return count;
}

/* The first @count characters, or all of them. */
static inline PlaitSpan
plait_text_get_start (PlaitSpan text, gint64 count)
{
  const char *at = text.data;

  for (; count > 0 && at < plait_span_end (text); count--)
    at = g_utf8_next_char (at);
  return plait_span_between (text.data, at);
}

/* Where @part first stands in @text, or NULL. */
static inline const char *
plait_text_find (PlaitSpan text, PlaitSpan part)
{
  return memmem (text.data, text.len, part.data, part.len);
}
