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

/* A piece of the output, and the record that is to be added to it. */
typedef struct
{
  GString *text;     /* The caller makes and frees it. */
  guint64 n_altered; /* Values that were not written as they are. */

  /* These are set for each write. */
  PlaitSpan record;
  guint64 number;    /* From 0. */
  PlaitSpan *cells;  /* In a table, a JSON value or an absent span for each column. */
  const char *limit; /* The end of the memory that holds the record. */
  GString *scratch;
} PlaitWritten;

/* What the writer of each format fills in. All of the functions but @write may be NULL. */
struct _PlaitWriterType
{
  gsize state_size; /* The state starts as zeros. */

  /* Reads the format's settings, which have no problems, and writes what comes first. */
  gboolean (*start) (PlaitWriter *writer,
                     const PlaitConfig *config,
                     PlaitWritten *out,
                     GError **error);

  /* Runs on any thread, so it only reads the state. */
  gboolean (*write) (const PlaitWriter *writer, PlaitWritten *out, GError **error);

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
                               PlaitWritten *out,
                               GError **error);
void plait_writer_free (PlaitWriter *writer);

/* Adds the records of @batch from @index on, and moves that past them. It stops early once @out is
 * long. @n_before is how many records came before the batch. */
gboolean plait_writer_add (const PlaitWriter *writer,
                           const PlaitBatch *batch,
                           guint64 n_before,
                           guint *index,
                           PlaitWritten *out,
                           GError **error);

/* A PlaitBlockingFunc: frees a writer that packs, and returns its file as GBytes. The table need
 * no longer exist. */
gpointer plait_writer_pack (gpointer writer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlaitWriter, plait_writer_free)
