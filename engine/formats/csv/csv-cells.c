#include "engine/formats/csv/csv-cells.h"

/* The last line break is nearly always this close to the end. */
#define NEAR_END_BYTES 4096

static inline gboolean
is_line_break (char c)
{
  return c == '\n' || c == '\r';
}

static const char *
find_cell_end (const PlaitCsvCursor *cursor, const char *at)
{
  for (;; at++)
    {
      at = plait_csv_find_special (at, cursor->separator);
      if (at >= cursor->end)
        return cursor->end;
      if (*at == cursor->separator || is_line_break (*at))
        return at;
    }
}

static void
end_cell (PlaitCsvCursor *cursor, const char *stop)
{
  gboolean ends_row = stop == cursor->end || is_line_break (*stop);

  cursor->row_end = ends_row ? stop : NULL;
  cursor->at = stop + (stop < cursor->end);
  if (cursor->at < cursor->end && stop[0] == '\r' && stop[1] == '\n')
    cursor->at++;
}

/* Gathers the text between the quotes in the scratch, and returns the place after them, or NULL. */
static const char *
unquote (PlaitCsvCursor *cursor)
{
  const char *at = cursor->at + 1;

  g_string_truncate (cursor->scratch, 0);
  for (;;)
    {
      const char *quote = memchr (at, '"', (gsize) (cursor->end - at));

      if (quote == NULL)
        return NULL;

      gboolean doubled = quote + 1 < cursor->end && quote[1] == '"';
      plait_append (cursor->scratch, plait_span_between (at, quote + doubled));
      if (!doubled)
        return quote + 1;
      at = quote + 2;
    }
}

PlaitCellKind
plait_csv_read_any_cell (PlaitCsvCursor *cursor)
{
  const char *start = cursor->at;
  const char *after_quotes = start < cursor->end && *start == '"' ? unquote (cursor) : start;
  const char *stop = after_quotes != NULL ? find_cell_end (cursor, after_quotes) : cursor->end;

  end_cell (cursor, stop);
  cursor->cell = plait_span_between (start, stop);
  if (after_quotes == NULL)
    return PLAIT_CELL_UNCLOSED;
  if (after_quotes == start)
    return PLAIT_CELL_OTHER;

  if (after_quotes == stop || after_quotes + strspn (after_quotes, " \t") >= stop)
    {
      plait_append (cursor->scratch, plait_span_between (after_quotes, stop));
      cursor->cell = plait_span_of_string (cursor->scratch);
      return PLAIT_CELL_OTHER;
    }

  /* In "Weird" Al the quotes are only text, and the cell ends at the same place either way. */
  return find_cell_end (cursor, start) == stop ? PLAIT_CELL_OTHER : PLAIT_CELL_TRAILED;
}

static gsize
find_last_break (const char *text, gsize from, gsize to)
{
  for (gsize at = to; at > from; at--)
    if (is_line_break (text[at - 1]))
      return at;

  return 0;
}

/* Follows the quotes, and looks for line breaks only past @look_from. */
static gsize
search (PlaitCsvBounds *bounds, PlaitSpan text, char separator, gsize look_from)
{
  gsize found = 0;

  while (bounds->searched < text.len)
    {
      const char *next = text.data + bounds->searched;
      const char *quote = *next == '"' ? next : memchr (next, '"', text.len - bounds->searched);
      gsize at = quote != NULL ? (gsize) (quote - text.data) : text.len;

      if (!bounds->in_quotes && at > look_from)
        {
          gsize last = find_last_break (text.data, MAX (bounds->searched, look_from), at);

          found = MAX (found, last);
        }

      bounds->searched = MIN (at + 1, text.len);
      if (quote == NULL)
        break;

      /* A doubled quote closes the cell and opens it again. */
      if (bounds->in_quotes)
        bounds->closed_at = at + 1;
      bounds->in_quotes = !bounds->in_quotes &&
                          (at == 0 || at == bounds->closed_at || quote[-1] == separator ||
                           is_line_break (quote[-1]));
    }

  return found;
}

gsize
plait_csv_bounds_find (PlaitCsvBounds *bounds, PlaitSpan text, char separator)
{
  PlaitCsvBounds start = *bounds;

  /* Its line feed may be yet to come. */
  if (text.len > 0 && text.data[text.len - 1] == '\r')
    text.len--;

  gsize found = search (bounds, text, separator, text.len - MIN (text.len, NEAR_END_BYTES));
  if (found > 0)
    return found;

  *bounds = start;
  return search (bounds, text, separator, 0);
}
