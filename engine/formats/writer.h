/* A writer turns records into the bytes of a format. Sending those is its caller's job. */
#pragma once

#include "engine/formats/format.h"
#include "engine/formats/tabular/table.h"
#include "engine/record/batch.h"

typedef struct
{
  const PlaitFormat *format;
  gpointer state;
  const PlaitTable *table; /* Settled, and the caller's. NULL unless the format is a table. */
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
  gboolean lacks_column; /* A value of the record fits no column. */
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

  /* For a library that builds the whole file in temporary space. @write then gets the records in
   * order, on one thread, and may change the state. @pack returns the file, and may block. */
  GBytes *(*pack) (gpointer state, GError **error);
  guint64 (*get_temp_size) (gconstpointer state); /* The most it takes, if it is packed now. */
};

/* @config is a sink's, and is not kept. Adds any header to @out. The caller frees the writer. */
PlaitWriter *plait_writer_new (const PlaitConfig *config,
                               const PlaitTable *table,
                               PlaitWriting *out,
                               GError **error);
void plait_writer_free (PlaitWriter *writer);

/* Writes some or all of the rest of @out's batch. */
gboolean plait_writer_add (const PlaitWriter *writer, PlaitWriting *out, GError **error);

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
  out->lacks_column = writer->table != NULL &&
                      !plait_table_split (writer->table, out->record, out->cells, out->scratch);
  return !out->lacks_column;
}

/* A PlaitBlockingFunc: frees a writer that packs, and returns its file as GBytes. The table need
 * no longer exist. */
gpointer plait_writer_pack (gpointer writer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitWriter, plait_writer_free)
