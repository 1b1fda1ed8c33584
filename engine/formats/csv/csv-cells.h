/* Splits CSV into cells, and finds where its rows end. All text given here is a read buffer's or a
 * chunk's, so it is padded, and it ends after a line or at a NUL.
 *
 * A quote opens a cell only at its start, or after spaces or an equals sign there. Lines end in LF,
 * CRLF or CR. */
#pragma once

#include "engine/formats/bytes.h"

/* The separators that are found without being named. */
#define PLAIT_CSV_SEPARATORS "\t;|,"

/* The separator of a table that has one column. */
#define PLAIT_CSV_NO_SEPARATOR '\n'

typedef enum
{
  PLAIT_CELL_PLAIN, /* It is in place, and needs no escapes to be JSON text. */
  PLAIT_CELL_OTHER, /* It may be in the cursor's scratch, and may not be UTF-8. */
  PLAIT_CELL_UNCLOSED,
  PLAIT_CELL_TRAILED, /* Text follows the closing quote, so it is unclear where the cell ends. */
  PLAIT_CELL_BACKSLASHED, /* Its quotes make sense only if a backslash escapes one. */
} PlaitCellKind;

/* How a quote is written inside quotes. */
typedef enum
{
  PLAIT_ESCAPE_UNSET, /* Doubled, but signs of a backslash are reported. */
  PLAIT_ESCAPE_QUOTE,
  PLAIT_ESCAPE_BACKSLASH,
} PlaitCsvEscape;

typedef struct
{
  char separator;
  PlaitCsvEscape escape;
  gboolean is_tsv;           /* It is said to be, though it may have one column. */
  gboolean unwraps_formulas; /* "=""007""" is 007, as ="007" always is. */

  /* From plait_csv_dialect_learn(); 0 until then. */
  guint width;
  gboolean skips_blank_lines; /* Under several names, a line of nothing but spaces is empty too. */
  gboolean is_spaced;         /* A space after a separator is part of it. */
} PlaitCsvDialect;

/* A line of TSV, as it is if no quote counts. */
typedef struct
{
  const char *start;
  const char *end;
  guint width;
  gboolean has_quoted_cell;
} PlaitTsvLine;

typedef struct
{
  const char *at;
  const char *end;
  PlaitCsvDialect dialect;
  gboolean has_more; /* The text may stop in the middle of a row. */
  GString *scratch;

  /* Of the cell that was read last. */
  PlaitSpan cell;
  const char *row_end; /* If it ended its row, where its line break is; else NULL. */

  /*< private >*/
  const char *first;
  const char *doubt; /* The end of the last quoted cell, if a backslash may escape a quote in it. */
  PlaitTsvLine line;
} PlaitCsvCursor;

/* How far the search for rows has got. It starts as zeros, at the start of a row. */
typedef struct
{
  gsize searched;
  gboolean in_quotes;
  gsize closed_at; /* Just past the last closing quote. */
} PlaitCsvBounds;

/* Returns the length of the whole rows in @text, which may be longer each time, or 0. Once it has
 * found some, start afresh after them. Where quotes may be lone, it looks at all the text anew each
 * time. */
gsize plait_csv_bounds_find (PlaitCsvBounds *bounds, PlaitSpan text, PlaitCsvDialect dialect);

/* Fills in what the table's first row, which is whole and starts @text, says of the others. */
void plait_csv_dialect_learn (PlaitCsvDialect *dialect, PlaitSpan text, gboolean has_more);

/* Whether a quote at the start of a cell may be only text. */
static inline gboolean
plait_csv_has_lone_quotes (PlaitCsvDialect dialect)
{
  return dialect.escape == PLAIT_ESCAPE_UNSET &&
         (dialect.separator == '\t' ||
          (dialect.is_tsv && dialect.separator == PLAIT_CSV_NO_SEPARATOR));
}

/* @text starts at a row. The cursor borrows it and @scratch. */
static inline PlaitCsvCursor
plait_csv_cursor_make (PlaitSpan text, PlaitCsvDialect dialect, gboolean has_more, GString *scratch)
{
  return (PlaitCsvCursor){
    text.data, plait_span_end (text), dialect, has_more, scratch, .first = text.data,
  };
}

PlaitCellKind plait_csv_read_any_cell (PlaitCsvCursor *cursor);

/* The first of @stop, a quote, a backslash, a control character or a byte past ASCII. */
static inline const char *
plait_csv_find_special (const char *at, char stop)
{
  for (;; at += PLAIT_BYTES_WIDTH)
    {
      PlaitBytes bytes = plait_bytes_load (at);
      guint mask = plait_bytes_mask ((bytes == (signed char) stop) | (bytes == '"') |
                                     (bytes == '\\') | (bytes < ' '));

      if (mask != 0)
        return at + __builtin_ctz (mask);
    }
}

/* Reads the next cell, the usual kinds inline. */
static inline PlaitCellKind
plait_csv_read_cell (PlaitCsvCursor *cursor)
{
  gboolean quoted = *cursor->at == '"';
  const char *start = cursor->at + quoted;
  const char *stop = quoted ? plait_csv_find_special (start, '"')
                            : plait_csv_find_special (start, cursor->dialect.separator);
  const char *after = stop + quoted;
  gboolean is_crlf = after[0] == '\r' && after[1] == '\n';

  if (G_UNLIKELY ((quoted && *stop != '"') || after >= cursor->end ||
                  (*after != cursor->dialect.separator && *after != '\n' && !is_crlf)))
    return plait_csv_read_any_cell (cursor);

  cursor->cell = plait_span_between (start, stop);
  cursor->row_end = *after == '\n' || is_crlf ? after : NULL;
  cursor->at = after + 1 + is_crlf;
  return PLAIT_CELL_PLAIN;
}

/* Takes the space that belongs to the separator off the @cell that was read at @start. */
static inline PlaitSpan
plait_csv_skip_space (const char *start, PlaitSpan cell)
{
  if (cell.data != start || cell.len == 0 || *start != ' ')
    return cell;
  return (PlaitSpan){ cell.data + 1, cell.len - 1 };
}

/* Whether the row from @start, which @cursor has just ended, is "" alone. That is how one empty
 * cell is told from an empty line. */
static inline gboolean
plait_csv_is_empty_text (const char *start, const PlaitCsvCursor *cursor)
{
  return cursor->row_end == start + 2 && start[0] == '"' && start[1] == '"';
}
