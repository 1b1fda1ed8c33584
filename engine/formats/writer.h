/* A writer turns records into the bytes of a format. Sending those is its caller's job. */
#pragma once

#include "engine/formats/format.h"
#include "engine/formats/tabular/table.h"
#include "engine/record/batch.h"

typedef struct _PlaitBookWriterType PlaitBookWriterType;

typedef struct
{
  const PlaitFormat *format;
  gpointer state;
  const PlaitTable *table; /* Settled, and the caller's. NULL unless the format is a table. */
  PlaitColumnType *types;  /* Those of the table's columns. */
  gboolean keeps_lines;    /* Set by its start if batches can be written as they are. */

  /* Totals, which the caller keeps for the finish. */
  guint64 n_records;
  guint64 n_altered;
} PlaitWriter;

/* A batch that is being written. The caller owns the batch and the text. */
typedef struct
{
  PlaitBatch *batch;
  guint index;       /* Of its next record. */
  guint64 number;    /* Of the present record, from 1. The caller sets how many came before. */
  GString *text;     /* The output. */
  guint64 n_altered; /* Values that were not written as they are. */

  /* For the format, while it writes. */
  PlaitSpan record;
  PlaitSpan *cells; /* In a table, a JSON value or an absent span for each column. */
  GString *scratch;
  PlaitRecordFit fit; /* Writing ends at a record that is not whole. */
} PlaitWriting;

/* What the writer of each format fills in. All of the functions but @write may be NULL. */
struct _PlaitWriterType
{
  gsize state_size; /* The state starts as zeros. */

  /* Reads the format's settings, which have no problems, and writes what comes first. */
  gboolean (*start) (PlaitWriter *writer,
                     const PlaitConfig *config,
                     PlaitWriting *out,
                     GError **error);

  /* Writes each record that plait_writer_next() gives. It runs on any thread, so it only reads the
   * state. */
  gboolean (*write) (const PlaitWriter *writer, PlaitWriting *out, GError **error);

  /* Writes what comes last. Returns a warning, which the caller frees, or NULL. */
  char *(*finish) (const PlaitWriter *writer, GString *out);

  void (*clear) (gpointer state); /* Called even if it failed to start. */

  const PlaitBookWriterType *book; /* NULL unless its files are workbooks: see book-writer.h. */
};

/* @config is a sink's and @columns, which may be NULL, its input's; neither is kept. Adds any
 * header to @out. The caller frees the writer. */
PlaitWriter *plait_writer_new (const PlaitConfig *config,
                               const PlaitTable *table,
                               const PlaitColumns *columns,
                               PlaitWriting *out,
                               GError **error);
void plait_writer_free (PlaitWriter *writer);

/* Writes some or all of the rest of @out's batch. */
gboolean plait_writer_add (const PlaitWriter *writer, PlaitWriting *out, GError **error);

/* Adds what @out has altered to the totals of @writer. */
void plait_writer_count (PlaitWriter *writer, const PlaitWriting *out);

/* Moves @out to its next record. It stops early once the text is long, as a few records can make it
 * if they are deeply nested or the table is wide. */
static inline gboolean
plait_writer_next (const PlaitWriter *writer, PlaitWriting *out)
{
  const gsize enough_bytes = 4 << 20;

  if (out->index == out->batch->n_records || out->text->len >= enough_bytes)
    return FALSE;

  out->record = plait_batch_get (out->batch, out->index++);
  out->number++;
  if (writer->table == NULL)
    return TRUE;

  out->fit = plait_table_split (writer->table, out->record, out->cells, out->scratch);
  return out->fit == PLAIT_FIT_WHOLE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitWriter, plait_writer_free)
