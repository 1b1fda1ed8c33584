/* A reader turns one input into records, in two parts. On one thread it reads, and cuts what it
 * has read into chunks of whole records, which is quick. Any thread then parses each chunk. */
#pragma once

#include "engine/formats/format.h"
#include "engine/formats/parsed-chunk.h"
#include "engine/formats/read-buffer.h"
#include "engine/pipeline/problem.h"
#include "engine/record/columns.h"

typedef struct _PlaitChunk PlaitChunk;
typedef struct _PlaitTableNotes PlaitTableNotes;

/* What a reader is told besides the source's settings. */
typedef struct
{
  gboolean is_one_of_many;      /* The source reads other files or sheets too. */
  gboolean format_was_chosen;   /* It was not taken from the file's name. */
  gsize read_size;              /* The most to read at once; 0 for as much as is quickest. */
  gboolean notes_lines;         /* Parsed chunks say where each record starts. */
  PlaitTableNotes *table_notes; /* NULL, or borrowed: see table-notes.h. */
} PlaitReadRequest;

/* It owns all that it points to. */
typedef struct
{
  PlaitInput *input;
  PlaitColumns *columns; /* A table has them once its header is read, before any chunk. */
  char *sheet;           /* The name of the one that is being read, in a workbook. */
  GQueue warnings;       /* Of PlaitProblem. The caller may take them, and then frees them. */
  guint64 dropped;       /* Rows that were skipped. The caller may reset it. */

  /* For its format. */
  const PlaitFormat *format;
  gpointer state;
  PlaitReadRequest request;
  PlaitReadBuffer buffer;
  char *file_field;
  char *sheet_field;
  gboolean has_paused; /* The input is a pipe with nothing more for now. */

  /*< private >*/
  char *name;
  char *encoding;
  char *file_value;  /* As JSON. */
  char *sheet_value; /* As JSON. */
  gboolean has_begun;
  gsize wanted; /* The read buffer is not worth cutting until it is this long. */
  gboolean knows_line_end;
  gsize searched; /* This much of the read buffer has no line end. */
} PlaitReader;

/* Opens the file at @path, or for NULL the source's own text. The caller frees the result. */
PlaitInput *plait_open_source_data (const PlaitConfig *config, const char *path, GError **error);

/* Takes over @input. @name is what messages and "file_field" call the file, or NULL for a source's
 * own text. @config is a source's. Neither is used after the call. */
PlaitReader *plait_reader_new (PlaitInput *input,
                               const char *name,
                               const PlaitConfig *config,
                               PlaitReadRequest request);

/* Its chunks can still be parsed. */
void plait_reader_free (PlaitReader *reader);

/* Does a little work. With PLAIT_READ_SOME it may give a @chunk, which the caller frees. If it
 * fails, first report any error of an earlier chunk, which may be the cause. */
PlaitRead plait_reader_next (PlaitReader *reader, PlaitChunk **chunk, GError **error);

/* Takes the watch of each parsed chunk, in order, before its records are used. */
gboolean plait_reader_collect (PlaitReader *reader, const PlaitTableWatch *watch, GError **error);

/* Call it after PLAIT_READ_END, once every chunk is parsed. It may add warnings and dropped rows.
 * Returns TRUE if the input has another table, with columns of its own, which is read next. */
gboolean plait_reader_end_table (PlaitReader *reader);

/* Returns what messages call the input and any sheet of it, for the caller to free. */
char *plait_reader_describe (const PlaitReader *reader);

/* Returns the warning for @count rows that are too short, for the caller to free. */
char *plait_reader_describe_short_rows (const PlaitReader *reader, guint64 count, guint64 line);

/* Parses some or all of the rest of @chunk. The caller frees the result. */
PlaitParsedChunk *plait_chunk_parse (PlaitChunk *chunk);

/* How many bytes are left to parse. */
gsize plait_chunk_get_size (const PlaitChunk *chunk);

void plait_chunk_free (PlaitChunk *chunk);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitReader, plait_reader_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitChunk, plait_chunk_free)
