#include "engine/formats/tabular/table-finder.h"

#include "engine/record/key-rules.h"
#include "engine/record/spelled-number.h"

/* A longer cell is not worth trying as a number. */
#define MAX_NUMBER_BYTES 64

void
plait_leading_row_add (PlaitLeadingRow *row, guint column, PlaitSpan text)
{
  if (plait_text_trim (text).len == 0)
    return;

  if (row->n_filled++ == 0)
    {
      row->first_filled = column;
      row->is_comment = text.len > 1 && text.data[0] == '#' && text.data[1] == ' ';
    }
  if (!row->has_number && text.len <= MAX_NUMBER_BYTES)
    row->has_number = plait_is_spelled_number (text);
}

static guint
count_lone_cells (const PlaitLeadingRow *rows, guint n_rows)
{
  guint count = 0;

  while (count < n_rows && rows[count].n_filled <= 1)
    count++;
  return count;
}

/* As in ",value": the header of a table whose first column holds labels, and has no name. */
static gboolean
names_second_of_two (const PlaitLeadingRow *row, const PlaitLeadingRow *next)
{
  return next->n_filled == 2 && row->first_filled == next->first_filled + 1;
}

/* Whether @row, which has one filled cell, is a record all the same, under @header. */
static gboolean
is_sparse_record (const PlaitLeadingRow *title,
                  const PlaitLeadingRow *header,
                  const PlaitLeadingRow *row)
{
  if (title->width < header->width)
    return row->width == header->width;
  return row->has_number && !header->has_number && row->width == header->width;
}

/* Whether @next looks more like the header: it is all words, and set apart or much the wider. In
 * CSV a narrow header shows by its empty cells, or by the failure of the next row. */
static gboolean
may_stand_above_header (const PlaitLeadingRow *row, const PlaitLeadingRow *next)
{
  gboolean is_much_wider = row->width == 0 && next->n_filled >= 2 * row->n_filled;

  return !next->has_number && next->n_filled >= row->n_filled &&
         (next->follows_gap || is_much_wider);
}

/* In a table of one column, nothing else sets a title apart. */
static gboolean
is_set_apart (const PlaitLeadingRow *rows, guint n_rows)
{
  return rows[0].is_comment || (n_rows > 2 && rows[1].follows_gap) ||
         (n_rows > 3 && rows[2].follows_gap);
}

/* The first @count of @rows have one cell each. */
static PlaitTableStart
find_titles (const PlaitLeadingRow *rows, guint n_rows, guint count)
{
  const PlaitLeadingRow *header = &rows[count];

  if (count == 0)
    return (PlaitTableStart){ 0, .is_doubtful = n_rows > 1 &&
                                                may_stand_above_header (rows, rows + 1) };
  if (count == n_rows || count > PLAIT_MAX_TITLE_ROWS)
    return (PlaitTableStart){ 0, .is_doubtful = is_set_apart (rows, n_rows) };
  if (names_second_of_two (header - 1, header))
    return (PlaitTableStart){ count - 1, .is_doubtful = !header->has_number };
  if (count + 1 == n_rows || header[1].n_filled > 1 || is_sparse_record (rows, header, header + 1))
    return (PlaitTableStart){ count, .is_doubtful = FALSE };

  /* A row that is wider than the header fails, which says more than a warning would. */
  return (PlaitTableStart){ 0, .is_doubtful = !header->has_number && rows->width >= header->width };
}

PlaitTableStart
plait_table_start_find (const PlaitTableSettings *settings,
                        const PlaitLeadingRow *rows,
                        guint n_rows)
{
  guint count = count_lone_cells (rows, n_rows);

  if (!settings->header || settings->header_row > 0)
    return (PlaitTableStart){ .is_sure = n_rows > (settings->header ? 1 : 0) };

  PlaitTableStart start = find_titles (rows, n_rows, count);
  start.is_sure = n_rows == PLAIT_MAX_LEADING_ROWS || count + 1 < n_rows;
  return start;
}

void
plait_table_start_report (PlaitTableStart start, PlaitReader *reader, guint64 header_line)
{
  reader->dropped += start.n_titles;
  if (start.n_titles > 0)
    plait_reader_warn (
        reader, header_line,
        ngettext (
            "This is taken as the header, and the %u row above it is skipped as a title. Set "
            "‘header_row’ to choose.",
            "This is taken as the header, and the %u rows above it are skipped as a title. Set "
            "‘header_row’ to choose.",
            start.n_titles),
        start.n_titles);
  else if (start.is_doubtful)
    plait_reader_warn (
        reader, header_line,
        _ ("This is taken as the header, but it may be a title. Set ‘header_row’ to choose."));
}
