/* The rows of the Run With form. Each one returned is floating. */
#pragma once

#include <gtk/gtk.h>

#include "engine/pipeline/run-values.h"

/* An entry for @value under its title, with a button to choose a file if it is one. It borrows both
 * arguments, and gives @value what is typed. */
GtkWidget *plait_value_row_new (PlaitRunValue *value, PlaitPipeline *pipeline);
GtkEditable *plait_value_row_get_entry (GtkWidget *row);

/* Shows @fault under the entry, or with NULL nothing. */
void plait_value_row_set_fault (GtkWidget *row, const char *fault);

/* A list row for an absolute @path that a run writes, which says whether that exists. */
GtkWidget *plait_output_row_new (const char *path, const char *folder, gboolean exists);
