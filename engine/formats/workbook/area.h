/* Rectangles of cells, and their addresses as users write them. */
#pragma once

#include "engine/base/limits.h"
#include "engine/formats/workbook/workbook.h"

#define PLAIT_WHOLE_SHEET ((PlaitArea){ 1, G_MAXUINT64, 0, PLAIT_MAX_COLUMNS - 1 })

#define PLAIT_N_COLUMN_LETTERS 26

/* Moves @text past the letters of a column. That of "BC12" is 55, counted from 1. It is 0 if there
 * are no letters, and may be past the limit. */
static inline guint
plait_column_letters_take (PlaitSpan *text)
{
  const char *at = text->data;
  gsize len = text->len;
  guint column = 0;

  for (; len > 0 && g_ascii_isalpha (*at) && column <= PLAIT_MAX_COLUMNS; at++, len--)
    column = column * PLAIT_N_COLUMN_LETTERS + (guint) ((*at | ('a' - 'A')) - 'a' + 1);
  *text = (PlaitSpan){ at, len };
  return column;
}

/* The same for a cell's whole @address. */
static inline guint
plait_cell_parse_column (PlaitSpan address)
{
  return plait_column_letters_take (&address);
}

typedef struct
{
  char text[8];
} PlaitColumnLetters;

/* Those of @column, counted from 0. */
PlaitColumnLetters plait_column_to_letters (guint column);

/* Reads B4:F200, B4, B:F, 4:200 or B4:F, in any letter case and with any dollar signs. */
gboolean plait_area_parse (const char *address, PlaitArea *area);

/* Returns an address such as B4, for the caller to free. */
char *plait_cell_to_address (guint64 row, guint column);
