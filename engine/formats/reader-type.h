/* What the reader of each format fills in, and what it may use. */
#pragma once

#include <stdint.h>

#include "engine/base/error.h"
#include "engine/formats/reader.h"
#include "engine/record/build.h"

typedef enum
{
  PLAIT_CUT_AGAIN, /* It made progress, and may have made a chunk. */
  PLAIT_CUT_NEEDS_MORE,
  PLAIT_CUT_END,
  PLAIT_CUT_FAILED,
} PlaitCut;

struct _PlaitReaderType
{
  gsize state_size; /* The state starts as zeros. */

  /* Reads the format's settings, which have no problems, into the state. May be NULL. */
  void (*start) (PlaitReader *reader, const PlaitConfig *config);

  /* Takes whole records from the read buffer. It must not ask for more once the input has ended. */
  PlaitCut (*cut) (PlaitReader *reader, PlaitChunk **chunk, GError **error);

  /* Runs on any thread, so it reads only state that is final. Returns where it stopped,
   * which is the start if the chunk's state keeps the place. */
  const char *(*parse) (PlaitChunk *chunk, PlaitParsedChunk *parsed);

  /* See plait_reader_collect(). May be NULL. */
  gboolean (*collect) (PlaitReader *reader, const PlaitTableWatch *watch, GError **error);

  /* See plait_reader_end_table(). May be NULL. */
  gboolean (*end_table) (PlaitReader *reader);

  /* Frees any chunks that it holds back, since those keep the reader alive. May be NULL. */
  void (*stop) (gpointer state);

  void (*clear) (gpointer state); /* May be NULL. */

  gboolean counts_rows; /* Messages name a row, and not a line. */
  const char *too_long; /* What to say once the read buffer passes its limit; may be NULL. */
};

struct _PlaitChunk
{
  PlaitReader *reader;
  PlaitSpan text;   /* What is left. */
  PlaitPlace place; /* Of the start of @text. */
  guint64 end_line; /* In a table, rows from here on are dropped, unless it is 0. */
  gboolean is_last; /* The input ends with it. */
  gpointer state;   /* NULL, or what the cut tells the parse. It is freed with g_free(). */
  GDestroyNotify clear_state; /* NULL, or what frees all that the state points to. */
  gpointer block;             /* The reference-counted box that holds @text. */
};

/* Opens what a PlaitSuggestFunc is asked about, for the caller to free. NULL if it cannot be read,
 * or not without harm. */
PlaitInput *plait_open_source_to_suggest (const PlaitConfig *config, const char *file);

/* A PlaitSuggestFunc that offers what the format's list_tables finds. */
GStrv plait_suggest_tables (const PlaitConfig *config, const char *file);

/* Names the sheet for messages and "sheet_field", or none for NULL. No chunk may be left. */
void plait_reader_set_sheet (PlaitReader *reader, const char *name);

/* Makes a chunk with no text, for the caller to free. */
PlaitChunk *plait_chunk_new (PlaitReader *reader);

/* Another chunk of the same text, for the caller to free. @chunk has no state. */
PlaitChunk *plait_chunk_copy (const PlaitChunk *chunk);

/* Starts the read buffer again from the top of an input that can rewind. */
gboolean plait_reader_rewind (PlaitReader *reader, GError **error);

/* Makes a chunk of the read buffer's text before @end, for the caller to free. */
PlaitChunk *plait_reader_cut_to (PlaitReader *reader, const char *end);

/* Returns PLAIT_CUT_NEEDS_MORE, for a cut that scans from the start each time. A long text must
 * double before the next cut, so that the total time stays linear. */
PlaitCut plait_reader_retry_with_more (PlaitReader *reader);

/* Discards the text before @at, so that the chunk's place is that of @at. */
void plait_chunk_skip_to (PlaitChunk *chunk, const char *at);

/* Ends the parsed chunk's unfinished record, with any sheet and file fields. */
void plait_reader_end_record (const PlaitReader *reader, PlaitParsedChunk *parsed);

/* Ends a record that starts at @start in @chunk. */
static inline void
plait_chunk_end_record (PlaitChunk *chunk, PlaitParsedChunk *parsed, const char *start)
{
  if (G_UNLIKELY (chunk->reader->request.notes_lines))
    {
      plait_chunk_skip_to (chunk, start);
      plait_parsed_chunk_note_line (parsed, chunk->place.line);
    }
  plait_reader_end_record (chunk->reader, parsed);
}

/* Replaces the unfinished record by a failed one that holds the plain @text, a part of @chunk. Its
 * message names the line of @fault. If @text is not UTF-8, reading stops with an error instead. */
void plait_chunk_fail_text (PlaitChunk *chunk,
                            PlaitParsedChunk *parsed,
                            PlaitSpan text,
                            const char *fault,
                            const char *cause,
                            const char *clue);

/* For a format that has a record on each line: its cut, and the loop of its parse. */

PlaitCut plait_cut_lines (PlaitReader *reader, PlaitChunk **chunk, GError **error);

/* A line comes without the byte that ends it, so the return of a CRLF is still there. */
static inline const char *
plait_parse_lines (PlaitChunk *chunk,
                   PlaitParsedChunk *parsed,
                   void (*parse_line) (PlaitChunk *chunk, PlaitParsedChunk *parsed, PlaitSpan line))
{
  char line_end = chunk->place.returns_end_lines ? '\r' : '\n';
  const char *at = chunk->text.data;
  const char *end = plait_span_end (chunk->text);

  while (at < end && !plait_parsed_chunk_is_full (parsed))
    {
      const char *feed = memchr (at, line_end, (gsize) (end - at));

      parse_line (chunk, parsed, plait_span_between (at, feed != NULL ? feed : end));
      at = feed != NULL ? feed + 1 : end;
    }

  return at;
}

/* Messages. Each starts with the file and, unless @line is 0, the line. The caller frees what the
 * first two return. */

char *plait_reader_name_line (const PlaitReader *reader, guint64 line); /* As "line 4". */
char *plait_reader_say (const PlaitReader *reader, guint64 line, const char *sentences);

/* Returns the warning, which the reader owns, for the caller to add answers to. */
PlaitProblem *plait_reader_warn (PlaitReader *reader, guint64 line, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Returns PLAIT_CUT_FAILED. */
PlaitCut plait_reader_set_error (const PlaitReader *reader,
                                 GError **error,
                                 PlaitError code,
                                 guint64 line,
                                 const char *format,
                                 ...) G_GNUC_PRINTF (5, 6);

/* The same for a @cause that does not name the file. */
PlaitCut plait_reader_fail_with (const PlaitReader *reader, const GError *cause, GError **error);

/* Sets the error for the byte at @bad, which is not UTF-8, and is on that @line. @text is what the
 * reader has around it. */
PlaitCut plait_reader_refuse_byte (const PlaitReader *reader,
                                   PlaitSpan text,
                                   const char *bad,
                                   guint64 line,
                                   GError **error);

/* If @text, which starts at @place, is not UTF-8, sets the error for that and returns FALSE. */
gboolean plait_reader_check_text (const PlaitReader *reader,
                                  PlaitSpan text,
                                  PlaitPlace place,
                                  GError **error);

PlaitCut plait_reader_refuse_long_record (const PlaitReader *reader, guint64 line, GError **error);
