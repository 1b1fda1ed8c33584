/* Lays out reference text, as Markdown or for a terminal. Each function appends one block. */
#pragma once

#include <glib.h>

typedef struct
{
  GString *text;
  gboolean is_markdown;
} PlaitProse;

/* @level starts at 1. */
void plait_prose_add_heading (PlaitProse *prose, guint level, const char *title);
void plait_prose_add_paragraph (PlaitProse *prose, const char *text);

/* An entry of a list, @depth lists deep: a public name and what it is. */
void plait_prose_add_entry (PlaitProse *prose, guint depth, const char *name, const char *text);
void plait_prose_end_list (PlaitProse *prose);
