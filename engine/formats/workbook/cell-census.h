/* Counts the types and number formats that the cells in each column of a sheet have. */
#pragma once

#include "engine/formats/tabular/cell-rows.h"

/* The cells of a column that have one type and format. */
typedef struct
{
  PlaitCellType type;
  const char *format; /* As a cell's. Text has none. */
  guint64 n_cells;
  guint64 first_line;
  guint64 last_line;
} PlaitCellGroup;

/* A column that has this many groups may have others, which are not counted. */
#define PLAIT_MAX_CELL_GROUPS 32

typedef struct _PlaitCellCensus PlaitCellCensus;

PlaitCellCensus *plait_cell_census_new (void);
void plait_cell_census_free (PlaitCellCensus *census);

void
plait_cell_census_add_group (PlaitCellCensus *census, guint column, const PlaitCellGroup *more);

/* Formats are told apart by their addresses. */
void plait_cell_census_add_cell (PlaitCellCensus *census,
                                 guint64 line,
                                 guint column,
                                 PlaitCellType type,
                                 const char *format);

/* No column from this one on has a cell. */
guint plait_cell_census_get_width (const PlaitCellCensus *census);

/* The groups are in the order in which they were met, and last until the census next changes. */
const PlaitCellGroup *
plait_cell_census_get_groups (const PlaitCellCensus *census, guint column, guint *n_groups);
