/* Splits CSV into cells, and finds where its rows end. All text given here is a read buffer's or a
 * chunk's, so it is padded, and it ends after a line or at a NUL.
 *
 * A quote opens a cell only as its first byte. Lines end in LF, CRLF or CR. */
#pragma once

#include "engine/formats/bytes.h"

/* The separators that are found without being named. If two fit equally well, the earlier is
 * chosen, as it is less likely to be part of the text. */
#define PLAIT_CSV_SEPARATORS "\t;|,"

/* The separator of a table that has one column. */
#define PLAIT_CSV_NO_SEPARATOR '\n'

typedef enum
{
  PLAIT_CELL_PLAIN, /* It is in place, and needs no escapes to be JSON text. */
  PLAIT_CELL_OTHER, /* It may be in the cursor's scratch, and may not be UTF-8. */
  PLAIT_CELL_UNCLOSED,
  PLAIT_CELL_TRAILED, /* Text follows the closing quote, so it is unclear where the cell ends. */
} PlaitCellKind;

typedef struct
{
  const char *at;
  const char *end;
  char separator;
  GString *scratch;

  /* Of the cell that was read last. */
  PlaitSpan cell;
  const char *row_end; /* If it ended its row, where its line break is; else NULL. */
} PlaitCsvCursor;

/* How far the search for rows has got. It starts as zeros, at the start of a row. */
typedef struct
{
  gsize searched;
  gboolean in_quotes;
  gsize closed_at; /* Just past the last closing quote. */
} PlaitCsvBounds;

/* Returns the length of the whole rows in @text, which may be longer each time, or 0. Once it has
 * found some, start afresh after them. */
gsize plait_csv_bounds_find (PlaitCsvBounds *bounds, PlaitSpan text, char separator);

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
                            : plait_csv_find_special (start, cursor->separator);
  const char *after = stop + quoted;
  gboolean is_crlf = after[0] == '\r' && after[1] == '\n';

  if (G_UNLIKELY ((quoted && *stop != '"') || after >= cursor->end ||
                  (*after != cursor->separator && *after != '\n' && !is_crlf)))
    return plait_csv_read_any_cell (cursor);

  cursor->cell = plait_span_between (start, stop);
  cursor->row_end = *after == '\n' || is_crlf ? after : NULL;
  cursor->at = after + 1 + is_crlf;
  return PLAIT_CELL_PLAIN;
}

/* Whether the row from @start, which @cursor has just ended, is "" alone. That is how one empty
 * cell is told from an empty line. */
static inline gboolean
plait_csv_is_empty_text (const char *start, const PlaitCsvCursor *cursor)
{
  return cursor->row_end == start + 2 && start[0] == '"' && start[1] == '"';
}
