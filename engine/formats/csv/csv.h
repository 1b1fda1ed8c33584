/* What the files of CSV and TSV share. */
#pragma once

#include "engine/formats/csv/csv-cells.h"
#include "engine/formats/tabular/table-finder.h"

extern const PlaitFormat plait_csv_format, plait_tsv_format;
extern const PlaitReaderType plait_csv_reader_type;
extern const PlaitWriterType plait_csv_writer_type;

/* The choices of a sink's "decimal_mark" and "line_ending". */
enum
{
  PLAIT_CSV_DECIMAL_POINT,
  PLAIT_CSV_DECIMAL_COMMA,
};

enum
{
  PLAIT_CSV_LF,
  PLAIT_CSV_CRLF,
};

typedef struct
{
  PlaitTableSettings table;
  PlaitCsvDialect dialect; /* Its separator is as the settings or the file name it; else 0. */
  gboolean protect_formulas;
} PlaitCsvReadSettings;

typedef struct
{
  PlaitCsvReadSettings settings;
  gboolean past_first_line;

  /* Jobs read these, so once they are set they stay. */
  PlaitCsvDialect dialect;
  PlaitTableLayout *table;
  PlaitHeader *header;
  guint n_fields; /* The columns after these have no name, and are fields only where filled. */

  PlaitTableFinder *finder;
  PlaitSkippedRows skipped;
  PlaitCsvBounds bounds;

  /* When a pipe pauses, the top of its table is judged by the rows that have come. Their text is
   * kept here until enough has come to confirm that. */
  GString *unconfirmed;
  PlaitPlace unconfirmed_place;
} PlaitCsvReader;

typedef struct
{
  char separator;
  char rival; /* Another separator that fits just as well, or 0. */
  PlaitRowSample *sample;
  PlaitTableTop top;
  gboolean is_final; /* No further text could change this. */
} PlaitCsvLayout;

/* The "separator" setting, or 0 if it is not set or cannot be one. */
char plait_csv_get_separator (const PlaitConfig *config);

/* Works out, from the first rows of a file, its separator and its top. The caller frees the sample.
 */
PlaitCsvLayout plait_csv_layout_find (const PlaitReadBuffer *buffer,
                                      const PlaitCsvReadSettings *settings);

/* Reads what stands above the records, a little at a time, until it has set the header. */
PlaitCut plait_csv_read_top (PlaitReader *reader, GError **error);

/* Checks that @rows, which come next in a pipe, leave its top as it was judged. */
gboolean plait_csv_confirm_top (PlaitReader *reader, PlaitSpan rows, GError **error);

/* Returns the start of the @count lines after the one at @text, or that of the last line that is
 * known to be whole. It lowers @count by those that it passed. */
const char *plait_csv_pass_lines (PlaitSpan text, gboolean has_more, guint64 *count);

/* Turns some or all of the rows of @chunk into records, and returns where it stopped. */
const char *plait_csv_parse_rows (PlaitChunk *chunk, PlaitParsedChunk *parsed);

/* Stops reading at a cell on @line whose quotes make no sense. Returns PLAIT_CUT_FAILED. */
PlaitCut plait_csv_refuse_quotes (const PlaitReader *reader,
                                  PlaitCellKind kind,
                                  guint64 line,
                                  GError **error);
