/* What the files of JSON and JSON Lines share. */
#pragma once

#include "engine/formats/reader-type.h"
#include "engine/record/scan.h"

/* A stretch of a JSON array or object, after its opening bracket. It is a chunk's state. */
typedef struct
{
  char closer;           /* 0 for values that stand one after another at the top of a file. */
  gboolean is_first;     /* So no comma comes first. */
  gboolean is_skipped;   /* It is checked, but holds no records. */
  const char *key_field; /* In a chunk's state: the reader's setting, or NULL. */
} PlaitJsonRun;

extern const PlaitFormat plait_json_format, plait_jsonl_format;
extern const PlaitReaderType plait_json_reader_type, plait_jsonl_reader_type;
extern const PlaitWriterType plait_json_writer_type;

/* The paths of the arrays that stand in the first document's objects, and in no other array. It
 * gives what it has found if the text is broken or very long. The caller frees the list. */
GStrv plait_json_find_arrays (PlaitInput *input);

/* Parses all of @chunk, and returns its end. */
const char *plait_json_parse_chunk (PlaitChunk *chunk, PlaitParsedChunk *parsed);

/* Ends a record that starts at @start, or after white space there. */
static inline void
plait_json_end_record (PlaitChunk *chunk, PlaitParsedChunk *parsed, const char *start)
{
  while (G_UNLIKELY (chunk->reader->request.notes_lines) && g_ascii_isspace (*start))
    start++;
  plait_chunk_end_record (chunk, parsed, start);
}

/* Moves past what comes before a value in the array or object that @run is part of: a comma if
 * one is due, and in an object a name, which is appended to @name, and its colon. */
PlaitScanStatus plait_json_scan_lead (PlaitScan *scan, PlaitJsonRun run, GString *name);

/* Sets the error for the fault that @scan stands at, which is at @place. Its text began at
 * @start. */
PlaitCut plait_json_set_error (const PlaitReader *reader,
                               const char *start,
                               const PlaitScan *scan,
                               PlaitScanStatus status,
                               PlaitPlace place,
                               GError **error);

/* The same for a fault in @chunk, as the parsed chunk's error. */
void plait_json_fail_chunk (PlaitChunk *chunk,
                            PlaitParsedChunk *parsed,
                            const PlaitScan *scan,
                            PlaitScanStatus status);
