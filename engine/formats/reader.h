/* A reader turns one input into records, in two parts. On one thread it reads, and cuts what it
 * has read into chunks of whole records, which is quick. Any thread then parses each chunk. */
#pragma once

#include "engine/formats/parsed-chunk.h"
#include "engine/formats/read-options.h"
#include "engine/io/input.h"
#include "engine/record/columns.h"

typedef struct _PlaitReader PlaitReader;
typedef struct _PlaitChunk PlaitChunk;

/* Takes over @input and all that @options holds. */
PlaitReader *plait_reader_new (PlaitInput *input, PlaitReadOptions *options);
void plait_reader_unref (PlaitReader *reader);

/* Does a little work. With PLAIT_READ_SOME it may give a @chunk, which the caller frees. A fault
 * in an earlier chunk comes before a failure here, and may be its cause. */
PlaitRead plait_reader_next (PlaitReader *reader, PlaitChunk **chunk, GError **error);

/* These belong to the reader. A table has columns once its header is read, before any chunk. */
const PlaitInput *plait_reader_get_input (const PlaitReader *reader);
PlaitColumns *plait_reader_get_columns (const PlaitReader *reader);

/* Returns the oldest sentence of warning, which the caller frees, or NULL. */
char *plait_reader_take_warning (PlaitReader *reader);

/* How many rows it has skipped since this was last asked. */
guint64 plait_reader_take_dropped (PlaitReader *reader);

/* Returns the warning for @count rows that are too short, for the caller to free. */
char *plait_reader_describe_short_rows (const PlaitReader *reader, guint64 count, guint64 line);

/* Returns the records of some or all of what is left of @chunk, for the caller to free. */
PlaitParsedChunk *plait_chunk_parse (PlaitChunk *chunk);

/* How many bytes are left to parse. */
gsize plait_chunk_get_size (const PlaitChunk *chunk);

void plait_chunk_free (PlaitChunk *chunk);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitReader, plait_reader_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitChunk, plait_chunk_free)
