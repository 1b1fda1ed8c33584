/* Where an expression is typed: it is highlighted, and its fields and functions are completed.
 * Enter applies the dialog, and Tab moves on, unless completions are on show. */
#pragma once

#include <gtk/gtk.h>

#include "engine/inspect/completion.h"

#define PLAIT_TYPE_EXPRESSION_VIEW (plait_expression_view_get_type ())
G_DECLARE_FINAL_TYPE (PlaitExpressionView,
                      plait_expression_view,
                      PLAIT,
                      EXPRESSION_VIEW,
                      GtkTextView)

/* The rows that it returns need to last only until the main loop next runs. */
typedef PlaitExpressionRows (*PlaitGetRows) (gpointer data);

GtkWidget *plait_expression_view_new (PlaitGetRows get_rows, gpointer data);

/* Marks the fault at @column, counted in characters from 1; or none for 0. */
void plait_expression_view_mark_error (PlaitExpressionView *self, guint column);

/* Returns a new array that owns the PlaitCompletions which @word could become at the cursor. */
GPtrArray *plait_expression_view_list_completions (PlaitExpressionView *self, const char *word);

/* Puts in a field, an operator or the start of a call, spaced as one would type it. A call gets
 * its closing bracket, and the cursor goes between the two. */
void plait_expression_view_insert (PlaitExpressionView *self, const char *piece);
