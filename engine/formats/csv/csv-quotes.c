#include "engine/formats/csv/csv-quotes.h"

/* A quote in a full row of TSV that has not closed within this is text, so that the rest of the
 * file is not held back to find out. */
#define FAR_BYTES (1 << 20)

/* How far to look for another end of a cell. */
#define NEAR_BYTES 4096

const char *
plait_csv_find_closing (const PlaitCsvCursor *cursor, const char *opening)
{
  for (const char *at = opening + 1;; at++)
    {
      at = memchr (at, '"', (gsize) (cursor->end - at));
      if (at == NULL)
        return NULL;
      if (cursor->dialect.escape == PLAIT_ESCAPE_BACKSLASH && plait_csv_follows_backslash (at))
        continue;
      if (at + 1 == cursor->end || at[1] != '"')
        return at;
      at++;
    }
}

const char *
plait_csv_find_other_closing (const PlaitCsvCursor *cursor, const char *closing)
{
  if (cursor->dialect.escape != PLAIT_ESCAPE_UNSET || !plait_csv_follows_backslash (closing))
    return closing;

  gsize rest = (gsize) (cursor->end - closing - 1);
  const char *next = memchr (closing + 1, '"', MIN (rest, NEAR_BYTES));

  if (next == NULL)
    return rest < NEAR_BYTES && cursor->has_more ? NULL : closing;
  if (next == closing + 1 || plait_csv_is_opening (closing, next, cursor->dialect.separator))
    return closing;
  return next;
}

const char *
plait_csv_skip_blanks (const PlaitCsvCursor *cursor, const char *at)
{
  while (at < cursor->end && (*at == ' ' || *at == '\t') && *at != cursor->dialect.separator)
    at++;
  return at;
}

/* Splits the line that holds @inside at every tab. The last answer is kept, as a line may have many
 * quotes. */
static PlaitTsvLine
measure_line (PlaitCsvCursor *cursor, const char *inside)
{
  PlaitTsvLine line = { .start = inside };

  if (cursor->line.start != NULL && inside >= cursor->line.start && inside < cursor->line.end)
    return cursor->line;

  while (line.start > cursor->first && !plait_csv_is_line_break (line.start[-1]))
    line.start--;

  const char *piece = line.start;
  for (const char *at = piece; line.end == NULL; at++)
    {
      gboolean ends_line = at == cursor->end || plait_csv_is_line_break (*at);

      if (!ends_line && *at != '\t')
        continue;
      line.width++;
      line.has_quoted_cell |= at - piece >= 2 && piece[0] == '"' && at[-1] == '"';
      line.end = ends_line ? at : NULL;
      piece = at + 1;
    }

  cursor->line = line;
  return line;
}

static gboolean
is_full_row (PlaitTsvLine line, guint width)
{
  return width > 1 && line.width == width && !line.has_quoted_cell;
}

/* Whether a row's first cell, which is more than a tab, has another quoted one after it. */
static gboolean
starts_quoted_row (const char *opening, const char *closing)
{
  return closing > opening + 2 && closing[1] == '\t' && closing[2] == '"';
}

/* For quotes that would make a sound cell. They are text if the lines that they stand in are full
 * rows without them, which takes a tab or a line break between them. */
static PlaitQuoteRole
judge_pair (PlaitCsvCursor *cursor, const char *opening, const char *closing)
{
  if (opening + 1 + strcspn (opening + 1, "\t\r\n\"") == closing)
    return PLAIT_QUOTE_OPENS;

  PlaitTsvLine first = measure_line (cursor, opening);
  PlaitTsvLine last = measure_line (cursor, closing);
  gboolean holds_tab = memchr (opening, '\t', (gsize) (closing - opening)) != NULL;
  gboolean holds_break = first.start != last.start;
  guint width = cursor->dialect.width;

  if (!holds_tab && !holds_break)
    return PLAIT_QUOTE_OPENS;
  if (last.end == cursor->end && cursor->has_more)
    return PLAIT_QUOTE_UNDECIDED;

  if (width == 0 && holds_tab && holds_break)
    width = first.width;
  if (is_full_row (first, width) && is_full_row (last, width) &&
      !(opening == first.start && starts_quoted_row (opening, closing)))
    return PLAIT_QUOTE_IS_TEXT;

  /* So the rest of this line is quoted in earnest too. */
  cursor->line.has_quoted_cell = TRUE;
  return PLAIT_QUOTE_OPENS;
}

PlaitQuoteRole
plait_tsv_judge_quote (PlaitCsvCursor *cursor, const char *opening, const char *closing)
{
  if ((closing != NULL ? closing : cursor->end) - opening > FAR_BYTES)
    {
      PlaitTsvLine line = measure_line (cursor, opening);

      if (line.end - opening < FAR_BYTES && is_full_row (line, cursor->dialect.width))
        return PLAIT_QUOTE_IS_TEXT;
    }

  const char *after = closing != NULL ? plait_csv_skip_blanks (cursor, closing + 1) : cursor->end;
  if (after == cursor->end && cursor->has_more)
    return PLAIT_QUOTE_UNDECIDED;
  if (closing == NULL || (after < cursor->end && *after != cursor->dialect.separator &&
                          !plait_csv_is_line_break (*after)))
    return PLAIT_QUOTE_IS_TEXT;
  return judge_pair (cursor, opening, closing);
}

/* Whether a reader that takes the table to be @width wide finds that every quote of @row counts. */
static gboolean
reads_as_quoted (PlaitSpan row, guint width)
{
  PlaitCsvDialect dialect = { .separator = '\t', .width = width };
  PlaitCsvCursor cursor = plait_csv_cursor_make (row, dialect, FALSE, NULL);

  for (const char *at = row.data; (at = memchr (at, '"', (gsize) (cursor.end - at))) != NULL; at++)
    {
      const char *closing = plait_csv_find_closing (&cursor, at);

      if (plait_tsv_judge_quote (&cursor, at, closing) != PLAIT_QUOTE_OPENS)
        return FALSE;
      at = closing;
    }

  return TRUE;
}

static void
append_all_quoted (GString *out, PlaitSpan row)
{
  PlaitCsvCursor cursor = plait_csv_cursor_make (row, (PlaitCsvDialect){ 0 }, FALSE, NULL);

  for (const char *at = row.data, *stop = NULL; stop != cursor.end; at = stop + 1)
    {
      gboolean is_quoted = *at == '"';

      stop = is_quoted ? plait_csv_find_closing (&cursor, at) + 1
                       : memchr (at, '\t', (gsize) (cursor.end - at));
      if (stop == NULL)
        stop = cursor.end;

      g_string_append (out, is_quoted ? "" : "\"");
      plait_append (out, plait_span_between (at, stop));
      g_string_append (out, is_quoted ? "" : "\"");
      g_string_append (out, stop < cursor.end ? "\t" : "");
    }
}

void
plait_tsv_settle_quotes (GString *text, gsize row_start, guint width)
{
  PlaitSpan row = { text->str + row_start, text->len - row_start };

  /* A reader sees the first rows before it knows the width. */
  if (memchr (row.data, '"', row.len) == NULL ||
      (reads_as_quoted (row, width) && reads_as_quoted (row, 0)))
    return;

  g_autoptr (GString) copy = g_string_new_len (row.data, (gssize) row.len);
  append_all_quoted (g_string_truncate (text, row_start), plait_span_of_string (copy));
}
