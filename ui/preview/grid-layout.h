/* Where the columns and lines of a grid are, in pixels. It knows no toolkit. */
#pragma once

#include "engine/inspect/listing.h"

#define PLAIT_CELL_PADDING 10
#define PLAIT_FILTER_BUTTON_WIDTH 26
#define PLAIT_MIN_COLUMN_WIDTH 40

typedef struct
{
  int line_height;
  int header_height; /* 0 for JSON. */
  int gutter_width;  /* The row numbers, which do not scroll sideways. */

  GArray *edges;             /* Where each column starts and the last ends, from the gutter on. */
  GHashTable *chosen_widths; /* By the names of the columns that the user has resized. */
} PlaitGridLayout;

void plait_grid_layout_init (PlaitGridLayout *layout);
void plait_grid_layout_clear (PlaitGridLayout *layout);

/* Lays @listing out for a font whose digits have this size. */
void plait_grid_layout_update (PlaitGridLayout *layout,
                               const PlaitListing *listing,
                               double digit_width,
                               int text_height);

void plait_grid_layout_resize_column (PlaitGridLayout *layout,
                                      const PlaitListing *listing,
                                      guint column,
                                      int width);

guint plait_grid_layout_get_n_columns (const PlaitGridLayout *layout);
int plait_grid_layout_get_edge (const PlaitGridLayout *layout, guint column);
int plait_grid_layout_get_width (const PlaitGridLayout *layout, guint column);

/* The column at @x; past the last one, their number. */
guint plait_grid_layout_find_column (const PlaitGridLayout *layout, double x);
