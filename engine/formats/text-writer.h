/* Spells records as JSON or CSV. A writer only reads itself, so any thread may use it. */
#pragma once

#include "engine/formats/format.h"
#include "engine/formats/table.h"
#include "engine/record/batch.h"

typedef struct
{
  PlaitFormat format;

  gboolean array;
  gboolean pretty;

  const PlaitTable *table; /* Settled. It belongs to the caller. */
  char separator;
  gboolean header;
  gboolean bom;
  gboolean protect_formulas;
} PlaitTextWriter;

/* A stretch of the output. The caller makes and frees the string. */
typedef struct
{
  GString *text;
  guint64 n_protected; /* Cells that were kept from being formulas. */
} PlaitWritten;

/* What comes before the records, and after @n_records of them. */
void plait_text_writer_begin (const PlaitTextWriter *writer, PlaitWritten *out);
void plait_text_writer_end (const PlaitTextWriter *writer, guint64 n_records, PlaitWritten *out);

/* Whether the output is no more than the batches' own lines. */
gboolean plait_text_writer_keeps_lines (const PlaitTextWriter *writer);

/* Adds the records of @batch from @index on, and moves that past them. It stops early once @out is
 * long. @n_before is how many records came before the batch. */
gboolean plait_text_writer_add (const PlaitTextWriter *writer,
                                const PlaitBatch *batch,
                                guint64 n_before,
                                guint *index,
                                PlaitWritten *out,
                                GError **error);
