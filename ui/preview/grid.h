/* Shows a listing of any size, as a table or as lines of JSON. It draws only what is in view and
 * fetches that on another thread; GtkColumnView would build a widget for every column.
 *
 * It emits "cursor-moved", also when a new listing is on show or other columns are chosen. Its
 * menus and keys use the "records" actions, and the "table" actions once it is editable. */
#pragma once

#include <gtk/gtk.h>

#include "engine/inspect/page.h"
#include "engine/inspect/table-summary.h"

#define PLAIT_TYPE_GRID (plait_grid_get_type ())
G_DECLARE_FINAL_TYPE (PlaitGrid, plait_grid, PLAIT, GRID, GtkWidget)

typedef struct
{
  guint64 line; /* The cursor. */
  guint column;
  guint64 anchor;      /* The lines from here to the cursor are selected. */
  gboolean in_heading; /* The cursor is on the column's heading, and no lines are selected. */
} PlaitSelection;

typedef enum
{
  PLAIT_CHOOSE_ALONE,
  PLAIT_CHOOSE_TOGGLE,
  PLAIT_CHOOSE_RANGE,   /* All from the first that was chosen. */
  PLAIT_CHOOSE_NOTHING, /* Only the cursor moves. */
} PlaitChoosing;

/* It holds a reference. The old one stays on show until a page of the new one is ready. */
void plait_grid_set_listing (PlaitGrid *self, PlaitListing *listing);

/* The page on show, which belongs to the grid, or NULL. The selection is in its listing. */
const PlaitPage *plait_grid_get_page (PlaitGrid *self);
PlaitSelection plait_grid_get_selection (PlaitGrid *self);

/* Keeps the cursor within the listing, and scrolls to it. */
void plait_grid_move_cursor (PlaitGrid *self, gint64 line, int column, gboolean extend);

/* Puts the cursor on the heading of @column, and scrolls to it. */
void plait_grid_choose_column (PlaitGrid *self, guint column, PlaitChoosing how);

/* The numbers of the chosen columns as guints, in the order chosen. They belong to the grid. */
const GArray *plait_grid_get_chosen (PlaitGrid *self);

GdkRectangle plait_grid_get_heading_bounds (PlaitGrid *self, guint column);

/* For an edit whose result the node @id is about to show. The grid then stays scrolled as it is,
 * takes the focus, and chooses the column @name, or else the one in the cursor's place. */
void plait_grid_keep_place (PlaitGrid *self, const char *id, const char *name);

/* Takes over @summary. A column's part of it belongs to the grid, and is NULL unless it is of the
 * listing on show. */
void plait_grid_take_summary (PlaitGrid *self, PlaitTableSummary *summary);
const PlaitColumnSummary *plait_grid_get_summary (PlaitGrid *self, guint column);

void plait_grid_set_menus (PlaitGrid *self, GMenuModel *cell_menu, GMenuModel *heading_menu);

/* Whether headings have a filter button, and can be dragged. */
void plait_grid_set_editable (PlaitGrid *self, gboolean is_editable);
