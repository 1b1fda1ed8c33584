/* What the rows of a CSV file and of a sheet have in common: the names of their columns, and what
 * those hold (cell-values.h). Threads may share a header while none of them changes it. */
#pragma once

#include "engine/formats/reader-type.h"
#include "engine/formats/tabular/table-settings.h"

typedef struct
{
  guint name;        /* Its number among the header's names. */
  gboolean is_named; /* That is not made up. */
  PlaitSpan opening; /* ,"name": with readable padding after it; only the comma without names. */
  const PlaitColumnRule *rule; /* NULL if the settings give it no kind. */

  /* A reader whose cells have kinds sets these, before plait_header_set_columns(). */
  PlaitColumnKind found_kind;
  const char *found_format;
  gboolean found_text;
  gboolean
      found_nothing; /* So it says nothing against the type of a column that it is merged with. */
} PlaitHeaderColumn;

typedef struct
{
  const PlaitTableSettings *settings;
  PlaitHeaderColumn *columns;
  guint n_columns; /* Where rows are arrays, only as many as their rules need. */

  /* What holds for every column. A reader of text sets its kind and separator before any cell is
   * read, and before plait_header_set_columns(). */
  PlaitColumnType found;

  /*< private >*/
  PlaitNames *names;
  GStringChunk *openings;
} PlaitHeader;

/* Names the columns after @cells, which are plain UTF-8 and stand on @line. Where the reader's
 * rows are arrays there are none. @settings must outlive the header. */
PlaitHeader *plait_header_new (PlaitReader *reader,
                               const PlaitTableSettings *settings,
                               GArray *cells,
                               guint64 line,
                               GError **error);
void plait_header_free (PlaitHeader *header);

/* Adds columns without a name of their own, until there are @count. */
void plait_header_widen (PlaitHeader *header, guint count);

/* Starts the value of a column past the last in the open record, as if the header had been widened.
 * Unlike that, it may run on any thread. */
void plait_header_start_extra_cell (const PlaitHeader *header, guint column, GString *out);

/* Gives @reader the columns from @first up to @end, and the sheet and file fields. Of its other
 * columns it gives only the types that were found. */
void plait_header_set_columns (const PlaitHeader *header,
                               PlaitReader *reader,
                               guint first,
                               guint end,
                               gboolean complete);

/* What stands before a column's value, without the comma. */
static inline PlaitSpan
plait_header_get_lead (const PlaitHeader *header, guint column)
{
  PlaitSpan opening = header->columns[column].opening;

  return (PlaitSpan){ opening.data + 1, opening.len - 1 };
}

/* The errors for a "header_row" that is past the end, and for too many columns. */
PlaitCut plait_reader_refuse_header_row (const PlaitReader *reader, guint64 line, GError **error);
PlaitCut plait_reader_refuse_wide_table (const PlaitReader *reader, guint64 line, GError **error);
