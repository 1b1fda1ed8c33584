/* Rows of cells, as any format of tables hands them to the code that they share. */
#pragma once

#include "engine/base/span.h"

/* A rectangle of cells, with both ends. Rows count from 1, and columns from 0. */
typedef struct
{
  guint64 first_row;
  guint64 last_row;
  guint first_column;
  guint last_column;
} PlaitArea;

typedef enum
{
  PLAIT_CELL_TYPE_TEXT,
  PLAIT_CELL_TYPE_NUMBER,  /* As JSON. */
  PLAIT_CELL_TYPE_DATE,    /* A date, time or duration, as plain ISO 8601. */
  PLAIT_CELL_TYPE_BOOLEAN, /* As JSON. */
} PlaitCellType;

typedef struct
{
  guint column; /* From 0. */
  PlaitCellType type : 8;
  guint is_copy : 1;  /* It repeats a merged cell from a row above. */
  PlaitSpan value;    /* Plain UTF-8, and never empty. */
  const char *format; /* A number format in Excel's notation, or NULL. It is its workbook's. */
} PlaitFilledCell;

typedef struct
{
  guint64 line;      /* Its line in a text, or its number in a sheet. Both count from 1. */
  guint64 next_line; /* The one after it. */
  guint first_cell;
  guint n_cells;
  guint width;              /* With its empty cells; 0 in a sheet, whose rows have no end. */
  gboolean is_broken;       /* Its quotes make no sense. */
  gboolean has_stray_quote; /* That, or one stands in a cell that is not quoted. */
  gboolean is_hidden;
} PlaitCellRow;

/* Only filled cells are listed, from left to right, and only the rows that have one. */
typedef struct
{
  GArray *rows;  /* Of PlaitCellRow. */
  GArray *cells; /* Of PlaitFilledCell. */
  guint limit;   /* Unless it is 0, whoever adds rows may stop once there are this many. */

  /*< private >*/
  GStringChunk *texts;
  guint n_ended_cells;
} PlaitCellRows;

PlaitCellRows *plait_cell_rows_new (void);
void plait_cell_rows_free (PlaitCellRows *rows);

/* Returns a copy of @text that lasts as long as the rows do. */
PlaitSpan plait_cell_rows_keep_text (PlaitCellRows *rows, PlaitSpan text);

/* Adds to the unfinished row. The cell's value is not copied. */
static inline void
plait_cell_rows_add_cell (PlaitCellRows *rows, PlaitFilledCell cell)
{
  g_array_append_val (rows->cells, cell);
}

/* Ends the unfinished row, and returns it for the caller to fill in, or NULL if it has no cell. */
PlaitCellRow *plait_cell_rows_end_row (PlaitCellRows *rows, guint64 line);

static inline gboolean
plait_cell_rows_has_enough (const PlaitCellRows *rows)
{
  return rows->limit > 0 && rows->rows->len >= rows->limit;
}

static inline PlaitCellRow *
plait_cell_rows_get (const PlaitCellRows *rows, guint index)
{
  return &g_array_index (rows->rows, PlaitCellRow, index);
}

static inline const PlaitFilledCell *
plait_cell_rows_get_cells (const PlaitCellRows *rows, const PlaitCellRow *row)
{
  return &g_array_index (rows->cells, PlaitFilledCell, row->first_cell);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitCellRows, plait_cell_rows_free)
