/* Lets the items of a column be put in another order: by dragging an item's handle, or by Alt+Up
 * and Alt+Down while the focus is in it. It works within a popover, where drag and drop does not.
 */
#pragma once

#include <gtk/gtk.h>

/* The item numbered @from is to have the number @to, which the keys may put one past the last. */
typedef void (*PlaitMoveFunc) (gpointer owner, guint from, guint to);

/* @area holds the items at any depth, within a scrolled window. @owner must outlive it. */
void plait_reorder_attach (GtkWidget *area, PlaitMoveFunc move, gpointer owner);

/* Makes @item the one numbered @index from 0, or no item if that is negative. @handle is @item, or
 * a part of it. */
void plait_reorder_mark (GtkWidget *item, GtkWidget *handle, int index);
