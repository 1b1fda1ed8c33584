/* Tells the title above a table from its header, in CSV and in a sheet alike. */
#pragma once

#include "engine/formats/reader-private.h"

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
  guint count;
  gboolean is_doubtful; /* The header may be a title as well. */
} PlaitTitles;

/* Notes a cell that holds the plain @text. */
void plait_leading_row_add (PlaitLeadingRow *row, guint column, PlaitSpan text);

/* Whether no further row could change what is found. */
gboolean plait_titles_are_sure (const PlaitLeadingRow *rows, guint n_rows);

PlaitTitles plait_titles_find (const PlaitLeadingRow *rows, guint n_rows);

/* Counts them as dropped, and warns of them and of any doubt. */
void plait_titles_report (PlaitTitles titles, PlaitReader *reader, guint64 header_line);
