#include "engine/formats/csv/csv-quotes.h"

static const char *
find_cell_end (const PlaitCsvCursor *cursor, const char *at)
{
  for (;; at++)
    {
      at = plait_csv_find_special (at, cursor->dialect.separator);
      if (at >= cursor->end)
        return cursor->end;
      if (*at == cursor->dialect.separator || plait_csv_is_line_break (*at))
        return at;
    }
}

/* Takes the text up to @stop as the cell, and moves past it. */
static void
end_cell (PlaitCsvCursor *cursor, const char *stop)
{
  gboolean ends_row = stop == cursor->end || plait_csv_is_line_break (*stop);

  cursor->cell = plait_span_between (cursor->at, stop);
  cursor->row_end = ends_row ? stop : NULL;
  cursor->at = stop + (stop < cursor->end);
  if (cursor->at < cursor->end && stop[0] == '\r' && stop[1] == '\n')
    cursor->at++;
}

/* Puts @text, which stood between quotes, in the scratch without its escapes. */
static void
unescape (PlaitCsvCursor *cursor, PlaitSpan text)
{
  gboolean has_backslashes = cursor->dialect.escape == PLAIT_ESCAPE_BACKSLASH;
  const char *end = plait_span_end (text);
  const char *from = text.data;

  g_string_truncate (cursor->scratch, 0);
  for (const char *at = from; (at = plait_csv_find_special (at, '"')) < end; at++)
    if (*at == '"' || (has_backslashes && *at == '\\' && (at[1] == '"' || at[1] == '\\')))
      {
        plait_append (cursor->scratch, plait_span_between (from, at));
        from = ++at;
      }

  plait_append (cursor->scratch, plait_span_between (from, end));
  cursor->cell = plait_span_of_string (cursor->scratch);
}

/* ="007" keeps a spreadsheet from dropping zeros, and some programs quote that in turn. */
static PlaitSpan
unwrap_formula (PlaitSpan cell)
{
  if (cell.len < 3 || cell.data[0] != '=' || cell.data[1] != '"' ||
      memchr (cell.data + 2, '"', cell.len - 2) != plait_span_end (cell) - 1)
    return cell;
  return (PlaitSpan){ cell.data + 2, cell.len - 3 };
}

/* Whether @text, which starts at an opening quote, has a quote that a backslash would escape. */
static gboolean
has_escaped_quote (PlaitSpan text)
{
  const char *end = plait_span_end (text);

  for (const char *at = text.data + 1; (at = memchr (at, '"', (gsize) (end - at))) != NULL; at++)
    if (plait_csv_follows_backslash (at))
      return TRUE;

  return FALSE;
}

static gboolean
may_be_escaped (const PlaitCsvCursor *cursor, const char *opening, const char *stop)
{
  return cursor->dialect.escape == PLAIT_ESCAPE_UNSET &&
         has_escaped_quote (plait_span_between (opening, stop));
}

/* Whether the cell that was just read, whose quotes are not sound, is the rest of an earlier one in
 * its row, as in "5\"",",x". */
static gboolean
is_rest_of_cell (PlaitCsvCursor *cursor)
{
  const char *doubt = g_steal_pointer (&cursor->doubt);

  return doubt != NULL && doubt + strcspn (doubt, "\"\r\n") >= cursor->cell.data;
}

static PlaitCellKind
read_unquoted (PlaitCsvCursor *cursor)
{
  end_cell (cursor, find_cell_end (cursor, cursor->at));

  PlaitSpan cell = cursor->cell;
  if (G_UNLIKELY (cursor->doubt != NULL) && cell.len > 0 &&
      (cell.data[cell.len - 1] == '"' || memmem (cell.data, cell.len, "\\\"", 2) != NULL) &&
      is_rest_of_cell (cursor))
    return PLAIT_CELL_BACKSLASHED;
  return PLAIT_CELL_OTHER;
}

/* For a cell that ends at @stop, and whose quotes make it no more than @kind. */
static PlaitCellKind
read_unsound (PlaitCsvCursor *cursor, const char *opening, const char *stop, PlaitCellKind kind)
{
  end_cell (cursor, stop);
  if (is_rest_of_cell (cursor) || may_be_escaped (cursor, opening, stop))
    return PLAIT_CELL_BACKSLASHED;
  return kind;
}

/* Whether the next quote could close the cell, or is itself escaped, and has no other use. */
static gboolean
has_other_end (const PlaitCsvCursor *cursor, const char *closing)
{
  const char *other = plait_csv_find_other_closing (cursor, closing);

  return other != NULL && other != closing &&
         (other[-1] == '\\' || find_cell_end (cursor, other) == other + 1);
}

static PlaitCellKind
read_quoted (PlaitCsvCursor *cursor, const char *opening, const char *closing)
{
  const char *stop = find_cell_end (cursor, closing + 1);

  /* In "Weird" Al the quotes are only text, and the cell ends at the same place either way. */
  if (plait_csv_skip_blanks (cursor, closing + 1) != stop)
    return read_unsound (cursor, opening, stop,
                         find_cell_end (cursor, opening) == stop ? PLAIT_CELL_OTHER
                                                                 : PLAIT_CELL_TRAILED);

  end_cell (cursor, stop);
  if (has_other_end (cursor, closing))
    return PLAIT_CELL_BACKSLASHED;

  unescape (cursor, plait_span_between (opening + 1, closing));
  if (cursor->dialect.unwraps_formulas)
    cursor->cell = unwrap_formula (cursor->cell);
  cursor->doubt = may_be_escaped (cursor, opening, closing + 1) ? stop : NULL;
  return PLAIT_CELL_OTHER;
}

PlaitCellKind
plait_csv_read_any_cell (PlaitCsvCursor *cursor)
{
  const char *opening = plait_csv_find_opening (cursor, cursor->at);

  if (opening == NULL)
    return read_unquoted (cursor);

  const char *closing = plait_csv_find_closing (cursor, opening);
  PlaitQuoteRole role = plait_csv_has_lone_quotes (cursor->dialect)
                            ? plait_tsv_judge_quote (cursor, opening, closing)
                            : PLAIT_QUOTE_OPENS;

  if (role == PLAIT_QUOTE_IS_TEXT)
    return read_unsound (cursor, opening, find_cell_end (cursor, opening), PLAIT_CELL_OTHER);
  if (role == PLAIT_QUOTE_UNDECIDED || closing == NULL)
    return read_unsound (cursor, opening, cursor->end, PLAIT_CELL_UNCLOSED);
  return read_quoted (cursor, opening, closing);
}

void
plait_csv_dialect_learn (PlaitCsvDialect *dialect, PlaitSpan text, gboolean has_more)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PlaitCsvCursor cursor = plait_csv_cursor_make (text, *dialect, has_more, scratch);
  guint n_spaced = 0, n_tight = 0;

  plait_csv_read_cell (&cursor);
  for (dialect->width = 1; cursor.row_end == NULL; dialect->width++)
    {
      gboolean is_spaced = cursor.at < cursor.end && *cursor.at == ' ';

      plait_csv_read_cell (&cursor);
      n_spaced += is_spaced && cursor.cell.len > 0;
      n_tight += !is_spaced && (cursor.cell.len > 0 || cursor.row_end == NULL);
    }

  dialect->is_spaced = n_spaced > 0 && n_tight == 0 && text.data[0] != ' ';
}
