#include "engine/formats/workbook/area.h"

#include <stdint.h>

/* Each counts from 1, and is 0 where the address leaves it out. */
typedef struct
{
  guint64 row;
  guint column;
} Corner;

static gboolean
parse_corner (const char **text, Corner *corner)
{
  PlaitSpan rest = plait_span_of_text (*text + (**text == '$'));

  corner->column = plait_column_letters_take (&rest);

  const char *at = rest.data;
  at += *at == '$';
  if (*at == '0')
    return FALSE;
  for (; g_ascii_isdigit (*at) && corner->row <= G_MAXUINT32; at++)
    corner->row = corner->row * 10 + (guint) (*at - '0');

  *text = at;
  return corner->column <= PLAIT_MAX_COLUMNS && corner->row <= G_MAXUINT32;
}

gboolean
plait_area_parse (const char *address, PlaitArea *area)
{
  Corner from = { 0 };
  Corner to = { 0 };

  if (!parse_corner (&address, &from))
    return FALSE;

  if (*address == '\0' && from.row > 0 && from.column > 0)
    to = from;
  else if (*address++ != ':' || !parse_corner (&address, &to) || *address != '\0')
    return FALSE;

  if ((from.column > 0) != (to.column > 0) || (from.column == 0 && MIN (from.row, to.row) == 0))
    return FALSE;

  guint64 top = MAX (from.row, 1);
  guint64 bottom = to.row > 0 ? to.row : G_MAXUINT64;

  *area = PLAIT_WHOLE_SHEET;
  area->first_row = MIN (top, bottom);
  area->last_row = MAX (top, bottom);
  if (from.column > 0)
    {
      area->first_column = MIN (from.column, to.column) - 1;
      area->last_column = MAX (from.column, to.column) - 1;
    }
  return TRUE;
}

PlaitColumnLetters
plait_column_to_letters (guint column)
{
  PlaitColumnLetters letters = { 0 };

  for (guint rest = column + 1, length = 0; rest > 0; rest = (rest - 1) / PLAIT_N_COLUMN_LETTERS)
    letters.text[length++] = (char) ('A' + (rest - 1) % PLAIT_N_COLUMN_LETTERS);
  g_strreverse (letters.text);
  return letters;
}

char *
plait_cell_to_address (guint64 row, guint column)
{
  return g_strdup_printf ("%s%ju", plait_column_to_letters (column).text, (uintmax_t) row);
}
