/* Shows a listing of any size, as a table or as lines of JSON. It draws only what is in view and
 * fetches that on another thread; GtkColumnView would build a widget for every column.
 *
 * Signals: "cursor-moved", also when a new listing is on show; and "header-clicked" with
 * the column's number. Its menu and keys use the "records" actions. */
#pragma once

#include <gtk/gtk.h>

#include "engine/inspect/page.h"

#define PLAIT_TYPE_GRID (plait_grid_get_type ())
G_DECLARE_FINAL_TYPE (PlaitGrid, plait_grid, PLAIT, GRID, GtkWidget)

typedef struct
{
  guint64 line; /* The cursor. */
  guint column;
  guint64 anchor; /* The lines from here to the cursor are selected. */
} PlaitSelection;

/* It holds a reference. The old one stays on show until a page of the new one is ready. */
void plait_grid_set_listing (PlaitGrid *self, PlaitListing *listing);

/* The page on show, which belongs to the grid, or NULL. The selection is in its listing. */
const PlaitPage *plait_grid_get_page (PlaitGrid *self);
PlaitSelection plait_grid_get_selection (PlaitGrid *self);

/* Keeps the cursor within the listing, and scrolls to it. */
void plait_grid_move_cursor (PlaitGrid *self, gint64 line, int column, gboolean extend);

void plait_grid_set_menu (PlaitGrid *self, GMenuModel *menu);
