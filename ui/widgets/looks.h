/* Colours, words and paragraphs for showing records, which the canvas and the preview share. */
#pragma once

#include <gtk/gtk.h>

#include "engine/record/json.h"

/* The colour that stands for one of a merge's inputs, fit for text in the present style. */
GdkRGBA plait_input_get_color (int input);

/* The static word that stands in for a value with nothing to show, or NULL for any other. */
const char *plait_blank_get_word (PlaitKind kind, const char *text);

/* A floating paragraph for text of any length, where there is a good deal of width. */
GtkWidget *plait_message_label_new (const char *text);

/* The same in small, dim type. */
GtkWidget *plait_remark_new (const char *text);

/* A floating scrolled window that scrolls @child vertically, and follows the focus. */
GtkWidget *plait_page_scroller_new (GtkWidget *child);

/* Adds @child to a horizontal @box that holds wrapping text. It hides the child's baseline, with
 * which GTK 4.8 measures such a box in two ways that disagree. */
void plait_box_append_at_top (GtkWidget *box, GtkWidget *child);

void plait_box_empty (GtkBox *box);
