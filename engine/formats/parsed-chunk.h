/* The result of parsing a piece of a file. */
#pragma once

#include "engine/formats/tabular/table-watch.h"
#include "engine/record/batch.h"

typedef struct
{
  PlaitBatchBuilder *records;
  PlaitBatchBuilder *failures; /* The malformed ones, each with a note. */
  GArray *places;              /* For each of those, how many records came before it. */
  GArray *lines;               /* NULL, or for each record the guint64 line where it starts. */

  guint64 dropped;
  guint64 short_rows;
  guint64 first_short_line;
  PlaitTableWatch watch;

  GError *error; /* Reading stopped at this, after all of the above. */
} PlaitParsedChunk;

PlaitParsedChunk *plait_parsed_chunk_new (gsize expected_bytes);
void plait_parsed_chunk_free (PlaitParsedChunk *parsed);

void plait_parsed_chunk_note_line (PlaitParsedChunk *parsed, guint64 line);

/* Discards the unfinished record, and adds a failure that has the JSON @record in its place.
 * @clue may be NULL. */
void plait_parsed_chunk_fail (PlaitParsedChunk *parsed,
                              PlaitSpan record,
                              guint64 line,
                              const char *message,
                              const char *clue);

/* Whether to stop for now. Records can be far longer than their text, as under a long header. */
static inline gboolean
plait_parsed_chunk_is_full (const PlaitParsedChunk *parsed)
{
  const gsize max_bytes = 4 << 20;
  const guint max_failures = 4096;

  return parsed->error != NULL || parsed->records->text->len >= max_bytes ||
         parsed->failures->n_records >= max_failures;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitParsedChunk, plait_parsed_chunk_free)
