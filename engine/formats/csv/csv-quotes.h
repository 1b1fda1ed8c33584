/* The rules for quotes, which splitting cells and finding rows must both follow. */
#pragma once

#include "engine/formats/csv/csv-cells.h"

typedef enum
{
  PLAIT_QUOTE_OPENS,
  PLAIT_QUOTE_IS_TEXT,
  PLAIT_QUOTE_UNDECIDED, /* It depends on text that is yet to come. */
} PlaitQuoteRole;

static inline gboolean
plait_csv_is_line_break (char c)
{
  return c == '\n' || c == '\r';
}

/* Returns the quote that may open the cell at @start, past any spaces and an equals sign, or NULL.
 */
static inline const char *
plait_csv_find_opening (const PlaitCsvCursor *cursor, const char *start)
{
  char separator = cursor->dialect.separator;

  while (start < cursor->end && *start == ' ' && separator != ' ')
    start++;
  start += start < cursor->end && *start == '=' && separator != '=';
  return start < cursor->end && *start == '"' ? start : NULL;
}

/* The same from the other side: whether @quote, which is outside quotes, may open a cell. A row
 * starts at @first. */
static inline gboolean
plait_csv_is_opening (const char *first, const char *quote, char separator)
{
  if (quote == first || quote[-1] == separator)
    return TRUE;

  quote -= quote[-1] == '=';
  while (quote > first && quote[-1] == ' ' && separator != ' ')
    quote--;
  return quote == first || quote[-1] == separator || plait_csv_is_line_break (quote[-1]);
}

/* Whether an odd number of backslashes stand before @quote, which is inside a quoted cell. */
static inline gboolean
plait_csv_follows_backslash (const char *quote)
{
  const char *at = quote;

  while (at[-1] == '\\')
    at--;
  return (quote - at) % 2 == 1;
}

/* Returns the quote that closes the cell that @opening opens, or NULL. */
const char *plait_csv_find_closing (const PlaitCsvCursor *cursor, const char *opening);

/* Skips the spaces and tabs that may follow a closing quote. */
const char *plait_csv_skip_blanks (const PlaitCsvCursor *cursor, const char *at);

/* Where a backslash may escape @closing, the cell may really end at a stray quote a few lines on.
 * Returns that quote, or else @closing, or NULL if it depends on text that is yet to come. */
const char *plait_csv_find_other_closing (const PlaitCsvCursor *cursor, const char *closing);

/* Many programs write TSV with no quoting at all. This tells whether the quote at @opening is one
 * of theirs. @closing is what plait_csv_find_closing() returned. */
PlaitQuoteRole
plait_tsv_judge_quote (PlaitCsvCursor *cursor, const char *opening, const char *closing);

/* For a writer: @text ends in a row of @width cells, from @row_start on, without its line break. If
 * its quotes could be taken for text, this puts every cell in quotes, which settles that. */
void plait_tsv_settle_quotes (GString *text, gsize row_start, guint width);
