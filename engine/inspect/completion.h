/* What the word that is being typed in an expression may become. */
#pragma once

#include "engine/inspect/fields.h"

#define PLAIT_MAX_COMPLETIONS 200

typedef struct
{
  char *text;   /* What takes the word's place. */
  char *label;  /* A field's path, or a function's signature. */
  char *detail; /* A field's kinds, or a function's group; may be empty. */
  char *help;   /* A field's samples, or what a function does; may be empty. */
} PlaitCompletion;

/* The rows that an expression reads. */
typedef struct
{
  gboolean both_inputs;
  const PlaitField *rows[2]; /* The second counts only with both inputs. Either may be NULL. */
  gboolean has_it;
  const PlaitField *it; /* NULL if nothing is known of it. */
} PlaitExpressionRows;

/* @typed is the expression up to the cursor. Returns the byte offset at which its last word starts,
 * which is its length if it ends in none; or -1 inside a text or a number. */
gssize plait_completion_find_word (const char *typed);

/* Gives @rows the "it" of the map() or filter() that @typed ends within, if there is one. */
void plait_expression_rows_enter_loops (PlaitExpressionRows *rows, const char *typed);

/* Returns a new array that owns the PlaitCompletions of @word, fields first. */
GPtrArray *plait_completions_list (const char *word, const PlaitExpressionRows *rows);

/* Returns what to put in after @typed for a @piece that was clicked: a completion's text, a value
 * or an operator. The cursor then moves by @steps characters: back into a new call, or past the
 * closing bracket that it is before, if it @is_closed and that call needs no more. */
char *plait_completion_fit (const char *typed, const char *piece, gboolean is_closed, int *steps);
