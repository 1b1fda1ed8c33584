/* A popover with a list that may be long, and a search. An item is a text, which the owner turns
 * into a row. Only rows near those on view are made.
 *
 * It emits "needs-items", without arguments, as it opens, and whenever the search changes if that
 * is the owner's job; "entered" with the text of the search when Enter is pressed there; and
 * "picked" with the item of a row that is activated. */
#pragma once

#include <adwaita.h>

#define PLAIT_TYPE_LIST_POPOVER (plait_list_popover_get_type ())
G_DECLARE_FINAL_TYPE (PlaitListPopover, plait_list_popover, PLAIT, LIST_POPOVER, GtkPopover)

typedef struct
{
  const char *search_name; /* These two are marked with N_(). */
  const char *search_hint;
  int width;
  gboolean picks;          /* A click activates a row, which then has no controls of its own. */
  gboolean owner_searches; /* The items that it is given are those that were found. */

  /* Returns a floating row for @item. */
  GtkWidget *(*make_row) (gpointer owner, const char *item);

  /* Returns the text that is searched in, and that names a row which can be picked, for the caller
   * to free. NULL for the item itself. */
  char *(*describe) (const char *item);
} PlaitListPopoverType;

/* Returns a floating widget. @type is static, and @owner must outlive it. */
PlaitListPopover *plait_list_popover_new (const PlaitListPopoverType *type, gpointer owner);

/* Puts the floating @footer under the list. */
void plait_list_popover_add_footer (PlaitListPopover *self, GtkWidget *footer);

/* Shows @items, which end in NULL. The rows of those that stay at either end are kept. */
void plait_list_popover_set_items (PlaitListPopover *self, const char *const *items);

/* What it says while it has no rows. */
void plait_list_popover_set_status (PlaitListPopover *self, const char *status);

/* These belong to the popover: the text of the search, and the item at @position among those that
 * were found, or NULL past the last. */
const char *plait_list_popover_get_search (PlaitListPopover *self);
const char *plait_list_popover_get_found (PlaitListPopover *self, guint position);

/* Emits "picked". */
void plait_list_popover_pick (PlaitListPopover *self, const char *item);

/* Empties the search, and gives it the focus. */
void plait_list_popover_reset_search (PlaitListPopover *self);

/* The item that Enter stands for: the one that is the search in any letter case, or else the first
 * that was found; or NULL. */
const char *plait_list_popover_get_meant (PlaitListPopover *self);

/* Returns the rows that have been made, in an array for the caller to unref. */
GPtrArray *plait_list_popover_list_rows (PlaitListPopover *self);
const char *plait_list_row_get_item (GtkWidget *row);

/* Scrolls to the row of @item, if the search finds it, and gives it the focus. */
void plait_list_popover_focus_item (PlaitListPopover *self, const char *item);

/* Returns the floating inside of a row: a @name, and a fainter @detail that may be NULL. */
GtkWidget *plait_list_line_new (const char *name, const char *detail);
