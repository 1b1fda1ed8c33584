/* Finds where a table starts among the first rows of a file, for every format of tables. */
#pragma once

#include "engine/formats/tabular/header.h"

/* How many rows may be a title. */
#define PLAIT_MAX_TITLE_ROWS 32

/* The most that a reader looks at to find the header: the titles, the header and one more row. */
#define PLAIT_MAX_LEADING_ROWS (PLAIT_MAX_TITLE_ROWS + 2)

/* One of a table's first rows that are not empty. It starts as zeros. */
typedef struct
{
  guint width; /* With its empty cells; 0 in a sheet, whose rows have no end. */
  guint n_filled;
  guint first_filled;
  gboolean has_number;
  gboolean is_comment;  /* It starts with "# ". */
  gboolean follows_gap; /* The row above it is empty. */
} PlaitLeadingRow;

typedef struct
{
  guint n_titles;       /* The rows above the header. */
  gboolean is_doubtful; /* The header may be a title as well. */
  gboolean is_sure;     /* No further row could change this. */
} PlaitTableStart;

/* Notes a cell that holds the plain @text. */
void plait_leading_row_add (PlaitLeadingRow *row, guint column, PlaitSpan text);

/* Judges by the first @n_rows, which are at most PLAIT_MAX_LEADING_ROWS. */
PlaitTableStart plait_table_start_find (const PlaitTableSettings *settings,
                                        const PlaitLeadingRow *rows,
                                        guint n_rows);

/* Counts the titles as dropped, and warns of them and of any doubt. */
void plait_table_start_report (PlaitTableStart start, PlaitReader *reader, guint64 header_line);
