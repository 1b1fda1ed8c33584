/* A column of entries, one for each of a list's texts, each with a button that removes it.
 *
 * It emits "changed", without arguments, when a text changes or an entry comes or goes; and
 * "entry-added" with each new GtkEntry, whose parent is a box that more controls may join. */
#pragma once

#include <gtk/gtk.h>

#include "engine/base/span.h"

#define PLAIT_TYPE_ENTRY_COLUMN (plait_entry_column_get_type ())
G_DECLARE_FINAL_TYPE (PlaitEntryColumn, plait_entry_column, PLAIT, ENTRY_COLUMN, GtkBox)

/* It is empty until it is given texts. From then on it has at least @min_entries. */
PlaitEntryColumn *plait_entry_column_new (const char *name, guint min_entries);

/* Shows the elements of the JSON array @value; any other value gets one entry. */
void plait_entry_column_show (PlaitEntryColumn *self, PlaitSpan value);

/* Its GtkEntries from the top, in an array that it owns. */
const GPtrArray *plait_entry_column_get_entries (PlaitEntryColumn *self);

/* Returns a floating button that adds an entry, and gives that the focus. */
GtkWidget *plait_entry_column_make_add_button (PlaitEntryColumn *self);
