/* Lays out reference text, as Markdown or for a terminal. Each function appends one block. */
#pragma once

#include <glib.h>

typedef struct
{
  GString *text;
  gboolean is_markdown;
  const char *const *headings; /* Those of the open table. */
} PlaitProse;

/* @level is from 1 to 4. */
void plait_prose_add_heading (PlaitProse *prose, guint level, const char *title);
void plait_prose_add_paragraph (PlaitProse *prose, const char *text);

/* A table of public names, in which a row has the name, what it means, and then any other cells.
 * A terminal has too few columns for that, so it gets a list, without the cells that are NULL.
 * @headings are static, marked with N_(), and end in NULL. */
void plait_prose_start_table (PlaitProse *prose, const char *const *headings);
void plait_prose_add_row (PlaitProse *prose, const char *const *cells);

/* Adds a line to the last cell: another public name and what it means. */
void plait_prose_add_item (PlaitProse *prose, const char *name, const char *text);

/* Ends a table too. */
void plait_prose_end_list (PlaitProse *prose);
