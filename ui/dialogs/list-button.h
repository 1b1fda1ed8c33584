/* A control for a list that may be long: it shows a summary, and opens to the items, with a search.
 * An item is a text, which the owner turns into a row. Only rows near those on view are made.
 *
 * It emits "opening", without arguments, when it needs its items, and "entered" with the text of
 * the search when Enter is pressed there. */
#pragma once

#include <adwaita.h>

#define PLAIT_TYPE_LIST_BUTTON (plait_list_button_get_type ())
G_DECLARE_FINAL_TYPE (PlaitListButton, plait_list_button, PLAIT, LIST_BUTTON, AdwBin)

typedef struct
{
  const char *search_name; /* These two are marked with N_(). */
  const char *search_hint;
  int width;

  /* Returns a floating row for @item. */
  GtkWidget *(*make_row) (gpointer owner, const char *item);

  /* Returns the text to search in, for the caller to free. NULL to search the item itself. */
  char *(*describe) (const char *item);
} PlaitListButtonType;

/* Returns a floating widget. @type is static, and @owner is an ancestor to be. */
PlaitListButton *
plait_list_button_new (const PlaitListButtonType *type, const char *name, gpointer owner);

void plait_list_button_set_summary (PlaitListButton *self, const char *summary);

/* Puts the floating @footer under the list. */
void plait_list_button_add_footer (PlaitListButton *self, GtkWidget *footer);

gboolean plait_list_button_is_open (PlaitListButton *self);

/* Shows @items, which end in NULL. The rows of those that stay at either end are kept. */
void plait_list_button_set_items (PlaitListButton *self, const char *const *items);
