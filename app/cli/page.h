/* Lays out reference text, as Markdown or for a terminal. Each function appends one block. */
#pragma once

#include <glib.h>

typedef struct
{
  GString *text;
  gboolean is_markdown;
} PlaitPage;

/* @level starts at 1. */
void plait_page_add_heading (PlaitPage *page, guint level, const char *title);
void plait_page_add_paragraph (PlaitPage *page, const char *text);

/* An entry of a list, @depth lists deep: a public name and what it is. */
void plait_page_add_entry (PlaitPage *page, guint depth, const char *name, const char *text);
void plait_page_end_list (PlaitPage *page);
