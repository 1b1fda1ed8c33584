/* What the reader of each format fills in, and what it may use. */
#pragma once

#include <stdint.h>

#include "engine/base/error.h"
#include "engine/formats/read-buffer.h"
#include "engine/formats/reader.h"

typedef enum
{
  PLAIT_CUT_AGAIN, /* It got somewhere, and may have made a chunk. */
  PLAIT_CUT_NEEDS_MORE,
  PLAIT_CUT_END,
  PLAIT_CUT_FAILED,
} PlaitCut;

typedef struct
{
  gsize state_size; /* The state starts as zeros. */

  /* Takes from the read buffer. It must not ask for more once that has ended. */
  PlaitCut (*cut) (PlaitReader *reader, PlaitChunk **chunk, GError **error);

  /* Runs on any thread, so it reads only what no longer changes. Returns where it stopped. */
  const char *(*parse) (PlaitChunk *chunk, PlaitParsedChunk *parsed);

  void (*clear) (gpointer state); /* May be NULL. */
} PlaitReaderType;

struct _PlaitReader
{
  const PlaitReaderType *type;
  gpointer state;
  PlaitReadOptions options;
  PlaitInput *input;
  PlaitReadBuffer buffer;
  PlaitColumns *columns;
  GQueue warnings;
  guint64 dropped;
  gboolean has_paused; /* The input is a pipe with nothing more for now. */

  /*< private >*/
  char *file_value; /* As JSON. */
  gboolean has_begun;
  gsize wanted; /* The read buffer is not worth cutting until it is this long. */
};

/* A stretch of a JSON array or object, after its opening bracket. */
typedef struct
{
  char closer;         /* 0 for values that stand one after another at the top of a file. */
  gboolean is_first;   /* So no comma comes first. */
  gboolean is_skipped; /* It is checked, but holds no records. */
} PlaitJsonRun;

struct _PlaitChunk
{
  PlaitReader *reader;
  PlaitSpan text;   /* What is left. */
  PlaitPlace place; /* Of the start of @text. */
  gboolean is_last; /* The input ends with it. */
  PlaitJsonRun run;
  gpointer block;           /* The reference-counted box that holds @text. */
  PlaitParsedChunk *parsed; /* From a reader that parses as it cuts. */
};

extern const PlaitReaderType plait_json_reader_type;
extern const PlaitReaderType plait_jsonl_reader_type;
extern const PlaitReaderType plait_csv_reader_type;
extern const PlaitReaderType plait_xlsx_reader_type;

PlaitChunk *plait_chunk_new (PlaitReader *reader);

/* Makes a chunk of the read buffer's text before @end. */
PlaitChunk *plait_reader_cut_to (PlaitReader *reader, const char *end);

/* PLAIT_CUT_NEEDS_MORE for a cut that starts afresh each time, which this keeps linear. */
PlaitCut plait_reader_retry_with_more (PlaitReader *reader);

/* Lets go of the text before @at, so that the chunk's place is that of @at. */
void plait_chunk_skip_to (PlaitChunk *chunk, const char *at);

/* Ends the parsed chunk's unfinished record, with the file field if there is one. */
void plait_reader_end_record (const PlaitReader *reader, PlaitParsedChunk *parsed);

/* Notes the line of a record that starts at @start, or after white space there. */
void plait_chunk_note_line (PlaitChunk *chunk, PlaitParsedChunk *parsed, const char *start);

/* Ends a record that starts at @start in @chunk. */
static inline void
plait_chunk_end_record (PlaitChunk *chunk, PlaitParsedChunk *parsed, const char *start)
{
  if (G_UNLIKELY (chunk->reader->options.notes_lines))
    plait_chunk_note_line (chunk, parsed, start);
  plait_reader_end_record (chunk->reader, parsed);
}

/* Fails the plain @text, which is in @chunk, in place of the unfinished record. If it is not UTF-8,
 * that is an error instead. The message names the line of @fault. */
void plait_chunk_fail_text (PlaitChunk *chunk,
                            PlaitParsedChunk *parsed,
                            PlaitSpan text,
                            const char *fault,
                            const char *cause);

/* Messages. Each starts with the file and, unless @line is 0, the line. */

char *plait_reader_say (const PlaitReader *reader, guint64 line, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

void plait_reader_warn (PlaitReader *reader, guint64 line, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Returns PLAIT_CUT_FAILED. */
PlaitCut plait_reader_set_error (const PlaitReader *reader,
                                 GError **error,
                                 PlaitError code,
                                 guint64 line,
                                 const char *format,
                                 ...) G_GNUC_PRINTF (5, 6);

/* If @text, which starts at @place, is not UTF-8, sets the error for that and returns FALSE. */
gboolean plait_reader_check_text (const PlaitReader *reader,
                                  PlaitSpan text,
                                  PlaitPlace place,
                                  GError **error);

PlaitCut plait_reader_refuse_long_record (const PlaitReader *reader, guint64 line, GError **error);
PlaitCut plait_reader_refuse_wide_table (const PlaitReader *reader, guint64 line, GError **error);
