/* Finds where rows end without splitting them, so that other threads can. */
#include "engine/formats/csv/csv-quotes.h"

/* The last line break is nearly always this close to the end. */
#define NEAR_END_BYTES 4096

static gsize
find_last_break (const char *text, gsize from, gsize to)
{
  for (gsize at = to; at > from; at--)
    if (plait_csv_is_line_break (text[at - 1]))
      return at;

  return 0;
}

/* For a @quote inside quotes. A cell's two possible ends are kept in one chunk, so it returns FALSE
 * if the search must wait for more text. */
static gboolean
pass_backslashed_quote (PlaitCsvBounds *bounds,
                        PlaitSpan text,
                        PlaitCsvDialect dialect,
                        const char *quote)
{
  PlaitCsvCursor cursor = plait_csv_cursor_make (text, dialect, TRUE, NULL);
  const char *last = plait_csv_find_other_closing (&cursor, quote);

  if (dialect.escape == PLAIT_ESCAPE_BACKSLASH && plait_csv_follows_backslash (quote))
    return TRUE;

  bounds->in_quotes = last == NULL;
  bounds->closed_at = (gsize) (quote + 1 - text.data);
  bounds->searched = (gsize) ((last != NULL ? last + 1 : quote) - text.data);
  return last != NULL;
}

/* Follows the quotes, and looks for line breaks only past @look_from. */
static gsize
search_csv (PlaitCsvBounds *bounds, PlaitSpan text, PlaitCsvDialect dialect, gsize look_from)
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
      if (!bounds->in_quotes)
        {
          bounds->in_quotes = at == bounds->closed_at ||
                              plait_csv_is_opening (text.data, quote, dialect.separator);
        }
      else if (G_UNLIKELY (quote[-1] == '\\'))
        {
          if (!pass_backslashed_quote (bounds, text, dialect, quote))
            break;
        }
      else
        {
          bounds->closed_at = at + 1;
          bounds->in_quotes = FALSE;
        }
    }

  return found;
}

/* Returns where the search goes on after @quote and any cell that it opens, or NULL if that is not
 * known yet. */
static const char *
pass_tsv_quote (PlaitCsvCursor *cursor, const char *quote)
{
  if (!plait_csv_is_opening (cursor->first, quote, cursor->dialect.separator))
    return quote + 1;

  const char *closing = plait_csv_find_special (quote + 1, '"');
  if (closing + 1 < cursor->end && *closing == '"' &&
      (closing[1] == cursor->dialect.separator || plait_csv_is_line_break (closing[1])))
    return closing + 1;

  closing = plait_csv_find_closing (cursor, quote);
  PlaitQuoteRole role = plait_tsv_judge_quote (cursor, quote, closing);
  if (role != PLAIT_QUOTE_OPENS)
    return role == PLAIT_QUOTE_IS_TEXT ? quote + 1 : NULL;

  closing = plait_csv_find_other_closing (cursor, closing);
  return closing != NULL ? closing + 1 : NULL;
}

/* As search_csv(), but from the start, and only as far as a quote that cannot be judged yet. */
static gsize
search_tsv (PlaitSpan text, PlaitCsvDialect dialect, gsize look_from)
{
  PlaitCsvCursor cursor = plait_csv_cursor_make (text, dialect, TRUE, NULL);
  const char *next = text.data;
  gsize found = 0;

  while (next != NULL)
    {
      const char *quote = memchr (next, '"', (gsize) (cursor.end - next));
      gsize at = quote != NULL ? (gsize) (quote - text.data) : text.len;
      gsize last = find_last_break (text.data, MAX ((gsize) (next - text.data), look_from), at);

      found = MAX (found, last);
      next = quote != NULL ? pass_tsv_quote (&cursor, quote) : NULL;
    }

  return found;
}

static gsize
search (PlaitCsvBounds *bounds, PlaitSpan text, PlaitCsvDialect dialect, gsize look_from)
{
  return plait_csv_has_lone_quotes (dialect) ? search_tsv (text, dialect, look_from)
                                             : search_csv (bounds, text, dialect, look_from);
}

gsize
plait_csv_bounds_find (PlaitCsvBounds *bounds, PlaitSpan text, PlaitCsvDialect dialect)
{
  PlaitCsvBounds start = *bounds;

  /* Its line feed may be yet to come. */
  if (text.len > 0 && text.data[text.len - 1] == '\r')
    text.len--;

  gsize found = search (bounds, text, dialect, text.len - MIN (text.len, NEAR_END_BYTES));
  if (found > 0)
    return found;

  *bounds = start;
  return search (bounds, text, dialect, 0);
}
