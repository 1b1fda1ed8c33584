/* A page is the part of a listing that is on show, as text that is ready to draw. */
#pragma once

#include "engine/inspect/listing.h"
#include "engine/record/json.h"

/* A longer value is cut, and ends in an ellipsis. */
#define PLAIT_MAX_CELL_CHARACTERS 300

typedef struct
{
  guint64 first_line;
  guint n_lines;
  guint first_column;
  guint n_columns;
} PlaitPageArea;

typedef struct
{
  PlaitKind kind;
  char *text;       /* One line. Control characters, and spaces at either end, are spelled out. */
  char *json;       /* In a table, the value, unless it is absent or long. Else NULL. */
  gsize name_bytes; /* In a line of JSON, how much of the text comes before the value. */
  int input;        /* In a line of JSON, as for a column. */
  gboolean found;   /* It holds what was searched for. */
} PlaitCell;

typedef struct
{
  PlaitListing *listing;
  PlaitPageArea area;
  GArray *numbers; /* For each line, its row's guint64 number from 1, or 0 if the row goes on. */
  GArray *cells;   /* Line by line. */
} PlaitPage;

/* As much of @area as the listing has. It reads the data. The caller frees the page. */
PlaitPage *plait_page_new (PlaitListing *listing, PlaitPageArea area, GError **error);
void plait_page_free (PlaitPage *page);

/* These count from the start of the listing, and give NULL or 0 for what is not on the page. */
const PlaitCell *plait_page_get_cell (const PlaitPage *page, guint64 line, guint column);
guint64 plait_page_get_number (const PlaitPage *page, guint64 line);

/* The JSON @value as a cell spells it. The caller frees it. */
char *plait_cell_spell (PlaitSpan value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitPage, plait_page_free)
