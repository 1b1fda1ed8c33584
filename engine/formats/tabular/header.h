/* What the rows of a CSV file and of a sheet have in common: the names of their columns, and which
 * cells become numbers or null. Threads may share a header while none of them changes it. */
#pragma once

#include "engine/formats/reader-type.h"
#include "engine/formats/tabular/table-settings.h"

typedef struct
{
  guint name;        /* Its number among the header's names. */
  PlaitSpan opening; /* ,"name": with readable padding after it; only the comma without names. */
  gboolean is_number;
} PlaitHeaderColumn;

typedef struct
{
  const PlaitTableSettings *settings;
  PlaitHeaderColumn *columns;
  guint n_columns; /* Where rows are arrays, only as many as "numbers" needs. */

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

/* Gives @reader the columns from @first on, and the file field. */
void plait_header_set_columns (const PlaitHeader *header,
                               PlaitReader *reader,
                               guint first,
                               gboolean complete);

/* What stands before a column's value, without the comma. */
static inline PlaitSpan
plait_header_get_lead (const PlaitHeader *header, guint column)
{
  PlaitSpan opening = header->columns[column].opening;

  return (PlaitSpan){ opening.data + 1, opening.len - 1 };
}

/* Whether a cell that holds the plain @text is one of "null_values". */
gboolean plait_header_is_null (const PlaitHeader *header, PlaitSpan text);

/* Appends the value of a cell that holds the plain @text. FALSE if it is not the number that it
 * should be. */
gboolean
plait_header_append_cell (const PlaitHeader *header, guint column, PlaitSpan text, GString *out);

/* Returns the sentences for such a cell, for the caller to free. */
char *plait_header_describe_bad_number (const PlaitHeader *header, guint column, PlaitSpan text);

/* The errors for a "header_row" that is past the end, and for too many columns. */
PlaitCut plait_reader_refuse_header_row (const PlaitReader *reader, guint64 line, GError **error);
PlaitCut plait_reader_refuse_wide_table (const PlaitReader *reader, guint64 line, GError **error);
