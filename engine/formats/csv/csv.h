/* What the files of CSV and TSV share. */
#pragma once

#include "engine/formats/csv/csv-cells.h"
#include "engine/formats/tabular/table-finder.h"

extern const PlaitFormat plait_csv_format, plait_tsv_format;
extern const PlaitReaderType plait_csv_reader_type;
extern const PlaitWriterType plait_csv_writer_type;

typedef struct
{
  PlaitTableSettings table;
  char separator; /* As the settings or the file name it; else 0. */
  gboolean is_tsv;
  gboolean protect_formulas;
} PlaitCsvReadSettings;

typedef struct
{
  PlaitCsvReadSettings settings;
  gboolean past_first_line;

  /* Jobs read these, so once they are set they stay. */
  char separator;
  PlaitHeader *header;

  PlaitCsvBounds bounds;

  /* When a pipe pauses after rows of one cell, they are read as a table of one column. Their text
   * is kept here until enough has come to confirm that. */
  GString *unconfirmed;
  guint64 header_line;
} PlaitCsvReader;

typedef struct
{
  char separator;
  char rival;        /* Another separator that fits just as well, or 0. */
  const char *start; /* Of the header or first record; NULL if all the rows are empty. */
  PlaitTableStart table;
  guint64 n_empty; /* Empty rows before @start. */
} PlaitCsvLayout;

typedef enum
{
  PLAIT_CSV_UNKNOWN,
  PLAIT_CSV_ONE_COLUMN_SO_FAR, /* More rows may yet show that these were a title. */
  PLAIT_CSV_SURE,
} PlaitCsvCertainty;

/* The "separator" setting, or 0 if it is not set or cannot be one. */
char plait_csv_get_separator (const PlaitConfig *config);

/* Works out, from the first rows of a file, its separator and which row is its header. */
PlaitCsvCertainty plait_csv_layout_find (const PlaitReadBuffer *buffer,
                                         const PlaitCsvReadSettings *settings,
                                         PlaitCsvLayout *layout);

/* Turns some or all of the rows of @chunk into records, and returns where it stopped. */
const char *plait_csv_parse_rows (PlaitChunk *chunk, PlaitParsedChunk *parsed);

/* Static, translated sentences for a cell whose quotes make no sense. */
const char *plait_csv_describe_quotes (PlaitCellKind kind);
